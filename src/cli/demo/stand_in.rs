//! The table as a desktop: a pointer, a screen and a log file, on tokio's clock.

use std::convert::Infallible;
use std::fs::File;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use tokio::time::{Instant, sleep};

use crate::desktop::{DesktopError, Pointer, Screen, Window};
use crate::screen::{Button, Frame, Pixel, Rect};
use crate::table::{self, LogFile, Region, Setup, Size, Table};
use crate::tracker::Permit;

/// The client writes its log once a frame.
const FRAME: Duration = Duration::from_millis(33);
/// Not the origin, so that a mix-up of window and desktop coordinates would show.
const CORNER: Pixel = Pixel::new(160, 90);

/// A handle on one table.
#[derive(Clone)]
pub(super) struct StandIn {
    table: Arc<Mutex<Table>>,
    /// The zero of the table's clock.
    started: Arc<OnceLock<Instant>>,
    pointer: Pixel,
}

impl StandIn {
    pub fn new(setup: Setup) -> Self {
        let table = Arc::new(Mutex::new(Table::new(setup)));
        Self { table, started: Arc::default(), pointer: CORNER }
    }

    /// The table, as it was last brought up to date.
    pub fn lock(&self) -> MutexGuard<'_, Table> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs the table's clock, and writes its log to `file`.
    pub async fn keep_time(&self, mut file: File) -> io::Result<Infallible> {
        loop {
            let bytes = self.now().take_log(LogFile::Power);
            file.write_all(&bytes)?;
            sleep(FRAME).await;
        }
    }

    fn now(&self) -> MutexGuard<'_, Table> {
        let mut table = self.lock();
        table.advance(self.started.get_or_init(Instant::now).elapsed());
        table
    }
}

impl Pointer for StandIn {
    fn move_to(&mut self, pixel: Pixel) -> Result<(), DesktopError> {
        self.pointer = pixel;
        self.now().pointer(table::Pointer::Move { x: pixel.x - CORNER.x, y: pixel.y - CORNER.y });
        Ok(())
    }

    fn position(&mut self) -> Result<Pixel, DesktopError> {
        Ok(self.pointer)
    }

    fn press(&mut self, button: Button, permit: &Permit) -> Result<(), DesktopError> {
        if !permit.is_valid() {
            return Err(DesktopError::VoidPermit);
        }
        self.now().pointer(table::Pointer::Press(on_the_table(button)));
        Ok(())
    }

    fn release(&mut self, button: Button) -> Result<(), DesktopError> {
        self.now().pointer(table::Pointer::Release(on_the_table(button)));
        Ok(())
    }
}

impl Screen for StandIn {
    fn window(&mut self) -> Result<Option<Window>, DesktopError> {
        let Size { width, height } = self.lock().size();
        Ok(Some(Window { client: Rect::new(CORNER.x, CORNER.y, width, height), focused: true }))
    }

    fn capture(&mut self, region: Rect) -> Result<Frame, DesktopError> {
        let Rect { x, y, width, height } = region;
        let within = Region { left: x - CORNER.x, top: y - CORNER.y, width, height };
        Ok(Frame::new(region, self.now().capture(within)))
    }
}

fn on_the_table(button: Button) -> table::Button {
    match button {
        Button::Left => table::Button::Left,
        Button::Right => table::Button::Right,
    }
}
