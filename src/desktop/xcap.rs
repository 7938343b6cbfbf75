//! Capture and window lookup through xcap.
//!
//! Everything is in the pointer's units: physical pixels on Windows and Linux, points on macOS. A
//! Retina capture has more pixels than its region has points, which a [`Frame`] allows for.

use image::imageops::crop_imm;
use xcap::{Monitor, XCapResult};

use super::game_window::{Client, best};
use super::monitors::{below_title_bar, in_pixels, on_monitor};
use super::{DesktopError, Screen, Window};
use crate::screen::{Frame, Rect};

/// The system's monitors.
#[non_exhaustive]
pub struct SystemScreen;

impl SystemScreen {
    /// Checks that there is a display.
    pub fn open() -> Result<Self, DesktopError> {
        #[cfg(windows)]
        super::win32::use_physical_pixels();
        #[cfg(target_os = "macos")]
        if !super::macos::may_capture() {
            return Err(DesktopError::capture("Screen Recording is not allowed"));
        }
        Monitor::all().map_err(DesktopError::capture)?;
        Ok(Self)
    }
}

impl Screen for SystemScreen {
    fn window(&mut self) -> Result<Option<Window>, DesktopError> {
        Ok(game(&stack()?).map(|(window, _)| window))
    }

    #[cfg(windows)]
    fn is_covered(&mut self) -> Result<bool, DesktopError> {
        let stack = stack()?;
        let Some((window, depth)) = game(&stack) else { return Ok(false) };
        let id = stack[depth].id().map_err(DesktopError::capture)?;
        Ok(super::win32::is_covered(id, window.client))
    }

    #[cfg(not(windows))]
    fn is_covered(&mut self) -> Result<bool, DesktopError> {
        /// These keep transparent windows over the whole of a macOS screen.
        const SYSTEM: [&str; 3] = ["Dock", "Window Server", "Notification Center"];
        let stack = stack()?;
        let Some((window, depth)) = game(&stack) else { return Ok(false) };
        let covers = |other: &xcap::Window| -> XCapResult<bool> {
            let is_system = SYSTEM.contains(&other.app_name().unwrap_or_default().as_str());
            Ok(!is_system && !other.is_minimized()? && frame(other)?.overlaps(window.client))
        };
        Ok(stack[..depth].iter().any(|other| covers(other).unwrap_or(false)))
    }

    #[cfg(windows)]
    fn is_elevated(&mut self) -> Result<bool, DesktopError> {
        let stack = stack()?;
        let Some((_, depth)) = game(&stack) else { return Ok(false) };
        let pid = stack[depth].pid().map_err(DesktopError::capture)?;
        Ok(super::win32::is_elevated(pid) && !super::win32::is_elevated(std::process::id()))
    }

    fn capture(&mut self, region: Rect) -> Result<Frame, DesktopError> {
        for monitor in Monitor::all().map_err(DesktopError::capture)? {
            if let Some(frame) = capture_from(&monitor, region).map_err(DesktopError::capture)? {
                return Ok(frame);
            }
        }
        Err(DesktopError::OffScreen(region))
    }
}

/// Every window, the topmost first.
fn stack() -> Result<Vec<xcap::Window>, DesktopError> {
    xcap::Window::all().map_err(DesktopError::capture)
}

/// The game's window and its place in `stack`. One that fails to answer has closed since it was listed.
fn game(stack: &[xcap::Window]) -> Option<(Window, usize)> {
    let candidates = stack.iter().enumerate().filter_map(|(depth, window)| {
        candidate(window).ok()?.map(|(kind, window)| (kind, window, depth))
    });
    best(candidates.collect())
}

fn frame(window: &xcap::Window) -> XCapResult<Rect> {
    Ok(Rect::new(window.x()?, window.y()?, window.width()?, window.height()?))
}

fn candidate(window: &xcap::Window) -> XCapResult<Option<(Client, Window)>> {
    match Client::of(&window.title()?, &window.app_name().unwrap_or_default()) {
        Some(kind) if !window.is_minimized()? => {
            Ok(Some((kind, Window { client: client_area(window)?, focused: window.is_focused()? })))
        }
        _ => Ok(None),
    }
}

fn client_area(window: &xcap::Window) -> XCapResult<Rect> {
    #[cfg(windows)]
    if let Some(client) = super::win32::client_area(window.id()?) {
        return Ok(client);
    }
    let frame = frame(window)?;
    if cfg!(target_os = "macos") {
        return Ok(below_title_bar(frame, bounds(&window.current_monitor()?)?));
    }
    Ok(frame)
}

fn bounds(monitor: &Monitor) -> XCapResult<Rect> {
    Ok(Rect::new(monitor.x()?, monitor.y()?, monitor.width()?, monitor.height()?))
}

fn capture_from(monitor: &Monitor, region: Rect) -> XCapResult<Option<Frame>> {
    let reported = bounds(monitor)?;
    let real = if cfg!(target_os = "linux") {
        in_pixels(reported, monitor.scale_factor()?)
    } else {
        reported
    };
    let Some(Rect { x, y, width, height }) = on_monitor(region, real) else { return Ok(None) };
    let image = if real == reported {
        monitor.capture_region(x as u32, y as u32, width, height)?
    } else {
        // On a scaled X11 display xcap checks a region against the logical size, and refuses it.
        crop_imm(&monitor.capture_image()?, x as u32, y as u32, width, height).to_image()
    };
    Ok(Some(Frame::new(region, image)))
}
