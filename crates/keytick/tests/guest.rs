//! A guest reads from `input-state` what a sampler on the host would read from the events.

use keytick::guest::{InputState, PadState, Reader};
use keytick::{ActionMap, Button, Change, Control, Device, Driver, Event, Key, Time};

const CONTROLS: &str = "[actions]
    fire = ['LMB', 'Pad.RightTrigger']
    jump = ['Space', 'Pad.South']
    save = 'Ctrl+S'
    reload = { bind = ['R', 'Pad.West'], tap = 0.2 }
    holster = { bind = 'R', hold = 0.4 }
    next = ['Mouse.WheelDown', 'Pad.RightStickDown']
    pause = 'Mouse.LockLost'
    move = ['WASD', 'Pad.LeftStick']
    look = 'Mouse.Look'";

/// The host has the map too, so that it tells what the guest should read.
struct Pair {
    host: Driver,
    state: InputState,
    guest: Reader,
}

impl Pair {
    fn new() -> Pair {
        let map = ActionMap::from_toml(CONTROLS).unwrap();
        Pair {
            host: Driver::new(map.clone()),
            state: InputState::default(),
            guest: Reader::new(map),
        }
    }

    /// Plays one tick, and checks that both sides agree on it.
    #[track_caller]
    fn tick(&mut self, play: impl FnOnce(&mut Driver) -> &mut Driver) -> &Reader {
        self.state.fill(play(&mut self.host).tick());
        self.guest.read(&self.state);
        assert_eq!(self.guest.buttons(), self.host.buttons());
        for name in ["move", "look"] {
            assert_eq!(self.guest.axis2(name), self.host.axis2(name));
        }
        assert_eq!(self.guest.keys(), self.host.keys());
        assert_eq!(self.guest.pointer(), self.host.pointer());
        assert!(self.guest.pads().eq(self.host.pads()));
        &self.guest
    }
}

#[test]
fn keys_are_bits_by_the_key_table_and_mouse_buttons_stand_at_248() {
    let mut pair = Pair::new();
    pair.tick(|host| host.press("Space").tap("RMB"));
    assert_eq!(pair.state.keys, [0, 0, 1, 0, 0, 0, 0, 0]);
    assert_eq!(pair.state.pressed, [0, 0, 1, 0, 0, 0, 0, 1 << (250 & 31)]);
    assert_eq!(pair.state.released, [0, 0, 0, 0, 0, 0, 0, 1 << (250 & 31)]);
}

#[test]
fn a_tap_inside_a_tick_survives_on_a_key_and_on_a_pad() {
    let mut pair = Pair::new();
    let guest = pair.tick(|host| host.tap("LMB").tap("Pad.South"));
    assert!(guest.pressed("fire") && guest.pressed("jump") && !guest.down("jump"));
}

#[test]
fn a_chord_that_goes_down_in_one_tick_takes_its_key() {
    let mut pair = Pair::new();
    assert!(pair.tick(|host| host.press("Ctrl+S")).pressed("save"));
    assert_eq!(pair.guest.axis2("move"), [0.0; 2]);
}

#[test]
fn a_hold_runs_on_the_hosts_clock() {
    let mut pair = Pair::new();
    pair.host.wait(1000.0).tick();
    assert!(!pair.tick(|host| host.press("R")).pressed("holster"));
    assert!(pair.guest.seconds() < 0.02);
    assert!(pair.tick(|host| host.wait(0.4)).pressed("holster"));
}

#[test]
fn a_blur_between_two_ticks_completes_no_tap_and_what_is_still_held_is_no_press() {
    let mut pair = Pair::new();
    pair.tick(|host| host.press("R").press("Pad.West").press("Pad.South").press("W"));
    let guest = pair.tick(|host| {
        host.blur().send(Event::focus(Time::ZERO)).change("W", Change::Resume);
        host.change("Pad.South", Change::Resume).set("Pad.South", 1.0)
    });
    assert!(!guest.pressed("reload") && !guest.pressed("jump"));
    assert!(guest[guest.named::<Button>("jump")].cancelled());
    assert_eq!(guest.axis2("move"), [0.0, 1.0]);
    assert!(!pair.tick(|host| host.press("Pad.West").blur()).pressed("reload"));
}

#[test]
fn a_stick_that_was_already_pushed_is_no_press() {
    let mut pair = Pair::new();
    let resume =
        Event::new(Time::ZERO, Device::PAD, keytick::PadAxis::RIGHT_Y.into(), Change::Resume);
    assert!(
        !pair.tick(|host| host.send(resume).stick("Pad.RightStick", [0.0, -1.0])).pressed("next")
    );
    pair.tick(|host| host.stick("Pad.RightStick", [0.0, 0.0]));
    assert!(pair.tick(|host| host.stick("Pad.RightStick", [0.0, -1.0])).pressed("next"));
}

#[test]
fn the_pointer_its_lock_and_the_wheel_cross() {
    let (mut pair, zero) = (Pair::new(), Time::ZERO);
    pair.tick(|host| {
        host.send(Event::position(zero, Control::SURFACE_SIZE, 400.0, 300.0));
        host.send(Event::position(zero, Control::SURFACE_BITMAP, 800.0, 600.0));
        host.send(Event::pointer(zero, 10.25, 20.0)).send(Event::hover(zero, true))
    });
    assert_eq!(pair.guest.pointer().position(), [20.5, 40.0]);
    let guest =
        pair.tick(|host| host.send(Event::lock(zero, true)).move_mouse(3.0, 4.0).scroll(2.0));
    assert_eq!(guest.axis2("look"), [3.0, -4.0]);
    assert!(
        pair.tick(|host| host.move_mouse(1.0, 0.0).send(Event::lock(zero, false))).pressed("pause")
    );
}

#[test]
fn host_and_guest_agree_on_random_play() {
    let controls = ["LMB", "Space", "W", "D", "Pad.South", "Pad.RightTrigger"];
    for seed in 0..100 {
        let (mut pair, mut random) = (Pair::new(), fastrand::Rng::with_seed(seed));
        for _ in 0..100 {
            let control = random.choice(controls).unwrap();
            let [x, y] = [(); 2].map(|()| random.f64() * 2.0 - 1.0);
            pair.tick(|host| match random.u8(..16) {
                0 => host.blur(),
                1 => host.send(Event::focus(Time::ZERO)),
                2 => host.unplug(),
                3 => host.on_pad(random.usize(..3)),
                4 => host.change(control, Change::Resume),
                5 => host.tap(control),
                6 => host.release(control).press(control),
                7 => host.set("Pad.RightTrigger", x.abs()),
                8 => host.stick("Pad.LeftStick", [x, y]),
                9 => host.stick("Pad.RightStick", [x, y]),
                10..=12 => host.press(control),
                _ => host.release(control),
            });
        }
    }
}

#[test]
fn a_hold_whose_release_was_in_a_record_never_read_is_cancelled() {
    let mut pair = Pair::new();
    pair.tick(|host| host.press("Space"));
    pair.state.fill(pair.host.release("Space").tick().tick());
    pair.guest.read(&pair.state);
    assert!(pair.guest[pair.guest.named::<Button>("jump")].cancelled());
}

#[test]
fn a_record_full_of_nonsense_is_read_as_far_as_it_makes_sense() {
    let pad = |index| PadState { index, axes: vec![f32::NAN, -1e30], ..PadState::default() };
    let mut guest = Pair::new().guest;
    let mut state =
        InputState { start: u64::MAX, pads: vec![pad(0), pad(99)], ..Default::default() };
    (state.keys[7], state.focused, state.pointer.wheel) = (u32::MAX, true, [f32::INFINITY; 2]);
    guest.read(&state);
    assert!(guest.keys().down(Key::Mouse0) && !guest.pressed("fire"));
    assert_eq!((guest.axis2("move"), guest.pads().count()), ([0.0, 1.0], 1));
}
