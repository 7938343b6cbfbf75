//! Keeping two hearthbots from sharing one mouse.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

/// Why this process may not take the mouse.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its fields are")]
pub enum InstanceError {
    #[error("another hearthbot has the mouse, for it holds {0}; stop that one first")]
    Taken(PathBuf),
    #[error("cannot lock {path}: {cause}; set HEARTHBOT_HOME to a writable folder on a local disk")]
    Unlockable { path: PathBuf, cause: io::Error },
}

/// The claim to be the only hearthbot that moves the mouse. The system gives it up when this is
/// dropped or the process ends, however it ends, so it is never stale.
#[derive(Debug)]
pub struct Instance {
    _locked: File,
}

impl Instance {
    /// Claims the lock in `folder`, which is created if need be.
    pub fn claim(folder: &Path) -> Result<Self, InstanceError> {
        let path = folder.join("instance.lock");
        let file = fs::create_dir_all(folder)
            .and_then(|()| File::options().create(true).write(true).truncate(false).open(&path));
        match file.map_err(TryLockError::Error).and_then(|file| file.try_lock().map(|()| file)) {
            Ok(file) => Ok(Self { _locked: file }),
            Err(TryLockError::WouldBlock) => Err(InstanceError::Taken(path)),
            Err(TryLockError::Error(cause)) => Err(InstanceError::Unlockable { path, cause }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_claim_fails_until_the_first_is_dropped() {
        let parent = tempfile::TempDir::new().unwrap();
        let folder = parent.path().join("new");
        let first = Instance::claim(&folder).unwrap();
        assert!(matches!(Instance::claim(&folder), Err(InstanceError::Taken(_))));
        drop(first);
        assert!(Instance::claim(&folder).is_ok());
    }
}
