//! What a platform says of a pad when it connects.

use alloc::string::String;
use core::ops::Range;

use super::mapping::Guid;
use crate::document::is_unprintable;
use crate::source::{Host, Os};
use crate::vocabulary::hash_name;

/// Whether the platform knows which of a pad's buttons is which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadOrder {
    /// It does not: the numbers are the device's own.
    Unknown,
    /// The numbers are those of the W3C standard gamepad.
    Standard,
    /// The numbers are the device's own, and the source reports the standard controls beside them,
    /// through [`set_standard_button`](super::PadReader::set_standard_button) and its like.
    Named,
}

/// A pad, as its source sees it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PadDescription {
    /// Its USB ids and name, as in `054c-09cc-Wireless Controller`, or a browser's `id`.
    pub id: String,
    /// SDL's GUID for it, where the platform gives one.
    pub guid: Option<[u8; 16]>,
    /// A bit for each button that it has. Raw names keep any gaps, and SDL's numbers skip them.
    pub buttons: u64,
    /// The same for axes.
    pub axes: u16,
    /// Whether the platform knows its layout.
    pub order: PadOrder,
    /// A bit for each axis whose raw name is to read from 0 to 1, as a trigger that rests at -1.
    /// With `None`, such axes are found by how they rest and move.
    pub raw_triggers: Option<u16>,
    /// The system, which decides the mappings that apply.
    pub os: Os,
    /// Browsers number axes and hats in ways of their own.
    pub host: Host,
    /// The `platform:` that calibrations are saved under: one word for each way of numbering.
    pub platform: &'static str,
}

impl PadDescription {
    /// A pad of unknown layout with this many buttons and axes. The first 64 and 16 are read.
    pub fn new(id: &str, buttons: usize, axes: usize, os: Os, host: Host) -> PadDescription {
        let first = |count: usize| !u64::MAX.unbounded_shl(count.min(64) as u32);
        PadDescription {
            id: id.into(),
            guid: None,
            buttons: first(buttons),
            axes: first(axes) as u16,
            order: PadOrder::Unknown,
            raw_triggers: None,
            os,
            host,
            platform: if host == Host::Browser { "Web" } else { sdl_platform(os) },
        }
    }

    /// The pad's name, without the USB ids that [`id`](Self::id) has.
    pub fn name(&self) -> &str {
        self.id.get(self.split_id().1).unwrap_or_default().trim_ascii()
    }

    pub(super) fn button_count(&self) -> u32 {
        self.buttons.count_ones()
    }

    pub(super) fn axis_count(&self) -> u32 {
        self.axes.count_ones()
    }

    /// Whether the platform's word for the layout is taken. Firefox on Linux says "standard" of
    /// anything with a gamepad's first button, such as a radio with 28 buttons and 7 axes.
    /// <https://github.com/webcompat/web-bugs/issues/196181>
    pub(super) fn is_standard(&self) -> bool {
        match self.order {
            PadOrder::Unknown => false,
            PadOrder::Standard => self.button_count() <= 24 || self.axis_count() <= 4,
            PadOrder::Named => true,
        }
    }

    /// The USB vendor and product, and where the name without them is.
    pub(super) fn split_id(&self) -> (Option<[u16; 2]>, Range<usize>) {
        let id = self.id.as_bytes();
        // Firefox and Safari: `54c-9cc-Name`.
        let mut parts = id.splitn(3, |&byte| byte == b'-');
        if let (Some(vendor), Some(product), Some(name)) =
            (parts.next().and_then(hex), parts.next().and_then(hex), parts.next())
        {
            return ((vendor != 0).then_some([vendor, product]), id.len() - name.len()..id.len());
        }
        // Chromium: `Name (STANDARD GAMEPAD Vendor: 054c Product: 09cc)`.
        let find = |word: &[u8]| id.windows(word.len()).rposition(|it| it == word);
        let number = |word: &[u8]| hex(id.get(find(word)? + word.len()..)?.get(..4)?);
        match number(b"Vendor: ").zip(number(b"Product: ")) {
            Some(ids) => (Some(ids.into()), 0..find(b"(").unwrap_or(id.len())),
            None => (None, 0..id.len()),
        }
    }

    /// How a mapping line for this pad starts: its GUID and its name, each with a comma.
    pub(super) fn line_start(&self) -> String {
        let mut line: String = self.guid().digits().into_iter().map(char::from).collect();
        line.push(',');
        for letter in self.name().chars().take(100) {
            line.push(if letter == ',' || is_unprintable(letter) { ' ' } else { letter });
        }
        line.push(',');
        line
    }

    /// The platform's GUID, or one in SDL's form that is made of the USB ids, or else of the name.
    pub(super) fn guid(&self) -> Guid {
        let made = || match self.split_id().0 {
            Some([vendor, product]) => 3 | u128::from(vendor) << 32 | u128::from(product) << 64,
            None => u128::from(hash_name(&self.id, false)) << 32 | 0xffff << 80,
        };
        Guid(self.guid.filter(|guid| *guid != [0; 16]).map_or_else(made, u128::from_le_bytes))
    }
}

/// What SDL's mappings call a system.
pub(super) const fn sdl_platform(os: Os) -> &'static str {
    match os {
        Os::Windows => "Windows",
        Os::Mac => "Mac OS X",
        Os::Other => "Linux",
    }
}

/// One to four hexadecimal digits.
pub(super) fn hex(digits: &[u8]) -> Option<u16> {
    let add = |sum: u16, &digit: &u8| Some(sum << 4 | char::from(digit).to_digit(16)? as u16);
    (1..=4).contains(&digits.len()).then(|| digits.iter().try_fold(0, add))?
}
