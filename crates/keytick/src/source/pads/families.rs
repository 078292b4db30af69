//! The orders that common pads have, and a guess for the rest.

use alloc::vec::Vec;

use super::PadDescription;
use super::mapping::{Input, Link, Mapping, Range};
use super::raw::RawPad;
use super::tracker::{STICK_SLOTS, button_slot};
use crate::lists::{CollectVec, retain};
use crate::source::{Host, Os};
use crate::{PadButton, PadLayout};

const MICROSOFT: u16 = 0x045e;
const SONY: u16 = 0x054c;
const EIGHT_BIT_DO: u16 = 0x2dc8;

/// For each standard button from `South` to `RightStickPress` and then `Home`, the device's number
/// for it as a hexadecimal digit; and after a comma the axes beyond the left stick.
type Order = &'static str;

/// The Linux kernel's order, as its Xbox and its Sony drivers fill it.
/// <https://docs.kernel.org/input/gamepad.html>
const KERNEL_XBOX: Order = "012345--679a8,lefttrigger:a2,rightx:a3,righty:a4,righttrigger:a5";
const KERNEL_XBOX_NO_HOME: Order =
    "012345--6789-,lefttrigger:a2,rightx:a3,righty:a4,righttrigger:a5";
const KERNEL_SONY: Order = "013245--89bca,lefttrigger:a2,rightx:a3,righty:a4,righttrigger:a5";
/// An Xbox pad over Bluetooth, on Linux.
const XBOX_BLUETOOTH: Order = "013467--abdec,rightx:a2,righty:a3,righttrigger:a4,lefttrigger:a5";
/// A DualShock 4 or a DualSense, as it describes itself.
const SONY_HID: Order = "120345--89abc,rightx:a2,lefttrigger:a3,righttrigger:a4,righty:a5";
/// Most 8BitDo pads in their D-input mode.
const EIGHT_BIT_DO_HID: Order = "10436789abde2,";
const PLAIN: Order = "0123456789abc,";
/// Nearly every pad has these.
const STEERING: &str = "leftx:a0,lefty:a1,dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8";
const DPAD_ON_AXES: &str = "dpleft:-a0,dpright:+a0,dpup:-a1,dpdown:+a1";

/// The layout of a pad whose family is known.
pub(super) fn known(pad: &PadDescription) -> Option<(PadLayout, Vec<Link>)> {
    let [vendor, product] = pad.split_id().0.unwrap_or_default();
    let order = match (vendor, pad.button_count(), axes_with_hat(pad)) {
        (SONY, 14.., 10) => SONY_HID,
        (SONY, 14 | 15, 8) => SONY_HID,
        (SONY, 13, 8) => KERNEL_SONY,
        _ if pad.os != Os::Other => return None,
        (MICROSOFT, 15.., 8) if matches!(product, 0x0b13 | 0x0b20 | 0x0b22) => XBOX_BLUETOOTH,
        (_, 10, 8) => KERNEL_XBOX_NO_HOME,
        (_, 11, 8) => KERNEL_XBOX,
        _ => return None,
    };
    Some((PadLayout::Known, links(order)))
}

/// Enough to steer and to reach a menu. It leaves out the right stick, since a trigger that was
/// taken for one would turn the camera for ever.
pub(super) fn guess(pad: &PadDescription, raw: &RawPad) -> Vec<Link> {
    let vendor = pad.split_id().0.unwrap_or_default()[0];
    let has_kernel_triggers = raw.axes[2].like_trigger && raw.axes[5].like_trigger;
    let count = pad.button_count() as u8;
    if axes_with_hat(pad) == 8 && (has_kernel_triggers || vendor == MICROSOFT) {
        return links(KERNEL_XBOX);
    }
    let is_8bitdo = vendor == EIGHT_BIT_DO && count >= 12;
    let mut links = links(if is_8bitdo { EIGHT_BIT_DO_HID } else { PLAIN });
    // A retro pad's only axes are its d-pad. It stays the left stick too, as a game may bind either.
    if (pad.host == Host::Browser && pad.axis_count() == 2) || (is_8bitdo && count == 12) {
        add_fields(&mut links, DPAD_ON_AXES.as_bytes());
    }
    // On a small pad the last buttons are Start and, before it, Select.
    for (button, least, from_end) in [(PadButton::START, 3, 1), (PadButton::SELECT, 4, 2)] {
        if (least..10).contains(&count) {
            let input = Input::Button(count - from_end);
            retain(&mut links, |link| {
                link.input != input && link.slot != button_slot(button) as u8
            });
            links.push(Link { slot: button_slot(button) as u8, range: Range::Whole, input });
        }
    }
    links
}

/// Each number as the control that has it in the W3C standard gamepad.
pub(super) fn standard(pad: &PadDescription) -> Vec<Link> {
    let link = |slot: u8| {
        let axis = Input::Axis { index: slot, range: Range::Whole, inverted: false };
        let input = slot.checked_sub(STICK_SLOTS as u8).map_or(axis, Input::Button);
        Link { slot, range: Range::Whole, input }
    };
    (0..STICK_SLOTS as u8 + pad.button_count().min(32) as u8).map(link).collect_vec()
}

/// How many axes a browser would count, for which a hat is two of them on Linux.
fn axes_with_hat(pad: &PadDescription) -> u32 {
    pad.axis_count() + if pad.host == Host::Browser { 0 } else { 2 }
}

fn add_fields(links: &mut Vec<Link>, fields: &[u8]) {
    links.append(&mut Mapping::of_fields(fields).map_or(Vec::new(), |mapping| mapping.links));
}

fn links(order: Order) -> Vec<Link> {
    let (buttons, axes) = order.as_bytes().split_at(13);
    let mut links = Vec::new();
    add_fields(&mut links, STEERING.as_bytes());
    add_fields(&mut links, axes);
    for (place, &digit) in buttons.iter().enumerate() {
        let slot = if place < 12 { STICK_SLOTS + place } else { button_slot(PadButton::HOME) };
        if let Some(number) = char::from(digit).to_digit(16) {
            let input = Input::Button(number as u8);
            links.push(Link { slot: slot as u8, range: Range::Whole, input });
        }
    }
    links
}
