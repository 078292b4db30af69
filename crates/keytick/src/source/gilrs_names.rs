//! gilrs's names for a pad's buttons, which Bevy has too.

/// The standard button for a value of the enum `$names`, if it has one.
#[doc(hidden)]
#[macro_export]
macro_rules! gilrs_button {
    ($names:ident, $name:expr) => {
        match $name {
            $names::South => Some($crate::PadButton::SOUTH),
            $names::East => Some($crate::PadButton::EAST),
            $names::West => Some($crate::PadButton::WEST),
            $names::North => Some($crate::PadButton::NORTH),
            // gilrs calls a bumper a trigger, and a trigger a second trigger.
            // https://docs.rs/gilrs/0.11/gilrs/#controller-layout
            $names::LeftTrigger => Some($crate::PadButton::LEFT_BUMPER),
            $names::RightTrigger => Some($crate::PadButton::RIGHT_BUMPER),
            $names::LeftTrigger2 => Some($crate::PadButton::LEFT_TRIGGER),
            $names::RightTrigger2 => Some($crate::PadButton::RIGHT_TRIGGER),
            $names::Select => Some($crate::PadButton::SELECT),
            $names::Start => Some($crate::PadButton::START),
            $names::LeftThumb => Some($crate::PadButton::LEFT_STICK_PRESS),
            $names::RightThumb => Some($crate::PadButton::RIGHT_STICK_PRESS),
            $names::DPadUp => Some($crate::PadButton::UP),
            $names::DPadDown => Some($crate::PadButton::DOWN),
            $names::DPadLeft => Some($crate::PadButton::LEFT),
            $names::DPadRight => Some($crate::PadButton::RIGHT),
            $names::Mode => Some($crate::PadButton::HOME),
            _ => None,
        }
    };
}
