//! Version 1 cut one stream of time into frames and steps. Each rate read, beside its own tick, all
//! that the other had taken since its last.

use crate::sampler::Rate;
use crate::snapshot::{Fingers, Raw};
use crate::{ActionMap, Finger, Snapshot};

/// What each rate has not seen yet.
pub(super) struct Unseen(pub [Snapshot; 2]);

impl Unseen {
    pub fn after(tick: &Snapshot) -> Unseen {
        let mut empty = tick.clone();
        empty.sums.iter_mut().for_each(|sums| sums.latest = [0.0; 4]);
        empty.begin();
        Unseen([empty.clone(), empty])
    }

    /// Keeps `tick` for the other rate, and adds to it what its own rate has missed. `before` is the
    /// tick before it, of either rate.
    pub fn exchange(&mut self, tick: &mut Snapshot, before: &Snapshot, rate: Rate) {
        let [frames, steps] = &mut self.0;
        let (own, other) = if rate == Rate::Frame { (frames, steps) } else { (steps, frames) };
        add_tick(other, tick, before, other.micros());
        other.end = tick.end;

        for at in 0..tick.moving.len() {
            let slot = tick.moving[at] as usize;
            tick.sums[slot].excess = excess(tick, before, slot, own.micros());
        }
        let own_edges = tick.edges.len();
        add_tick(tick, own, own, 0.0);
        // Its own go last. `rotate_left` does the same in five times the code.
        tick.edges[..own_edges].reverse();
        tick.edges[own_edges..].reverse();
        tick.edges.reverse();
        tick.start = own.start;
        tick.publish(tick.end, tick.clock);
        own.end = tick.end;
        own.begin();
    }

    pub fn adopt(&mut self, map: &ActionMap) {
        self.0.iter_mut().for_each(|unseen| _ = unseen.adopt(map));
    }
}

/// An axis's excess over a tick and the `micros` before it, in which it stood as in `before`.
fn excess(tick: &Snapshot, before: &Snapshot, slot: usize, micros: f64) -> [f64; 4] {
    let (sums, was) = (&tick.sums[slot], before.sums.get(slot).map_or([0.0; 4], |it| it.latest));
    core::array::from_fn(|at| {
        sums.excess[at] + (f64::from(was[at]) - f64::from(sums.latest[at])) * micros
    })
}

/// Adds the edges and sums of `more`, which begins `micros` into `tick`.
fn add_tick(tick: &mut Snapshot, more: &Snapshot, before: &Snapshot, micros: f64) {
    if more.omitted > 0 {
        for (own, more) in tick.buttons.iter_mut().zip(&more.buttons) {
            own.presses = own.presses.saturating_add(more.presses);
            own.releases = own.releases.saturating_add(more.releases);
            own.cancels = own.cancels.saturating_add(more.cancels);
        }
        tick.omitted = tick.omitted.saturating_add(more.omitted);
    }
    for &edge in &more.edges {
        if more.omitted == 0 {
            tick.buttons[edge.action.slot as usize].count(edge.kind);
        }
        tick.list_edge(edge);
    }
    for &slot in &more.moving {
        let (excess, travel) =
            (excess(more, before, slot as usize, micros), more.sums[slot as usize].travel);
        let sums = tick.sums_mut(slot);
        (0..4).for_each(|at| sums.excess[at] += excess[at]);
        (0..2).for_each(|at| sums.travel[at] += travel[at]);
    }
    add_raw(&mut tick.raw, &more.raw);
}

fn add_raw(raw: &mut Raw, more: &Raw) {
    crate::tape::merge::add_raw_edges(raw, more);
    add_fingers(&mut raw.fingers, &more.fingers);
}

fn add_fingers(fingers: &mut Fingers, other: &Fingers) {
    for more in other.as_slice().iter().filter(|finger| finger.landed || finger.lifted) {
        match fingers.slots[..fingers.len].iter_mut().find(|own| own.serial == more.serial) {
            Some(own) if more.lifted => *own = Finger { landed: own.landed | more.landed, ..*more },
            Some(own) => own.landed = true,
            None => {
                // One that has landed here and is not listed has left, and made way for others.
                let lifted = more.lifted || more.serial <= fingers.landings;
                fingers.push(Finger { lifted, ..*more });
            }
        }
    }
}
