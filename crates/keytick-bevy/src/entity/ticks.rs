//! What happens to every [`EntityInput`] around a tick of the samplers.

use bevy_ecs::prelude::*;
use keytick::{ActionMap, Sampler};

use super::contexts::{Switch, starts_on, wanted};
use super::{EntityInput, Source};
use crate::Couch;
use crate::observers::Outbox;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rate {
    Step,
    Frame,
}

/// What all entities' input shares.
#[derive(Debug)]
pub(crate) struct Entities {
    /// The switches that the samplers have been told, and room to gather the next.
    switches: Vec<Switch>,
    gathered: Vec<Switch>,
    /// The game's map as of the last tick.
    map: ActionMap,
}

type Inputs<'w, 's> = Query<'w, 's, (Entity, &'static mut EntityInput)>;

impl Entities {
    pub fn new(map: ActionMap) -> Entities {
        Entities { switches: Vec::new(), gathered: Vec::new(), map }
    }

    /// Whether the samplers have contexts on for entities, which may be gone by now.
    pub fn has_switches(&self) -> bool {
        !self.switches.is_empty()
    }

    /// Passes on to the samplers what their entities were told. An entity that is gone, or has
    /// another feed now, takes its contexts with it.
    pub fn before_tick(
        &mut self,
        all: &mut Inputs,
        input: &mut Sampler,
        mut couch: Option<&mut Couch>,
    ) {
        let replaced = !self.map.is_same(input.map());
        let old_map = replaced.then(|| std::mem::replace(&mut self.map, input.map().clone()));
        for (_, mut entity) in &mut *all {
            let EntityInput { source, contexts } = entity.bypass_change_detection();
            match (source, &old_map) {
                (Source::Mirror(mirror), _) => {
                    let seat = mirror.seat;
                    mirror.tell(sampler(seat, input, couch.as_deref_mut()));
                    let switches = contexts.iter().cloned();
                    (self.gathered).extend(switches.map(|(context, active)| Switch {
                        seat,
                        context,
                        active,
                    }));
                }
                // A bot may have been given a map of its own.
                (Source::Coded(coded), Some(old)) if have_same_source(coded.shown().map(), old) => {
                    coded.each(|bot| bot.set_map(self.map.clone()));
                }
                _ => {}
            }
        }
        if self.gathered != self.switches {
            self.apply_switches(all, input, couch);
        }
        self.gathered.clear();
    }

    fn apply_switches(
        &mut self,
        all: &mut Inputs,
        input: &mut Sampler,
        mut couch: Option<&mut Couch>,
    ) {
        let (old, new) = (&self.switches, &self.gathered);
        for Switch { seat, context, .. } in new.iter().chain(old) {
            let now = wanted(new, *seat, context);
            if now != wanted(old, *seat, context) {
                let sampler = sampler(*seat, input, couch.as_deref_mut());
                let active = now.unwrap_or_else(|| starts_on(sampler.map(), context));
                // A reloaded map may have lost the context.
                let _ = sampler.set_context(context, active);
            }
        }
        std::mem::swap(&mut self.switches, &mut self.gathered);
        for (_, mut entity) in all {
            if let Source::Mirror(mirror) = &mut entity.source {
                mirror.contexts_changed();
            }
        }
    }

    /// Brings every entity up to the tick that the samplers have just run. A bot's tick lasts
    /// `seconds`, or no time while the game is paused.
    pub fn after_tick(
        &self,
        all: &mut Inputs,
        (input, couch): (&Sampler, Option<&Couch>),
        rate: Rate,
        seconds: Option<f32>,
        mut outbox: Option<&mut Outbox>,
    ) {
        for (id, entity) in all {
            let EntityInput { source, contexts } = entity.into_inner();
            let tick = match source {
                Source::Mirror(mirror) => {
                    let seat = mirror.seat.and_then(|seat| Some(&couch?[seat]));
                    mirror.follow(seat.unwrap_or(input), rate, contexts, &self.switches);
                    &mirror.copy
                }
                Source::Coded(coded) => {
                    // What happens during a pause belongs to the frames, as it does for a player.
                    if seconds.is_none() {
                        coded.tick(Rate::Step, 0.0);
                    }
                    coded.tick(rate, seconds.unwrap_or(0.0));
                    coded.shown()
                }
                Source::Unpacked(unpacked) if rate == Rate::Frame => {
                    if let Some(outbox) = &mut outbox {
                        let map = unpacked.player.snapshot().map();
                        outbox.collect_edges(Some(id), &unpacked.unseen, map);
                    }
                    unpacked.unseen.clear();
                    continue;
                }
                Source::Unpacked(_) => continue,
            };
            if let Some(outbox) = &mut outbox {
                outbox.collect(Some(id), tick);
            }
        }
    }
}

fn have_same_source(one: &ActionMap, other: &ActionMap) -> bool {
    one.is_same(other) || one.source() == other.source()
}

fn sampler<'a>(
    seat: Option<usize>,
    input: &'a mut Sampler,
    couch: Option<&'a mut Couch>,
) -> &'a mut Sampler {
    let Some(seat) = seat else { return input };
    match couch.filter(|couch| seat < couch.seats()) {
        Some(couch) => &mut couch[seat],
        None => panic!("an entity reads seat {seat}, so it needs `with_seats({})`", seat + 1),
    }
}
