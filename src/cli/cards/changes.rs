//! `hearthbot cards changes`.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::cards::Changes;

/// Lists the build in which each card's text last changed, from the card data of several builds
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  hearthbot cards changes old/*.xml CardDefs.xml > cards/changes.tsv"
)]
pub struct Args {
    /// A CardDefs.xml of each build, today's among them
    #[arg(required = true, num_args = 2.., value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let editions = args.files.iter().map(|file| super::import::read(file, None));
    let list = Changes::list(editions.collect::<Result<_, _>>()?);
    Ok(write!(io::stdout(), "{list}")?)
}
