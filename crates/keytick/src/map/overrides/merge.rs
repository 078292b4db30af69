//! Joins the changes that two tabs or processes made to one player's rebinds.

use alloc::{format, string::String, vec::Vec};

use super::calibration::pad_id;
use super::entry::{FIELDS, chord};
use super::groups::Groups;
use super::saved_entries;
use crate::document::{Error, Node};
use crate::map::{ActionMap, Value};
use crate::vocabulary::hash_name;

impl ActionMap {
    /// This map with what someone else has saved. `base` is the [`rebinds`](ActionMap::rebinds) that
    /// this side last loaded or saved, and `stored` is what is saved now. Each side's changes since
    /// `base` are kept; where both changed one slot or setting, this side wins.
    #[doc(hidden)]
    pub fn merging_rebinds(&self, base: &Value, stored: &Value) -> Result<ActionMap, Error> {
        let theirs = saved_entries(&Node::root(stored))?;
        let base = saved_entries(&Node::root(base))?;
        let (base, theirs) = (Keyed::new(self, &base), Keyed::new(self, &theirs));
        let ours = Keyed::new(self, &self.overrides().written);
        let we_changed = |key: &str| ours.choice(key) != base.choice(key);
        let mut merged = Vec::new();
        for item in &theirs.items {
            let is_same_as_base = base.get(&item.key).is_some_and(|it| it.entry == item.entry);
            let winner = match we_changed(&item.key) || is_same_as_base {
                true => ours.get(&item.key),
                false => Some(item),
            };
            if let Some(winner) = winner {
                merged.push(winner.entry.clone());
            }
        }
        for item in &ours.items {
            if we_changed(&item.key) && theirs.get(&item.key).is_none() {
                merged.push(item.entry.clone());
            }
        }
        self.with_entries(merged)
    }
}

struct Item<'a> {
    /// The slot or setting that the entry is about.
    key: String,
    /// What the player chose for it, without the bookkeeping that any edit may rewrite.
    choice: &'a Value,
    entry: &'a Value,
}

struct Keyed<'a> {
    items: Vec<Item<'a>>,
    index: Groups,
}

impl<'a> Keyed<'a> {
    fn new(map: &ActionMap, entries: &'a [Value]) -> Keyed<'a> {
        let mut keyed = Keyed { items: Vec::new(), index: Groups::default() };
        for entry in entries {
            let (key, choice) = key_of(map, entry).unwrap_or_else(|| (whole(entry), entry));
            keyed.index.add(hash_name(&key, false), keyed.items.len());
            keyed.items.push(Item { key, choice, entry });
        }
        keyed
    }

    /// Of two entries about one thing, the later counts.
    fn get(&self, key: &str) -> Option<&Item<'a>> {
        let group = self.index.get(hash_name(key, false)).iter();
        group.rev().map(|&at| &self.items[at]).find(|item| item.key == key)
    }

    fn choice(&self, key: &str) -> Option<&'a Value> {
        self.get(key).map(|item| item.choice)
    }
}

/// An entry's key and choice. Entries that do not fit the map have them too.
fn key_of<'a>(map: &ActionMap, entry: &'a Value) -> Option<(String, &'a Value)> {
    let node = Node::root(entry);
    let [action, context, part, from, to, _, device, .., setting, _, pad] =
        &node.fields("field", FIELDS).ok()?;
    let key = |[context, part, from, added]: [&str; 4]| {
        format!("{}\n{context}\n{part}\n{from}\n{added}", text(action).unwrap_or_default())
    };
    let (Some(_), Value::Table(fields)) = (to, entry) else {
        let about = text(device).or(text(setting)).or(text(pad).map(pad_id))?;
        return Some((key(["", "", about, ""]), entry));
    };
    let context = text(context).or_else(|| Some(map.first_context(text(action)?)?));
    let from = spelling(from);
    let added = if from.is_empty() { spelling(to) } else { String::new() };
    let choice = fields.iter().find(|(name, _)| name.eq_ignore_ascii_case("to"))?;
    Some((
        key([context.unwrap_or_default(), text(part).unwrap_or_default(), &from, &added]),
        &choice.1,
    ))
}

fn text<'a>(field: &Option<Node<'a>>) -> Option<&'a str> {
    field.as_ref()?.text().ok()
}

/// A control by the name that Keytick writes, or else as it was written.
fn spelling(field: &Option<Node>) -> String {
    match field.as_ref().map(chord) {
        Some(Ok(Some(known))) => known.spelling(),
        _ => text(field).unwrap_or_default().into(),
    }
}

/// The key of an entry that this release does not understand: all of it.
fn whole(value: &Value) -> String {
    let mut key = String::from("(");
    match value {
        Value::Bool(flag) => key.push(if *flag { 't' } else { 'f' }),
        Value::Number(number) => key += &format!("{}", number.to_bits()),
        Value::Text(text) => key = key + "'" + text,
        Value::List(items) => items.iter().for_each(|item| key += &whole(item)),
        Value::Table(fields) => {
            for (name, item) in fields {
                key = key + name + &whole(item);
            }
        }
    }
    key + ")"
}
