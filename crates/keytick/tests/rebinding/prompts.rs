use keytick::map::Chord;
use keytick::source::{Host, Keyboard, Meaning, Os, Stroke};
use keytick::{Device, DeviceInfo, Driver, Key, PadLayout, PromptWatcher, Sink, Time};

use crate::{GAME, driver};

fn prompt(input: &Driver, action: &str) -> String {
    input.prompt(action).map_or("-".into(), |prompt| prompt.label)
}

#[test]
fn prompts_follow_the_device_last_used_and_drift_is_no_use() {
    let mut input = driver(GAME);
    let all =
        |input: &Driver| ["jump", "fire", "move", "look", "holster"].map(|a| prompt(input, a));
    input.stick("Pad.RightStick", [0.22, 0.1]).set("Pad.LT", 0.1).tick();
    assert_eq!(all(&input), ["Space", "Left Click", "WASD", "Mouse", "R"]);
    input.stick("Pad.LeftStick", [0.9, 0.0]).tick().move_mouse(2.0, 1.0).tick();
    assert_eq!(all(&input), ["A", "RT", "Left Stick", "Right Stick", "-"]);
    assert_eq!(prompt(input.tap("LMB").tick(), "jump"), "Space");
}

#[test]
fn a_prompt_passes_over_a_binding_that_a_menu_hides() {
    let mut input = driver("ok = 'E'\n[contexts.menu]\nexclusive = true\nactions.ok = 'Enter'");
    assert_eq!(prompt(&input, "ok"), "E");
    assert_eq!(prompt(input.context("menu", true), "ok"), "Enter");
}

#[test]
fn each_pad_goes_by_its_maker_s_names() {
    let pads = [
        ("Xbox Wireless Controller (STANDARD GAMEPAD Vendor: 045e Product: 054c)", ["A", "RT"]),
        ("Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc)", ["Cross", "R2"]),
        ("54c-ce6-Wireless Controller", ["Cross", "R2"]),
        ("057e-2009-Pro Controller", ["B", "ZR"]),
    ];
    let mut input = driver(GAME);
    for (number, (description, _)) in pads.iter().enumerate() {
        input.learn(DeviceInfo::pad(Device::pad(number).unwrap(), description));
    }
    for (number, (_, names)) in pads.into_iter().enumerate() {
        input.on_pad(number).tap("Pad.Start").tick();
        assert_eq!([prompt(&input, "jump"), prompt(&input, "fire")], names);
    }
}

#[test]
fn keys_show_the_layout_that_the_player_types_in() {
    let mut input = driver(GAME);
    let mut keyboard = Keyboard::new(Os::TARGET, Host::Native);
    let typed = [
        (Key::KeyW, 'z'),
        (Key::KeyA, 'q'),
        (Key::Digit1, '&'),
        (Key::Quote, 'ù'),
        (Key::KeyS, '§'),
    ];
    for (key, character) in typed {
        if key == Key::KeyS {
            keyboard.down(Stroke::new(Key::AltRight), Time::ZERO, &mut *input);
        }
        let stroke = Stroke { meaning: Meaning::Char(character), ..Stroke::new(key) };
        keyboard.down(stroke, Time::ZERO, &mut *input);
    }
    assert_eq!(prompt(&input, "move"), "ZQSD");
    let label = |name| input.label(&Chord::parse(name).unwrap());
    assert_eq!(
        ["ctrl+w", "1", "Quote", "Numpad1", "LShift"].map(label),
        ["Ctrl+Z", "1", "Ù", "Numpad 1", "Left Shift"]
    );
}

#[test]
fn every_form_of_binding_has_words() {
    let mut input = driver(
        "aim = ['Arrows', 'Pad.Dpad']\nroll = { negative = 'Q', positive = 'E' }\nthrow = { together = ['J', 'K'] }
         fly = ['Custom.Pedal', 'Touch.Fly', 'Char.>']\n[touch]\nFly = { at = [1, 1], label = 'Up!' }",
    );
    assert_eq!(
        ["aim", "roll", "throw", "fly"].map(|a| prompt(&input, a)),
        ["Arrows", "Q/E", "J+K", ">"]
    );
    let on = |device| input.prompt_on("fly", device).unwrap().label;
    assert_eq!([Device::TOUCH, Device::CUSTOM].map(on), ["Up!", "Pedal"]);
    assert_eq!(prompt(input.tap("Pad.A").tick(), "aim"), "D-pad");
    assert_eq!(
        input.prompt("aim").unwrap().controls,
        ["Pad.Up", "Pad.Left", "Pad.Down", "Pad.Right"]
    );
}

fn icons(input: &Driver, action: &str) -> String {
    let glyphs = input.prompt(action).unwrap().glyphs;
    glyphs.iter().map(|glyph| glyph.icon.as_str()).collect::<Vec<_>>().join(" ")
}

fn learn_pad(input: &mut Driver, description: &str, known_by: PadLayout) {
    let mut info = DeviceInfo::pad(Device::PAD, description);
    if let DeviceInfo::Pad { layout, .. } = &mut info {
        *layout = known_by;
    }
    input.learn(info);
    input.tap("Pad.Start").tick();
}

#[test]
fn icons_are_named_for_the_device_and_for_what_the_key_shows() {
    let mut input =
        driver(&format!("save = 'Ctrl+Comma'\nnext = ['Mouse.WheelUp', 'Pad.Up']\n{GAME}"));
    let all = |input: &Driver| ["jump", "fire", "move", "look", "next"].map(|it| icons(input, it));
    assert_eq!(
        all(&input),
        ["key-space", "mouse-left", "key-w key-a key-s key-d", "mouse-move", "mouse-wheel-up"]
    );
    assert_eq!(icons(&input, "save"), "key-ctrl key-comma");
    [(Key::KeyW, 'z'), (Key::KeyA, 'ф'), (Key::Comma, ';')]
        .into_iter()
        .for_each(|(key, it)| input.learn(DeviceInfo::Key(key, it)));
    assert_eq!(
        [icons(&input, "move"), icons(&input, "save")],
        ["key-z key-blank key-s key-d", "key-ctrl key-semicolon"]
    );

    for (description, set) in [
        ("Xbox 360", "xbox"),
        ("DualSense", "playstation"),
        ("Joy-Con", "nintendo"),
        ("28de-1205-Valve", "steamdeck"),
    ] {
        learn_pad(&mut input, description, PadLayout::Standard);
        let names = ["south", "right-trigger", "left-stick", "right-stick", "dpad-up"];
        assert_eq!(all(&input), names.map(|name| format!("{set}-{name}")));
    }
    assert_eq!(prompt(&input, "fire"), "R2");
}

#[test]
fn no_label_is_claimed_that_is_a_guess() {
    let mut input = driver(GAME);
    let shown =
        |input: &Driver| [prompt(input, "jump"), icons(input, "jump"), prompt(input, "move")];
    learn_pad(&mut input, "USB Joystick", PadLayout::Guessed);
    assert_eq!(shown(&input), ["Pad Button", "pad-button", "Pad Stick"]);
    learn_pad(&mut input, "USB Joystick", PadLayout::Calibrated);
    assert_eq!(shown(&input), ["South", "pad-south", "Left Stick"]);
}

#[test]
fn prompts_stay_when_a_custom_control_is_pressed() {
    let mut input = driver(&format!("brake = ['B', 'Custom.pedal']\n{GAME}"));
    input.tap("Custom.pedal").tick();
    assert_eq!([prompt(&input, "jump"), prompt(&input, "brake")], ["Space", "pedal"]);
    input.tap("Pad.North").tap("Custom.pedal").tick();
    assert_eq!(prompt(&input, "jump"), "A");
}

#[test]
fn every_name_of_a_control_can_be_translated() {
    let input = driver("shoot = 'Shift+LMB'");
    let french = |english: &str| (english == "Left Click").then(|| "Clic gauche".into());
    assert_eq!(input.prompt("shoot").unwrap().translated(french), "Shift+Clic gauche");
    let words = keytick::control_words();
    for word in ["Left Click", "Shift", "Space", "Cross", "D-pad Up", "Pad Button", "South"] {
        assert!(words.contains(&word.into()), "{word}");
    }
}

#[test]
fn a_watcher_hears_of_each_change_once() {
    let (mut input, mut watcher) = (driver(GAME), PromptWatcher::default());
    let changes: [fn(&mut Driver); 5] = [
        |_| (),
        |input| _ = input.tap("Pad.South"),
        |input| _ = input.context("menu", true),
        |input| input.learn(DeviceInfo::Key(Key::KeyW, 'z')),
        |input| {
            let rebound = crate::put(input.map(), "jump", 0, "J");
            input.set_map(rebound);
        },
    ];
    for change in changes {
        change(&mut input);
        assert!(input.tick().prompts_changed(&mut watcher));
        assert!(!input.tick().prompts_changed(&mut watcher));
    }
}
