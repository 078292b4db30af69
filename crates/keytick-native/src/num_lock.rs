//! NumLock, which winit does not pass on. The Bevy plugin asks here too.

/// Whether NumLock is on, as of the message that is being handled.
#[cfg(windows)]
#[allow(unsafe_code)]
pub fn num_lock() -> bool {
    use windows_sys::Win32::UI::Input::KeyboardAndMouse::{GetKeyState, VK_NUMLOCK};
    // SAFETY: the call takes a plain number, and has no preconditions.
    unsafe { GetKeyState(VK_NUMLOCK.into()) & 1 != 0 }
}

/// It matters only on Windows.
#[cfg(not(windows))]
pub fn num_lock() -> bool {
    false
}
