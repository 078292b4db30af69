//! An entity that a player drives. It copies each tick of the player's own sampler, so rebinds,
//! tapes, pauses and the UI need to know nothing of entities.

use keytick::{ActionMap, Bot, Button, Edge, EdgeKind, Sampler, Snapshot, Time};

use super::contexts::Claim;
use super::{Contexts, Rate, buttons};

#[derive(Clone, Debug)]
pub(super) struct Mirror {
    /// The seat of the couch, or `None` for all devices.
    pub seat: Option<usize>,
    /// Each rate's last tick.
    copies: [Snapshot; 2],
    shown: Rate,
    /// What the sampler has yet to be told.
    consumed: Vec<Button>,
    /// Before the tick under way, one rate or the other had shown the edges up to this time.
    seen_until: Time,
    /// There is none before the first tick.
    hidden: Option<Hidden>,
    /// For each rate, the actions that it has begun or ceased to read, and that are not yet in step.
    changes: [Vec<Change>; 2],
}

/// The actions that only other entities' contexts bind.
#[derive(Clone, Debug)]
struct Hidden {
    buttons: Vec<Button>,
    axes: Vec<usize>,
    /// What that was worked out from. The sampler's contexts matter only if any are another's.
    map: ActionMap,
    active: Option<Vec<String>>,
    is_outdated: bool,
}

#[derive(Clone, Copy, Debug)]
struct Change {
    action: Button,
    /// The edges before this time are from before the change, and whether the entity read those.
    since: Time,
    was_read: bool,
    /// Whether it was down in this rate's last tick.
    was_down: bool,
}

impl Mirror {
    /// It reads as `last` until it ticks, and then cancels what each rate held.
    pub fn new(
        map: &ActionMap,
        seat: Option<usize>,
        last: Option<([Snapshot; 2], Rate)>,
    ) -> Mirror {
        // A bot's snapshot keeps no memory for devices or edges until it needs some.
        let at_rest = || [(); 2].map(|()| Snapshot::clone(&Bot::new(map.clone())));
        let (copies, shown) = last.unwrap_or_else(|| (at_rest(), Rate::Frame));
        let (consumed, changes) = Default::default();
        Mirror { seat, copies, shown, consumed, seen_until: Time::ZERO, hidden: None, changes }
    }

    #[inline]
    pub fn shown(&self) -> Rate {
        self.shown
    }

    #[inline]
    pub fn read(&self, rate: Rate) -> &Snapshot {
        &self.copies[rate as usize]
    }

    pub fn contexts_changed(&mut self) {
        self.hidden.iter_mut().for_each(|hidden| hidden.is_outdated = true);
    }

    pub fn consume(&mut self, action: Button) -> bool {
        let taken = self.copies[self.shown as usize].consume_in_copy(action);
        self.consumed.extend(taken.then_some(action));
        taken
    }

    #[inline]
    pub fn before_tick(&mut self, sampler: &mut Sampler) {
        while let Some(action) = self.consumed.pop() {
            sampler.consume(action);
        }
        // Raw keys that the game reads must go on its tapes.
        if self.read(self.shown).has_had_keys_read() {
            sampler.keys();
        }
        // The last step of a frame also takes events from after its end.
        let last_edge = sampler.edges().last().map(|edge| edge.time.after(1));
        self.seen_until = sampler.end().max(last_edge.unwrap_or(Time::ZERO));
    }

    #[inline]
    pub fn follow(&mut self, tick: &Sampler, rate: Rate, own: &Contexts, claims: &[Claim]) {
        self.shown = rate;
        let hides_nothing = |hidden: &Hidden| hidden.active.is_none() && hidden.fits(tick);
        if self.changes[rate as usize].is_empty() && self.hidden.as_ref().is_some_and(hides_nothing)
        {
            self.copies[rate as usize].clone_from(tick);
        } else {
            self.follow_in_part(tick, rate, own, claims);
        }
    }

    fn follow_in_part(&mut self, tick: &Sampler, rate: Rate, own: &Contexts, claims: &[Claim]) {
        let hidden = match self.hidden.take() {
            Some(hidden) if hidden.fits(tick) => hidden,
            old => {
                let new = Hidden::new(tick, self.seat, own, claims);
                self.note_changes(old.as_ref(), &new);
                new
            }
        };
        let ([steps, frames], [of_steps, of_frames]) = (&mut self.copies, &mut self.changes);
        let ((copy, changes), (other, others_changes)) = match rate {
            Rate::Step => ((steps, of_steps), (frames, of_frames)),
            Rate::Frame => ((frames, of_frames), (steps, of_steps)),
        };
        changes.iter_mut().for_each(|change| change.was_down = copy[change.action].down());
        copy.clone_from(tick);
        let is_changing = |changes: &[Change], action| changes.iter().any(|it| it.action == action);
        let settled = hidden.buttons.iter().filter(|&&action| !is_changing(changes, action));
        settled.for_each(|&action| copy.hide_button(action));
        hidden.axes.iter().for_each(|&slot| copy.hide_axis(slot));
        changes.retain_mut(|change| {
            let action = change.action;
            // No step sees a press that is made during a pause.
            let frames_hold =
                rate == Rate::Step && other[action].down() && !is_changing(others_changes, action);
            change.apply(copy, hidden.buttons.contains(&action), frames_hold)
        });
        self.hidden = Some(hidden);
    }

    fn note_changes(&mut self, old: Option<&Hidden>, new: &Hidden) {
        for action in buttons(&new.map) {
            let was_read = old.is_some_and(|old| !old.buttons.contains(&action));
            if old.is_some() && was_read != new.buttons.contains(&action) {
                continue;
            }
            for changes in &mut self.changes {
                let was_read = was_read && changes.iter().all(|it| it.action != action);
                changes.retain(|it| it.action != action);
                changes.push(Change { action, since: self.seen_until, was_read, was_down: false });
            }
        }
    }
}

impl Change {
    /// Keeps what began before the change out of `tick`, and cancels what the change has ended.
    /// Tells whether the next tick needs that too.
    fn apply(&mut self, tick: &mut Snapshot, is_hidden: bool, frames_hold: bool) -> bool {
        let Change { action, since, was_read, was_down } = *self;
        (self.since, self.was_read) = (Time::ZERO, false);
        let edges = || tick.edges().iter().filter(|edge| edge.action == action);
        let is_new_press = |edge: &Edge| edge.kind == EdgeKind::Press && edge.time >= since;
        let (is_pressed, state) = (edges().any(is_new_press), tick[action]);
        if is_hidden && was_read && !is_pressed && edges().any(|edge| edge.time < since) {
            // The other rate has shown these.
            return true;
        }
        let may_resume = state.down() && !was_down && !state.pressed() && !state.released();
        if !is_hidden && (is_pressed || may_resume && (frames_hold || resumes(tick.map(), action)))
        {
            return false;
        }
        let lasts = state.down() || tick.buffered(action);
        tick.hide_button(action);
        if was_down {
            tick.show_cancel(action);
        }
        lasts && !is_hidden
    }
}

/// Whether an action is down at once if it is held as its binding becomes live.
fn resumes(map: &ActionMap, button: Button) -> bool {
    let mut bindings = map.action_of(button).into_iter().flat_map(|it| map.bindings_of(it));
    bindings.any(|it| it.options.toggle == Some(true) || it.options.resume == Some(true))
}

impl Hidden {
    fn new(sampler: &Sampler, seat: Option<usize>, own: &Contexts, claims: &[Claim]) -> Hidden {
        let map = Snapshot::map(sampler);
        let is_anothers = |context: usize| {
            let context = &map.contexts()[context];
            let is_own = own.get(&context.name).unwrap_or(context.active);
            !is_own
                && claims
                    .iter()
                    .any(|it| it.switch.is_for(seat, &context.name) && it.is_for_entities)
        };
        let is_read = |context: usize| {
            let is_on = sampler.active_contexts().any(|it| it == map.contexts()[context].name);
            context == 0 || is_on && !is_anothers(context)
        };
        let (mut buttons, mut axes) = (Vec::new(), Vec::new());
        for action in map.actions() {
            let contexts = || map.bindings_of(action).map(|binding| binding.context);
            if contexts().any(is_anothers) && !contexts().any(is_read) {
                match action.handle() {
                    Some(button) => buttons.push(button),
                    None => axes.push(action.slot()),
                }
            }
        }
        let shares = (0..map.contexts().len()).any(is_anothers);
        let active = shares.then(|| sampler.active_contexts().map(String::from).collect());
        Hidden { buttons, axes, map: map.clone(), active, is_outdated: false }
    }

    #[inline]
    fn fits(&self, sampler: &Sampler) -> bool {
        !self.is_outdated
            && self.map.is_same(Snapshot::map(sampler))
            && self.active.as_ref().is_none_or(|active| sampler.active_contexts().eq(active))
    }
}
