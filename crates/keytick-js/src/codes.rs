//! The codes that providers emit, and the controls that they stand for.

use keytick::map::Named;
use keytick::{ActionMap, Control, ControlKind, PadButton};

use crate::base::*;
use crate::objects::Global;

const POINTER: [&str; 5] = ["Left", "Middle", "Right", "Back", "Forward"];
const GAMEPAD: [&str; 17] = [
    "A",
    "B",
    "X",
    "Y",
    "LB",
    "RB",
    "LT",
    "RT",
    "Back",
    "Start",
    "LS",
    "RS",
    "DpadUp",
    "DpadDown",
    "DpadLeft",
    "DpadRight",
    "Home",
];

/// The `key` of the keyboard event at hand, since its control is only a hash of it.
static MEANING: Global<String> = Global(RefCell::new(String::new()));

/// The code that a built-in provider emits for `control`.
pub fn code_of(control: Control) -> Option<String> {
    Some(match control.kind() {
        ControlKind::Key(key) => match key.mouse_button() {
            Some(button) => ["Pointer.", POINTER.get(usize::from(button))?].concat(),
            None => key.name().into(),
        },
        ControlKind::PadButton(button) if button <= PadButton::HOME => {
            ["Gamepad.", GAMEPAD.get(button.index())?].concat()
        }
        ControlKind::PadButton(_) | ControlKind::PadLean { .. } => {
            ["Gamep", Named::Button(control).to_string().get(1..)?].concat()
        }
        ControlKind::Custom => MEANING.0.borrow().clone(),
        _ => return None,
    })
}

/// The name after `Custom.` that stands for exactly this code. Names in a map ignore letter case
/// and give `+` and spaces a meaning, so all but small letters and digits are spelled in letters.
pub fn exact_name(code: &str) -> String {
    let mut name = String::from("_");
    for byte in code.bytes() {
        match byte {
            b'a'..=b'z' | b'0'..=b'9' => name.push(byte.into()),
            _ => [b'_', b'a' + byte / 16, b'a' + byte % 16]
                .iter()
                .for_each(|&it| name.push(it.into())),
        }
    }
    name
}

/// The code that a control's name stands for, if [`exact_name`] made it.
pub fn exact_code(name: &str) -> Option<String> {
    let (mut letters, mut code) = (name.strip_prefix("Custom._")?.bytes(), Vec::new());
    while let Some(letter) = letters.next() {
        let mut half = || Some(letters.next()?.wrapping_sub(b'a') % 16);
        code.push(if letter == b'_' { half()? * 16 + half()? } else { letter });
    }
    String::from_utf8(code).ok()
}

/// How a map spells the control that stands for exactly this code.
pub fn exact_control(code: &str) -> String {
    ["Custom.", &exact_name(code)].concat()
}

/// Whether a map binds that control.
pub fn is_bound(code: &str, map: &ActionMap) -> bool {
    map.custom_name(Control::custom(&exact_name(code))).is_some()
}

/// Takes the `key` of the last keyboard event. It is empty if there has been none since.
pub fn take_meaning() -> String {
    MEANING.0.take()
}

/// The control for a key that means `value`.
pub fn by_meaning(value: &str) -> Control {
    *MEANING.0.borrow_mut() = value.into();
    Control::custom(&exact_name(value))
}

/// The button that a flat map's code can only mean. A key must be spelled just as the keyboard
/// emits it, since `a` and `up` may be a custom provider's own.
pub fn built_in(code: &str) -> Option<Control> {
    button(code).filter(|control| match control.kind() {
        ControlKind::Key(key) => key.mouse_button().is_some() || key.name() == code,
        kind => matches!(kind, ControlKind::PadButton(_)),
    })
}

/// What a custom provider's code is to a flat map: a control of its own if the map binds that,
/// or else a plugin's `Custom.code` or a built-in button.
pub fn in_flat_map(code: &str, map: &ActionMap) -> Control {
    let (exact, plain) = (Control::custom(&exact_name(code)), Control::custom(code));
    match map.custom_name(plain) {
        _ if map.custom_name(exact).is_some() => exact,
        Some(name) if !name.starts_with('_') => plain,
        _ => built_in(code).unwrap_or(exact),
    }
}

/// What a custom provider's code is to a full map: `Custom.code` if the map binds that, and
/// otherwise the control of that name.
pub fn in_full_map(code: &str, map: &ActionMap) -> Control {
    let custom = Control::custom(code);
    if map.custom_name(custom).is_some() { custom } else { button(code).unwrap_or(custom) }
}

fn button(name: &str) -> Option<Control> {
    Named::find(name)?.buttons().first().copied()
}
