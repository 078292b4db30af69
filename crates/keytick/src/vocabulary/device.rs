//! Who an event comes from. Holds are kept per device, so that one can leave without the others.

/// A keyboard, a mouse, a touch screen, one of 16 pads or one of 13 devices of the game's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Device(u8);

const FIRST_CUSTOM: u8 = 3;
const FIRST_PAD: u8 = FIRST_CUSTOM + Device::CUSTOMS as u8;

impl Device {
    /// The keyboard.
    pub const KEYBOARD: Device = Device(0);
    /// The mouse or pen.
    pub const MOUSE: Device = Device(1);
    /// The touch screen.
    pub const TOUCH: Device = Device(2);
    /// The first custom device, which is enough for most games.
    pub const CUSTOM: Device = Device(FIRST_CUSTOM);
    /// The first pad.
    pub const PAD: Device = Device(FIRST_PAD);

    /// How many pads there can be.
    pub const PADS: usize = 16;
    /// How many custom devices there can be.
    pub const CUSTOMS: usize = 13;
    /// How many devices there can be in all.
    pub const COUNT: usize = 32;

    /// Pad `number`, counted from 0, if that is below [`Device::PADS`].
    #[inline]
    pub const fn pad(number: usize) -> Option<Device> {
        if number < Device::PADS { Some(Device(FIRST_PAD + number as u8)) } else { None }
    }

    /// Custom device `number`, counted from 0, if that is below [`Device::CUSTOMS`].
    #[inline]
    pub const fn custom(number: usize) -> Option<Device> {
        if number < Device::CUSTOMS { Some(Device(FIRST_CUSTOM + number as u8)) } else { None }
    }

    /// The device with this [`index`](Device::index).
    #[inline]
    pub const fn from_index(index: usize) -> Option<Device> {
        if index < Device::COUNT { Some(Device(index as u8)) } else { None }
    }

    /// A number below [`Device::COUNT`] that is the same in every release.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % Device::COUNT
    }

    /// Which pad this is, if it is one.
    #[inline]
    pub const fn pad_number(self) -> Option<usize> {
        self.index().checked_sub(FIRST_PAD as usize)
    }

    /// The device that a key or a mouse button is on.
    #[inline]
    pub(crate) const fn of_key(key: keytick_keys::Key) -> Device {
        if key.mouse_button().is_some() { Device::MOUSE } else { Device::KEYBOARD }
    }
}

/// One bit for each device.
pub(crate) type DeviceSet = u32;

impl Device {
    #[inline]
    pub(crate) const fn bit(self) -> DeviceSet {
        1 << self.index()
    }

    /// The devices in a set, by rising index.
    #[inline]
    pub(crate) fn each(mut set: DeviceSet) -> impl Iterator<Item = Device> {
        core::iter::from_fn(move || {
            let lowest = Device::from_index(set.trailing_zeros() as usize)?;
            set &= set - 1;
            Some(lowest)
        })
    }
}
