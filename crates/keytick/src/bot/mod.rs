//! Actions that code drives: a bot, a cutscene's actor or a test.

mod contexts;
mod swap;
pub(crate) mod writer;

use alloc::{boxed::Box, vec::Vec};
use core::ops::Deref;

use writer::ActionWriter;

use crate::processors::snap::numpad_direction;
use crate::vocabulary::vector::Vec2;
use crate::{ActionMap, Axis, Axis2, Button, EdgeKind, Facing, HandleOrName, Snapshot, Time};

/// Input that code drives. It presses and sets the actions of the game's own map directly, and derefs
/// to the same [`Snapshot`] as a player's input, so one piece of character code reads both.
///
/// ```
/// use keytick::{ActionMap, Bot};
///
/// let map = ActionMap::builder().action("jump", "Space").action("move", "WASD").build()?;
/// let mut bot = Bot::new(map);
///
/// bot.press("jump").set_axis2("move", [1.0, 0.0]); // by name or by handle
/// bot.tick_for(1.0 / 60.0);
/// assert!(bot.pressed("jump"));
/// assert_eq!(bot.axis2("move"), [1.0, 0.0]);
/// # Ok::<(), keytick::Error>(())
/// ```
///
/// Changes show in the next tick, at its start and in order. Buffers, contexts, motions and
/// sequences of actions work as for a player. What turns controls into an action, such as `hold`,
/// `toggle`, `together` or a dead zone, plays no part.
#[derive(Clone, Debug)]
pub struct Bot {
    writer: ActionWriter,
    /// By slot.
    buttons: Box<[ButtonInput]>,
    axes: Box<[AxisInput]>,
    /// What the next tick applies. A call that changes nothing adds nothing.
    queue: Vec<Change>,
    has_swapped: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct ButtonInput {
    /// Whether code holds it down now, and whether it did by the last change that was applied.
    wanted: bool,
    applied: bool,
    hidden: bool,
    /// The longest `buffer` of its bindings.
    buffer: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default)]
struct AxisInput {
    wanted: Vec2,
    applied: Vec2,
    /// What the buttons that are made of it last heard, if there are any.
    aim: Vec2,
    is_followed: bool,
    hidden: bool,
    queued: bool,
}

#[derive(Clone, Copy, Debug)]
enum Change {
    Button {
        slot: u32,
        kind: EdgeKind,
    },
    /// It takes the axis's latest value, unless that is `passing` through another on its way there.
    Axis {
        slot: u32,
        passing: Option<Vec2>,
        forced: bool,
    },
    Forget,
}

impl Bot {
    /// A bot with every action of `map` at rest. All bots of a map share its tables.
    pub fn new(map: ActionMap) -> Bot {
        let rules = swap::rules_for(&map);
        let (writer, (buttons, axes, queue)) = (ActionWriter::new(map, rules), Default::default());
        let mut bot = Bot { writer, buttons, axes, queue, has_swapped: false };
        bot.fit_to_map();
        bot
    }

    /// Puts a button action down, until it is released. It does nothing if it is down already.
    #[track_caller]
    #[inline]
    pub fn press(&mut self, action: impl HandleOrName<Button>) -> &mut Self {
        self.set_down(action, true)
    }

    /// Lets a button action go.
    #[track_caller]
    #[inline]
    pub fn release(&mut self, action: impl HandleOrName<Button>) -> &mut Self {
        self.set_down(action, false)
    }

    /// Presses and releases within one tick. An action that is down is released first.
    #[track_caller]
    pub fn tap(&mut self, action: impl HandleOrName<Button>) -> &mut Self {
        let action = action.handle_in(self);
        self.release(action).press(action).release(action)
    }

    /// Presses or releases, for code that decides anew on each tick.
    #[track_caller]
    #[inline]
    pub fn set_down(&mut self, action: impl HandleOrName<Button>, down: bool) -> &mut Self {
        let action = action.handle_in(self);
        let slot = match self.writer.out.buttons.get(action.slot as usize) {
            Some(state) if state.tag == action.tag => Some(action.slot as usize),
            _ => self.button_slot(action),
        };
        if let Some(slot) = slot.filter(|&it| it < self.buttons.len()) {
            self.queue_edge(slot, if down { EdgeKind::Press } else { EdgeKind::Release });
        }
        self
    }

    /// Sets what an axis action reads on each tick from now on. A value that is not finite is 0.
    #[track_caller]
    #[inline]
    pub fn set_axis(&mut self, action: impl HandleOrName<Axis>, value: f32) -> &mut Self {
        let Axis { slot, tag } = action.handle_in(self);
        self.set_axis2(Axis2 { slot, tag }, [value, 0.0])
    }

    /// The same for an axis2 action: x grows right and y grows up.
    #[track_caller]
    #[inline]
    pub fn set_axis2(&mut self, action: impl HandleOrName<Axis2>, value: [f32; 2]) -> &mut Self {
        let Axis2 { slot, tag } = action.handle_in(self);
        let slot = match self.writer.out.axes.get(slot as usize) {
            Some(state) if state.tag == tag => Some(slot as usize),
            _ => self.writer.out.axes.iter().position(|state| state.tag == tag),
        };
        if let Some(slot) = slot.filter(|&it| it < self.axes.len()) {
            let finite = |part: f32| if part.is_finite() { part } else { 0.0 };
            self.queue_value(slot, [finite(value[0]), finite(value[1])], false);
        }
        self
    }

    /// Puts every action at rest, as a blur does for a player: holds end as cancelled, and buffered
    /// presses and combos under way are dropped.
    pub fn cancel_all(&mut self) -> &mut Self {
        (0..self.buttons.len()).for_each(|slot| self.queue_edge(slot, EdgeKind::Cancel));
        (0..self.axes.len()).for_each(|slot| self.queue_value(slot, [0.0; 2], true));
        if !matches!(self.queue.last(), Some(Change::Forget)) {
            self.queue.push(Change::Forget);
        }
        self
    }

    /// Runs a tick that lasts `seconds` of the game's time. A number that is negative or not finite
    /// is 0.
    #[inline]
    pub fn tick_for(&mut self, seconds: f32) {
        let seconds = if seconds.is_finite() { seconds } else { 0.0 };
        self.writer.begin(Time::from_secs(seconds.into()).micros());
        if core::mem::take(&mut self.has_swapped) {
            self.finish_swap();
        }
        self.follow_contexts();
        for at in 0..self.queue.len() {
            self.apply(self.queue[at]);
            self.follow_contexts();
        }
        self.queue.clear();
        while self.writer.fire_timer() {
            self.follow_contexts();
        }
        self.writer.finish();
    }

    /// Takes the press that [`Snapshot::buffered`] shows, and tells whether there was one.
    #[track_caller]
    pub fn consume(&mut self, action: impl HandleOrName<Button>) -> bool {
        let action = action.handle_in(self);
        self.writer.out.consume(action).is_some()
    }

    /// Tells motions which way is forward.
    pub fn set_facing(&mut self, facing: Facing) {
        self.writer.facing = facing;
    }

    /// Which way is forward.
    pub fn facing(&self) -> Facing {
        self.writer.facing
    }

    /// Stops or restarts the clock of buffers and windows, as for hit-stop. Presses still arrive.
    pub fn set_frozen(&mut self, frozen: bool) {
        self.writer.frozen = frozen;
    }

    /// Whether that clock stands still.
    pub fn frozen(&self) -> bool {
        self.writer.frozen
    }

    #[inline]
    fn queue_edge(&mut self, slot: usize, kind: EdgeKind) {
        let down = !kind.is_release();
        if down != core::mem::replace(&mut self.buttons[slot].wanted, down) {
            self.queue.push(Change::Button { slot: slot as u32, kind });
        }
    }

    #[inline]
    fn queue_value(&mut self, at: usize, value: Vec2, forced: bool) {
        let (axis, slot) = (&mut self.axes[at], at as u32);
        let before = core::mem::replace(&mut axis.wanted, value);
        if before == value {
            return;
        }
        // Motions must hear of each direction, in its order among the presses.
        let must_pass =
            axis.is_followed && (forced || numpad_direction(before) != numpad_direction(value));
        if axis.queued && must_pass {
            for change in self.queue.iter_mut().rev() {
                if let Change::Axis { slot: other, passing, .. } = change
                    && *other == slot
                {
                    *passing = Some(before);
                    break;
                }
            }
        }
        if !core::mem::replace(&mut axis.queued, true) || must_pass {
            self.queue.push(Change::Axis { slot, passing: None, forced });
        }
    }

    #[inline]
    fn apply(&mut self, change: Change) {
        match change {
            Change::Button { slot, kind } => {
                let input = &mut self.buttons[slot as usize];
                input.applied = !kind.is_release();
                if !input.hidden {
                    self.writer.set_button(slot, kind, input.buffer);
                }
            }
            Change::Axis { slot, passing, forced } => {
                let input = &mut self.axes[slot as usize];
                (input.applied, input.queued) = (passing.unwrap_or(input.wanted), false);
                self.show_axis(slot, forced);
            }
            Change::Forget => self.writer.forget(),
        }
    }

    /// With `forced`, the change completes no combo.
    #[inline]
    fn show_axis(&mut self, slot: u32, forced: bool) {
        let input = &mut self.axes[slot as usize];
        let to = if input.hidden { [0.0; 2] } else { input.applied };
        self.writer.set_axis(slot, to);
        if input.is_followed {
            let from = core::mem::replace(&mut input.aim, to);
            self.writer
                .with_buttons(&mut |it, scope| it.follow_axis(scope, slot, from, to, forced));
        }
    }
}

impl Deref for Bot {
    type Target = Snapshot;

    #[inline]
    fn deref(&self) -> &Snapshot {
        &self.writer.out
    }
}
