//! Tells taps and swipes from the paths of fingers.

use alloc::vec::Vec;

use crate::lists::retain;
use crate::map::touch::Gesture;
use crate::vocabulary::vector::length;
use crate::{Finger, Time};

/// A tap lifts within this many microseconds, and strays no further than this many CSS pixels.
const TAP_TIME: u64 = 300_000;
const TAP_DISTANCE: f32 = 12.0;
/// A swipe gets this far within this time. It presses then, without waiting for the lift.
const SWIPE_TIME: u64 = 500_000;
const SWIPE_DISTANCE: f32 = 40.0;

#[derive(Clone, Copy, Debug)]
struct Path {
    /// The finger's serial number.
    finger: u32,
    landed: Time,
    has_strayed: bool,
}

/// The fingers that may still make a gesture.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gestures(Vec<Path>);

impl Gestures {
    /// The newest of `fingers` has landed.
    pub fn land(&mut self, fingers: &[Finger], now: Time) {
        retain(&mut self.0, |path| fingers.iter().any(|it| it.serial == path.finger && it.down()));
        if let Some(newest) = fingers.last() {
            self.0.push(Path { finger: newest.serial, landed: now, has_strayed: false });
        }
    }

    pub fn forget(&mut self) {
        self.0.clear();
    }

    /// A finger has moved or lifted. Each makes one gesture at most.
    pub fn follow(&mut self, finger: &Finger, now: Time) -> Option<Gesture> {
        let at = self.0.iter().position(|path| path.finger == finger.serial)?;
        let (path, from, to) = (&mut self.0[at], finger.start(), finger.position());
        let (x, y) = (to[0] - from[0], to[1] - from[1]);
        let (distance, time) = (length([x, y]), now.micros_since(path.landed));
        path.has_strayed |= distance > TAP_DISTANCE;
        let gesture = if distance >= SWIPE_DISTANCE && time <= SWIPE_TIME {
            match x.abs() >= y.abs() {
                true if x > 0.0 => Gesture::SwipeRight,
                true => Gesture::SwipeLeft,
                false if y > 0.0 => Gesture::SwipeDown,
                false => Gesture::SwipeUp,
            }
        } else if finger.released() && !path.has_strayed && time <= TAP_TIME {
            Gesture::Tap
        } else {
            return None;
        };
        self.0.swap_remove(at);
        Some(gesture)
    }
}
