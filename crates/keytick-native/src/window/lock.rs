//! The pointer lock, made of winit's cursor grab and a hidden cursor.

use std::borrow::Borrow;

use keytick::source::Os;
use winit::error::ExternalError;
use winit::window::{CursorGrabMode, Window};

use super::MotionFrom;

/// Holds a window's cursor until it is dropped.
pub(super) struct Lock {
    window: Box<dyn Borrow<Window> + Send + Sync>,
    echo: Echo,
}

impl Lock {
    pub(super) fn take(
        window: Box<dyn Borrow<Window> + Send + Sync>,
        motion: MotionFrom,
    ) -> Result<Lock, ExternalError> {
        let mut lock = Lock { window, echo: Echo::Never };
        lock.grab(motion)?;
        lock.window().set_cursor_visible(false);
        Ok(lock)
    }

    /// Grabs the cursor in the way that suits `motion`.
    pub(super) fn grab(&mut self, motion: MotionFrom) -> Result<(), ExternalError> {
        let mode = first_mode(motion, |mode| self.window().set_cursor_grab(mode))?;
        // Of the systems that are neither Windows nor macOS, only X11 falls back to confining.
        let is_x11 =
            (Os::TARGET, motion, mode) == (Os::Other, MotionFrom::Device, CursorGrabMode::Confined);
        self.echo = if is_x11 { Echo::Of(None) } else { Echo::Never };
        Ok(())
    }

    /// Whether this raw motion is only a copy of the one before.
    pub(super) fn is_echo(&mut self, delta: (f64, f64)) -> bool {
        self.echo.matches(delta)
    }

    fn window(&self) -> &Window {
        (*self.window).borrow()
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // This fails only if the window is gone, and the grab with it.
        let _ = self.window().set_cursor_grab(CursorGrabMode::None);
        self.window().set_cursor_visible(true);
    }
}

// On X11 each raw motion arrives twice while winit's grab, which keeps owner events, is on.
// https://docs.rs/crate/winit/0.30.13/source/src/platform_impl/linux/x11/window.rs
enum Echo {
    Never,
    /// The motion whose copy is yet to come.
    Of(Option<(f64, f64)>),
}

impl Echo {
    fn matches(&mut self, delta: (f64, f64)) -> bool {
        let Echo::Of(awaited) = self else { return false };
        let is_copy = *awaited == Some(delta);
        *awaited = (!is_copy).then_some(delta);
        is_copy
    }
}

// X11 cannot lock the cursor and macOS cannot confine it, so whichever fails, the other is tried.
// https://docs.rs/winit/0.30/winit/window/enum.CursorGrabMode.html
fn first_mode<E>(
    motion: MotionFrom,
    set: impl Fn(CursorGrabMode) -> Result<(), E>,
) -> Result<CursorGrabMode, E> {
    let (best, other) = match motion {
        MotionFrom::Device => (CursorGrabMode::Locked, CursorGrabMode::Confined),
        MotionFrom::Cursor => (CursorGrabMode::Confined, CursorGrabMode::Locked),
    };
    set(best).map(|()| best).or_else(|_| set(other).map(|()| other))
}

#[cfg(test)]
mod tests {
    use super::*;
    use CursorGrabMode::{Confined, Locked};

    fn grab_with(supported: &[CursorGrabMode], motion: MotionFrom) -> Option<CursorGrabMode> {
        first_mode(motion, |mode| supported.contains(&mode).then_some(()).ok_or(())).ok()
    }

    #[test]
    fn each_copy_is_dropped_and_equal_motions_in_a_row_are_kept() {
        let (mut echo, mut moves) = (Echo::Of(None), vec![9.0, 1.0, 1.0, 1.0, 1.0, 2.0, 2.0]);
        moves.retain(|&dx| !echo.matches((dx, 0.0)));
        assert_eq!(moves, [9.0, 1.0, 1.0, 2.0]);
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
