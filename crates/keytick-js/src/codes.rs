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

/// The control for a key that means `value`.
pub fn by_meaning(value: &str) -> Control {
    *MEANING.0.borrow_mut() = value.into();
    Control::custom(&exact_name(value))
}

/// What a custom provider's code is to a flat map: a built-in provider's control if it is spelled
/// just as that emits it, and otherwise a control of its own.
pub fn in_flat_map(code: &str) -> Control {
    let built_in = |control: &Control| {
        !matches!(control.kind(), ControlKind::Custom | ControlKind::PadLean { .. })
            && code_of(*control).is_some_and(|it| it == code)
    };
    button(code).filter(built_in).unwrap_or_else(|| Control::custom(&exact_name(code)))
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
