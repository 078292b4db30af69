//! How the resolver and the sampler fill a snapshot. The work follows what changed.

use alloc::{sync::Arc, vec::Vec};

use super::axis::{Reading, Sums};
use super::{Actions, Axis2State, AxisState, Button, ButtonState, Edge, EdgeKind, Snapshot};
use crate::lists::{CollectVec, repeated, retain};
use crate::vocabulary::CodeIndex;
use crate::vocabulary::vector::{Vec2, both};
use crate::{Device, Time};

impl Snapshot {
    /// Starts a tick where the last one ended.
    #[inline]
    pub(crate) fn begin(&mut self) {
        self.begin_actions();
        self.raw.clear_edges();
    }

    /// The same, for a snapshot that has no devices.
    #[inline(always)]
    pub(crate) fn begin_actions(&mut self) {
        if self.omitted > 0 {
            self.buttons.iter_mut().for_each(ButtonState::clear_counts);
            self.omitted = 0;
        }
        for edge in &self.edges {
            self.buttons[edge.action.slot as usize].clear_counts();
        }
        self.edges.clear();
        self.turns.clear();
        while let Some(slot) = self.retimed.pop() {
            let watch = &mut self.stopwatches[slot as usize];
            (watch.hold_set, watch.buffer_set) = (false, false);
        }
        let mut kept = 0;
        for at in 0..self.moving.len() {
            let slot = self.moving[at];
            if self.sums[slot as usize].restart(&mut self.axes[slot as usize]) {
                (self.moving[kept], kept) = (slot, kept + 1);
            }
        }
        self.moving.truncate(kept);
        (self.start, self.step) = (self.end, None);
    }

    /// Puts every action and every device at rest.
    pub(crate) fn reset(&mut self) {
        self.begin();
        self.moving.clear();
        self.buttons
            .iter_mut()
            .for_each(|it| *it = ButtonState { tag: it.tag, ..ButtonState::REST });
        self.axes.iter_mut().for_each(|it| *it = Axis2State { tag: it.tag, ..Axis2State::REST });
        self.stopwatches.fill(Default::default());
        self.sums.fill(Sums::default());
        self.raw.reset();
    }

    /// The slots of the axes that may read otherwise than at rest at their levels.
    #[inline]
    pub(crate) fn moving_axes(&self) -> &[u32] {
        &self.moving
    }

    /// Makes the reads right for a tick that ends at `end`. It may be called again, with a later end.
    #[inline]
    pub(crate) fn publish(&mut self, end: Time, clock: u64) {
        (self.end, self.clock) = (self.step.map_or(end, |step| step.end), clock);
        let micros = self.micros();
        let seconds = self.step.map_or(1e-6, |step| step.length as f64 * 1e-6 / micros.max(1.0));
        for &slot in &self.moving {
            self.sums[slot as usize].publish(&mut self.axes[slot as usize], micros, seconds);
        }
    }

    /// The same, when no axis has a rate or has changed after the tick's start.
    #[inline]
    pub(crate) fn publish_levels(&mut self, end: Time, clock: u64) {
        (self.end, self.clock) = (end, clock);
        for &slot in &self.moving {
            let (sums, state) = (&self.sums[slot as usize], &mut self.axes[slot as usize]);
            let values = both(|at| (f64::from(sums.latest[at]) + sums.travel[at]) as f32);
            [state.x, state.y] = both(|at| AxisState { value: values[at], mean: values[at] });
        }
    }

    #[inline]
    pub(crate) fn micros(&self) -> f64 {
        self.end.micros_since(self.start) as i64 as f64
    }

    #[inline(always)]
    pub(crate) fn add_edge(&mut self, slot: u32, kind: EdgeKind, time: Time, device: Device) {
        let state = &mut self.buttons[slot as usize];
        state.down = (!kind.is_release()).into();
        state.count(kind);
        let action = Button { slot, tag: state.tag };
        self.list_edge(Edge { time, action, kind, device });
    }

    #[inline]
    pub(crate) fn list_edge(&mut self, edge: Edge) {
        if self.edges.len() < self.edge_limit {
            self.edges.push(edge);
        } else {
            self.omitted += 1;
        }
    }

    /// The sums of an axis that is about to change.
    #[inline]
    pub(crate) fn sums_mut(&mut self, slot: u32) -> &mut Sums {
        let sums = &mut self.sums[slot as usize];
        if !core::mem::replace(&mut sums.listed, true) {
            self.moving.push(slot);
        }
        sums
    }

    #[inline]
    pub(crate) fn set_reading(&mut self, slot: u32, reading: Reading, time: Time) {
        if self.sums[slot as usize].latest != reading {
            let within = self.step.map_or(time, |step| step.end.min(time));
            let [micros, past] = [within.micros_since(self.start), time.micros_since(within)];
            let [micros, past] = [micros as i64 as f64, past as i64 as f64];
            // Adding zero turns a negative zero into the plain one.
            self.sums_mut(slot).change(core::array::from_fn(|at| reading[at] + 0.0), micros, past);
        }
    }

    /// Sets an axis for the whole of the tick.
    #[inline]
    pub(crate) fn set_level(&mut self, slot: u32, [x, y]: Vec2) {
        let reading = [x + 0.0, y + 0.0, 0.0, 0.0];
        if self.sums[slot as usize].latest != reading {
            self.sums_mut(slot).latest = reading;
        }
    }

    /// Moves each action's state to its slot under `actions`. Those that it lacks are kept after its
    /// own, so that their last release can still be read. Returns the new slot of each button
    /// and of each axis.
    pub(crate) fn adopt_actions(&mut self, actions: Arc<dyn Actions>) -> [Vec<u32>; 2] {
        let [own_buttons, own_axes] = actions.tags();
        self.counts = [own_buttons.len(), own_axes.len()];
        let old = self.buttons.iter().map(|state| state.tag).collect_vec();
        let (button_tags, button_slots) = arrange(&own_buttons, old);
        let old = self.axes.iter().map(|state| state.tag).collect_vec();
        let (axis_tags, axis_slots) = arrange(&own_axes, old);

        move_to(&button_slots, &mut self.buttons, button_tags.len(), ButtonState::REST);
        move_to(&button_slots, &mut self.stopwatches, button_tags.len(), Default::default());
        move_to(&axis_slots, &mut self.axes, axis_tags.len(), Axis2State::REST);
        move_to(&axis_slots, &mut self.sums, axis_tags.len(), Sums::default());
        self.buttons.iter_mut().zip(&button_tags).for_each(|(state, &tag)| state.tag = tag);
        self.axes.iter_mut().zip(&axis_tags).for_each(|(state, &tag)| state.tag = tag);

        let follow = |slots: &[u32], slot: &mut u32| {
            slots.get(*slot as usize).map(|&new| *slot = new).is_some()
        };
        retain(&mut self.edges, |edge| follow(&button_slots, &mut edge.action.slot));
        retain(&mut self.moving, |slot| follow(&axis_slots, slot));
        retain(&mut self.turns, |turn| follow(&axis_slots, &mut turn.slot));
        retain(&mut self.retimed, |slot| follow(&button_slots, slot));
        self.retimed.reserve(self.buttons.len());
        self.moving.reserve(self.axes.len());
        self.actions = actions;
        [button_slots, axis_slots]
    }

    /// Adds actions at rest after the map's own, as if an earlier map had had them, and returns
    /// their slots.
    pub(crate) fn add_retired(&mut self, [buttons, axes]: &[Vec<u32>; 2]) -> [Vec<u32>; 2] {
        // Those that were retired first make way.
        let room = |more: &Vec<u32>| Snapshot::MAX_SLOTS.saturating_sub(more.len());
        let kept = [self.buttons.len().min(room(buttons)), self.axes.len().min(room(axes))];
        self.buttons.truncate(kept[0]);
        self.stopwatches.truncate(kept[0]);
        self.axes.truncate(kept[1]);
        self.sums.truncate(kept[1]);
        for &tag in buttons {
            self.buttons.push(ButtonState { tag, ..ButtonState::REST });
            self.stopwatches.push(Default::default());
        }
        for &tag in axes {
            self.axes.push(Axis2State { tag, ..Axis2State::REST });
            self.sums.push(Sums::default());
        }
        // Names that come twice become one.
        let [mut buttons, mut axes] = self.adopt_actions(self.actions.clone());
        [buttons.split_off(kept[0]), axes.split_off(kept[1])]
    }
}

/// The tags of the buttons or the axes in their new order, and the new slot of each old one. Those
/// retired longest ago stand last, and are dropped once there is no room.
fn arrange(own: &[u32], mut old: Vec<u32>) -> (Vec<u32>, Vec<u32>) {
    let (mut tags, mut index) = (Vec::new(), CodeIndex::default());
    let mut slot_of = |tag| {
        index.insert(tag, tags.len()).unwrap_or_else(|| {
            tags.push(tag);
            tags.len() - 1
        }) as u32
    };
    own.iter().for_each(|&tag| _ = slot_of(tag));
    old.truncate(Snapshot::MAX_SLOTS);
    old.iter_mut().for_each(|tag| *tag = slot_of(*tag));
    (tags, old)
}

fn move_to<T: Copy>(slots: &[u32], states: &mut Vec<T>, count: usize, rest: T) {
    let old = core::mem::replace(states, repeated(count, || rest));
    // Of two with one name, the first keeps its state.
    for at in (0..old.len().min(slots.len())).rev() {
        states[slots[at] as usize] = old[at];
    }
}
