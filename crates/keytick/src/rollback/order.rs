//! What combos and buffers need beyond the state at a tick's end: where each motion's axis points,
//! and when and in what order the steps inside the tick happened.
//!
//! The list of steps stays in the bytes until a tick has new ones, and one bit flips then. So a value
//! that is repeated, as a prediction is, has no new steps.

use alloc::vec::Vec;

use super::axis::PackedAxis;
use super::packed::{Field, Fields};
use crate::conditions::sequence::NEUTRAL;
use crate::processors::snap::numpad_direction;
use crate::vocabulary::vector::Vec2;

/// The most steps that one tick lists. Hands rarely make more in a sixtieth of a second.
pub(super) const MAX_STEPS: usize = 4;
/// The list is shortened, down to two steps, if that keeps a value within 20 bytes.
const BUDGET: u32 = 160;

/// A step's time counts in sixteenths of a tick. It reaches over two ticks, because the last fixed
/// step of a frame also takes the events after its end.
pub(super) const TIME_UNITS: u64 = 16;
const TIMES: u32 = 32;

/// Where the player aims an axis that a motion runs over.
#[derive(Clone, Copy, Debug)]
pub(super) struct Direction {
    /// The axis, by its place among the packed ones.
    pub axis: usize,
    field: Field,
}

impl Direction {
    pub fn new(axis: usize, fields: &mut Fields) -> Direction {
        Direction { axis, field: fields.holding(18) }
    }

    /// `forced` tells that the turn to it was not the player's doing.
    pub fn write(&self, direction: u8, forced: bool, bytes: &mut [u8]) {
        self.field.write(bytes, u32::from(direction - 1) * 2 + u32::from(forced));
    }

    /// The direction and whether it was forced, unless the field holds none.
    pub fn read(&self, bytes: &[u8]) -> Option<(u8, bool)> {
        let code = self.field.read(bytes) as u8;
        (code < 18).then_some((code / 2 + 1, code % 2 == 1))
    }
}

impl PackedAxis {
    /// Whether a player who gets `value` can be aiming in `direction`. Without this check, a peer
    /// could charge backward while it walks forward.
    pub fn can_point(&self, value: Vec2, direction: u8) -> bool {
        let signs = [(direction - 1) % 3, (direction - 1) / 3].map(|it| f32::from(it) - 1.0);
        let agrees = |at: usize| signs[at] == 0.0 || signs[at] * value[at] > 0.0;
        direction == NEUTRAL || !self.is_aim || (agrees(0) && agrees(1))
    }

    pub fn direction_of(&self, [x, y]: Vec2) -> u8 {
        numpad_direction([x / self.dimensions[0].full, y / self.dimensions[1].full])
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    /// One of [`Order::directions`] turns.
    Turn { at: usize, direction: u8 },
    /// One of [`Order::buttons`] is pressed.
    Press { at: usize },
    /// One of [`Order::gates`] comes up.
    Release { at: usize },
}

/// A step, and its time in [`TIME_UNITS`].
pub(super) type Listed = Option<(Step, u32)>;

#[derive(Debug, Default)]
pub(super) struct Order {
    pub directions: Vec<Direction>,
    /// The buttons whose presses are listed, by their places among the packed ones.
    pub buttons: Vec<usize>,
    /// Those of them that block combos or hold a context on, whose releases are listed too.
    pub gates: Vec<usize>,
    flip: Field,
    /// For each step of the list: which it is, and its time.
    pub steps: Vec<[Field; 2]>,
}

impl Order {
    pub fn new(
        directions: Vec<Direction>,
        [buttons, gates]: [Vec<usize>; 2],
        has_combos: bool,
        fields: &mut Fields,
    ) -> Order {
        let kinds = (1 + 9 * directions.len() + buttons.len() + gates.len()) as u32;
        let wanted = if has_combos { MAX_STEPS } else { buttons.len().min(2) };
        let flip = fields.holding(if wanted > 0 { 2 } else { 1 });
        let room =
            BUDGET.saturating_sub(fields.bits) / (Fields::width(kinds) + Fields::width(TIMES));
        let count = if room >= 2 { wanted.min(room as usize) } else { wanted };
        let steps = (0..count).map(|_| [fields.holding(kinds), fields.holding(TIMES)]).collect();
        Order { directions, buttons, gates, flip, steps }
    }

    /// Puts new steps in place of those in `bytes`.
    pub fn replace(&self, steps: &[Listed; MAX_STEPS], bytes: &mut [u8]) {
        self.flip.write(bytes, 1);
        let turns = 9 * self.directions.len();
        for ([kind, when], listed) in self.steps.iter().zip(steps) {
            let (number, time) = match *listed {
                None => (0, 0),
                Some((Step::Turn { at, direction }, time)) => {
                    (9 * at + usize::from(direction), time)
                }
                Some((Step::Press { at }, time)) => (turns + 1 + at, time),
                Some((Step::Release { at }, time)) => (turns + self.buttons.len() + 1 + at, time),
            };
            kind.replace(bytes, number as u32);
            when.replace(bytes, time.min(TIMES - 1));
        }
    }

    /// The steps that are new since `earlier`, and whether a packer could have written the list.
    pub fn read(&self, bytes: &[u8], earlier: &[u8]) -> ([Listed; MAX_STEPS], bool) {
        let (mut steps, mut last, turns) = ([None; MAX_STEPS], 0, 9 * self.directions.len());
        for (listed, [kind, when]) in steps.iter_mut().zip(&self.steps) {
            let Some(number) = (kind.read(bytes) as usize).checked_sub(1) else { continue };
            let time = when.read(bytes);
            let step = match number.checked_sub(turns) {
                _ if time < last => return ([None; MAX_STEPS], false),
                None => Step::Turn { at: number / 9, direction: (number % 9) as u8 + 1 },
                Some(at) if at < self.buttons.len() => Step::Press { at },
                Some(at) if at < self.buttons.len() + self.gates.len() => {
                    Step::Release { at: at - self.buttons.len() }
                }
                Some(_) => return ([None; MAX_STEPS], false),
            };
            (*listed, last) = (Some((step, time)), time);
        }
        let is_new = self.flip.read(bytes) != self.flip.read(earlier);
        (if is_new { steps } else { [None; MAX_STEPS] }, true)
    }
}
