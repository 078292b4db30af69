//! The stream of what holds for a stretch of tape: keyframes, the game's setup, names and labels.

use alloc::{string::String, vec::Vec};

use super::items::Item;
use super::wire::{Bytes, Fault, put_counted, put_number, put_text, put_value};
use crate::document::is_unprintable;
use crate::lists::retain;
use crate::map::Extensions;
use crate::resolver::Resolver;
use crate::sampler::Ticker;
use crate::{ActionKind, ActionMap};

/// First bytes.
pub(super) mod op {
    /// A byte of flags, and the keyframes of frames and of steps. It is a block's first note.
    pub const KEYFRAME: u8 = 1;
    /// The items that set a new sampler up as the game's was.
    pub const SETUP: u8 = 2;
    /// Every action that the tape has had so far.
    pub const ACTIONS: u8 = 3;
    pub const LABEL: u8 = 4;
}

/// The flags of a keyframe.
pub(super) mod flag {
    /// The reads jump here. Otherwise the keyframe only repeats what a reader knows.
    pub const JUMPS: u8 = 1;
    pub const HAS_EVENTS: u8 = 2;
    pub const HAS_STEPS: u8 = 4;
    /// The reads came from another tape, and from no events.
    pub const IS_PLAYED: u8 = 8;
}

/// A name, and what the game noted under it.
pub(super) type Label = (String, String);

/// The most names that one tape has.
const MAX_LABELS: usize = 64;

/// Adds a label, or replaces the one of its name. Returns whether there was room.
pub(super) fn set_label(labels: &mut Vec<Label>, label: Label) -> bool {
    retain(labels, |other| other.0 != label.0);
    let has_room = labels.len() < MAX_LABELS;
    if has_room {
        labels.push(label);
    }
    has_room
}

pub(super) fn put_label(out: &mut Vec<u8>, (name, text): &Label) {
    out.push(op::LABEL);
    put_text(out, name);
    put_text(out, text);
}

pub(super) fn put_actions(out: &mut Vec<u8>, actions: &[(String, ActionKind)]) {
    out.push(op::ACTIONS);
    put_number(out, actions.len() as u64);
    for (name, kind) in actions {
        put_text(out, name);
        out.push(*kind as u8);
    }
}

pub(super) fn read_actions(rest: &mut Bytes) -> Result<Vec<(String, ActionKind)>, Fault> {
    let mut actions = Vec::new();
    for _ in 0..rest.number()? {
        let (name, kind) = (rest.text()?, ActionKind::ALL.get(usize::from(rest.byte()?)));
        let is_sound = (1..=256).contains(&name.len()) && !name.contains(is_unprintable);
        let fits = is_sound && actions.len() < ActionMap::MAX_ACTIONS;
        actions.push((name, *kind.filter(|_| fits).ok_or("an action that no map could have")?));
    }
    Ok(actions)
}

/// A map's document, for [`Item::Map`].
pub(super) fn document(map: &ActionMap) -> Vec<u8> {
    let mut bytes = Vec::new();
    put_value(&mut bytes, map.source());
    bytes
}

/// The map of an [`Item::Map`], unless this release refuses it.
pub(super) fn read_map(document: &[u8]) -> Option<ActionMap> {
    Extensions::new().skip_unknown().load(Bytes(document).value(0).ok()?).ok()
}

pub(super) fn put_setup(out: &mut Vec<u8>, ticker: &Ticker) {
    let mut items = Vec::new();
    Item::Map(&document(&ticker.resolver().map)).put(&mut items);
    put_switches(&mut items, ticker.resolver());
    if let listen @ Some(_) = ticker.resolver().rest_of_listening() {
        Item::Listen(listen).put(&mut items);
    }
    Item::Speed(ticker.speed()).put(&mut items);
    ticker.step_length().into_iter().for_each(|length| Item::StepLength(length).put(&mut items));
    if ticker.is_paused() {
        Item::Speed(0.0).put(&mut items);
    }
    out.push(op::SETUP);
    put_counted(out, &items);
}

/// The items that switch a new resolver as the game has switched this one.
pub(super) fn put_switches(out: &mut Vec<u8>, resolver: &Resolver) {
    let contexts = resolver.map.contexts();
    // Off and then on again, so that they stack in the same order.
    let at_first = contexts.iter().skip(1).filter(|context| context.active);
    let now = resolver.stack().iter().skip(1).map(|&at| &contexts[usize::from(at)]);
    let now = now.filter(|context| context.holder.is_none());
    if !at_first.clone().map(|it| &it.name).eq(now.clone().map(|it| &it.name)) {
        at_first.for_each(|context| Item::Context(&context.name, false).put(out));
        now.for_each(|context| Item::Context(&context.name, true).put(out));
    }
    let toggled = resolver
        .map
        .actions()
        .iter()
        .filter(|it| it.kind() == ActionKind::Button && resolver.toggled(it.slot));
    toggled.for_each(|action| Item::Toggle(action.name(), true).put(out));
    resolver.driven().for_each(|(action, value)| Item::Drive(action.name(), Some(value)).put(out));
    if resolver.is_frozen() {
        Item::Frozen(true).put(out);
    }
    if resolver.facing() != crate::Facing::default() {
        Item::Facing(resolver.facing()).put(out);
    }
}

/// The items of a setup, which was checked as its tape opened.
pub(super) fn setup_items(setup: &[u8]) -> impl Iterator<Item = Item<'_>> {
    let mut rest = Bytes(setup);
    core::iter::from_fn(move || Item::read(&mut rest).ok())
}
