//! From what an engine says about its window to events.

use super::{Focus, Host, Keyboard, Os, Sink, Stroke, WheelUnit};
use crate::{Change, Control, Device, Event, Key, KeySet, Time, TouchPhase};

/// A held key repeats within this many microseconds. Desktops wait 250 to 660 ms by default.
const FIRST_REPEAT_WITHIN: u64 = 1_000_000;

/// Where mouse motion comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MotionFrom {
    /// The mouse's raw counts, which go on at the edge of the screen.
    #[default]
    Device,
    /// The cursor's moves, in physical pixels. Offer this to players in a virtual machine, on a
    /// remote desktop or with a tablet, where raw counts are in fact positions.
    Cursor,
}

/// The display server that shows a window. Each of Linux's two has faults of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DisplayServer {
    /// X11, or XWayland.
    X11,
    /// Wayland.
    Wayland,
    /// Windows, macOS, a phone or a browser.
    #[default]
    Other,
}

/// Tracks one window's keys, mouse, fingers, size, focus and pointer lock, for any engine.
///
/// Call the method that matches each event of the engine. Those that return a `bool` tell whether
/// the game uses the event. Positions are logical pixels. While the window has no focus, only its
/// size reaches the sink.
///
/// ```
/// use keytick::source::{Host, Os, Stroke, WindowTracker};
/// use keytick::{Event, Key, Time};
///
/// let (mut window, mut events) = (WindowTracker::new(Os::TARGET, Host::Native), Vec::new());
/// window.key_down(Stroke::new(Key::KeyW), Time::ZERO, &mut events);
/// window.set_focused(false, Time::ZERO, &mut events);
/// window.key_up(Key::KeyW, Time::ZERO, &mut events);
/// assert_eq!(events, [Event::key_down(Time::ZERO, Key::KeyW), Event::blur(Time::ZERO)]);
/// ```
#[derive(Clone, Debug)]
pub struct WindowTracker {
    server: DisplayServer,
    focus: Focus,
    keyboard: Keyboard,
    /// The keys that were down as focus came, until their next event, and when that was.
    found_down: (KeySet, Time),
    buttons: KeySet,
    size: [u32; 2],
    scale: f64,
    /// Where the cursor last was, with or without focus.
    cursor: Option<[f64; 2]>,
    /// Whether the cursor has stayed in the window since then.
    stayed_inside: bool,
    /// Where the engine has asked the cursor to go.
    warp: Option<[f64; 2]>,
    over: bool,
    locked: bool,
    grabbed: bool,
    motion_from: MotionFrom,
    /// The raw motion whose copy X11 has yet to send.
    awaited_copy: Option<[f64; 2]>,
}

impl WindowTracker {
    /// A window that has focus, with nothing held.
    pub const fn new(os: Os, host: Host) -> WindowTracker {
        WindowTracker {
            server: DisplayServer::Other,
            focus: Focus::ALWAYS,
            keyboard: Keyboard::new(os, host),
            found_down: (KeySet::EMPTY, Time::ZERO),
            buttons: KeySet::EMPTY,
            size: [0; 2],
            scale: 1.0,
            cursor: None,
            stayed_inside: false,
            warp: None,
            over: false,
            locked: false,
            grabbed: false,
            motion_from: MotionFrom::Device,
            awaited_copy: None,
        }
    }

    /// Turns on the repairs for this display server.
    pub const fn set_display_server(&mut self, server: DisplayServer) {
        self.server = server;
    }

    /// The window's focus, which pads follow.
    pub const fn focus(&self) -> Focus {
        self.focus
    }

    /// Whether a key or a mouse button is down.
    pub fn holds_anything(&self) -> bool {
        !(self.keyboard.held().is_empty() && self.buttons.is_empty())
    }

    /// Focus came or went. Losing it cancels every hold and ends the pointer lock.
    pub fn set_focused(&mut self, focused: bool, now: Time, sink: &mut dyn Sink) {
        if !self.focus.set(focused) {
            return;
        }
        if focused {
            sink.push(Event::focus(now));
            sink.push(Event::hover(now, self.over));
            self.send_position(now, sink);
        } else {
            self.keyboard.blur();
            (self.found_down.0, self.buttons) = (KeySet::EMPTY, KeySet::EMPTY);
            (self.stayed_inside, self.awaited_copy) = (false, None);
            self.lose_lock(now, sink);
            sink.push(Event::blur(now));
        }
    }

    /// The window has this size in physical pixels, of which `scale` make a logical one.
    #[inline]
    pub fn resize(&mut self, size: [u32; 2], scale: f64, now: Time, sink: &mut dyn Sink) {
        // A minimised window is 0 by 0 on Windows. Its last real size says more.
        let size = if size.contains(&0) { self.size } else { size };
        if (size, scale) == (self.size, self.scale) {
            return;
        }
        (self.size, self.scale) = (size, scale);
        if !size.contains(&0) {
            let [width, height] = size.map(f64::from);
            sink.push_together(&[
                Event::position(now, Control::SURFACE_SIZE, width / scale, height / scale),
                Event::position(now, Control::SURFACE_BITMAP, width, height),
            ]);
        }
    }

    /// The window's size in physical pixels.
    pub const fn size(&self) -> [u32; 2] {
        self.size
    }

    /// How many physical pixels make a logical one.
    pub const fn scale(&self) -> f64 {
        self.scale
    }

    /// Cancels all that the window holds, for a source that ends while its sink lives on.
    pub fn detach(mut self, now: Time, sink: &mut dyn Sink) {
        self.set_locked(false, now, sink);
        for device in [Device::KEYBOARD, Device::MOUSE, Device::TOUCH] {
            sink.push(Event::cancel(now, device));
        }
    }

    // Some systems send raw motion, the wheel and the cursor to a window that has no focus.
    // https://docs.rs/winit/0.30/winit/event_loop/enum.DeviceEvents.html
    #[inline]
    fn send(&self, event: Event, sink: &mut dyn Sink) -> bool {
        self.focus.is_focused() && sink.push(event)
    }

    // Wayland's focus is the keyboard's, so with no keyboard a window never hears that it has any.
    // https://docs.rs/crate/winit/0.30.13/source/src/platform_impl/linux/wayland/seat/mod.rs
    fn focus_by_press(&mut self, now: Time, sink: &mut dyn Sink) {
        if self.server == DisplayServer::Wayland {
            self.set_focused(true, now, sink);
        }
    }
}

/// Keys.
impl WindowTracker {
    /// A key went down or repeated.
    #[inline]
    pub fn key_down(&mut self, stroke: Stroke, now: Time, sink: &mut dyn Sink) -> bool {
        // The up of a key that was found down may have gone to the window manager, as after
        // Ctrl+Alt+Right on X11. Then no repeat comes, and a late down is a new press.
        let (found, since) = &mut self.found_down;
        let is_repeat = found.remove(stroke.key) && now.micros_since(*since) < FIRST_REPEAT_WITHIN;
        let stroke = Stroke { repeat: stroke.repeat | is_repeat, ..stroke };
        self.focus.is_focused() && self.keyboard.down(stroke, now, sink)
    }

    /// A key came up.
    #[inline]
    pub fn key_up(&mut self, key: Key, now: Time, sink: &mut dyn Sink) -> bool {
        if self.found_down.0.remove(key) {
            self.keyboard.found_down(key);
        }
        self.focus.is_focused() && self.keyboard.up(key, now, sink)
    }

    /// A key was already down as focus came. It is held from its first repeat, with no press, even
    /// though X11 does not mark that repeat as one.
    pub fn key_found_down(&mut self, key: Key, now: Time) {
        // Modifiers do not repeat on X11, so the next down of one is a press.
        if !key.is_modifier() {
            self.found_down.0.insert(key);
            self.found_down.1 = now;
        }
    }

    /// The keyboard itself reported a change of `key`, which a repeat is not. So it is no longer
    /// down from before focus came.
    pub fn raw_key(&mut self, key: Key) {
        self.found_down.0.remove(key);
    }

    /// The engine made up the up of a key, which the player may still hold.
    pub fn key_cancel(&mut self, key: Key, now: Time, sink: &mut dyn Sink) {
        self.found_down.0.remove(key);
        self.keyboard.cancel(key, now, sink);
    }

    /// The player starts to type. Held keys are cancelled, and new presses are the UI's, except
    /// those of `let_through`. Calling it again does no harm.
    pub fn start_typing(&mut self, let_through: KeySet, now: Time, sink: &mut dyn Sink) {
        self.keyboard.start_typing(let_through, now, sink);
    }

    /// The player has stopped typing.
    #[inline]
    pub fn stop_typing(&mut self) {
        self.keyboard.stop_typing();
    }
}

/// The mouse and fingers.
impl WindowTracker {
    /// A mouse button, from [`Key::Mouse0`] on, went down or came up.
    pub fn button(&mut self, button: Key, down: bool, now: Time, sink: &mut dyn Sink) -> bool {
        if !down {
            return self.buttons.remove(button) && sink.push(Event::key_up(now, button));
        }
        self.focus_by_press(now, sink);
        // A second down shows that the first one's up went elsewhere, as it does in a window drag.
        if self.focus.is_focused() && !self.buttons.insert(button) {
            sink.push(Event::key(now, button, Change::Cancel));
        }
        self.send(Event::key_down(now, button), sink)
    }

    /// The wheel turned by this many notches, x right and y down.
    pub fn wheel(&mut self, [x, y]: [f64; 2], now: Time, sink: &mut dyn Sink) -> bool {
        (x != 0.0 || y != 0.0) && self.send(Event::wheel(now, x, y), sink)
    }

    /// A trackpad scrolled by this many physical pixels, x right and y down.
    pub fn wheel_pixels(&mut self, pixels: [f64; 2], now: Time, sink: &mut dyn Sink) -> bool {
        self.wheel(pixels.map(|pixels| WheelUnit::Pixels.notches(pixels / self.scale)), now, sink)
    }

    /// A finger landed, moved or left.
    pub fn touch(
        &mut self,
        id: u64,
        phase: TouchPhase,
        [x, y]: [f64; 2],
        now: Time,
        sink: &mut dyn Sink,
    ) -> bool {
        if phase == TouchPhase::Start {
            self.focus_by_press(now, sink);
        }
        self.send(Event::touch(now, id as u32, phase, x, y), sink)
    }

    /// The cursor came over the window, or left it.
    pub fn hover(&mut self, over: bool, now: Time, sink: &mut dyn Sink) {
        (self.over, self.stayed_inside) = (over, false);
        self.send(Event::hover(now, over), sink);
    }

    /// The cursor is at a new position.
    pub fn cursor_moved(&mut self, to: [f64; 2], now: Time, sink: &mut dyn Sink) -> bool {
        if self.warp == Some(to) {
            return false;
        }
        let stayed_inside = core::mem::replace(&mut self.stayed_inside, true);
        let last = self.cursor.replace(to).filter(|_| stayed_inside);
        // A mouse goes on from where it was warped to, and a tablet from where it was before.
        let distance = |[x, y]: [f64; 2]| (to[0] - x).abs() + (to[1] - y).abs();
        let warp = self.warp.take_if(|warp| last.is_none_or(|at| distance(*warp) < distance(at)));
        let used = self.send_position(now, sink);
        match warp.or(last) {
            Some(from) if self.motion_from == MotionFrom::Cursor && from != to => {
                let [x, y] = [0, 1].map(|axis| (to[axis] - from[axis]) * self.scale);
                self.send(Event::motion(now, x, y), sink) | used
            }
            _ => used,
        }
    }

    /// The game has moved the cursor to this position, which is no motion of the player's.
    pub const fn cursor_warped(&mut self, to: [f64; 2]) {
        self.warp = Some(to);
    }

    /// The mouse itself moved by this many counts, x right and y down.
    pub fn raw_motion(&mut self, delta: [f64; 2], now: Time, sink: &mut dyn Sink) -> bool {
        !(self.gets_motion_twice() && self.is_copy(delta)) && self.summed_motion(delta, now, sink)
    }

    /// The same, for an engine that adds moves up, and has left out each that `is_copy`.
    #[doc(hidden)]
    pub fn summed_motion(&mut self, [x, y]: [f64; 2], now: Time, sink: &mut dyn Sink) -> bool {
        let moved = self.motion_from == MotionFrom::Device && (x != 0.0 || y != 0.0);
        moved && self.send(Event::motion(now, x, y), sink)
    }

    // On X11 each raw motion arrives twice during a grab that keeps owner events, as winit's does.
    // https://docs.rs/crate/winit/0.30.13/source/src/platform_impl/linux/x11/window.rs
    #[doc(hidden)]
    #[inline]
    pub fn gets_motion_twice(&self) -> bool {
        self.grabbed && self.server == DisplayServer::X11
    }

    /// Where mouse motion comes from.
    pub const fn motion_from(&self) -> MotionFrom {
        self.motion_from
    }

    /// Chooses where mouse motion comes from.
    pub const fn set_motion_from(&mut self, from: MotionFrom) {
        self.motion_from = from;
    }

    /// Whether the pointer is locked.
    pub const fn is_locked(&self) -> bool {
        self.locked
    }

    /// The game locked the pointer, which turns on `Mouse.Look`, or gave the lock up. A window with
    /// no focus cannot be locked.
    #[inline]
    pub fn set_locked(&mut self, locked: bool, now: Time, sink: &mut dyn Sink) {
        let locked = locked && self.focus.is_focused();
        if core::mem::replace(&mut self.locked, locked) != locked {
            self.warp = None;
            let change = if locked { Change::Down } else { Change::Cancel };
            sink.push(Event::new(now, Device::MOUSE, Control::LOCK, change));
        }
    }

    /// The system took the pointer lock away, which presses `Mouse.LockLost`.
    pub fn lose_lock(&mut self, now: Time, sink: &mut dyn Sink) {
        if core::mem::take(&mut self.locked) {
            self.warp = None;
            sink.push(Event::lock(now, false));
        }
    }

    /// Says whether winit has grabbed the cursor, hidden or not.
    #[inline]
    pub fn set_grabbed(&mut self, grabbed: bool) {
        if core::mem::replace(&mut self.grabbed, grabbed) != grabbed {
            self.awaited_copy = None;
        }
    }

    #[doc(hidden)]
    pub fn is_copy(&mut self, delta: [f64; 2]) -> bool {
        let is_copy = self.awaited_copy == Some(delta);
        self.awaited_copy = (!is_copy).then_some(delta);
        is_copy
    }

    /// A confined cursor still moves, but a locked pointer stays put, as in a browser.
    fn send_position(&self, now: Time, sink: &mut dyn Sink) -> bool {
        let position = self.cursor.filter(|_| !self.locked);
        position.is_some_and(|[x, y]| self.send(Event::pointer(now, x, y), sink))
    }
}
