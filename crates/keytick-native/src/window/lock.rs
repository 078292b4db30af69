//! The pointer lock, made of winit's cursor grab and a hidden cursor.

use std::borrow::Borrow;

use winit::error::ExternalError;
use winit::window::{CursorGrabMode, Window};

use super::MotionFrom;

/// Holds a window's cursor until it is dropped.
pub(super) struct Lock(Box<dyn Borrow<Window> + Send + Sync>);

impl Lock {
    pub(super) fn take(
        window: Box<dyn Borrow<Window> + Send + Sync>,
        motion: MotionFrom,
    ) -> Result<Lock, ExternalError> {
        let grabbed: &Window = (*window).borrow();
        grab(motion, |mode| grabbed.set_cursor_grab(mode))?;
        grabbed.set_cursor_visible(false);
        Ok(Lock(window))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let window: &Window = (*self.0).borrow();
        // This fails only if the window is gone, and the grab with it.
        let _ = window.set_cursor_grab(CursorGrabMode::None);
        window.set_cursor_visible(true);
    }
}

// X11 cannot lock the cursor and macOS cannot confine it, so whichever fails, the other is tried.
// https://docs.rs/winit/0.30/winit/window/enum.CursorGrabMode.html
fn grab<E>(
    motion: MotionFrom,
    mut set: impl FnMut(CursorGrabMode) -> Result<(), E>,
) -> Result<(), E> {
    let (best, other) = match motion {
        MotionFrom::Device => (CursorGrabMode::Locked, CursorGrabMode::Confined),
        MotionFrom::Cursor => (CursorGrabMode::Confined, CursorGrabMode::Locked),
    };
    set(best).or_else(|_| set(other))
}

#[cfg(test)]
mod tests {
    use super::*;
    use CursorGrabMode::{Confined, Locked};

    fn grab_with(supported: &[CursorGrabMode], motion: MotionFrom) -> Option<CursorGrabMode> {
        let mut taken = None;
        let set = |mode| supported.contains(&mode).then(|| taken = Some(mode)).ok_or(());
        assert_eq!(grab(motion, set).is_ok(), taken.is_some());
        taken
    }

    #[test]
    fn the_cursor_is_locked_where_it_can_be_and_else_confined() {
        assert_eq!(grab_with(&[Locked, Confined], MotionFrom::Device), Some(Locked));
        assert_eq!(grab_with(&[Confined], MotionFrom::Device), Some(Confined));
    }

    #[test]
    fn a_cursor_that_gives_motion_is_left_room_to_move() {
        assert_eq!(grab_with(&[Locked, Confined], MotionFrom::Cursor), Some(Confined));
    }

    #[test]
    fn a_cursor_that_cannot_be_held_is_an_error() {
        assert_eq!(grab_with(&[], MotionFrom::Device), None);
    }
}
