//! What a sink hears of the event sequences that winit sends on each system.

use keytick::source::Os;
use keytick::{Change, Control, Device, Event, Key, Time, TouchPhase};
use keytick_native::{KeyInput, MotionFrom, WinitSource};
use winit::event::ElementState::{self, Pressed, Released};
use winit::event::{DeviceEvent, DeviceId, MouseButton, MouseScrollDelta, Touch, WindowEvent};
use winit::keyboard::{self, KeyCode, NamedKey, NativeKey};

const T: Time = Time::ZERO;
const DEVICE: DeviceId = DeviceId::dummy();

/// A focused window of 800 by 600 physical pixels, at a scale factor of 2.
struct Game {
    source: WinitSource,
    events: Vec<Event>,
}

impl Game {
    fn on(os: Os) -> Game {
        let source = WinitSource::without_window(os, (800, 600).into(), 2.0, &mut Vec::new());
        Game { source, events: Vec::new() }
    }

    fn window(&mut self, event: WindowEvent) -> &mut Game {
        self.source.window_event(&event, &mut self.events);
        self
    }

    fn device(&mut self, event: DeviceEvent) -> &mut Game {
        self.source.device_event(&event, &mut self.events);
        self
    }

    fn key(&mut self, input: KeyInput) -> &mut Game {
        self.source.key_input(&input, &mut self.events);
        self
    }

    fn focus(&mut self, focused: bool) -> &mut Game {
        self.window(WindowEvent::Focused(focused))
    }

    fn cursor(&mut self, x: f64, y: f64) -> &mut Game {
        self.window(WindowEvent::CursorMoved { device_id: DEVICE, position: (x, y).into() })
    }

    fn button(&mut self, button: MouseButton, state: ElementState) -> &mut Game {
        self.window(WindowEvent::MouseInput { device_id: DEVICE, state, button })
    }

    fn wheel(&mut self, delta: MouseScrollDelta) -> &mut Game {
        let phase = winit::event::TouchPhase::Moved;
        self.window(WindowEvent::MouseWheel { device_id: DEVICE, delta, phase })
    }

    fn raw_motion(&mut self, dx: f64, dy: f64) -> &mut Game {
        self.device(DeviceEvent::MouseMotion { delta: (dx, dy) })
    }

    /// The events since the last call, which must be in the order of their times, at time zero.
    fn heard(&mut self) -> Vec<Event> {
        assert!(self.events.is_sorted_by_key(|event| event.time));
        assert!(self.events.iter().all(|event| event.time <= keytick_native::now()));
        self.events.drain(..).map(|event| Event { time: T, ..event }).collect()
    }
}

fn key(code: KeyCode, state: ElementState) -> KeyInput {
    KeyInput {
        physical_key: code.into(),
        logical_key: keyboard::Key::Unidentified(NativeKey::Unidentified),
        state,
        repeat: false,
        is_synthetic: false,
        num_lock: true,
    }
}

fn synthetic(code: KeyCode, state: ElementState) -> KeyInput {
    KeyInput { is_synthetic: true, ..key(code, state) }
}

fn named(code: KeyCode, name: NamedKey) -> KeyInput {
    KeyInput { logical_key: name.into(), ..key(code, Pressed) }
}

#[test]
fn a_key_is_known_by_its_place_and_carries_its_character() {
    let mut game = Game::on(Os::Other);
    let logical_key = keyboard::Key::Character("z".into());
    game.key(KeyInput { logical_key, ..key(KeyCode::KeyW, Pressed) });
    game.key(key(KeyCode::SuperRight, Pressed)).key(key(KeyCode::F35, Pressed));
    assert_eq!(
        game.heard(),
        [Event::key(T, Key::KeyW, Change::Typed('z')), Event::key_down(T, Key::MetaRight)]
    );
}

#[test]
fn alt_tab_into_the_window_presses_nothing() {
    let mut game = Game::on(Os::Other);
    game.key(synthetic(KeyCode::Tab, Pressed)).key(key(KeyCode::Tab, Released));
    assert_eq!(game.heard(), []);
    assert_eq!(game.key(key(KeyCode::Tab, Pressed)).heard(), [Event::key_down(T, Key::Tab)]);
}

#[test]
fn a_key_held_into_the_window_on_x11_resumes_and_then_presses_as_usual() {
    let mut game = Game::on(Os::Other);
    game.key(synthetic(KeyCode::KeyW, Pressed)).key(key(KeyCode::KeyW, Pressed));
    game.key(key(KeyCode::KeyW, Released)).key(key(KeyCode::KeyW, Pressed));
    let expected = [Change::Resume, Change::Up, Change::Down];
    assert_eq!(game.heard(), expected.map(|change| Event::key(T, Key::KeyW, change)));
}

#[test]
fn losing_focus_cancels_once_with_or_without_made_up_ups() {
    let (down, blur) = (Event::key_down(T, Key::KeyW), Event::blur(T));
    let mut x11 = Game::on(Os::Other);
    x11.key(key(KeyCode::KeyW, Pressed)).key(synthetic(KeyCode::KeyW, Released)).focus(false);
    assert_eq!(x11.heard(), [down, Event::key(T, Key::KeyW, Change::Cancel), blur]);

    let mut mac = Game::on(Os::Mac);
    mac.key(key(KeyCode::KeyW, Pressed)).focus(false).focus(false);
    assert_eq!(mac.heard(), [down, blur]);
}

#[test]
fn nothing_reaches_an_unfocused_game_and_focus_brings_the_pointer_up_to_date() {
    let mut game = Game::on(Os::Windows);
    game.focus(false).heard();
    game.raw_motion(5.0, 5.0).wheel(MouseScrollDelta::LineDelta(0.0, 1.0));
    game.window(WindowEvent::CursorEntered { device_id: DEVICE }).cursor(10.0, 20.0);
    game.button(MouseButton::Left, Pressed).key(key(KeyCode::PrintScreen, Released));
    assert_eq!(game.heard(), []);

    game.focus(true).button(MouseButton::Left, Released).raw_motion(1.0, -2.0);
    let (hover, pointer) = (Event::hover(T, true), Event::pointer(T, 5.0, 10.0));
    assert_eq!(game.heard(), [Event::focus(T), hover, pointer, Event::motion(T, 1.0, -2.0)]);
}

#[test]
fn the_fake_shift_of_a_windows_numpad_is_undone_only_under_num_lock() {
    for num_lock in [true, false] {
        let mut game = Game::on(Os::Windows);
        game.key(key(KeyCode::ShiftLeft, Pressed)).key(key(KeyCode::ShiftLeft, Released));
        game.key(KeyInput { num_lock, ..named(KeyCode::Numpad6, NamedKey::ArrowRight) });
        let resume = Event::key(T, Key::ShiftLeft, Change::Resume);
        assert_eq!(game.heard().contains(&resume), num_lock);
    }
}

#[test]
fn an_input_method_keeps_its_keys_and_its_mode_key_is_a_tap() {
    let mut game = Game::on(Os::Windows);
    game.key(named(KeyCode::KeyA, NamedKey::Process));
    game.key(named(KeyCode::Backquote, NamedKey::Zenkaku));
    assert_eq!(
        game.heard(),
        [Event::key_down(T, Key::Backquote), Event::key_up(T, Key::Backquote)]
    );
}

#[test]
fn typing_hides_keys_but_not_escape_or_the_mouse() {
    let mut game = Game::on(Os::Other);
    game.key(key(KeyCode::KeyW, Pressed)).heard();
    game.source.start_typing(&[Key::Escape], &mut game.events);
    game.key(key(KeyCode::KeyA, Pressed)).key(key(KeyCode::Escape, Pressed));
    game.button(MouseButton::Right, Pressed).source.stop_typing();
    game.key(key(KeyCode::KeyD, Pressed));
    let downs = [Key::Escape, Key::Mouse2, Key::KeyD].map(|key| Event::key_down(T, key));
    let heard = game.heard();
    assert_eq!((heard[0], &heard[1..]), (Event::key(T, Key::KeyW, Change::Cancel), &downs[..]));
}

#[test]
fn positions_are_logical_and_both_sizes_follow_the_window() {
    let mut game = Game::on(Os::Other);
    game.cursor(200.0, 100.0).window(WindowEvent::Resized((1000, 500).into()));
    game.window(WindowEvent::Resized((0, 0).into())).window(WindowEvent::Touch(Touch {
        device_id: DEVICE,
        phase: winit::event::TouchPhase::Started,
        location: (30.0, 40.0).into(),
        force: None,
        id: 7,
    }));
    let expected = [
        Event::pointer(T, 100.0, 50.0),
        Event::position(T, Control::SURFACE_SIZE, 500.0, 250.0),
        Event::position(T, Control::SURFACE_BITMAP, 1000.0, 500.0),
        Event::touch(T, 7, TouchPhase::Start, 15.0, 20.0),
    ];
    assert_eq!(game.heard(), expected);
}

#[test]
fn the_wheel_is_in_notches_with_y_down_and_x_right() {
    let mut game = Game::on(Os::Mac);
    game.wheel(MouseScrollDelta::LineDelta(-2.0, -1.0));
    game.wheel(MouseScrollDelta::PixelDelta((0.0, 2.0).into()));
    assert_eq!(game.heard(), [Event::wheel(T, 2.0, 1.0), Event::wheel(T, 0.0, -0.01)]);
}

#[test]
fn an_x11_wheel_button_is_one_notch_and_a_windows_side_button_hides_none() {
    for (os, notches) in [(Os::Other, 1), (Os::Windows, 2)] {
        let mut game = Game::on(os);
        for state in [Pressed, Released] {
            game.device(DeviceEvent::Button { button: 4, state });
            game.wheel(MouseScrollDelta::LineDelta(0.0, 1.0));
        }
        assert_eq!(game.heard(), vec![Event::wheel(T, 0.0, -1.0); notches]);
    }
}

#[test]
fn a_button_whose_up_was_lost_clicks_afresh() {
    let mut game = Game::on(Os::Other);
    game.button(MouseButton::Middle, Pressed).button(MouseButton::Middle, Pressed);
    let expected = [Change::Down, Change::Cancel, Change::Down];
    assert_eq!(game.heard(), expected.map(|change| Event::key(T, Key::Mouse1, change)));
}

#[test]
fn motion_can_come_from_the_cursor_which_makes_none_by_leaving_and_returning() {
    let mut game = Game::on(Os::Other);
    game.source.set_motion_from(MotionFrom::Cursor);
    game.cursor(100.0, 100.0).raw_motion(31_000.0, 22_000.0).cursor(103.0, 96.0);
    game.window(WindowEvent::CursorLeft { device_id: DEVICE }).cursor(700.0, 500.0);
    let mut heard = game.heard();
    heard.retain(|event| event.control == Control::MOTION);
    assert_eq!(heard, [Event::motion(T, 3.0, -4.0)]);
}

#[test]
fn detaching_cancels_what_the_window_held() {
    let mut events = Vec::new();
    Game::on(Os::Other).source.detach(&mut events);
    let cancelled: Vec<_> = events.iter().map(|&event| Event { time: T, ..event }).collect();
    let devices = [Device::KEYBOARD, Device::MOUSE, Device::TOUCH];
    assert_eq!(cancelled, devices.map(|device| Event::cancel(T, device)));
}
