//! The keyboard source.

mod modifiers;
mod named;
mod owner;
mod prevent;
mod repeats;
mod words;

use alloc::boxed::Box;

use keytick::source::{Host, Keyboard, Meaning, Os, Stroke};
use keytick::{Control, Device, DeviceInfo, Key, KeySet, Sink, Time};
use web_sys::EventTarget;

use crate::dom::{Engine, engine, now, os};
use crate::listen::{Attached, Source};
use crate::script::{Scope, current_event, listen_to_keys};
use crate::signal::{ALT, CTRL, Kind, MAY_REPEAT, META, REPEAT, Signal};
use modifiers::Modifiers;
use named::Named;
use owner::Kept;
pub use prevent::Prevent;
use prevent::is_left_to_browser;
use repeats::Repeats;
use words::Words;

/// How a [`KeyboardSource`] listens.
#[derive(Clone, Debug, Default)]
pub struct KeyboardOptions {
    /// Where keys go down: the window by default. They come up anywhere.
    pub target: Option<EventTarget>,
    /// The element that shows the game. It gets keys inside a dialog that holds it, and if it can
    /// take focus, it leaves them to another such game that has focus.
    pub surface: Option<EventTarget>,
    /// Which keys lose their usual effect on the page.
    pub prevent: Prevent,
    /// Also reports each key by its meaning, as the control that this gives for its
    /// `KeyboardEvent.key`, such as `"Enter"` or `">"`. A map's `Char.>` needs none of this.
    pub by_meaning: Option<fn(&str) -> Control>,
}

/// Reports physical keys and the characters that they type, but not the keys that are the page's:
/// those for a text field, a modal dialog, or a control that the player reached by keyboard.
pub struct KeyboardSource(#[expect(dead_code, reason = "it detaches on drop")] Attached<Keys>);

impl KeyboardSource {
    /// Starts to feed `sink`. Where there is no window and no target, it stays silent.
    pub fn attach(options: KeyboardOptions, sink: impl Sink + 'static) -> KeyboardSource {
        let KeyboardOptions { target, surface, prevent, by_meaning } = options;
        let keys = Keys {
            keyboard: Keyboard::new(os(), Host::Browser),
            sink: Named::new(Box::new(sink), by_meaning),
            scope: Scope::none(),
            words: Words::default(),
            modifiers: Modifiers::default(),
            repeats: Repeats::default(),
            misses_ups: (os(), engine()) == (Os::Other, Engine::Chromium),
            prevent,
            prevented: KeySet::EMPTY,
            of_page: KeySet::EMPTY,
        };
        let source = Attached::new(keys, &|tell| {
            listen_to_keys(target.as_ref(), surface.as_ref(), by_meaning.is_some(), tell)
        });
        source.state.borrow_mut().scope = source.scope().clone();
        KeyboardSource(source)
    }
}

struct Keys {
    keyboard: Keyboard,
    sink: Named,
    scope: Scope,
    words: Words,
    modifiers: Modifiers,
    repeats: Repeats,
    /// Whether this browser takes a press for a repeat after it has missed an up.
    misses_ups: bool,
    prevent: Prevent,
    /// Keys whose up is prevented, as their down was: Space would click a focused button, and Alt
    /// open the browser's menu. The up of a key that types does nothing.
    prevented: KeySet,
    /// Keys that went down for the page. They stay the page's until they are up.
    of_page: KeySet,
}

impl Keys {
    /// Tells whether to prevent the default.
    fn down(&mut self, signal: &Signal) -> bool {
        let (code, value) = (signal.values[0] as usize, signal.values[1] as usize);
        // Chrome's autofill sends keydown and keyup as plain events, with no code and no key.
        // https://github.com/paperjs/paper.js/issues/1398
        if code == 0 && value == 0 {
            return false;
        }
        let (now, meaning, mut buffer) = (signal.time, self.words.meaning(value), [0; 4]);
        let (mut key, mut repeat) = (self.words.key(code), signal.has(REPEAT));
        if let Some(key) = &mut key {
            if Modifiers::needs_value(*key) {
                *key = self.modifiers.down(*key, self.words.text(value, &mut buffer));
            }
            let is_held = self.keyboard.held().contains(*key) || self.of_page.contains(*key);
            if signal.has(MAY_REPEAT) {
                self.repeats.doubt_next();
            }
            repeat = self.repeats.is_repeat(*key, repeat, is_held, now);
        }
        let kept = Kept(signal.values[2] as u32);
        if self.is_for_page(key, meaning, repeat, kept, now) {
            return false;
        }
        if self.sink.is_on() {
            self.sink.mean(self.words.text(value, &mut buffer));
        }
        let used = match key {
            Some(key) => {
                // Windows hides Shift from the numpad.
                let is_numpad = (Key::Numpad0..=Key::NumpadDecimal).contains(&key);
                if self.modifiers.any() && !is_numpad && !key.is_modifier() {
                    self.cancel_lost_modifiers(now);
                }
                let num_lock = is_numpad
                    && meaning == Meaning::Navigation
                    && current_event().has_modifier("NumLock");
                self.keyboard.down(
                    Stroke { key, meaning, repeat, num_lock },
                    now,
                    self.sink.inlet(),
                )
            }
            None => self.sink.unplaced_down(repeat, now),
        };
        let prevent = match &self.prevent {
            // The key may have opened a menu, which hides its binding and would act on its repeats.
            _ if repeat
                && kept.has(key, meaning)
                && key.is_some_and(|key| self.prevented.contains(key)) =>
            {
                true
            }
            Prevent::Used => {
                used && !(signal.has(CTRL | ALT | META) && is_left_to_browser(signal, &self.sink))
            }
            Prevent::Listed(names) => {
                let name =
                    self.words.text(if self.sink.is_on() { value } else { code }, &mut buffer);
                names.iter().any(|listed| listed == name)
            }
            Prevent::All => true,
        };
        match key {
            Some(key) if prevent && (key == Key::Space || !matches!(meaning, Meaning::Char(_))) => {
                _ = self.prevented.insert(key)
            }
            Some(key) => _ = self.prevented.remove(key),
            None => {}
        }
        prevent
    }

    /// Gives a press to one side. Its repeats go to the same side, wherever focus is by then.
    fn is_for_page(
        &mut self,
        key: Option<Key>,
        meaning: Meaning,
        repeat: bool,
        kept: Kept,
        now: Time,
    ) -> bool {
        if kept.is_typing() {
            self.cancel(now);
        }
        // A controls screen is UI, and yet the key that it asks for is the game's.
        let is_kept =
            kept.has(key, meaning) && (kept.is_typing() || !self.sink.listens_to(Device::KEYBOARD));
        let Some(key) = key else { return is_kept };
        if repeat && (self.of_page.contains(key) || self.keyboard.held().contains(key)) {
            return self.of_page.contains(key);
        }
        if is_kept {
            self.of_page.insert(key);
            self.keyboard.cancel(key, now, &mut self.sink);
        } else {
            self.of_page.remove(key);
        }
        is_kept
    }

    /// Tells whether to prevent the default.
    fn up(&mut self, signal: &Signal) -> bool {
        let key = self.words.key(signal.values[0] as usize);
        let key =
            key.map(|key| if Modifiers::needs_value(key) { self.modifiers.up(key) } else { key });
        let held = key.is_some_and(|key| self.keyboard.held().contains(key));
        if !held && (key.is_some_and(|key| self.of_page.remove(key)) || self.scope.is_typing()) {
            return false;
        }
        if self.sink.is_on() {
            self.sink.mean(self.words.text(signal.values[1] as usize, &mut [0; 4]));
        }
        if let Some(key) = key {
            self.keyboard.up(key, signal.time, self.sink.inlet());
        }
        if !held {
            self.sink.unpaired_up(signal.time);
        }
        key.is_some_and(|key| self.prevented.remove(key)) && held
    }

    fn cancel(&mut self, now: Time) {
        self.keyboard.cancel_all(now, &mut self.sink);
        self.sink.cancel_all(now);
    }

    fn cancel_lost_modifiers(&mut self, now: Time) {
        while let Some(lost) = self.modifiers.take_lost() {
            self.keyboard.cancel(lost, now, &mut self.sink);
        }
    }

    fn set_focus(&mut self, signal: &Signal) {
        if signal.kind == Kind::FOCUS {
            self.repeats.focus(signal.time);
        } else {
            if self.misses_ups && !self.keyboard.held().is_empty() {
                self.repeats.blur(*self.keyboard.held(), signal.time);
            }
            self.keyboard.blur();
            self.of_page = KeySet::EMPTY;
        }
        self.sink.push(signal.focus_event());
    }

    fn learn(&mut self, signal: &Signal) {
        let [code, value, ..] = signal.values;
        let (key, meaning) = (self.words.key(code as usize), self.words.meaning(value as usize));
        if let (Some(key), Meaning::Char(typed)) = (key, meaning) {
            self.sink.learn(DeviceInfo::Key(key, typed));
        }
    }
}

impl Source for Keys {
    fn hear(&mut self, signal: &Signal) -> bool {
        match signal.kind {
            Kind::KEY_DOWN => return self.down(signal),
            Kind::KEY_UP => return self.up(signal),
            Kind::CLICK => {
                self.repeats.doubt_next();
                self.cancel_lost_modifiers(signal.time);
            }
            Kind::ASK_LISTENING => return self.sink.listens_to(Device::KEYBOARD),
            Kind::KEY_LABEL => self.learn(signal),
            Kind::INTERRUPTED => self.cancel(signal.time),
            _ => self.set_focus(signal),
        }
        false
    }

    fn detach(&mut self) {
        self.cancel(now());
    }
}
