//! The source for one winit window.

mod keys;
mod lock;
mod pointer;

use std::borrow::Borrow;

use keytick::source::{Host, Keyboard, Os};
use keytick::{Device, Event, Key, Sink, Time};
use winit::dpi::PhysicalSize;
use winit::error::ExternalError;
use winit::event::{DeviceEvent, ElementState, WindowEvent};
use winit::window::Window;

use crate::{Focus, now};
pub use keys::KeyInput;
use lock::Lock;
pub use pointer::MotionFrom;
use pointer::Pointer;

/// Turns one window's winit events into Keytick's. While the window has no focus, only its size
/// gets through.
pub struct WinitSource {
    keyboard: Keyboard,
    pointer: Pointer,
    focus: Focus,
    lock: Option<Lock>,
}

impl WinitSource {
    /// A source for `window`, which tells `sink` the window's size and whether it has focus.
    pub fn new(window: &Window, sink: &mut dyn Sink) -> WinitSource {
        let (size, scale) = (window.inner_size(), window.scale_factor());
        let mut source = WinitSource::without_window(Os::TARGET, size, scale, sink);
        source.set_focused(window.has_focus(), now(), sink);
        source
    }

    /// A source for tests, as if for a focused window of this size and scale factor on `os`.
    pub fn without_window(
        os: Os,
        size: PhysicalSize<u32>,
        scale_factor: f64,
        sink: &mut dyn Sink,
    ) -> WinitSource {
        let mut pointer = Pointer::new(os, size, scale_factor);
        pointer.resize(size, now(), sink);
        let keyboard = Keyboard::new(os, Host::Native);
        WinitSource { keyboard, pointer, focus: Focus::ALWAYS, lock: None }
    }

    /// Takes any event of this source's window, and tells whether the game uses it.
    pub fn window_event(&mut self, event: &WindowEvent, sink: &mut dyn Sink) -> bool {
        let now = now();
        match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic, .. } => {
                return self.key_input(&KeyInput::new(event, is_synthetic), sink);
            }
            WindowEvent::MouseInput { button, state, .. } if self.focus.is_focused() => {
                return self.pointer.button(button, state, now, sink);
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let wheel = self.pointer.wheel(delta, now);
                return self.send(wheel, sink);
            }
            WindowEvent::CursorMoved { position, .. } => {
                let motion = self.pointer.moved(position, now);
                // A confined cursor still moves, but a locked pointer stays put, as in a browser.
                let position = self.pointer.position(now).filter(|_| !self.is_pointer_locked());
                return self.send(position, sink) | self.send(motion, sink);
            }
            WindowEvent::CursorEntered { .. } | WindowEvent::CursorLeft { .. } => {
                self.pointer.set_over(matches!(event, WindowEvent::CursorEntered { .. }));
                self.send(Some(self.pointer.hover(now)), sink);
            }
            WindowEvent::Touch(ref touch) => {
                return self.send(Some(self.pointer.touch(touch, now)), sink);
            }
            WindowEvent::Focused(focused) => self.set_focused(focused, now, sink),
            WindowEvent::Destroyed => self.set_focused(false, now, sink),
            WindowEvent::Resized(size) => self.pointer.resize(size, now, sink),
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                self.pointer.rescale(scale_factor, now, sink);
            }
            _ => {}
        }
        false
    }

    /// Takes any device event, for raw mouse motion, and tells whether the game uses it.
    pub fn device_event(&mut self, event: &DeviceEvent, sink: &mut dyn Sink) -> bool {
        let is_real = |&delta: &_| !self.lock.as_mut().is_some_and(|lock| lock.is_echo(delta));
        let delta = self.pointer.raw(event).filter(is_real);
        self.send(delta.map(|(dx, dy)| Event::motion(now(), dx, dy)), sink)
    }

    /// Takes a key event, as [`window_event`](WinitSource::window_event) does.
    pub fn key_input(&mut self, input: &KeyInput, sink: &mut dyn Sink) -> bool {
        let (Some(stroke), now) = (input.stroke(), now()) else { return false };
        match (input.state, input.is_synthetic) {
            // On X11 and Windows winit makes up downs as focus comes, and ups as it goes.
            // https://github.com/slint-ui/slint/issues/5823
            (ElementState::Pressed, true) => self.keyboard.found_down(stroke.key),
            (ElementState::Released, true) => self.keyboard.cancel(stroke.key, now, sink),
            _ if !self.focus.is_focused() => {}
            (ElementState::Pressed, false) if input.is_composing() => {}
            (ElementState::Pressed, false) => return self.keyboard.down(stroke, now, sink),
            (ElementState::Released, false) => return self.keyboard.up(stroke.key, now, sink),
        }
        false
    }

    /// The window's focus, for `GilrsSource::poll`.
    pub fn focus(&self) -> Focus {
        self.focus
    }

    /// The player starts to type: held keys are cancelled, and only `let_through` reach the game.
    /// The pointer and pads go on as before.
    pub fn start_typing(&mut self, let_through: &[Key], sink: &mut dyn Sink) {
        self.keyboard.start_typing(let_through.iter().copied().collect(), now(), sink);
    }

    /// The player has stopped typing.
    pub fn stop_typing(&mut self) {
        self.keyboard.stop_typing();
    }

    /// Chooses where mouse motion comes from.
    pub fn set_motion_from(&mut self, from: MotionFrom) {
        self.pointer.motion_from = from;
        if let Some(lock) = &mut self.lock {
            // A failure leaves the cursor free until the next lock, and motion still flows.
            let _ = lock.grab(from);
        }
    }

    /// Holds and hides the cursor of `window`, usually an `Arc<Window>`, which turns on
    /// `Mouse.Look`. The lock ends when focus is lost or this source is dropped.
    ///
    /// # Errors
    /// If the platform can neither lock nor confine the cursor, or will not at this moment.
    pub fn lock_pointer(
        &mut self,
        window: impl Borrow<Window> + Send + Sync + 'static,
        sink: &mut dyn Sink,
    ) -> Result<(), ExternalError> {
        if !self.focus.is_focused() {
            return Err(ExternalError::Ignored);
        }
        if self.lock.is_none() {
            self.lock = Some(Lock::take(Box::new(window), self.pointer.motion_from)?);
            sink.push(Event::lock(now(), true));
        }
        Ok(())
    }

    /// Gives the cursor back, if it is locked.
    pub fn unlock_pointer(&mut self, sink: &mut dyn Sink) {
        if self.lock.take().is_some() {
            sink.push(Event::lock(now(), false));
        }
    }

    /// Whether the pointer is locked.
    pub fn is_pointer_locked(&self) -> bool {
        self.lock.is_some()
    }

    /// Ends this source while `sink` lives on, and cancels all that it holds there.
    pub fn detach(mut self, sink: &mut dyn Sink) {
        self.unlock_pointer(sink);
        for device in [Device::KEYBOARD, Device::MOUSE, Device::TOUCH] {
            sink.push(Event::cancel(now(), device));
        }
    }

    fn set_focused(&mut self, focused: bool, now: Time, sink: &mut dyn Sink) {
        if !self.focus.set(focused) {
            return;
        }
        if focused {
            sink.push(Event::focus(now));
            sink.push(self.pointer.hover(now));
            self.send(self.pointer.position(now), sink);
        } else {
            self.keyboard.blur();
            self.pointer.blur();
            if self.lock.take().is_some() {
                sink.push(Event::lock(now, false));
            }
            sink.push(Event::blur(now));
        }
    }

    // Some systems send raw motion, the wheel and the cursor to a window that has no focus.
    // https://docs.rs/winit/0.30/winit/event_loop/enum.DeviceEvents.html
    fn send(&self, event: Option<Event>, sink: &mut dyn Sink) -> bool {
        self.focus.is_focused() && event.is_some_and(|event| sink.push(event))
    }
}
