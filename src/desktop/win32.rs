//! What enigo and xcap lack on Windows.
#![expect(unsafe_code, reason = "these are calls into the system")]

use std::io;

use windows_sys::Win32::Foundation::{HWND, POINT, RECT};
use windows_sys::Win32::Graphics::Gdi::ClientToScreen;
use windows_sys::Win32::UI::WindowsAndMessaging::{GetClientRect, SetCursorPos};

use crate::screen::{Pixel, Rect};

/// Makes the pointer, windows and captures agree on physical pixels, whatever the display's scaling.
pub fn use_physical_pixels() {
    // It fails once the awareness is set, as on a second call.
    let _ = enigo::set_dpi_awareness();
}

/// Moves the pointer on any monitor. enigo's moves are scaled to the primary one.
pub fn move_pointer(pixel: Pixel) -> io::Result<()> {
    // SAFETY: the call takes two plain numbers.
    let moved = unsafe { SetCursorPos(pixel.x, pixel.y) } != 0;
    moved.then_some(()).ok_or_else(io::Error::last_os_error)
}

/// The client area of the window that xcap calls `id`. xcap's own rectangle includes the title bar.
pub fn client_area(id: u32) -> Option<Rect> {
    // A handle has 32 significant bits, and is extended by its sign.
    let window = id as i32 as isize as HWND;
    let (mut size, mut corner) = (RECT::default(), POINT::default());
    // SAFETY: both pointers are to live values of the right type, and a stale handle only fails.
    let known = unsafe {
        GetClientRect(window, &raw mut size) != 0 && ClientToScreen(window, &raw mut corner) != 0
    };
    known.then(|| Rect::new(corner.x, corner.y, size.right as u32, size.bottom as u32))
}
