//! Bevy's window events, handed to a [`WindowTracker`]. Keys, buttons and focus come from all of the
//! game's windows; positions are the primary one's.

use bevy_ecs::entity::Entity;
use bevy_input::keyboard::{Key as Logical, KeyboardInput};
use bevy_input::mouse::{MouseButton, MouseScrollUnit, MouseWheel};
use bevy_input::touch::{self, TouchInput};
use bevy_math::Vec2;
use bevy_window::{CursorGrabMode, CursorOptions, Window, WindowEvent};
use keytick::source::{DisplayServer, Host, Meaning, Os, Stroke, ToUi, WindowTracker};
use keytick::{Device, KeySet, Sink, Time, TouchPhase};

use super::Platform;
use super::keys::{self, RawKeys, Typing};
use crate::ui::Taken;

pub(super) struct Windows {
    tracker: WindowTracker,
    platform: Platform,
    pub raw_keys: RawKeys,
    primary: Option<Entity>,
    /// The window that gained focus last. With no window none ever does, and the game has focus.
    focused: Option<Entity>,
    #[cfg(all(feature = "x11", target_os = "linux"))]
    x_server: super::x11::Server,
    /// Whether the next wheel event is only a wheel button coming up.
    wheel_button_down: bool,
    let_through: KeySet,
    is_typing: bool,
}

impl Windows {
    pub fn new(platform: Platform) -> Windows {
        let mut tracker = WindowTracker::new(platform.os, platform.host);
        tracker.set_display_server(platform.server);
        Windows {
            tracker,
            platform,
            raw_keys: RawKeys::default(),
            primary: None,
            focused: None,
            #[cfg(all(feature = "x11", target_os = "linux"))]
            x_server: Default::default(),
            wheel_button_down: false,
            let_through: KeySet::EMPTY,
            is_typing: false,
        }
    }

    pub fn holds_anything(&self) -> bool {
        self.tracker.holds_anything()
    }

    pub fn focus(&self) -> keytick::source::Focus {
        self.tracker.focus()
    }

    #[inline]
    pub fn set_display_server(&mut self, server: DisplayServer, now: Time, sink: &mut dyn Sink) {
        if std::mem::replace(&mut self.platform.server, server) != server {
            self.tracker.set_display_server(server);
            // X11 says nothing to a window that opens behind another.
            if server == DisplayServer::X11 && self.focused.is_none() {
                self.tracker.set_focused(false, now, sink);
            }
        }
    }

    /// Sends what Bevy keeps as state and not as events: size, pointer lock and typing.
    #[inline]
    pub fn follow(
        &mut self,
        primary: Option<(Entity, &Window, Option<&CursorOptions>)>,
        typing: &Typing,
        taken: &Taken,
        now: Time,
        sink: &mut dyn Sink,
    ) {
        let (tracker, cursor) = (&mut self.tracker, primary.and_then(|(.., cursor)| cursor));
        self.primary = primary.map(|(entity, ..)| entity);
        if let Some((_, window, _)) = primary {
            tracker.resize(window.physical_size().into(), window.scale_factor().into(), now, sink);
        }
        tracker.set_grabbed(cursor.is_some_and(|it| it.grab_mode != CursorGrabMode::None));
        match cursor.is_some_and(is_lock) {
            true if !(self.platform.grants_lock)() => tracker.lose_lock(now, sink),
            wanted => tracker.set_locked(wanted, now, sink),
        }
        self.let_through = typing.let_through;
        let ime_enabled = primary.is_some_and(|(_, window, _)| window.ime_enabled);
        self.is_typing = typing.active.unwrap_or(ime_enabled || taken.typing);
        match self.is_typing {
            true => tracker.start_typing(typing.let_through, now, sink),
            false => tracker.stop_typing(),
        }
    }

    /// Sends a frame's events.
    #[inline]
    pub fn events<'a>(
        &mut self,
        mut events: impl Iterator<Item = &'a WindowEvent>,
        taken: &Taken,
        now: Time,
        sink: &mut dyn Sink,
    ) {
        // A frame's moves share one time, so those between two other events are sent as one.
        loop {
            let (motion, cursor, next) = match self.tracker.gets_motion_twice() {
                true => sum_moves(&mut events, |delta| !self.tracker.is_copy(pair(delta))),
                false => sum_moves(&mut events, |_| true),
            };
            if motion != Vec2::ZERO {
                self.tracker.summed_motion(pair(motion), now, sink);
            }
            cursor.into_iter().for_each(|moved| self.translate(moved, now, sink));
            let Some(event) = next else { break };
            match self.is_taken(event, taken, sink) {
                true => self.translate(event, now, &mut ToUi(sink)),
                false => self.translate(event, now, sink),
            }
        }
        #[cfg(all(feature = "x11", target_os = "linux"))]
        self.x_server.take_released().iter().for_each(|key| self.tracker.raw_key(key));
    }

    #[inline]
    fn is_taken(&self, event: &WindowEvent, taken: &Taken, sink: &dyn Sink) -> bool {
        // A locked cursor is hidden, so what lies under it was not aimed at.
        let on_ui = taken.mouse && !self.tracker.is_locked();
        match event {
            WindowEvent::KeyboardInput(it) if taken.all_keys || !taken.keys.is_empty() => {
                keys::stroke(it).is_some_and(|Stroke { key, .. }| {
                    match self.let_through.contains(key) {
                        true => !self.is_typing && taken.keys.contains(key),
                        false => taken.all_keys || taken.keys.contains(key),
                    }
                })
            }
            WindowEvent::MouseButtonInput(it) if it.button == MouseButton::Left => on_ui,
            // While the game listens for a control to bind, the UI keeps only left clicks.
            WindowEvent::MouseButtonInput(_) | WindowEvent::MouseWheel(_) => {
                on_ui && !sink.listens_to(Device::MOUSE)
            }
            WindowEvent::TouchInput(it) => taken.fingers.contains(&it.id),
            _ => false,
        }
    }

    fn translate(&mut self, event: &WindowEvent, now: Time, sink: &mut dyn Sink) {
        let is_primary = |window| self.primary.is_none_or(|primary| primary == window);
        match event {
            WindowEvent::KeyboardInput(it) => self.key(it, now, sink),
            WindowEvent::MouseButtonInput(it) => {
                if let Some(button) = keytick::winit_button!(MouseButton, it.button) {
                    self.tracker.button(button, it.state.is_pressed(), now, sink);
                }
            }
            WindowEvent::MouseWheel(it) => self.wheel(it, now, sink),
            WindowEvent::TouchInput(it) if is_primary(it.window) => self.touch(it, now, sink),
            WindowEvent::CursorMoved(it) if is_primary(it.window) => {
                self.tracker.cursor_moved(pair(it.position), now, sink);
            }
            WindowEvent::CursorEntered(it) if is_primary(it.window) => {
                self.tracker.hover(true, now, sink);
            }
            WindowEvent::CursorLeft(it) if is_primary(it.window) => {
                self.tracker.hover(false, now, sink);
            }
            WindowEvent::WindowFocused(it) if it.focused => {
                self.focused = Some(it.window);
                self.tracker.set_focused(true, now, sink);
                let found = self.raw_keys.found_down.pop_front().unwrap_or_default();
                found.iter().for_each(|key| self.tracker.key_found_down(key, now));
                #[cfg(all(feature = "x11", target_os = "linux"))]
                if self.platform.server == DisplayServer::X11 {
                    self.x_server.found_down = found;
                }
            }
            WindowEvent::WindowFocused(it) => self.lose_focus_in(it.window, now, sink),
            WindowEvent::WindowDestroyed(it) => self.lose_focus_in(it.window, now, sink),
            _ => {}
        }
    }

    fn key(&mut self, input: &KeyboardInput, now: Time, sink: &mut dyn Sink) {
        let Some(mut stroke) = keys::stroke(input) else { return };
        // Elsewhere the flags may be only a little ahead of a real event.
        let loses_modifiers = self.platform.os == Os::Mac || self.platform.host == Host::Browser;
        let made_up = loses_modifiers && self.raw_keys.is_made_up(stroke.key);
        stroke.repeat |= made_up;
        stroke.num_lock = stroke.meaning == Meaning::Navigation && (self.platform.num_lock)();
        match input.state.is_pressed() {
            // `Process` is a key that an input method has taken for the text that it is composing.
            true if matches!(input.logical_key, Logical::Process) => {}
            true => _ = self.tracker.key_down(stroke, now, sink),
            false if made_up => self.tracker.key_cancel(stroke.key, now, sink),
            false => _ = self.tracker.key_up(stroke.key, now, sink),
        }
    }

    fn wheel(&mut self, wheel: &MouseWheel, now: Time, sink: &mut dyn Sink) {
        let is_button_up = std::mem::take(&mut self.wheel_button_down);
        #[cfg(all(feature = "x11", target_os = "linux"))]
        if !is_button_up && self.platform.server == DisplayServer::X11 {
            self.wheel_button_down = self.x_server.wheel_is_buttons();
        }
        // Bevy says which way the content moves, and events say which way the player scrolls.
        let by = pair(-Vec2::new(wheel.x, wheel.y));
        match wheel.unit {
            _ if is_button_up => false,
            MouseScrollUnit::Line => self.tracker.wheel(by, now, sink),
            MouseScrollUnit::Pixel => self.tracker.wheel_pixels(by, now, sink),
        };
    }

    fn touch(&mut self, touch: &TouchInput, now: Time, sink: &mut dyn Sink) {
        let phase = match touch.phase {
            touch::TouchPhase::Started => TouchPhase::Start,
            touch::TouchPhase::Moved => TouchPhase::Move,
            touch::TouchPhase::Ended => TouchPhase::End,
            touch::TouchPhase::Canceled => TouchPhase::Cancel,
        };
        self.tracker.touch(touch.id, phase, pair(touch.position), now, sink);
    }

    /// Focus that moves between two of the game's windows may be gained before it is lost.
    fn lose_focus_in(&mut self, window: Entity, now: Time, sink: &mut dyn Sink) {
        if self.focused.is_none_or(|focused| focused == window) {
            self.tracker.set_focused(false, now, sink);
        }
    }
}

/// Reads up to an event that is no move of the mouse. Returns the raw motion, the cursor's last move,
/// and that event. An 8 kHz mouse spends its time here.
#[inline]
fn sum_moves<'a>(
    events: &mut impl Iterator<Item = &'a WindowEvent>,
    mut is_real: impl FnMut(Vec2) -> bool,
) -> (Vec2, Option<&'a WindowEvent>, Option<&'a WindowEvent>) {
    let (mut motion, mut cursor) = (Vec2::ZERO, None);
    for event in events {
        match event {
            WindowEvent::MouseMotion(it) if is_real(it.delta) => motion += it.delta,
            WindowEvent::MouseMotion(_) => {}
            WindowEvent::CursorMoved(_) => cursor = Some(event),
            _ => return (motion, cursor, Some(event)),
        }
    }
    (motion, cursor, None)
}

#[inline]
fn pair(vector: Vec2) -> [f64; 2] {
    [vector.x.into(), vector.y.into()]
}

/// X11 cannot lock the cursor, so games hide and confine it to the same end.
fn is_lock(cursor: &CursorOptions) -> bool {
    match cursor.grab_mode {
        CursorGrabMode::Locked => true,
        CursorGrabMode::Confined => !cursor.visible,
        CursorGrabMode::None => false,
    }
}
