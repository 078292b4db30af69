//! Keys and mouse buttons.

use super::characters::{bound_character, is_shortcut};
use super::{End, Start, State};
use crate::map::tables::Tables;
use crate::{Change, Control, Device, Event, Key};

impl State {
    #[inline]
    pub(super) fn key(&mut self, tables: &Tables, key: Key, device: Device, change: Change) {
        match change {
            Change::Down => self.key_down(tables, key, device, Start::Press, None),
            Change::Typed(typed) => self.key_down(tables, key, device, Start::Press, Some(typed)),
            Change::Resume => self.key_down(tables, key, device, Start::Resume, None),
            Change::Up => self.key_up(tables, key, device, End::Complete),
            Change::Cancel => self.key_up(tables, key, device, End::Cancel),
            _ => {}
        }
    }

    /// Whether an event is of a key that no binding and no sequence can see.
    #[inline(never)]
    pub(super) fn is_unbound_key(&self, tables: &Tables, event: &Event) -> bool {
        let Some(key) = event.control.as_key().filter(|_| !self.is_version_1) else { return false };
        let held = &self.out.raw.keys.held;
        let is_seen = match event.change {
            Change::Up | Change::Cancel => self.holds.typed.iter().any(|typed| typed.0 == key),
            Change::Typed(typed) if bound_character(tables, key, typed, held).is_some() => true,
            _ => tables.sees_unbound_keys(),
        };
        !is_seen && tables.links_of(event.control).next().is_none()
    }

    #[inline]
    fn key_down(
        &mut self,
        tables: &Tables,
        key: Key,
        device: Device,
        start: Start,
        typed: Option<char>,
    ) {
        let (control, route) = (Control::key(key), usize::from(key.index()));
        if self.holds.by_route[route].down & device.bit() != 0 {
            return;
        }
        let keys = &mut self.out.raw.keys;
        if keys.held.insert(key) && start == Start::Press {
            keys.pressed.insert(key);
        }
        let held = &self.out.raw.keys.held;
        let known = typed.and_then(|typed| bound_character(tables, key, typed, held));
        match known.filter(|known| !is_shortcut(held) || self.completes_shortcut(tables, known.0)) {
            Some((typed, char_route)) => {
                self.type_character(tables, key, device, typed, char_route)
            }
            None => {
                self.note_down(tables, control, control, device, start);
                self.route_down(tables, route, device, start, false);
            }
        }
    }

    #[inline]
    pub(super) fn key_up(&mut self, tables: &Tables, key: Key, device: Device, end: End) {
        if !self.up(tables, Control::key(key), device, end) {
            return;
        }
        if self.holds.by_route[usize::from(key.index())].down == 0 {
            self.out.raw.keys.held.remove(key);
            self.out.raw.keys.released.insert(key);
            if end == End::Cancel {
                self.out.raw.rare.cancel_key(key);
            }
        }
        if let Some(at) = self.holds.typed.iter().position(|held| (held.0, held.1) == (key, device))
        {
            let (.., typed) = self.holds.typed.remove(at);
            // Two keys that type one character hold it until both are up.
            if !self.holds.typed.iter().any(|held| (held.1, held.2) == (device, typed)) {
                self.up(tables, Control::char(typed), device, end);
            }
        }
    }
}
