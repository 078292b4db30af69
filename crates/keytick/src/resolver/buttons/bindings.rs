//! Feeds each binding's chain of conditions, and applies the effects that come out.

use core::ops::Range;

use super::{Buttons, Scope};
use crate::conditions::chain::{Call, Chains, Effect};
use crate::conditions::wait::{Rank, Wait};
use crate::map::tables::span;
use crate::{Device, EdgeKind, Time, Ui};

/// The input of one chain.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BindingState {
    /// How many of the binding's links are on.
    pub links_on: u32,
    /// When the first of them turned on, on the timer clock; which it was, and on what device.
    pub down_at: u64,
    pub link: u32,
    pub device: Device,
    /// The same moment in real time, which never stands still.
    pub real_down_at: Time,
    /// For a button over an axis: whether the axis is past its threshold.
    pub is_past: bool,
}

impl Buttons {
    /// One of a binding's links turns on or off.
    #[inline(always)]
    pub fn feed(
        &mut self,
        scope: &mut Scope,
        chain: u32,
        link: u32,
        edge: EdgeKind,
        device: Device,
    ) {
        let state = &mut self.bindings[chain as usize];
        state.links_on = if edge.is_release() { state.links_on - 1 } else { state.links_on + 1 };
        match (edge.is_release(), state.links_on) {
            (false, 1) => {
                (state.down_at, state.real_down_at) = (scope.clock, scope.now);
                (state.link, state.device) = (link, device);
            }
            (true, 0) => {}
            _ => return,
        }
        let edge = match self.is_unseen {
            false => edge,
            true if edge.is_release() => EdgeKind::Cancel,
            true => EdgeKind::Resume,
        };
        self.run(scope, chain, device, |chains, stages, call| chains.send(stages, edge, call));
        if edge == EdgeKind::Cancel {
            self.interrupt(scope, chain);
        }
    }

    /// Fires the timer of a stage. The timer clock is running on to `until`.
    pub fn on_timer(&mut self, scope: &mut Scope, stage: u32, until: u64) {
        self.chains.pending.timers.stop(stage);
        let chain = scope.tables.stage_chains[stage as usize];
        self.run(scope, chain, self.bindings[chain as usize].device, |chains, stages, call| {
            chains.on_timer(stage as usize..stages.end, &Call { until: Some(until), ..*call });
        });
    }

    /// Drops what a binding keeps after its control is up, such as taps so far or a buffered press.
    pub fn interrupt(&mut self, scope: &mut Scope, chain: u32) {
        let BindingState { links_on, device, .. } = self.bindings[chain as usize];
        let slot = scope.tables.chains[chain as usize].slot;
        if self.actions[slot as usize].buffered_by.take_if(|by| *by == chain).is_some() {
            scope.out.set_buffer(slot, None);
        }
        self.run(scope, chain, device, |chains, stages, call| {
            chains.interrupt(stages, usize::MAX, links_on > 0, call)
        });
    }

    /// Drops what the downs on `ui` from `since` on have left behind once they are up: a cooldown,
    /// a tap toward a double tap, a press that waits.
    pub fn forget_downs(&mut self, scope: &mut Scope, ui: Ui, since: Time) {
        let is_taken = |device, time| Ui::of(device) == Some(ui) && time >= since;
        for chain in 0..self.bindings.len() {
            let BindingState { links_on, real_down_at, device, .. } = self.bindings[chain];
            if links_on == 0 && is_taken(device, real_down_at) {
                self.interrupt(scope, chain as u32);
                let action = &mut self.actions[scope.tables.chains[chain].slot as usize];
                while action.last_press.is_some()
                    && is_taken(action.pressed_on, action.pressed_at[0])
                {
                    action.last_press = action.earlier_press.take();
                    action.pressed_at.swap(0, 1);
                }
            }
        }
    }

    /// Calls a chain's conditions, and applies what they ask for. A release is `device`'s.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        scope: &mut Scope,
        chain: u32,
        device: Device,
        work: impl FnOnce(&mut Chains, Range<usize>, &Call),
    ) {
        let (entry, first) =
            (&scope.tables.chains[chain as usize], self.chains.pending.effects.len());
        let call = Call {
            clock: scope.clock,
            until: None,
            down_at: self.bindings[chain as usize].down_at,
            last_press: self.actions[entry.slot as usize].last_press,
            input: scope.out,
        };
        work(&mut self.chains, span(&entry.stages), &call);
        match self.chains.pending.effects[first..] {
            [] => {}
            // Half of all calls that have an effect have just this one.
            [Effect::Edge(EdgeKind::Release)] => {
                self.chains.pending.effects.pop();
                self.drive(scope, entry.slot, EdgeKind::Release, device);
            }
            _ => self.apply_effects(scope, chain, device, first),
        }
    }

    /// An effect may run other chains, whose effects go on the same list and are gone on return.
    fn apply_effects(&mut self, scope: &mut Scope, chain: u32, releaser: Device, first: usize) {
        let (slot, device) =
            (scope.tables.chains[chain as usize].slot, self.bindings[chain as usize].device);
        let mut buffer = None;
        for at in first..self.chains.pending.effects.len() {
            let mut has_pressed = false;
            match self.chains.pending.effects[at] {
                Effect::Edge(EdgeKind::Repeat) => {
                    has_pressed = !self.is_repeated_by_another(scope, chain);
                    if has_pressed {
                        scope.out.add_timed_edge(
                            slot,
                            EdgeKind::Repeat,
                            scope.now,
                            scope.clock,
                            device,
                        );
                    }
                }
                Effect::Edge(edge) => {
                    let device = if edge.is_release() { releaser } else { device };
                    has_pressed = self.drive(scope, slot, edge, device) && edge.is_press();
                }
                Effect::Buffer(length) => buffer = Some(scope.clock + u64::from(length)),
                Effect::Toggle => has_pressed = self.flip_toggle(scope, slot, chain),
                Effect::ClearToggle => {
                    if self.actions[slot as usize].toggle.chain == Some(chain) {
                        self.set_toggle(scope, slot, false);
                    }
                }
                Effect::Progress => self.show_progress(scope, slot),
                Effect::Claim(rank, window) => self.note_claim(scope, chain, rank, window),
            }
            if has_pressed {
                let action = &mut self.actions[slot as usize];
                action.note_press(scope, device);
                if buffer.is_some() {
                    action.buffered_by = Some(chain);
                    scope.out.set_buffer(slot, buffer);
                }
            }
        }
        self.chains.pending.effects.truncate(first);
    }

    /// Two bindings that are held at once repeat as one, in the rhythm of the older.
    fn is_repeated_by_another(&self, scope: &Scope, chain: u32) -> bool {
        let (tables, age) =
            (scope.tables, |chain: u32| (self.bindings[chain as usize].down_at, chain));
        let slot = tables.chains[chain as usize].slot as usize;
        let repeats =
            |chain: u32| self.chains.is_repeating(span(&tables.chains[chain as usize].stages));
        self.actions[slot].on > 1
            && tables.buttons[slot]
                .chains
                .iter()
                .any(|&other| age(other) < age(chain) && repeats(other))
    }

    /// Shows, as an action's progress, the hold that will complete first.
    fn show_progress(&mut self, scope: &mut Scope, slot: u32) {
        let progress =
            |&chain: &u32| self.chains.progress(span(&scope.tables.chains[chain as usize].stages));
        let first = scope.tables.buttons[slot as usize].chains.iter().filter_map(progress).min();
        scope.out.set_hold(slot, first);
    }

    fn note_claim(&mut self, scope: &Scope, chain: u32, rank: Rank, window: u32) {
        let since = scope.clock.saturating_sub(window.into());
        for link in scope.tables.links_of_binding(scope.tables.chains[chain as usize].binding) {
            match self.claims.iter_mut().find(|known| (known.0, known.1) == (link.control, rank)) {
                Some(known) => known.2 = known.2.min(since),
                None => self.claims.push((link.control, rank, since)),
            }
        }
        self.has_follow_up = true;
    }

    /// Takes the claimed presses from the bindings that were waiting with them.
    pub fn apply_claims(&mut self, scope: &mut Scope) {
        while let Some((control, claimant, since)) = self.claims.pop() {
            for (index, link) in scope.tables.links_of(control) {
                let Some(chain) = link.role.chain() else { continue };
                let waits = scope.tables.chains[chain as usize].waits;
                let Some((stage, _)) = waits.filter(|&(_, rank)| claimant.beats(rank)) else {
                    continue;
                };
                if let Some(wait) = self.chains.stages[stage as usize].get::<Wait>() {
                    wait.drop_since(Time::from_micros(since));
                }
                // A control that is still down must not go on to be a tap or a hold.
                let state = &mut self.bindings[chain as usize];
                let is_claimed =
                    state.down_at >= since && !self.chains.stages[stage as usize].state.is_down;
                if is_claimed && core::mem::take(&mut scope.engaged[index]) != 0 {
                    state.links_on -= 1;
                    let device = state.device;
                    self.run(scope, chain, device, |chains, stages, call| {
                        chains.interrupt(stages, stage as usize, false, call);
                    });
                }
            }
        }
    }
}
