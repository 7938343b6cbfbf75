//! `hearthbot completions`.

use std::io::{self, Write};

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

/// Print a script that makes your shell complete commands and options
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hearthbot completions bash > ~/.local/share/bash-completion/completions/hearthbot
  hearthbot completions fish > ~/.config/fish/completions/hearthbot.fish
  source <(hearthbot completions zsh)                                   # in ~/.zshrc
  hearthbot completions powershell | Out-String | Invoke-Expression     # in $PROFILE")]
pub(super) struct Args {
    /// The shell to complete in
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(super) fn run(args: &Args) -> Result<()> {
    // The generator panics at a closed pipe, so it is not given one.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::Cli::command(), "hearthbot", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
