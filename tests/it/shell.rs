//! Running the binary in a home of its own.

use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Shell(TempDir);

impl Shell {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A file in the folder that commands run in, which is also their home.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// What a command that succeeds prints.
    pub fn output(&self, arguments: &str) -> String {
        let Output { status, stdout, stderr } = self.run(arguments);
        assert!(status.success(), "{arguments}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    pub fn last_line(&self, arguments: &str) -> Value {
        serde_json::from_str(self.output(arguments).lines().last().unwrap()).unwrap()
    }

    /// What a command that fails says.
    pub fn complaint(&self, arguments: &str) -> String {
        let Output { status, stderr, .. } = self.run(arguments);
        assert_eq!(status.code(), Some(1), "{arguments}");
        String::from_utf8(stderr).unwrap()
    }

    fn run(&self, arguments: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hearthbot"));
        command
            .args(arguments.split(' '))
            .current_dir(&self.0)
            .env("HEARTHBOT_HOME", self.0.path());
        command.env_remove("DISPLAY").stdin(Stdio::null()).output().unwrap()
    }
}
