//! The mouse and the touch screen, from winit's physical pixels to logical ones.

use keytick::source::{Os, WheelUnit};
use keytick::{Change, Control, Event, Key, KeySet, Sink, Time, TouchPhase};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::{self, DeviceEvent, ElementState, MouseButton, MouseScrollDelta, Touch};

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

pub(super) struct Pointer {
    os: Os,
    scale: f64,
    size: PhysicalSize<u32>,
    pub(super) motion_from: MotionFrom,
    buttons: KeySet,
    /// Where the cursor last was, with or without focus.
    position: Option<PhysicalPosition<f64>>,
    /// Whether the cursor has stayed in the window since `position`.
    tracking: bool,
    over: bool,
    /// Whether the next wheel event is only a wheel button coming up.
    wheel_echo: bool,
}

impl Pointer {
    pub(super) fn new(os: Os, size: PhysicalSize<u32>, scale: f64) -> Pointer {
        Pointer {
            os,
            scale,
            size,
            motion_from: MotionFrom::default(),
            buttons: KeySet::EMPTY,
            position: None,
            tracking: false,
            over: false,
            wheel_echo: false,
        }
    }

    pub(super) fn rescale(&mut self, scale: f64, now: Time, sink: &mut dyn Sink) {
        self.scale = scale;
        self.resize(self.size, now, sink);
    }

    pub(super) fn resize(&mut self, size: PhysicalSize<u32>, now: Time, sink: &mut dyn Sink) {
        // A minimised window is 0 by 0 on Windows. Its last real size says more.
        if size.width == 0 || size.height == 0 {
            return;
        }
        self.size = size;
        let (width, height) = (f64::from(size.width), f64::from(size.height));
        sink.push_together(&[
            Event::position(now, Control::SURFACE_SIZE, width / self.scale, height / self.scale),
            Event::position(now, Control::SURFACE_BITMAP, width, height),
        ]);
    }

    /// Notes where the cursor is, and returns the motion that this makes, if any.
    pub(super) fn moved(&mut self, to: PhysicalPosition<f64>, now: Time) -> Option<Event> {
        let tracking = std::mem::replace(&mut self.tracking, true);
        let from = self.position.replace(to)?;
        (tracking && self.motion_from == MotionFrom::Cursor && from != to)
            .then(|| Event::motion(now, to.x - from.x, to.y - from.y))
    }

    pub(super) fn position(&self, now: Time) -> Option<Event> {
        self.position.map(|at| Event::pointer(now, at.x / self.scale, at.y / self.scale))
    }

    pub(super) fn set_over(&mut self, over: bool) {
        (self.over, self.tracking) = (over, false);
    }

    pub(super) fn hover(&self, now: Time) -> Event {
        Event::hover(now, self.over)
    }

    pub(super) fn button(
        &mut self,
        button: MouseButton,
        state: ElementState,
        now: Time,
        sink: &mut dyn Sink,
    ) -> bool {
        let key = match button {
            MouseButton::Left => Key::Mouse0,
            MouseButton::Middle => Key::Mouse1,
            MouseButton::Right => Key::Mouse2,
            MouseButton::Back => Key::Mouse3,
            MouseButton::Forward => Key::Mouse4,
            MouseButton::Other(_) => return false,
        };
        if state == ElementState::Released {
            return self.buttons.remove(key) && sink.push(Event::key_up(now, key));
        }
        // A second down shows that the first one's up went elsewhere, as it does in a window drag.
        if !self.buttons.insert(key) {
            sink.push(Event::key(now, key, Change::Cancel));
        }
        sink.push(Event::key_down(now, key))
    }

    pub(super) fn wheel(&mut self, delta: MouseScrollDelta, now: Time) -> Option<Event> {
        let echo = std::mem::take(&mut self.wheel_echo);
        let (x, y) = match delta {
            MouseScrollDelta::LineDelta(..) if echo => return None,
            MouseScrollDelta::LineDelta(x, y) => (f64::from(x), f64::from(y)),
            MouseScrollDelta::PixelDelta(pixels) => {
                let notches = |physical: f64| WheelUnit::Pixels.notches(physical / self.scale);
                (notches(pixels.x), notches(pixels.y))
            }
        };
        // winit says which way the content moves, and events say which way the player scrolls.
        // https://docs.rs/winit/0.30/winit/event/enum.MouseScrollDelta.html
        (x != 0.0 || y != 0.0).then(|| Event::wheel(now, -x, -y))
    }

    pub(super) fn raw(&mut self, event: &DeviceEvent) -> Option<(f64, f64)> {
        // On X11 a wheel that is buttons 4 to 7 (VNC, XTEST) scrolls on their down and their up.
        // https://docs.rs/crate/winit/0.30.13/source/src/platform_impl/linux/x11/event_processor.rs
        self.wheel_echo = self.os == Os::Other
            && matches!(
                event,
                DeviceEvent::Button { button: 4..=7, state: ElementState::Released }
            );
        match *event {
            DeviceEvent::MouseMotion { delta } if self.motion_from == MotionFrom::Device => {
                Some(delta)
            }
            _ => None,
        }
    }

    pub(super) fn touch(&self, touch: &Touch, now: Time) -> Event {
        let phase = match touch.phase {
            event::TouchPhase::Started => TouchPhase::Start,
            event::TouchPhase::Moved => TouchPhase::Move,
            event::TouchPhase::Ended => TouchPhase::End,
            event::TouchPhase::Cancelled => TouchPhase::Cancel,
        };
        let at = touch.location;
        Event::touch(now, touch.id as u32, phase, at.x / self.scale, at.y / self.scale)
    }

    pub(super) fn blur(&mut self) {
        (self.buttons, self.tracking, self.wheel_echo) = (KeySet::EMPTY, false, false);
    }
}
