//! The `hearthbot` command.

fn main() -> std::process::ExitCode {
    hearthbot::cli::main()
}
