//! Whether the game uses an event, which decides if a browser's default is prevented.

use super::Resolver;
use super::keys::is_shortcut;
use crate::map::tables::{Link, Tables};
use crate::{Change, Control, ControlKind, Event, Key, KeySet, Travel};

/// The modifiers that make a key one of the browser's shortcuts, by sides.
const MODIFIERS: [Key; 6] = [
    Key::ControlLeft,
    Key::ControlRight,
    Key::AltLeft,
    Key::AltRight,
    Key::MetaLeft,
    Key::MetaRight,
];

#[inline]
fn has_modifier(held: &KeySet) -> bool {
    MODIFIERS.into_iter().fold(false, |any, key| any | held.contains(key))
}

impl Resolver {
    /// Motion has no default to prevent, so it is enough that some context binds it.
    #[inline(always)]
    pub fn uses_motion(&self) -> bool {
        self.map.tables().binds_motion
    }

    /// The answer for a plain key, which most other events are, from its route alone.
    #[inline(always)]
    pub fn plainly_uses(&self, event: &Event, held: &KeySet) -> Option<bool> {
        event.control.as_key()?;
        let route = self.map.tables().routes.get(event.control.code() as usize)?;
        let is_live = |(context, hiders)| self.state.contexts.spares(context, hiders);
        if route.plain.is_some_and(is_live) && !has_modifier(held) {
            return Some(true);
        }
        (route.links.is_empty() && !matches!(event.change, Change::Typed(_)))
            .then(|| self.is_listening())
    }

    /// `held` is the keys as of the event, which may be ahead of what is applied.
    pub fn uses(&self, &Event { control, change, .. }: &Event, held: &KeySet) -> bool {
        let tables = self.map.tables();
        let bound = |control| self.live_links(control).any(|link| is_complete(tables, link, held));
        match (control.kind(), change) {
            // Any key may be the player's choice, so none may do what it does in the browser.
            (ControlKind::Key(_), _) if self.is_listening() => true,
            _ if control == Control::WHEEL && self.is_listening() => true,
            (ControlKind::Key(key), Change::Down | Change::Resume) => self.uses_key(key, held),
            (ControlKind::Key(key), Change::Typed(typed)) => {
                self.uses_key(key, held) || (!is_shortcut(held) && bound(Control::char(typed)))
            }
            (ControlKind::PadAxis(axis), _) => {
                bound(Control::pad_lean(axis, true)) || bound(Control::pad_lean(axis, false))
            }
            (ControlKind::Finger(_), _) => self.state.live_widgets(tables).next().is_some(),
            (_, Change::Delta(delta)) if control == Control::WHEEL => {
                (0..2).any(|at| delta[at] != Travel::ZERO && bound(Control::notch(at, delta[at].0)))
            }
            _ if control == Control::MOTION => self.uses_motion(),
            _ => bound(control),
        }
    }

    /// With only R bound, Ctrl+R is the browser's. Once Ctrl is bound too, the player who holds
    /// both is playing.
    fn uses_key(&self, key: Key, held: &KeySet) -> bool {
        let tables = self.map.tables();
        let may_be_shortcut = key.mouse_button().is_none() && !MODIFIERS.contains(&key);
        self.live_links(Control::key(key)).any(|link| {
            let is_explained = |modifier: Control| {
                tables.held_by(link).iter().any(|sides| sides.contains(&modifier))
                    || self.live_links(modifier).any(|link| link.role.claims())
            };
            let mut modifiers =
                MODIFIERS.into_iter().filter(|&key| may_be_shortcut && held.contains(key));
            is_complete(tables, link, held) && modifiers.all(|key| is_explained(Control::key(key)))
        })
    }

    fn live_links(&self, control: Control) -> impl Iterator<Item = &Link> {
        let links = self.map.tables().links_of(control).map(|(_, link)| link);
        links.filter(|link| self.state.contexts.shows(link))
    }
}

/// Whether the keys that a link needs are held. Its other needs are taken on trust.
fn is_complete(tables: &Tables, link: &Link, held: &KeySet) -> bool {
    let is_held = |control: &Control| control.as_key().is_none_or(|key| held.contains(key));
    tables.held_by(link).iter().all(|sides| sides.iter().any(is_held))
}
