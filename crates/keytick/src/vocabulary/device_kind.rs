use crate::Device;

/// The sort of device that a control is on, whichever pad that may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceKind {
    /// The keyboard.
    Keyboard,
    /// The mouse or pen.
    Mouse,
    /// The touch screen.
    Touch,
    /// A pad.
    Pad,
    /// A device of the game's own.
    Custom,
}

impl DeviceKind {
    /// Every kind.
    pub const ALL: [DeviceKind; 5] = {
        use DeviceKind::*;
        [Keyboard, Mouse, Touch, Pad, Custom]
    };

    /// The word for it in saved rebinds.
    pub const fn name(self) -> &'static str {
        ["keyboard", "mouse", "touch", "pad", "custom"][self as usize]
    }

    /// The kind of a device.
    pub fn of(device: Device) -> DeviceKind {
        match device {
            Device::KEYBOARD => DeviceKind::Keyboard,
            Device::MOUSE => DeviceKind::Mouse,
            Device::TOUCH => DeviceKind::Touch,
            _ if device.pad_number().is_some() => DeviceKind::Pad,
            _ => DeviceKind::Custom,
        }
    }

    /// Whether a player has both in hand at once, as with a keyboard and a mouse.
    pub fn goes_with(self, other: DeviceKind) -> bool {
        let is_desk = |kind| matches!(kind, DeviceKind::Keyboard | DeviceKind::Mouse);
        self == other || (is_desk(self) && is_desk(other))
    }
}
