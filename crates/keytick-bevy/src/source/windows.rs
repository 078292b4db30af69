//! Keys, buttons and focus come from all of the game's windows; positions are the primary one's.

use std::collections::VecDeque;

use bevy_ecs::entity::Entity;
use bevy_input::keyboard::{Key as Logical, KeyboardInput};
use bevy_input::mouse::{MouseScrollUnit, MouseWheel};
use bevy_input::touch::{self, TouchInput};
use bevy_math::{DVec2, UVec2, Vec2};
use bevy_window::{CursorGrabMode, CursorOptions, Window, WindowEvent};
use keytick::source::{Host, Keyboard, Os, Stroke, WheelUnit};
use keytick::{Control, Event, KeySet, Sink, Time, TouchPhase};

use super::keys::{self, Typing};

const HOST: Host = if cfg!(target_family = "wasm") { Host::Browser } else { Host::Native };

pub(super) struct Windows {
    keyboard: Keyboard,
    /// Mouse buttons go by a keyboard's rules: only a held one comes up, and a down ends a hold.
    buttons: Keyboard,
    focus: Focus,
    /// For each gain of focus that is still to be read, the keys that were down as it came.
    pub found_down: VecDeque<KeySet>,
    primary: Option<Entity>,
    size: UVec2,
    scale: f64,
    locked: bool,
    /// Where the cursor last was, and whether it is over the window, with or without focus.
    cursor: Option<Vec2>,
    over: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Focus {
    /// No window has spoken of focus yet, and with no window none will.
    Assumed,
    In(Entity),
    Away,
}

impl Default for Windows {
    fn default() -> Windows {
        Windows {
            keyboard: Keyboard::new(Os::TARGET, HOST),
            buttons: Keyboard::new(Os::Other, HOST),
            focus: Focus::Assumed,
            found_down: VecDeque::new(),
            primary: None,
            size: UVec2::ZERO,
            scale: 1.0,
            locked: false,
            cursor: None,
            over: false,
        }
    }
}

impl Windows {
    pub fn focused(&self) -> bool {
        self.focus != Focus::Away
    }

    /// Sends what Bevy keeps as state and not as events: size, pointer lock and typing.
    pub fn follow(
        &mut self,
        primary: Option<(Entity, &Window, Option<&CursorOptions>)>,
        typing: &Typing,
        now: Time,
        sink: &mut dyn Sink,
    ) {
        let (mut locked, mut ime) = (false, false);
        self.primary = primary.map(|(entity, ..)| entity);
        if let Some((_, window, cursor)) = primary {
            self.measure(window, now, sink);
            (locked, ime) = (cursor.is_some_and(is_lock), window.ime_enabled);
        }
        self.set_locked(locked && self.focused(), now, sink);
        match typing.active.unwrap_or(ime) {
            true => self.keyboard.start_typing(typing.let_through, now, sink),
            false => self.keyboard.stop_typing(),
        }
    }

    /// Sends a frame's events, and tells whether the game had focus through all of them.
    pub fn events<'a>(
        &mut self,
        events: impl Iterator<Item = &'a WindowEvent>,
        now: Time,
        sink: &mut dyn Sink,
    ) -> bool {
        // A frame's moves share one time, so those between two other events are sent as one.
        let (mut motion, mut kept_focus) = (DVec2::ZERO, self.focused());
        for event in events {
            match event {
                WindowEvent::MouseMotion(it) => motion += it.delta.as_dvec2(),
                WindowEvent::CursorMoved(_) => self.event(event, now, sink),
                _ => {
                    self.send_motion(std::mem::take(&mut motion), now, sink);
                    self.event(event, now, sink);
                    kept_focus &= self.focused();
                }
            }
        }
        self.send_motion(motion, now, sink);
        kept_focus
    }

    fn event(&mut self, event: &WindowEvent, now: Time, sink: &mut dyn Sink) {
        match event {
            WindowEvent::WindowFocused(it) if it.focused => self.gain_focus(it.window, now, sink),
            WindowEvent::WindowFocused(it) => self.lose_focus_in(it.window, now, sink),
            WindowEvent::WindowDestroyed(it) => self.lose_focus_in(it.window, now, sink),
            WindowEvent::CursorEntered(it) => self.hover(it.window, true, now, sink),
            WindowEvent::CursorLeft(it) => self.hover(it.window, false, now, sink),
            WindowEvent::CursorMoved(it) if self.is_primary(it.window) => {
                self.cursor = Some(it.position);
                self.send_cursor(now, sink);
            }
            _ if !self.focused() => {}
            WindowEvent::KeyboardInput(it) => self.key(it, now, sink),
            WindowEvent::MouseButtonInput(it) => match keys::mouse_button(it.button) {
                Some(key) if it.state.is_pressed() => {
                    self.buttons.down(Stroke::new(key), now, sink);
                }
                Some(key) => _ = self.buttons.up(key, now, sink),
                None => {}
            },
            WindowEvent::MouseWheel(it) => _ = sink.push(self.wheel(it, now)),
            WindowEvent::TouchInput(it) if self.is_primary(it.window) => {
                sink.push(finger(it, now));
            }
            _ => {}
        }
    }

    fn key(&mut self, input: &KeyboardInput, now: Time, sink: &mut dyn Sink) {
        match keys::stroke(input) {
            Some(stroke) if !input.state.is_pressed() => {
                _ = self.keyboard.up(stroke.key, now, sink)
            }
            // `Process` is a key that an input method has taken for the text that it is composing.
            Some(stroke) if !matches!(input.logical_key, Logical::Process) => {
                self.keyboard.down(stroke, now, sink);
            }
            _ => {}
        }
    }

    fn wheel(&self, wheel: &MouseWheel, now: Time) -> Event {
        // Bevy says which way the content moves, and events say which way the player scrolls.
        let [x, y] = [wheel.x, wheel.y].map(|distance| match wheel.unit {
            MouseScrollUnit::Line => -f64::from(distance),
            MouseScrollUnit::Pixel => WheelUnit::Pixels.notches(-f64::from(distance) / self.scale),
        });
        Event::wheel(now, x, y)
    }

    fn measure(&mut self, window: &Window, now: Time, sink: &mut dyn Sink) {
        let (size, scale) = (window.physical_size(), f64::from(window.scale_factor()));
        // A minimised window is 0 by 0 on Windows. Its last real size says more.
        if (size, scale) == (self.size, self.scale) || size.min_element() == 0 {
            return;
        }
        (self.size, self.scale) = (size, scale);
        let measure = |control, size: DVec2| Event::position(now, control, size.x, size.y);
        sink.push_together(&[
            measure(Control::SURFACE_SIZE, size.as_dvec2() / scale),
            measure(Control::SURFACE_BITMAP, size.as_dvec2()),
        ]);
    }

    fn gain_focus(&mut self, window: Entity, now: Time, sink: &mut dyn Sink) {
        for key in self.found_down.pop_front().unwrap_or_default().iter() {
            self.keyboard.found_down(key);
        }
        if std::mem::replace(&mut self.focus, Focus::In(window)) == Focus::Away {
            sink.push(Event::focus(now));
            sink.push(Event::hover(now, self.over));
            self.send_cursor(now, sink);
        }
    }

    /// Focus that moves between two of the game's windows may be gained before it is lost.
    fn lose_focus_in(&mut self, window: Entity, now: Time, sink: &mut dyn Sink) {
        if [Focus::Assumed, Focus::In(window)].contains(&self.focus) {
            self.focus = Focus::Away;
            self.set_locked(false, now, sink);
            self.keyboard.blur();
            self.buttons.blur();
            sink.push(Event::blur(now));
        }
    }

    fn set_locked(&mut self, locked: bool, now: Time, sink: &mut dyn Sink) {
        if std::mem::replace(&mut self.locked, locked) != locked {
            sink.push(Event::lock(now, locked));
        }
    }

    fn hover(&mut self, window: Entity, over: bool, now: Time, sink: &mut dyn Sink) {
        if self.is_primary(window) {
            self.over = over;
            self.send(Event::hover(now, over), sink);
        }
    }

    /// A confined cursor still moves, but a locked pointer stays put, as in a browser.
    fn send_cursor(&self, now: Time, sink: &mut dyn Sink) {
        if let Some(at) = self.cursor.filter(|_| !self.locked) {
            self.send(Event::pointer(now, at.x.into(), at.y.into()), sink);
        }
    }

    fn send_motion(&self, motion: DVec2, now: Time, sink: &mut dyn Sink) {
        if motion != DVec2::ZERO {
            self.send(Event::motion(now, motion.x, motion.y), sink);
        }
    }

    // Some systems send raw motion and the cursor to a window that has no focus.
    // https://docs.rs/winit/0.30/winit/event_loop/enum.DeviceEvents.html
    fn send(&self, event: Event, sink: &mut dyn Sink) {
        if self.focused() {
            sink.push(event);
        }
    }

    fn is_primary(&self, window: Entity) -> bool {
        self.primary.is_none_or(|primary| primary == window)
    }
}

/// X11 cannot lock the cursor, so games hide and confine it to the same end.
fn is_lock(cursor: &CursorOptions) -> bool {
    match cursor.grab_mode {
        CursorGrabMode::Locked => true,
        CursorGrabMode::Confined => !cursor.visible,
        CursorGrabMode::None => false,
    }
}

fn finger(touch: &TouchInput, now: Time) -> Event {
    let phase = match touch.phase {
        touch::TouchPhase::Started => TouchPhase::Start,
        touch::TouchPhase::Moved => TouchPhase::Move,
        touch::TouchPhase::Ended => TouchPhase::End,
        touch::TouchPhase::Canceled => TouchPhase::Cancel,
    };
    Event::touch(now, touch.id as u32, phase, touch.position.x.into(), touch.position.y.into())
}
