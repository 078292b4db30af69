//! From what a platform says about keys to what the player did.
//!
//! Three rules cover every platform. Only a key that is held can come up. A repeat shows that a key
//! is held, and is never a press. Any other down is a press, so it ends the hold before it. The
//! rest of this file tells which events are fake, and which ups will never come.

use super::{Host, Meaning, Os, Sink, Stroke, ToUi};
use crate::{Change, Device, Event, Key, KeySet, Time};

/// Windows sends AltGr's fake Ctrl and its Alt less than this many microseconds apart.
const ALT_GR_GAP: u64 = 50_000;

/// Repairs one keyboard's events on their way to a [`Sink`].
///
/// ```
/// use keytick::source::{Host, Keyboard, Os, Stroke};
/// use keytick::{Change, Event, Key, Time};
///
/// let (mut keyboard, mut events) = (Keyboard::new(Os::TARGET, Host::Native), Vec::new());
/// // W went down in another window, so the first that this one hears of it is a repeat.
/// keyboard.down(Stroke { repeat: true, ..Stroke::new(Key::KeyW) }, Time::ZERO, &mut events);
/// assert_eq!(events, [Event::key(Time::ZERO, Key::KeyW, Change::Resume)]);
/// ```
#[derive(Clone, Debug)]
pub struct Keyboard {
    os: Os,
    host: Host,
    /// The keys that the sink takes to be held.
    held: KeySet,
    /// Keys known to be down already, whose next down is a repeat whatever it says.
    already_down: KeySet,
    /// While the player types, the keys that still reach the game.
    let_through: Option<KeySet>,
    /// Whether Windows is adding a Ctrl to a held AltGr.
    alt_gr: bool,
    last: Last,
}

/// What the previous key event was, if the next may show it in another light.
#[derive(Clone, Copy, Debug)]
enum Last {
    Plain,
    /// The left Ctrl became held by this event.
    CtrlDown(Event),
    /// The left Ctrl repeated under AltGr, and was ignored.
    CtrlRepeat,
    /// These Shift keys came up.
    ShiftUp([Option<Event>; 2]),
}

impl Keyboard {
    /// A keyboard with nothing held.
    pub const fn new(os: Os, host: Host) -> Keyboard {
        Keyboard {
            os,
            host,
            held: KeySet::EMPTY,
            already_down: KeySet::EMPTY,
            let_through: None,
            alt_gr: false,
            last: Last::Plain,
        }
    }

    /// The keys that the sink has been told are held.
    pub const fn held(&self) -> &KeySet {
        &self.held
    }

    /// A key went down or repeated. Tells whether the game uses it.
    pub fn down(&mut self, stroke: Stroke, now: Time, sink: &mut dyn Sink) -> bool {
        match self.admits(stroke.key) {
            true => self.repair_down(stroke, now, sink),
            false => self.repair_down(stroke, now, &mut ToUi(sink)),
        }
    }

    fn repair_down(&mut self, stroke: Stroke, now: Time, sink: &mut dyn Sink) -> bool {
        let key = stroke.key;
        let last = core::mem::replace(&mut self.last, Last::Plain);
        self.retract_fakes(last, stroke, now, sink);
        let repeat = self.already_down.remove(key) | stroke.repeat;
        if let Meaning::Char(typed) = stroke.meaning
            && !self.holds_modifier()
        {
            sink.learn(crate::DeviceInfo::Key(key, typed));
        }
        let press = stroke.event(now);
        if self.never_comes_up(stroke) {
            return if repeat { sink.uses(press) } else { tap(press, sink) };
        }
        // AltGr repeats as Ctrl and Alt in turn, so a Ctrl that repeats by itself is real.
        if key == Key::ControlLeft && repeat && self.alt_gr && !matches!(last, Last::CtrlRepeat) {
            self.last = Last::CtrlRepeat;
            return false;
        }
        if !repeat {
            // Overlays of any OS swallow an up: Shift down, Shift down, with no repeat flag.
            // https://github.com/TurboWarp/scratch-gui/issues/1186
            self.cancel(key, now, sink);
        }
        if !self.held.insert(key) {
            return sink.uses(press);
        }
        // Everywhere, a key that went down before focus came shows only by its repeats.
        // https://github.com/godotengine/godot/pull/122408
        let event = if repeat { Event::key(now, key, Change::Resume) } else { press };
        if key == Key::ControlLeft {
            self.last = Last::CtrlDown(event);
        }
        let used = sink.push(event);
        if repeat { sink.uses(press) } else { used }
    }

    /// A key came up. Tells whether the game uses it. Call this for every up, whatever has focus.
    pub fn up(&mut self, key: Key, now: Time, sink: &mut dyn Sink) -> bool {
        self.last = Last::Plain;
        self.alt_gr &= key != Key::AltRight;
        let was_down = self.already_down.remove(key) | self.held.contains(key);
        if !was_down && self.never_goes_down(key) {
            return self.admits(key) && tap(Event::key_down(now, key), sink);
        }
        match (self.os, key) {
            // Windows sends one up for two Shifts: left down, right down, (left up), right up.
            // https://github.com/godotengine/godot/issues/120216
            (Os::Windows, Key::ShiftLeft | Key::ShiftRight) => {
                let ups = [Key::ShiftLeft, Key::ShiftRight]
                    .map(|shift| self.held.remove(shift).then_some(Event::key_up(now, shift)));
                self.last = Last::ShiftUp(ups);
                return ups.iter().flatten().fold(false, |used, &up| sink.push(up) | used);
            }
            // macOS browsers drop the ups of other keys under Meta: Meta down, I down, Meta up.
            // https://github.com/novnc/noVNC/pull/1698
            (Os::Mac, Key::MetaLeft | Key::MetaRight) if self.host == Host::Browser => {
                for other in self.held.iter() {
                    if !other.is_modifier() {
                        self.cancel(other, now, sink);
                    }
                }
            }
            _ => {}
        }
        self.held.remove(key) && sink.push(Event::key_up(now, key))
    }

    /// Notes that `key` was found down as focus came. It is held once it repeats, so that the Tab
    /// of an Alt-Tab does nothing, and it makes no press even if that repeat is not marked as one.
    pub fn found_down(&mut self, key: Key) {
        self.already_down.insert(key);
    }

    /// Ends the hold of `key`, which the player has not let go of.
    pub fn cancel(&mut self, key: Key, now: Time, sink: &mut dyn Sink) {
        self.already_down.remove(key);
        if self.held.remove(key) {
            sink.push(Event::key(now, key, Change::Cancel));
        }
    }

    /// Ends every hold, as when a menu opens over the game or the source detaches.
    pub fn cancel_all(&mut self, now: Time, sink: &mut dyn Sink) {
        if !self.held.is_empty() {
            sink.push(Event::cancel(now, Device::KEYBOARD));
        }
        self.blur();
    }

    /// Forgets every hold. The source's [`Event::blur`] is what cancels them in the sink.
    pub fn blur(&mut self) {
        *self = Keyboard { let_through: self.let_through, ..Keyboard::new(self.os, self.host) };
    }

    /// The player starts to type: but for `let_through`, held keys are cancelled and new presses are
    /// the UI's until [`stop_typing`](Keyboard::stop_typing). Calling it again does no harm.
    pub fn start_typing(&mut self, let_through: KeySet, now: Time, sink: &mut dyn Sink) {
        if self.let_through.replace(let_through) == Some(let_through) {
            return;
        }
        for key in self.held.iter() {
            if !let_through.contains(key) {
                self.cancel(key, now, sink);
            }
        }
    }

    /// Keys reach the game again. One that is still down stays the UI's until it comes up.
    pub fn stop_typing(&mut self) {
        self.let_through = None;
    }

    fn admits(&self, key: Key) -> bool {
        self.let_through.is_none_or(|keys| keys.contains(key))
    }

    /// The eight modifiers are neighbours in one word of the set.
    fn holds_modifier(&self) -> bool {
        const FIRST: usize = Key::ShiftLeft.index() as usize;
        const { assert!(Key::MetaRight.index() as usize == FIRST + 7 && FIRST % 32 <= 24) };
        self.held.words()[FIRST / 32] >> (FIRST % 32) & 0xff != 0
    }

    /// Takes back the previous event if `stroke` shows that Windows made it up.
    fn retract_fakes(&mut self, last: Last, stroke: Stroke, now: Time, sink: &mut dyn Sink) {
        match last {
            // Windows lifts Shift around a numpad key: Shift up, Numpad6 down and up, Shift down.
            // https://github.com/liballeg/allegro5/issues/713
            Last::ShiftUp(ups) if stroke.is_shifted_numpad() => {
                for &fake in ups.iter().flatten() {
                    if let Some(shift) = fake.control.as_key().filter(|&key| self.admits(key)) {
                        self.held.insert(shift);
                        self.already_down.insert(shift);
                        sink.retract(fake, now);
                    }
                }
            }
            // Windows browsers send AltGr as ControlLeft down, AltRight down.
            // https://github.com/slint-ui/slint/pull/2944
            Last::CtrlDown(fake)
                if (self.os, self.host, stroke.key)
                    == (Os::Windows, Host::Browser, Key::AltRight)
                    && stroke.meaning != Meaning::Alt
                    && now.micros_since(fake.time) < ALT_GR_GAP =>
            {
                self.alt_gr = true;
                if self.held.remove(Key::ControlLeft) {
                    sink.retract(fake, now);
                }
            }
            _ => {}
        }
    }

    // macOS sends a down as CapsLock turns on, and Windows one for a Japanese mode key, with no up.
    // https://github.com/novnc/noVNC/blob/master/core/input/keyboard.js
    fn never_comes_up(&self, stroke: Stroke) -> bool {
        match self.os {
            Os::Mac => stroke.key == Key::CapsLock,
            Os::Windows => stroke.is_ime_mode(),
            Os::Other => false,
        }
    }

    // macOS sends a lone up as CapsLock turns off, and Windows one for PrintScreen.
    // https://github.com/toptal/keycodes/issues/263
    fn never_goes_down(&self, key: Key) -> bool {
        matches!((self.os, key), (Os::Mac, Key::CapsLock) | (Os::Windows, Key::PrintScreen))
    }
}

fn tap(press: Event, sink: &mut dyn Sink) -> bool {
    sink.push(press) | sink.push(Event { change: Change::Up, ..press })
}
