//! The record, field for field, and how a host fills it.

use alloc::vec::Vec;

use crate::snapshot::level;
use crate::{Coord, Snapshot};

/// The devices at the end of one tick, and their edges inside it. Each set of keys holds the words
/// of a [`KeySet`](crate::KeySet), with mouse buttons at 248 and up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InputState {
    /// When the tick began, in microseconds.
    pub start: u64,
    /// When it ended.
    pub end: u64,
    /// The keys that are held at the tick's end.
    pub keys: [u32; 8],
    /// Those that went down in this tick.
    pub pressed: [u32; 8],
    /// Those that came up in this tick, the cancelled ones included.
    pub released: [u32; 8],
    /// Those that came up without the player letting go.
    pub cancelled: [u32; 8],
    /// The mouse or pen.
    pub pointer: PointerState,
    /// The pads that are connected.
    pub pads: Vec<PadState>,
    /// Whether the game has focus.
    pub focused: bool,
}

/// The mouse or pen, in screen space: y grows down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PointerState {
    /// CSS (logical) pixels from the surface's top left corner.
    pub css: [f32; 2],
    /// The surface's size in CSS pixels.
    pub size: [f32; 2],
    /// The size of the surface's bitmap, in its own pixels.
    pub bitmap: [f32; 2],
    /// Where the surface's top left corner is in the viewport.
    pub origin: [f32; 2],
    /// How far the mouse moved in this tick.
    pub motion: [f32; 2],
    /// How many notches the wheel turned in this tick.
    pub wheel: [f32; 2],
    /// Whether it is over the surface.
    pub over: bool,
    /// Whether it is locked.
    pub locked: bool,
    /// Whether a lock ended in this tick.
    pub lock_lost: bool,
}

/// One pad, before any dead zone. What its lists leave out is at rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PadState {
    /// Which pad it is, from 0 to 15.
    pub index: u8,
    /// Levels from 0 to 1, by [`PadButton::index`](crate::PadButton::index).
    pub buttons: Vec<f32>,
    /// Levels from -1 to 1, y down, by [`PadAxis::index`](crate::PadAxis::index).
    pub axes: Vec<f32>,
    /// A bit for each button that was pressed in this tick.
    pub pressed: u64,
    /// Two bits for each axis, negative first: whether it was pushed past half way in this tick.
    pub pushed: u32,
    /// Whether its holds were taken from the player in this tick.
    pub cancelled: bool,
}

impl InputState {
    /// Sets every field to the tick that `input` shows, whatever its map. The lists are reused.
    pub fn fill(&mut self, input: &Snapshot) {
        let (keys, pointer, rare) = (input.keys(), input.pointer(), &input.raw.rare);
        (self.start, self.end) = (input.start().micros(), input.end().micros());
        (self.keys, self.pressed) = (*keys.held.words(), *keys.pressed.words());
        (self.released, self.cancelled) = (*keys.released.words(), *rare.cancelled_keys.words());
        self.pointer = PointerState {
            css: pointer.css(),
            size: pointer.surface_size(),
            bitmap: pointer.bitmap.map(Coord::get),
            origin: pointer.origin.map(Coord::get),
            motion: pointer.motion(),
            wheel: pointer.wheel(),
            over: pointer.over(),
            locked: pointer.locked(),
            lock_lost: pointer.lock_lost(),
        };
        self.pads.resize_with(input.pads().count(), PadState::default);
        for (state, (device, pad)) in self.pads.iter_mut().zip(input.pads()) {
            let number = device.pad_number().unwrap_or_default();
            let [low, high, halves] = rare.pad_presses[number];
            state.index = number as u8;
            list_levels(&mut state.buttons, &pad.buttons);
            list_levels(&mut state.axes, &pad.axes);
            (state.pressed, state.pushed) = (u64::from(high) << 32 | u64::from(low), halves);
            state.cancelled = rare.cancelled_devices & device.bit() != 0;
        }
        self.focused = input.focused();
    }
}

/// Lists the levels up to the last that is not at rest.
fn list_levels(list: &mut Vec<f32>, levels: &[i16]) {
    let used = levels.iter().rposition(|&steps| steps != 0).map_or(0, |last| last + 1);
    list.clear();
    list.extend(levels[..used].iter().map(|&steps| level(steps).get()));
}

/// Copies an `input-state` between [`keytick::guest`](crate::guest) and the module that a binding
/// generator made from `wit/types.wit`, in either direction. After the arrow stands the module
/// whose types are wanted.
///
/// ```
/// # use keytick::guest as types;
/// let state = keytick::guest::InputState::default();
/// let generated: types::InputState = keytick::copy_input_state!(state => types);
/// # assert_eq!(generated, state);
/// ```
#[macro_export]
macro_rules! copy_input_state {
    ($state:expr => $($module:ident)::+) => {{
        let state = &$state;
        let pointer = &state.pointer;
        $($module)::+::InputState {
            start: state.start,
            end: state.end,
            keys: state.keys.into(),
            pressed: state.pressed.into(),
            released: state.released.into(),
            cancelled: state.cancelled.into(),
            pointer: $($module)::+::PointerState {
                css: pointer.css.into(),
                size: pointer.size.into(),
                bitmap: pointer.bitmap.into(),
                origin: pointer.origin.into(),
                motion: pointer.motion.into(),
                wheel: pointer.wheel.into(),
                over: pointer.over,
                locked: pointer.locked,
                lock_lost: pointer.lock_lost,
            },
            pads: (state.pads.iter())
                .map(|pad| $($module)::+::PadState {
                    index: pad.index,
                    buttons: pad.buttons.clone(),
                    axes: pad.axes.clone(),
                    pressed: pad.pressed,
                    pushed: pad.pushed,
                    cancelled: pad.cancelled,
                })
                .collect(),
            focused: state.focused,
        }
    }};
}
