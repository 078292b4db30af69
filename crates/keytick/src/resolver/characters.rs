//! A key that types a bound character is two controls with one press, which one of them takes.

use super::{Start, State};
use crate::map::SHORTCUT_KEYS;
use crate::map::tables::{Link, Tables};
use crate::{Control, Device, Key, KeySet};

/// These choose the character, so a chord on them says no more than the character does.
const TYPING_MODIFIERS: [Key; 3] = [Key::ShiftLeft, Key::ShiftRight, Key::AltRight];

/// How strongly a control is bound. The fields are in the order in which they count.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    height: usize,
    /// The held parts of its chord, less [`TYPING_MODIFIERS`].
    parts: usize,
    context: u8,
}

/// Whether a key's press is a shortcut, and so types nothing.
#[inline]
pub(super) fn is_shortcut(held: &KeySet) -> bool {
    SHORTCUT_KEYS.into_iter().any(|key| held.contains(key))
}

/// Whether a link needs Ctrl or Meta, as `Ctrl+Char.z` does. No other character binds under them.
pub(super) fn needs_shortcut(tables: &Tables, link: &Link) -> bool {
    let mut sides = tables.held_by(link).as_flattened().iter();
    sides.any(|side| side.as_key().is_some_and(|key| SHORTCUT_KEYS.contains(&key)))
}

/// The character of the map that a key's press stands for, and its route.
#[inline]
pub(super) fn bound_character(
    tables: &Tables,
    key: Key,
    typed: char,
    held: &KeySet,
) -> Option<(char, usize)> {
    let find = |character: char| {
        let character = if is_shortcut(held) { character.to_ascii_lowercase() } else { character };
        Some((character, tables.route_index(Control::char(character))?))
    };
    (tables.routes.len() > Control::DENSE)
        .then(|| find(typed).or_else(|| find(latin_letter(key, typed, held)?)))?
}

/// A layout of another script cannot type a Latin letter, so the key in its place on a US keyboard
/// stands for it.
pub(super) fn latin_letter(key: Key, typed: char, held: &KeySet) -> Option<char> {
    // From Greek on, less the further Latin letters and the symbols.
    let is_other_script = matches!(typed, '\u{370}'..'\u{1e00}' | '\u{2c00}'..);
    let &[b'K', b'e', b'y', letter] = key.name().as_bytes() else { return None };
    let is_shifted = held.contains(Key::ShiftLeft) || held.contains(Key::ShiftRight);
    is_other_script.then_some(if is_shifted { letter } else { letter.to_ascii_lowercase() }.into())
}

impl State {
    /// Whether a key that types `character` under Ctrl or Meta completes a shortcut.
    pub(super) fn completes_shortcut(&self, tables: &Tables, character: char) -> bool {
        let view = self.view(tables);
        view.chords(Control::char(character))
            .any(|(_, link)| needs_shortcut(tables, link) && view.ready_for(link) != 0)
    }

    /// The character takes the press, unless its key is bound in a higher context or a longer chord.
    pub(super) fn type_character(
        &mut self,
        tables: &Tables,
        key: Key,
        device: Device,
        typed: char,
        route: usize,
    ) {
        let (physical, character) = (Control::key(key), Control::char(typed));
        let (on_key, on_char) = (self.claim(tables, physical), self.claim(tables, character));
        let char_wins = on_char.is_some() && on_char >= on_key;
        self.note_down(tables, physical, character, device, Start::Press);
        self.route_down(tables, key.index().into(), device, Start::Press, char_wins);
        self.holds.typed.push((key, device, typed));
        if self.holds.by_route[route].down & device.bit() == 0 {
            self.route_down(tables, route, device, Start::Press, on_key > on_char);
        }
        if let Some((on_key, on_char)) = on_key.zip(on_char)
            && on_key.height != on_char.height
        {
            let loser = if char_wins { physical } else { character };
            self.press_spared(tables, loser, device, on_key.max(on_char).context);
        }
    }

    /// The strongest claim among the links that would turn on now.
    fn claim(&self, tables: &Tables, control: Control) -> Option<Claim> {
        let counts = |&part: &Control| {
            self.holds.of(tables, part).down != 0
                && part.as_key().is_none_or(|key| !TYPING_MODIFIERS.contains(&key))
        };
        let claim = |link: &Link| Claim {
            height: self.contexts.height(link.context),
            parts: tables.held_by(link).iter().filter(|sides| sides.iter().any(counts)).count(),
            context: link.context,
        };
        let mut strongest = None;
        for (_, link) in tables.links_of(control) {
            if link.role.claims() && self.view(tables).ready_for(link) != 0 {
                strongest = strongest.max(Some(claim(link)));
            }
        }
        strongest
    }

    /// Gives the press that `context` took to the links that it may not hide.
    fn press_spared(&mut self, tables: &Tables, control: Control, device: Device, context: u8) {
        let longest = self.view(tables).longest_chord(control, device);
        for (index, link) in tables.links_of(control).filter(|(_, link)| link.role.claims()) {
            let is_spared = tables.bindings[link.binding as usize].spared_by >> context & 1 == 1;
            if is_spared && self.view(tables).is_chord_of(link, longest, device) {
                self.engage(tables, index, link, device, Start::Press);
            }
        }
    }

    /// A character that is no longer bound gives its key back, to the axes and to `resume`.
    pub(super) fn return_keys(&mut self, tables: &Tables, resume_buttons: bool) {
        for at in 0..self.holds.typed.len() {
            let (key, device, typed) = self.holds.typed[at];
            let (physical, character) = (Control::key(key), Control::char(typed));
            let is_taken = |control| {
                let route = tables.route_index(control);
                route.is_some_and(|route| self.holds.by_route[route].taken & device.bit() != 0)
            };
            let took_it = is_taken(physical) && !is_taken(character);
            if took_it && !self.contexts.muted && self.claim(tables, character).is_none() {
                self.holds.by_route[usize::from(key.index())].taken &= !device.bit();
                for (index, link) in tables.links_of(physical) {
                    if link.role.claims() && self.contexts.shows(link) {
                        self.reveal(tables, index, link, resume_buttons);
                    }
                }
            }
        }
    }
}
