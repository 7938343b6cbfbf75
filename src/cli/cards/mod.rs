//! `hearthbot cards`: the card table.

mod changes;
mod coverage;
mod import;
mod show;

use crate::cards::Cards;
use crate::store::{Home, StoreError};

#[derive(clap::Subcommand)]
pub enum Command {
    Import(import::Args),
    Show(show::Args),
    Coverage(coverage::Args),
    Changes(changes::Args),
}

pub fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Import(args) => import::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Coverage(args) => coverage::run(&args),
        Command::Changes(args) => changes::run(&args),
    }
}

/// The table that every command plays with: the shipped one, and whatever the user has imported.
pub fn table() -> Result<&'static Cards, StoreError> {
    Home::locate().map_or_else(|_| Ok(Cards::embedded()), |home| home.cards())
}
