use super::snap::signs;
use super::{Moment, Processor};
use crate::Repeat;
use crate::vocabulary::vector::{Vec2, length};

/// Makes an axis move a menu's cursor: it reads 1 in the tick when a direction begins and at each
/// repeat, and 0 between.
#[derive(Clone)]
pub(crate) struct RepeatDirection {
    repeat: Repeat,
    ways: u8,
    direction: [i8; 2],
    /// When the next repeat is due, on the timer clock.
    due: Option<u64>,
}

impl RepeatDirection {
    /// A direction begins at this deflection. Past the usual dead zone it is half of a stick's travel.
    const BEGINS: f32 = 1.0 / 3.0;
    /// It ends below this one, so that a shaky thumb moves the cursor once.
    const ENDS: f32 = 1.0 / 6.0;

    pub fn new(repeat: Repeat, ways: Option<u8>) -> RepeatDirection {
        RepeatDirection { repeat, ways: ways.unwrap_or(4), direction: [0; 2], due: None }
    }

    fn direction_of(&self, value: Vec2) -> [i8; 2] {
        let [x, y] = self.direction.map(f32::from);
        // Of four ways, the present one is kept until another is well ahead of it.
        let keeps = self.ways == 4 && value[0] * x + value[1] * y > 0.6 * length(value);
        match length(value) {
            ..Self::ENDS => [0; 2],
            _ if keeps => self.direction,
            ..Self::BEGINS if self.direction == [0; 2] => [0; 2],
            _ => signs(value, self.ways),
        }
    }
}

impl Processor for RepeatDirection {
    fn process(&mut self, value: Vec2, moment: &mut Moment) -> Vec2 {
        let (clock, every) = (moment.clock, u64::from(self.repeat.every));
        if let Some(due) = self.due.filter(|&due| due < clock) {
            let count = (clock - due).div_ceil(every);
            if !moment.is_stalled {
                moment.add_travel(self.direction.map(|sign| f32::from(sign) * count as f32));
            }
            self.due = Some(due + count * every);
        }
        let direction = self.direction_of(value);
        if direction != core::mem::replace(&mut self.direction, direction) {
            // A direction that was already held when the menu opened does not move its cursor.
            let begins = direction != [0; 2] && !moment.is_forced() && !moment.is_unseen;
            self.due = begins.then_some(clock + u64::from(self.repeat.delay));
            moment.add_travel(direction.map(|sign| f32::from(sign * i8::from(begins))));
        }
        if let Some(due) = self.due {
            moment.call_at(moment.now().after((due + 1).saturating_sub(clock)));
        }
        moment.note_target(value);
        [0.0; 2]
    }
}
