//! What happens to every [`EntityInput`] around a tick of the samplers.

use bevy_ecs::prelude::*;
use keytick::{ActionMap, Facing, Sampler};

use super::contexts::{Claim, Switch, starts_on};
use super::{EntityInput, Source};
use crate::Couch;
use crate::couch::no_such_seat;
use crate::observers::Outbox;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rate {
    Step,
    Frame,
}

/// What all entities' input shares.
#[derive(Debug)]
pub(crate) struct Entities {
    /// The wishes that the samplers have been told, and room to gather the next.
    wishes: Wishes,
    gathered: Wishes,
    claims: Vec<Claim>,
    /// The game's map as of the last tick.
    map: ActionMap,
}

/// What the entities that read a seat, or all devices, want of it.
#[derive(Debug, Default, PartialEq)]
struct Wishes {
    readers: Vec<Reader>,
    switches: Vec<Switch>,
}

#[derive(Debug, PartialEq)]
struct Reader {
    seat: Option<usize>,
    facing: Option<Facing>,
    frozen: bool,
}

impl Wishes {
    fn readers_of(&self, seat: Option<usize>) -> impl Iterator<Item = &Reader> {
        self.readers.iter().filter(move |reader| reader.seat == seat)
    }
}

type Inputs<'w, 's> = Query<'w, 's, (Entity, &'static mut EntityInput)>;

impl Entities {
    pub fn new(map: ActionMap) -> Entities {
        let (wishes, gathered, claims) = Default::default();
        Entities { wishes, gathered, claims, map }
    }

    /// Whether the samplers had entities in the last tick, which may be gone by now.
    pub fn had_readers(&self) -> bool {
        !self.wishes.readers.is_empty()
    }

    /// Passes on to the samplers what their entities were told. An entity that is gone, or has
    /// another feed now, takes its contexts, its facing and its hit-stop with it.
    pub fn before_tick(
        &mut self,
        all: &mut Inputs,
        input: &mut Sampler,
        mut couch: Option<&mut Couch>,
    ) {
        let replaced = !self.map.is_same(input.map());
        let old_map = replaced.then(|| std::mem::replace(&mut self.map, input.map().clone()));
        for (_, mut entity) in &mut *all {
            let EntityInput { source, contexts, facing, frozen } = entity.bypass_change_detection();
            match (source, &old_map) {
                (Source::Mirror(mirror), _) => {
                    let seat = mirror.seat;
                    mirror.before_tick(sampler(seat, input, couch.as_deref_mut()));
                    self.gathered.readers.push(Reader { seat, facing: *facing, frozen: *frozen });
                    let switches = contexts.iter().cloned();
                    let switches =
                        switches.map(|(context, active)| Switch { seat, context, active });
                    self.gathered.switches.extend(switches);
                }
                // A bot may have been given a map of its own.
                (Source::Coded(coded), Some(old)) if have_same_source(coded.map(), old) => {
                    coded.each(|bot| {
                        bot.set_map(self.map.clone());
                        contexts.apply_to(bot);
                    });
                }
                _ => {}
            }
        }
        if replaced || self.gathered != self.wishes {
            self.apply_readers(input, couch.as_deref_mut());
            self.apply_switches(input, couch);
            std::mem::swap(&mut self.wishes, &mut self.gathered);
            for (_, mut entity) in all {
                if let Source::Mirror(mirror) = &mut entity.bypass_change_detection().source {
                    mirror.contexts_changed();
                }
            }
        }
        self.gathered.readers.clear();
        self.gathered.switches.clear();
    }

    fn apply_readers(&self, input: &mut Sampler, mut couch: Option<&mut Couch>) {
        for &Reader { seat, .. } in self.gathered.readers.iter().chain(&self.wishes.readers) {
            let sampler = sampler(seat, input, couch.as_deref_mut());
            let [(old_facing, was_frozen), (facing, frozen)] =
                [&self.wishes, &self.gathered].map(|wishes| {
                    let facing = wishes.readers_of(seat).find_map(|it| it.facing);
                    (facing, wishes.readers_of(seat).any(|it| it.frozen))
                });
            if facing != old_facing {
                sampler.set_facing(facing.unwrap_or_default());
            }
            if frozen != was_frozen {
                sampler.set_frozen(frozen);
            }
        }
    }

    /// A context is on if the game or any entity has it on.
    fn apply_switches(&mut self, input: &mut Sampler, mut couch: Option<&mut Couch>) {
        let (old, wishes) = (std::mem::take(&mut self.claims), &self.gathered);
        for switch in wishes.switches.iter().chain(old.iter().map(|claim| &claim.switch)) {
            let (seat, context) = (switch.seat, &*switch.context);
            let sampler = sampler(seat, input, couch.as_deref_mut());
            let is_same = |claim: &&Claim| claim.switch.is_for(seat, context);
            // A reloaded map may have lost the context.
            if self.claims.iter().any(|it| is_same(&it)) || sampler.map().context(context).is_err()
            {
                continue;
            }
            let (old, is_on) =
                (old.iter().find(is_same), sampler.active_contexts().any(|it| it == context));
            // If it is not as it was left, the game has switched it since.
            let as_left = old.filter(|old| old.switch.active == is_on);
            let is_on_without = as_left.map_or(is_on, |old| old.is_on_without);
            let is_games = is_on_without && !starts_on(sampler.map(), context);
            let same = || wishes.switches.iter().filter(|it| it.is_for(seat, context));
            let all_switched = same().count() >= wishes.readers_of(seat).count().max(1);
            let active = is_games || same().any(|it| it.active) || is_on_without && !all_switched;
            if old.is_none_or(|old| old.switch.active != active) {
                _ = sampler.set_context(context, active);
            }
            if same().next().is_some() {
                let switch = Switch { active, ..switch.clone() };
                self.claims.push(Claim {
                    switch,
                    is_on_without,
                    is_for_entities: active && !is_games,
                });
            }
        }
    }

    /// Brings every entity up to the tick that the samplers have just run. A bot's tick lasts
    /// `seconds`, and `is_paused` is for a frame that the steps sit out.
    pub fn after_tick(
        &self,
        all: &mut Inputs,
        (input, couch): (&Sampler, Option<&Couch>),
        rate: Rate,
        (seconds, is_paused): (f32, bool),
        mut outbox: Option<&mut Outbox>,
    ) {
        for (id, entity) in all {
            let EntityInput { source, contexts, .. } = entity.into_inner();
            let tick = match source {
                Source::Mirror(mirror) => {
                    let seat = mirror.seat.zip(couch).map(|(seat, couch)| &couch[seat]);
                    mirror.follow(seat.unwrap_or(input), rate, contexts, &self.claims);
                    mirror.read(rate)
                }
                Source::Coded(coded) => {
                    coded.tick(rate, seconds, is_paused);
                    coded.read(rate)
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
        None => no_such_seat(seat),
    }
}
