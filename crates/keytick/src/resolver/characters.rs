//! A key that types a bound character is two controls with one press, which one of them takes.

use super::{Start, State};
use crate::map::tables::{Link, Tables};
use crate::{Control, Device, Key};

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

impl State {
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
        self.typed.push((key, device, typed));
        if self.holds[route].down & device.bit() == 0 {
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
            self.holders(tables, part) != 0
                && part.as_key().is_none_or(|key| !TYPING_MODIFIERS.contains(&key))
        };
        let claim = |link: &Link| Claim {
            height: self.contexts.height(link.context),
            parts: tables.held_by(link).iter().filter(|sides| sides.iter().any(counts)).count(),
            context: link.context,
        };
        let links = tables.links_of(control).map(|(_, link)| link);
        links.filter(|link| link.role.claims() && self.is_ready(tables, link)).map(claim).max()
    }

    /// Gives the press that `context` took to the links that it may not hide.
    fn press_spared(&mut self, tables: &Tables, control: Control, device: Device, context: u8) {
        let longest = self.longest_chord(tables, control);
        for (index, link) in tables.links_of(control).filter(|(_, link)| link.role.claims()) {
            let is_spared = tables.bindings[link.binding as usize].spared_by >> context & 1 == 1;
            if is_spared && self.is_chord_of(tables, link, longest) {
                self.engage(tables, index, link, device, Start::Press);
            }
        }
    }

    /// A character that is no longer bound gives its key back, to the axes and to `resume`.
    pub(super) fn return_keys(&mut self, tables: &Tables, resume_buttons: bool) {
        for at in 0..self.typed.len() {
            let (key, device, typed) = self.typed[at];
            let (physical, character) = (Control::key(key), Control::char(typed));
            let is_taken = |control| {
                let route = tables.route_index(control);
                route.is_some_and(|route| self.holds[route].taken & device.bit() != 0)
            };
            let took_it = is_taken(physical) && !is_taken(character);
            if took_it && !self.contexts.muted && self.claim(tables, character).is_none() {
                self.holds[usize::from(key.index())].taken &= !device.bit();
                for (index, link) in tables.links_of(physical) {
                    if link.role.claims() && self.contexts.shows(link) {
                        self.reveal(tables, index, link, resume_buttons);
                    }
                }
            }
        }
    }
}
