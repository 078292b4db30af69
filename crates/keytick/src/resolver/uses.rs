//! Whether the game uses an event, which decides if a browser's default is prevented.

use super::Resolver;
use super::characters::{bound_character, is_shortcut, latin_letter, needs_shortcut};
use crate::map::tables::{Link, Tables};
use crate::{
    Change, Control, ControlKind, Device, DeviceKind, Event, Key, KeySet, TouchPhase, Travel,
};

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
        let is_live = |(context, hiders)| self.state.contexts.is_clear(context, hiders);
        if route.plain.is_some_and(is_live) && !has_modifier(held) {
            return Some(true);
        }
        (route.links.is_empty() && !matches!(event.change, Change::Typed(_)))
            .then(|| self.is_listening())
    }

    /// `held` is the keys as of the event, which may be ahead of what is applied.
    pub fn uses(&self, &Event { control, change, .. }: &Event, held: &KeySet) -> bool {
        // A gyro asks about each of its spaces, a thousand times a second.
        if let Control::GYRO | Control::GYRO_LOCAL | Control::GYRO_WORLD = control {
            return self.is_bound(control, held);
        }
        let (tables, bound) = (self.map.tables(), |control| self.is_bound(control, held));
        match (control.kind(), change) {
            // Any key may be the player's choice, so none may do what it does in the browser.
            (ControlKind::Key(_), _) if self.is_listening() => true,
            _ if control == Control::WHEEL && self.is_listening() => true,
            (ControlKind::Key(key), Change::Down | Change::Resume) => self.uses_key(key, held),
            (ControlKind::Key(key), Change::Typed(typed)) => {
                self.uses_key(key, held) || self.uses_character(key, typed, held)
            }
            (ControlKind::PadAxis(axis), _) => {
                bound(Control::pad_lean(axis, true)) || bound(Control::pad_lean(axis, false))
            }
            (ControlKind::Finger(_), Change::Touch(TouchPhase::Start, at)) => {
                self.state.has_widget_at(tables, at)
            }
            (ControlKind::Finger(_), _) => self.state.live_widgets(tables).next().is_some(),
            _ if control == Control::LOCK => self.wants_lock(),
            (_, Change::Delta(delta)) if control == Control::WHEEL => {
                (0..2).any(|at| delta[at] != Travel::ZERO && bound(Control::notch(at, delta[at].0)))
            }
            _ if control == Control::MOTION => self.uses_motion(),
            _ => bound(control),
        }
    }

    /// Whether a live binding has this control, and the keys of its chord are held.
    fn is_bound(&self, control: Control, held: &KeySet) -> bool {
        let tables = self.map.tables();
        let Some(route) = tables.route(control).filter(|it| !it.links.is_empty()) else {
            return false;
        };
        route.plain.is_some_and(|(context, hiders)| self.state.contexts.is_clear(context, hiders))
            || self.live_links(control).any(|link| is_complete(tables, link, held))
    }

    /// See [`Sink::listens_to`](crate::Sink::listens_to).
    pub fn listens_to(&self, device: Device) -> bool {
        let fits =
            |kind: DeviceKind| device == Device::KEYBOARD || kind.goes_with(DeviceKind::of(device));
        self.state.capture.as_ref().is_some_and(|capture| capture.listen.device.is_none_or(fits))
    }

    /// Whether a click may lock the pointer. Under a menu, the player needs it free.
    fn wants_lock(&self) -> bool {
        let is_exclusive = |&context: &u8| self.map.contexts()[usize::from(context)].exclusive;
        let is_under_menu = self.is_listening() || self.stack().iter().any(is_exclusive);
        !is_under_menu || self.live_links(Control::MOTION).next().is_some()
    }

    /// With only R bound, Ctrl+R is the browser's. Once Ctrl is bound too, the player who holds
    /// both is playing.
    fn uses_key(&self, key: Key, held: &KeySet) -> bool {
        let tables = self.map.tables();
        let may_be_shortcut = key.mouse_button().is_none() && !MODIFIERS.contains(&key);
        // "Any key" must not take the browser's own keys, nor make a player of whoever holds Ctrl.
        let is_named = |link: &&Link| !tables.bindings[link.binding as usize].is_any;
        let is_browsers =
            key == Key::Tab || matches!(key.name().as_bytes(), [b'F', b'1'..=b'9', ..]);
        self.live_links(Control::key(key)).filter(|link| !is_browsers || is_named(link)).any(
            |link| {
                let is_explained = |modifier: Control| {
                    tables.held_by(link).iter().any(|sides| sides.contains(&modifier))
                        || self.live_links(modifier).filter(is_named).any(|link| link.role.claims())
                };
                let mut modifiers =
                    MODIFIERS.into_iter().filter(|&key| may_be_shortcut && held.contains(key));
                is_complete(tables, link, held)
                    && modifiers.all(|key| is_explained(Control::key(key)))
            },
        )
    }

    fn uses_character(&self, key: Key, typed: char, held: &KeySet) -> bool {
        let tables = self.map.tables();
        let fits = |link: &Link| {
            is_complete(tables, link, held) && (!is_shortcut(held) || needs_shortcut(tables, link))
        };
        bound_character(tables, key, typed, held)
            .is_some_and(|(it, _)| self.live_links(Control::char(it)).any(fits))
    }

    /// Whether any context binds a control, live or not.
    pub fn binds(&self, control: Control) -> bool {
        self.map.tables().route(control).is_some_and(|route| !route.links.is_empty())
    }

    /// Whether any context binds what a key typed: that character, its letter under Ctrl, or the
    /// Latin letter that it stands for.
    pub fn binds_character(&self, key: Key, typed: char) -> bool {
        let (tables, latin) = (self.map.tables(), latin_letter(key, typed, &KeySet::EMPTY));
        let mut in_lower_case = tables.links_of(Control::char(typed.to_ascii_lowercase()));
        let binds = |character| self.binds(Control::char(character));
        binds(typed)
            || latin.is_some_and(|it| binds(it) || binds(it.to_ascii_uppercase()))
            || in_lower_case.any(|(_, link)| needs_shortcut(tables, link))
    }

    fn live_links(&self, control: Control) -> impl Iterator<Item = &Link> {
        let links = self.map.tables().links_of(control).map(|(_, link)| link);
        links.filter(|link| self.state.contexts.binds(self.map.tables(), link))
    }
}

/// Whether the keys that a link needs are held. Its other needs are taken on trust.
fn is_complete(tables: &Tables, link: &Link, held: &KeySet) -> bool {
    let is_held = |control: &Control| control.as_key().is_none_or(|key| held.contains(key));
    tables.held_by(link).iter().all(|sides| sides.iter().any(is_held))
}
