//! The keyboard source.

mod layout;
mod named;
mod prevent;

use keytick::source::{Host, Keyboard, Meaning, Stroke};
use keytick::{Control, Event, Key, KeySet, Sink};
use web_sys::EventTarget;

use crate::dom::{self, Dom, finite};
use crate::listen::{Attached, Once, Phase, Source};
use crate::page::{Focus, is_in_field};
use crate::words::word;
use named::Named;
pub use prevent::Prevent;

/// How a [`KeyboardSource`] listens.
#[derive(Clone, Debug, Default)]
pub struct KeyboardOptions {
    /// Where keys go down: the window by default. They come up anywhere.
    pub target: Option<EventTarget>,
    /// Which keys lose their usual effect on the page.
    pub prevent: Prevent,
    /// Also reports each key by its meaning, as the control that this gives for its
    /// `KeyboardEvent.key`, such as `"Enter"` or `">"`. A map's `Char.>` needs none of this.
    pub by_meaning: Option<fn(&str) -> Control>,
}

/// Reports physical keys and the characters that they type, but nothing typed in a text field.
pub struct KeyboardSource(#[expect(dead_code, reason = "it detaches on drop")] Attached<Keys>);

impl KeyboardSource {
    /// Starts to feed `sink`. Where there is no window and no target, it stays silent.
    pub fn attach(options: KeyboardOptions, sink: impl Sink + 'static) -> KeyboardSource {
        let target = options.target.as_ref().map(Dom::from_target);
        let target = target.or_else(|| Dom::global("window"));
        let window = target.as_ref().and_then(Dom::window).or_else(|| target.clone());
        let (target, window) = (target.as_ref(), window.as_ref());
        let mut source = Attached::new(Keys {
            keyboard: Keyboard::new(dom::os(), Host::Browser),
            sink: Named::new(Box::new(sink), options.by_meaning),
            prevent: options.prevent,
            prevented: KeySet::EMPTY,
            modifiers: KeySet::EMPTY,
            up: Once::default(),
        });
        source.on(target, "keydown", Phase::Bubble, Keys::down);
        source.on(window, "keyup", Phase::Capture, Keys::up);
        source.on(window, "focusin", Phase::Capture, |keys, event| {
            if is_in_field(event) {
                keys.cancel(event);
            }
        });
        source.on_menu(window, Keys::cancel);
        source.follow_focus(window);
        layout::follow(&mut source, window);
        if target != window {
            source.on(target, "blur", Phase::Bubble, Keys::cancel);
            source.on(target, "keyup", Phase::Capture, |keys, event| {
                if keys.up.is_new(event) {
                    keys.up(event);
                    keys.up = Once::default();
                }
            });
        }
        KeyboardSource(source)
    }
}

struct Keys {
    keyboard: Keyboard,
    sink: Named,
    prevent: Prevent,
    /// Keys whose down was prevented. Their up is too, or it would click a focused button.
    prevented: KeySet,
    /// Keys that last went down as the modifier that their code names, and not remapped.
    modifiers: KeySet,
    up: Once,
}

impl Keys {
    fn down(&mut self, event: &Dom) {
        // An input method's keys: down with keyCode 229, compositionstart, downs with isComposing.
        // https://github.com/bluesky-social/social-app/pull/4186
        if event.is_composing() == Some(true) || finite(&event.key_code()) == Some(229.0) {
            return;
        }
        let (code, value) = (word(&event.code()), word(&event.key()));
        // Chrome's autofill sends keydown and keyup as plain events, with no code and no key.
        // https://github.com/paperjs/paper.js/issues/1398
        if code.is_empty() && value.is_empty() {
            return;
        }
        if is_in_field(event) {
            return self.cancel(event);
        }
        let (now, repeat, key) = (event.time(), event.repeat() == Some(true), key_of(&code));
        self.sink.mean(&value);
        let used = match key {
            Some(key) => {
                self.mend_modifiers(key, &value, event);
                let meaning = Meaning::from_key_value(&value);
                let num_lock = meaning == Meaning::Navigation && event.has_modifier("NumLock");
                self.keyboard.down(Stroke { key, meaning, repeat, num_lock }, now, &mut self.sink)
            }
            None => self.sink.unplaced_down(repeat, now),
        };
        let listed_as = if self.sink.is_on() { &value } else { &code };
        if self.prevent.applies(listed_as, used, event, &self.sink) {
            event.prevent();
            key.map(|key| self.prevented.insert(key));
        } else {
            key.map(|key| self.prevented.remove(key));
        }
    }

    fn up(&mut self, event: &Dom) {
        self.up.note(event);
        let (key, now) = (key_of(&word(&event.code())), event.time());
        let held = key.is_some_and(|key| self.keyboard.held().contains(key));
        if !held && is_in_field(event) {
            return;
        }
        if self.sink.is_on() {
            self.sink.mean(&word(&event.key()));
        }
        if let Some(key) = key {
            self.keyboard.up(key, now, &mut self.sink);
            if self.prevented.remove(key) && held {
                event.prevent();
            }
        }
        if !held {
            self.sink.unpaired_up(now);
        }
    }

    fn cancel(&mut self, event: &Dom) {
        self.keyboard.cancel_all(event.time(), &mut self.sink);
        self.sink.cancel_all(event.time());
    }

    /// A system shortcut can swallow a modifier's up with no blur. The next key's flags show it.
    fn mend_modifiers(&mut self, key: Key, value: &str, event: &Dom) {
        if (Key::ShiftLeft..=Key::MetaRight).contains(&key) {
            if !value.is_empty() && key.name().starts_with(value) {
                self.modifiers.insert(key);
            } else {
                self.modifiers.remove(key);
            }
            return;
        }
        // Scripts leave the flags out, and Windows hides Shift from the numpad and Ctrl from AltGr.
        if self.modifiers.is_empty()
            || event.is_trusted() != Some(true)
            || key.name().starts_with("Numpad")
        {
            return;
        }
        for modifier in self.modifiers.iter() {
            let flag = match modifier {
                Key::ShiftLeft | Key::ShiftRight => event.shift_key(),
                Key::ControlLeft | Key::ControlRight => event.ctrl_key(),
                Key::AltLeft | Key::AltRight => event.alt_key(),
                _ => event.meta_key(),
            };
            if flag == Some(false) && !event.has_modifier("AltGraph") {
                self.modifiers.remove(modifier);
                self.keyboard.cancel(modifier, event.time(), &mut self.sink);
            }
        }
    }
}

impl Source for Keys {
    fn detach(&mut self) {
        self.cancel(&Dom::record(&[]));
    }
}

impl Focus for Keys {
    fn set_focused(&mut self, focused: bool, event: &Dom) {
        if !focused {
            self.keyboard.blur();
        }
        self.sink.push(if focused { Event::focus } else { Event::blur }(event.time()));
    }
}

fn key_of(code: &str) -> Option<Key> {
    // Firefox before 118 and old Chrome have their own names for these keys.
    // https://developer.mozilla.org/docs/Web/API/UI_Events/Keyboard_event_code_values
    let code = match code {
        "OSLeft" => "MetaLeft",
        "OSRight" => "MetaRight",
        "VolumeUp" => "AudioVolumeUp",
        "VolumeDown" => "AudioVolumeDown",
        "VolumeMute" => "AudioVolumeMute",
        other => other,
    };
    Key::from_name(code).filter(|key| key.mouse_button().is_none())
}
