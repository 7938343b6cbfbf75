//! Reading a saved log from start to end.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use flate2::bufread::MultiGzDecoder;

use crate::tracker::{Event, Tracker};

const CHUNK_BYTES: usize = 64 * 1024;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const WHERE_LOGS_ARE: &str =
    "the game writes it as Logs/Hearthstone_<date>/Power.log in its install folder";

/// Opens a log, plain or gzipped, as a stream of its plain bytes.
pub(super) fn open(path: &Path) -> Result<Box<dyn BufRead>> {
    let open = || -> io::Result<Box<dyn BufRead>> {
        let mut file = BufReader::with_capacity(CHUNK_BYTES, File::open(path)?);
        Ok(if file.fill_buf()?.starts_with(&GZIP_MAGIC) {
            Box::new(BufReader::with_capacity(CHUNK_BYTES, MultiGzDecoder::new(file)))
        } else {
            Box::new(file)
        })
    };
    open().map_err(|cause| {
        anyhow!(
            "cannot read {}: {cause}. Give the path of a Power.log; {WHERE_LOGS_ARE}",
            path.display()
        )
    })
}

/// A saved log, streamed through a tracker.
pub(super) struct LogFile {
    path: PathBuf,
    /// `None` once the end has been read.
    bytes: Option<Box<dyn BufRead>>,
    tracker: Tracker,
}

impl LogFile {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), bytes: Some(open(path)?), tracker: Tracker::default() })
    }

    /// The tracker, as it stands at the last event.
    pub fn tracker(&self) -> &Tracker {
        &self.tracker
    }

    /// The next event, or `None` at the end. A file that ends without any game is an error.
    pub fn next_event(&mut self) -> Result<Option<Event>> {
        loop {
            if let Some(event) = self.tracker.next_event() {
                return Ok(Some(event));
            }
            if !self.read_on()? {
                break;
            }
        }
        if self.tracker.game().is_none() {
            bail!(
                "{} has no game in it: no line says CREATE_GAME. Give a Power.log from a launch in \
                 which a game was played; {WHERE_LOGS_ARE}",
                self.path.display()
            );
        }
        Ok(None)
    }

    /// Gives the tracker the next chunk or the end. Returns whether there was either left to give.
    fn read_on(&mut self) -> Result<bool> {
        let Some(bytes) = &mut self.bytes else { return Ok(false) };
        let chunk = bytes.fill_buf().map_err(|cause| {
            anyhow!(
                "cannot read {} to its end: {cause}. Copy or compress it again",
                self.path.display()
            )
        })?;
        let length = chunk.len();
        self.tracker.push(chunk);
        bytes.consume(length);
        if length == 0 {
            self.tracker.finish();
            self.bytes = None;
        }
        Ok(true)
    }
}
