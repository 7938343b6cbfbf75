//! `hearthbot cards`: the card table.

use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::PathBuf;

use anyhow::Context;

use crate::cards::import::Edition;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Turns the game's card data into a card table
    #[command(
        after_help = "Example:\n  hearthbot cards import CardDefs.xml --output cards/table.tsv"
    )]
    Import {
        /// A CardDefs.xml
        file: PathBuf,
        /// Where to write the table
        #[arg(long)]
        output: PathBuf,
    },
}

pub fn run(command: Command) -> anyhow::Result<()> {
    let Command::Import { file, output } = command;
    let remedy =
        || format!("cannot read {}; give the path of a whole CardDefs.xml", file.display());
    let xml = BufReader::new(File::open(&file).with_context(remedy)?);
    let edition = Edition::from_card_defs(xml).with_context(remedy)?;
    fs::write(&output, edition.table())
        .with_context(|| format!("cannot write {}; choose another --output", output.display()))?;
    writeln!(io::stdout(), "{} cards of build {}", edition.cards.len(), edition.build)?;
    Ok(())
}
