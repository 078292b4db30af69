use crate::Device;

/// What a game's own UI can have, for [`set_ui_has`](crate::Sampler::set_ui_has).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ui {
    /// The mouse, the pen and the touch screen.
    Pointer,
    /// The keyboard.
    Keyboard,
    /// Every pad.
    Pads,
}

impl Ui {
    /// Every kind, in the order of its number.
    #[doc(hidden)]
    pub const ALL: [Ui; 3] = [Ui::Pointer, Ui::Keyboard, Ui::Pads];

    /// The kind that a key or a mouse button belongs to.
    pub(crate) fn of_key(key: crate::Key) -> Ui {
        if Device::of_key(key) == Device::MOUSE { Ui::Pointer } else { Ui::Keyboard }
    }

    /// The kind that a device belongs to. A custom device is the game's own, and belongs to none.
    #[inline]
    pub(crate) fn of(device: Device) -> Option<Ui> {
        match device {
            Device::KEYBOARD => Some(Ui::Keyboard),
            Device::MOUSE | Device::TOUCH => Some(Ui::Pointer),
            _ => device.pad_number().map(|_| Ui::Pads),
        }
    }
}
