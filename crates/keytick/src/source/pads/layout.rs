//! Chooses a pad's layout, and turns raw values into standard levels by it.

use alloc::vec::Vec;

use super::description::sdl_platform;
use super::mapping::{Input, Link, Mapping, Range};
use super::raw::{ONE, RawPad};
use super::tracker::{Levels, STICK_SLOTS, axis_slot, button_slot};
use super::{PadDescription, PadMappings, PadOrder, families};
use crate::lists::retain;
use crate::source::{Host, Os};
use crate::{Fixed, PadAxis, PadButton, PadLayout};

#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    pub origin: PadLayout,
    /// By the source's numbers.
    links: Vec<Link>,
    /// The first of two axes that are the hat.
    hat_pair: Option<usize>,
    /// The axes that the links or the game call triggers, and all whose nature is settled.
    triggers: u16,
    explained: u16,
    /// How many buttons and axes also go by raw names.
    raw_names: (usize, usize),
}

impl Layout {
    /// The most trusted layout that there is. `calibration` is a mapping line, or empty.
    pub fn choose(
        pad: &PadDescription,
        raw: &RawPad,
        calibration: &str,
        mappings: &PadMappings,
    ) -> Layout {
        let is_own =
            |mapping: &Mapping| mapping.platform.is_empty() || mapping.is_for(pad.platform);
        if let Some(mapping) = Mapping::parse(calibration.as_bytes()).ok().filter(is_own) {
            return Layout::new(pad, PadLayout::Calibrated, mapping.links);
        }
        let (origin, links) = match pad.order {
            PadOrder::Named => (PadLayout::Standard, Vec::new()),
            _ if pad.is_standard() => (PadLayout::Standard, families::standard(pad)),
            _ => match (supplied(pad, raw, mappings), pad.order) {
                (Some(mapped @ (PadLayout::Mapped, _)), _) => mapped,
                (_, PadOrder::Standard) => (PadLayout::Guessed, families::standard(pad)),
                (borrowed, _) => (families::known(pad).or(borrowed))
                    .unwrap_or_else(|| (PadLayout::Guessed, families::guess(pad, raw))),
            },
        };
        Layout::new(pad, origin, links)
    }

    /// `links` go by SDL's numbers.
    fn new(pad: &PadDescription, origin: PadLayout, mut links: Vec<Link>) -> Layout {
        let mut layout = Layout { origin, ..Layout::default() };
        let mut has_hat = false;
        retain(&mut links, |Link { slot, input, .. }| match input {
            Input::Button(index) => renumber(index, pad.buttons),
            Input::Hat { .. } => {
                has_hat = true;
                true
            }
            Input::Axis { index, range, inverted } => {
                let exists = renumber(index, pad.axes.into());
                let is_pulled = usize::from(*slot) >= STICK_SLOTS && *range == Range::Whole;
                layout.explained |= u16::from(exists) << (*index % 16);
                layout.triggers |= u16::from(exists && is_pulled && !*inverted) << (*index % 16);
                exists
            }
        });
        // Linux lists a hat as the last two axes. Of four, those may as well be a second stick.
        let axes = pad.axis_count() as usize;
        let least = if origin == PadLayout::Guessed { 5 } else { 2 };
        if has_hat && (pad.host, pad.os) == (Host::Browser, Os::Other) && axes >= least {
            layout.hat_pair = Some(axes - 2).filter(|x| layout.explained >> x == 0);
        }
        if let Some(triggers) = pad.raw_triggers {
            (layout.triggers, layout.explained) = (layout.triggers | triggers, u16::MAX);
        }
        if origin != PadLayout::Standard {
            let end = |set: u64| 64 - set.leading_zeros() as usize;
            layout.raw_names = (end(pad.buttons), end(pad.axes.into()));
        }
        Layout { links, ..layout }
    }

    /// Adds what the pad's raw values mean to `levels`.
    pub fn apply(&self, raw: &RawPad, levels: &mut Levels) {
        let first_hat = raw.hat(0, self.hat_pair);
        for &Link { slot, range, input } in &self.links {
            let slot = usize::from(slot);
            let level = match input {
                Input::Button(index) => raw.buttons[usize::from(index) % 64].into(),
                Input::Hat { index, directions } => {
                    let hat = if index == 0 { first_hat } else { raw.hat(index.into(), None) };
                    i32::from(hat & directions != 0) * ONE
                }
                Input::Axis { index, range: from, inverted } => {
                    let axis = &raw.axes[usize::from(index) % 16];
                    let sign = if inverted { -1 } else { 1 };
                    let is_whole_stick = slot < STICK_SLOTS && range == Range::Whole;
                    let side = || (axis.position() * from as i32).max(0);
                    let pull = match from {
                        Range::Whole if is_whole_stick => axis.position() * sign,
                        Range::Whole => axis.pull(-sign),
                        _ if inverted => i32::from(axis.moved) * (ONE - side()),
                        _ => side(),
                    };
                    // A whole axis at its middle is half pulled, which must not press a button.
                    let threshold = if from == Range::Whole { ONE * 3 / 5 } else { ONE / 2 };
                    if is_analog(slot) { pull } else { i32::from(pull >= threshold) * ONE }
                }
            };
            if let Some(held) = levels.get_mut(slot).filter(|held| level.abs() > held.0.abs()) {
                *held = Fixed(if range == Range::Negative { -level } else { level });
            }
        }
        self.add_raw_names(raw, first_hat, levels);
    }

    fn add_raw_names(&self, raw: &RawPad, first_hat: u8, levels: &mut Levels) {
        for (index, &level) in raw.buttons.iter().take(self.raw_names.0.min(32)).enumerate() {
            if let Some(button) = PadButton::raw(index) {
                levels[button_slot(button)] = Fixed(level.into());
            }
        }
        for (index, axis) in raw.axes.iter().take(self.raw_names.1).enumerate() {
            let Some(name) = PadAxis::raw(index) else { break };
            let is_hat = raw.hat_axis == Some(index)
                || (first_hat != 0 && self.hat_pair.is_some_and(|x| index >= x));
            levels[axis_slot(name)] = Fixed(match axis.like_trigger {
                _ if self.triggers >> index & 1 != 0 => axis.pull(-1),
                // It may yet prove to be a stick, which must not be left half pulled.
                true if self.explained >> index & 1 == 0 && !is_hat && axis.value != 0 => {
                    axis.pull(-1)
                }
                _ => axis.position(),
            });
        }
    }
}

#[inline]
pub(super) fn is_analog(slot: usize) -> bool {
    slot < STICK_SLOTS
        || slot == button_slot(PadButton::LEFT_TRIGGER)
        || slot == button_slot(PadButton::RIGHT_TRIGGER)
}

/// Turns SDL's number for a part into the source's, and tells whether the pad has that part.
fn renumber(index: &mut u8, present: u64) -> bool {
    let found = (0..64).filter(|at| present >> at & 1 != 0).nth(usize::from(*index));
    *index = found.unwrap_or(0);
    found.is_some()
}

/// The best of the game's mappings for the pad; among equals, the last. One that was made on
/// another desktop system is a guess: its buttons mostly carry over.
fn supplied(
    pad: &PadDescription,
    raw: &RawPad,
    mappings: &PadMappings,
) -> Option<(PadLayout, Vec<Link>)> {
    let (guid, mut best) = (pad.guid(), None);
    for (its_guid, mapping) in mappings.of_model(guid) {
        let is_verbatim = mapping.platform.is_empty() || mapping.is_for(pad.platform);
        let is_here = is_verbatim || mapping.is_for(sdl_platform(pad.os));
        let is_desktop =
            [Os::Windows, Os::Mac, Os::Other].iter().any(|&os| mapping.is_for(sdl_platform(os)));
        let fits = mapping.links.iter().all(|link| match link.input {
            Input::Button(index) => u32::from(index) < pad.button_count(),
            _ => true,
        });
        let rank = [is_verbatim, is_here, its_guid.is_same(guid) && pad.guid.is_some(), fits];
        if (is_here || is_desktop) && best.as_ref().is_none_or(|(best, _)| rank >= *best) {
            best = Some((rank, mapping.links));
        }
    }
    let ([is_verbatim, is_here, ..], mut links) = best?;
    if !is_here {
        place_axes(&mut links, 0b11);
    } else if !is_verbatim && pad.os != Os::Other {
        let present = axes_by_usage(pad, raw, &links);
        place_axes(&mut links, present);
    }
    Some((if is_here { PadLayout::Mapped } else { PadLayout::Guessed }, links))
}

/// Moves each axis to its place among those `present`, and drops the rest.
fn place_axes(links: &mut Vec<Link>, present: u64) {
    retain(links, |link| match &mut link.input {
        Input::Axis { index, .. } => renumber(index, present),
        _ => true,
    });
}

/// Browsers on Windows and macOS number axes by their HID usage, with gaps that SDL skips. A gap
/// reads exactly 0, which a real axis seldom does. If that does not tell them apart, only the
/// left stick is sure.
fn axes_by_usage(pad: &PadDescription, raw: &RawPad, links: &[Link]) -> u64 {
    let end = |link: &Link| if let Input::Axis { index, .. } = link.input { index } else { 0 };
    let wanted = u32::from(links.iter().map(end).max().unwrap_or(0)) + 1;
    let is_real = |at: &usize| raw.axes[*at].first != 0 && raw.hat_axis != Some(*at);
    let real = (2..16).filter(is_real).fold(0b11, |set: u64, at| set | 1 << at);
    match () {
        _ if real.count_ones() == wanted => real,
        _ if wanted == 6 || wanted == pad.axis_count() => pad.axes.into(),
        _ => 0b11,
    }
}
