//! Keeping two hearthbots from sharing one mouse.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

const LOCK: &str = "instance.lock";
/// [`Instance::is_claimed`] holds the lock for an instant, which must not turn a claim away.
const SECOND_TRY: Duration = Duration::from_millis(100);

/// Why this process may not take the mouse.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its fields are")]
pub enum InstanceError {
    #[error("another hearthbot is running, for it holds {0}; `hearthbot stop` ends a daemon")]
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
        let path = folder.join(LOCK);
        let file = fs::create_dir_all(folder)
            .and_then(|()| File::options().create(true).write(true).truncate(false).open(&path));
        let lock = |file: File| {
            let second_try = |_| {
                std::thread::sleep(SECOND_TRY);
                file.try_lock()
            };
            file.try_lock().or_else(second_try).map(|()| file)
        };
        match file.map_err(TryLockError::Error).and_then(lock) {
            Ok(file) => Ok(Self { _locked: file }),
            Err(TryLockError::WouldBlock) => Err(InstanceError::Taken(path)),
            Err(TryLockError::Error(cause)) => Err(InstanceError::Unlockable { path, cause }),
        }
    }

    /// Whether some process holds the lock in `folder`.
    pub fn is_claimed(folder: &Path) -> bool {
        File::open(folder.join(LOCK))
            .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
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
        assert!(Instance::is_claimed(&folder));
        drop(first);
        assert!(!Instance::is_claimed(&folder));
        assert!(Instance::claim(&folder).is_ok());
    }
}
