//! Writing maps: every way gives the same map, and every mistake names its place and cause.

use keytick::map::Named;
use keytick::{ActionKind, ActionMap, Bind, Driver, Key, PadButton};

fn bindings(map: &ActionMap) -> Vec<(&str, keytick::map::Form, keytick::map::Options)> {
    map.bindings()
        .iter()
        .map(|b| (map.actions()[b.action].name(), b.form.clone(), b.options.clone()))
        .collect()
}

#[test]
fn toml_json_and_rust_make_the_same_map() {
    let toml = "\u{feff}[Actions]\r\n\r\njump = { BIND = ['space', 'GAMEPAD.a'], buffer = 0.12 }\r\n\
                turn = { negative = 'a', positive = 1, per-second = 3 }\r\n";
    let json = r#"{ // as an editor saves it
        "$schema": "keytick.schema.json", "contexts": null,
        "actions": {
            "jump": { "bind": ["Space", "Pad.South"], "buffer": 0.12 },
            "turn": { "negative": "KeyA", "positive": "1", "perSecond": 3 },
        } }"#;
    let rust = ActionMap::builder()
        .action(
            "jump",
            Bind::new(vec![Bind::new(Key::Space), Bind::new(PadButton::SOUTH)]).buffer(0.12),
        )
        .action("turn", Bind::line(Key::KeyA, Key::Digit1).per_second(3.0))
        .build()
        .unwrap();
    assert_eq!(bindings(&ActionMap::from_toml(toml).unwrap()), bindings(&rust));
    assert_eq!(bindings(&ActionMap::from_json(json).unwrap()), bindings(&rust));
}

#[test]
fn the_builder_makes_contexts() {
    let map = ActionMap::builder()
        .action("wheel", "Tab")
        .context("hud", |hud| hud.active().action("ping", "P"))
        .context("weapons", |weapons| weapons.exclusive().while_down("wheel"))
        .build();
    let mut input = Driver::new(map.unwrap());
    assert!(input.tap("P").tick().pressed("ping"));
    assert!(!input.press("Tab").tap("P").tick().pressed("ping"));
    assert!(input.active_contexts().eq(["hud", "weapons"]));
}

#[test]
fn every_name_reads_back_from_how_it_is_written() {
    // On-screen controls are hashed, so only their map knows their names.
    let fixed = Named::spellings().filter(|name| !name.starts_with("Touch."));
    for name in fixed.chain(["Char.+", "Pad.Button20", "Pad.RawButton3", "Pad.RawAxis2Negative"]) {
        let named = Named::parse(name).unwrap();
        assert_eq!(Named::parse(&named.to_string()), Ok(named), "{name}");
    }
}

#[test]
fn an_option_on_an_action_goes_to_the_bindings_that_it_fits() {
    let map = ActionMap::from_toml(
        "[actions]
         look = { bind = ['Mouse.Look', 'Pad.RightStick', { bind = 'Arrows', per_second = 1 }], per_second = 3 }
         none = { bind = [], type = 'axis2' }",
    )
    .unwrap();
    let rates: Vec<_> = map.bindings().iter().map(|binding| binding.options.per_second).collect();
    assert_eq!(rates, [None, Some(3.0), Some(1.0)]);
    assert_eq!(map.action("none").unwrap().kind(), ActionKind::Axis2);
}

#[test]
fn a_mistake_names_its_place_and_cause() {
    for (line, column, expected) in [
        (
            "jump = ['W', 'Spcae']",
            14,
            r#"actions.jump[1]: unknown control "Spcae"; did you mean "Space"?"#,
        ),
        ("gas = ['Pad.LeftStickY', 'Pad.RT']", 26, r#""positive" or "negative" makes an axis"#),
        ("note = { sequence = ['Ctrl+K', 'C'] }", 8, r#"the step "Ctrl+K" is a chord"#),
        ("jump = 'South'", 8, r#"did you mean "Pad.South"?"#),
        ("jump = '>'", 8, r#"did you mean "Char.>"?"#),
        ("jump = 'Ctrl++'", 8, r#"a plus sign is "Char.+""#),
        ("jump = 'Mouse.WheelUp+A'", 8, "cannot be held"),
        (
            "jump = { bind = 'A', bufer = 1 }",
            22,
            r#"unknown option "bufer"; did you mean "buffer"?"#,
        ),
        (
            "'é' = ['Space', 'WASD']",
            17,
            r#""WASD" is an axis2, but the action is already a button"#,
        ),
        ("jump = { bind = 'A', hold = -1 }", 29, "out of range: expected seconds from 0.001 to 60"),
        ("jump = { bind = 'A', hold = 400 }", 29, "expected seconds"),
        ("jump = { bind = 'A', hold = nan }", 29, "out of range"),
        ("jump = { bind = 'A', hold = '1' }", 29, r#"found the text "1""#),
        ("jump = { bind = 'A', taps = 2.5 }", 29, "a whole number from 1 to 8"),
        ("jump = { bind = 'A', tap = 1, hold = 1 }", 8, "only one of tap, hold and taps"),
        ("jump = { bind = 'A', within = 1 }", 22, "within needs taps"),
        ("jump = { tap = 1 }", 8, "binds nothing"),
        ("move = { bind = 'Pad.LeftStick', tap = 0.2 }", 34, "tap needs a button"),
        ("move = { bind = 'Pad.LeftStick', deadzone = 1 }", 17, "less than outer"),
        ("move = { bind = 'WASD', opposite = 'lsat' }", 36, r#"did you mean "last"?"#),
        ("move = { up = 'Pad.LeftStick' }", 15, "expected a button"),
        ("me = { sequence = ['me', 'me'] }", 6, r#"the sequence of "me" refers to itself"#),
        ("me = { sequence = ['A', 'me'] }", 6, "refers to itself"),
        (
            "a1 = { sequence = ['a2', 'a2'] }\na2 = { sequence = ['a1', 'a1'] }",
            6,
            "refers to itself",
        ),
        ("me = { sequence = ['A', 'Spcae'] }", 6, r#"did you mean "Space"?"#),
        ("go = { motion = '2x', over = 'go' }", 17, "expected digits 1 to 9"),
        ("go = { motion = '23', over = 'go' }", 6, r#""go" is a button, not an axis2"#),
        ("jump = \"\\u001b[2J\"", 8, r#""\u{1b}[2J" holds an unprintable"#),
        ("jump = Space", 8, "must be quoted"),
    ] {
        let error = ActionMap::from_toml(&format!("[actions]\n{line}")).unwrap_err();
        assert!(error.to_string().contains(expected), "{line}: {error}");
        assert_eq!(error.place().line_column(), Some((2, column)), "{line}: {error}");
    }
}

#[test]
fn json_mistakes_have_places_too() {
    let error = |json: &str| ActionMap::from_json(json).unwrap_err().to_string();
    assert_eq!(
        error("{\"actions\": {\n\"a\": \"A\",\n\"a\": \"B\"}}"),
        "line 3, column 1: actions.a: this is given twice"
    );
    assert_eq!(
        error(r#"{"actions":{"a":"A"},"contexts":{"c":{"while":"b"}}}"#),
        r#"line 1, column 47: contexts.c.while: unknown action "b"; expected "a""#
    );
    assert!(error(r#"{"version": 2}"#).contains("the newest map version"));
    assert!(error(r#"{"jump": "Space"}"#).contains(r#"goes inside "actions""#));
    assert!(error(r#"{"contexts": {"menu": {"ok": "E"}}}"#).ends_with(r#"goes inside "actions""#));
    assert!(error(r#"{"action": {"jump": "E"}}"#).ends_with(r#"did you mean "actions"?"#));
}

#[test]
fn a_map_past_a_limit_is_refused() {
    let many = |count, line: fn(usize) -> String| (0..count).map(line).collect::<String>();
    for (text, expected) in [
        (" ".repeat(5 << 20), "4 MiB"),
        (format!("actions.a = {}{}", "[".repeat(40), "]".repeat(40)), "limit of 32"),
        (many(4097, |at| format!("actions.a{at} = 'A'\n")), "at most 4096 actions"),
        (many(127, |at| format!("[contexts.c{at}]\n")), "at most 126 contexts"),
        (many(70, |at| format!("actions.a{at} = [{}]\n", "'A',".repeat(256))), "16384 bindings"),
        (
            many(70, |at| format!("actions.a{at}.up = [{}]\n", "'Ctrl+Alt+Shift+A',".repeat(256))),
            "65536 controls",
        ),
    ] {
        let error = ActionMap::from_toml(&text).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_wrong_name_in_code_gives_the_nearest_match() {
    let map = ActionMap::from_toml("actions.jump = 'Space'\n[contexts.menu]").unwrap();
    let message = |error: keytick::Error| error.to_string();
    assert_eq!(
        map.button("jmup").map_err(message),
        Err(r#"unknown action "jmup"; did you mean "jump"?"#.into())
    );
    assert_eq!(
        map.axis("jump").map_err(message),
        Err(r#"the action "jump" is a button, not an axis"#.into())
    );
    assert!(message(map.context("mneu").unwrap_err()).contains(r#""menu""#));
}

#[test]
#[should_panic(expected = r#"unknown action "jmup"; did you mean "jump"?"#)]
fn a_read_by_a_wrong_name_does_not_pass_for_rest() {
    Driver::new(ActionMap::from_toml("actions.jump = 'Space'").unwrap()).pressed("jmup");
}

#[test]
fn every_map_in_the_manual_loads() {
    for page in ["maps", "action-layer"] {
        let text = std::fs::read_to_string(format!("../../docs/{page}.md")).unwrap();
        let blocks: Vec<&str> = text.split("```toml").skip(1).collect();
        assert!(!blocks.is_empty());
        for block in blocks {
            ActionMap::from_toml(block.split("```").next().unwrap()).unwrap();
        }
    }
}

#[test]
fn a_pad_s_shapes_are_names_and_a_dash_in_a_chord_is_told() {
    let mut input = Driver::new(ActionMap::from_toml("actions.jump = 'Pad.Cross'").unwrap());
    assert!(input.tap("Pad.South").tick().pressed("jump"));
    let error = ActionMap::from_toml("actions.save = 'Ctrl-S'").unwrap_err();
    assert!(error.to_string().contains(r#"join the keys of a chord with "+""#), "{error}");
}
