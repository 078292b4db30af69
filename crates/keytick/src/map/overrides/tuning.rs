//! A player's dead zone, sensitivity and inversion.

use alloc::vec::Vec;

use super::entry::Edit;
use crate::DeviceKind;
use crate::document::{Error, Node};
use crate::map::options::sort;
use crate::map::setting::{Invert, Setting, Share};
use crate::map::{ActionKind, ActionMap, Binding, Named, Value};

/// How one axis action feels on one kind of device.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    /// Takes the place of the game's dead zone. It is `None` where the device has none.
    pub deadzone: Option<f32>,
    /// Multiplies the game's scale: from 0.01 to 100.
    pub sensitivity: f32,
    /// Flips x and y from the way that the game has them.
    pub invert: [bool; 2],
}

/// Changes nothing.
impl Default for Tuning {
    fn default() -> Tuning {
        Tuning { deadzone: None, sensitivity: 1.0, invert: [false; 2] }
    }
}

fn is_on(binding: &Binding, device: DeviceKind) -> bool {
    binding.form.kind() != ActionKind::Button
        && binding.form.chords().any(|chord| {
            // A position that was scaled or flipped would no longer be where the pointer is.
            DeviceKind::of_chord(chord) == device && !matches!(chord.last, Named::Position(_))
        })
}

fn has_dead_zone(binding: &Binding) -> bool {
    binding.form.sorts(&binding.options) & sort::ANALOG != 0
}

/// The dead zone of the first of these bindings that has one on this device.
fn dead_zone<'a>(bindings: impl Iterator<Item = &'a Binding>, device: DeviceKind) -> Option<f32> {
    bindings.into_iter().find_map(|binding| own_dead_zone(binding, device))
}

fn own_dead_zone(binding: &Binding, device: DeviceKind) -> Option<f32> {
    if !is_on(binding, device) || !has_dead_zone(binding) {
        return None;
    }
    let chord = binding.form.chords().find(|chord| DeviceKind::of_chord(chord) == device)?;
    let (Named::Button(control) | Named::TouchStick(control, _)) = chord.last else {
        return Some(binding.options.dead_zone().inner(crate::PadAxis::LEFT_X.into()));
    };
    Some(binding.options.dead_zone().inner(control))
}

impl Tuning {
    pub(super) fn read(
        [deadzone, sensitivity, invert]: [Option<&Node>; 3],
    ) -> Result<Tuning, Error> {
        let factor = |node: &Node| node.number(0.01..=100.0, "a sensitivity from 0.01 to 100");
        Ok(Tuning {
            deadzone: deadzone.map(Share::read).transpose()?,
            sensitivity: sensitivity.map_or(Ok(1.0), factor)? as f32,
            invert: invert.map_or(Ok([false; 2]), Invert::read)?,
        })
    }

    /// With no binding on the device this does nothing, and waits for the player to add one. The
    /// error is for a dead zone that does not fit, and the rest applies all the same.
    pub(super) fn apply(
        &self,
        device: DeviceKind,
        bindings: &mut [Binding],
    ) -> Result<(), &'static str> {
        let has_no_room = |binding: &Binding| self.deadzone >= binding.options.outer.or(Some(1.0));
        let fits = !bindings.iter().any(|binding| is_on(binding, device) && has_no_room(binding));
        for binding in bindings.iter_mut().filter(|binding| is_on(binding, device)) {
            if fits && has_dead_zone(binding) {
                binding.options.deadzone = self.deadzone.or(binding.options.deadzone);
            }
            let is_line = binding.form.kind() == ActionKind::Axis;
            let flips = |[x, y]: [bool; 2]| if is_line { [x || y; 2] } else { [x, y] };
            let (own, more) =
                (flips(binding.options.invert.unwrap_or_default()), flips(self.invert));
            binding.options.invert = Some([own[0] != more[0], own[1] != more[1]]);
            // A flick turns to where the stick points, however fast the gyro is beside it.
            if binding.options.flick_stick.is_none() {
                let [x, y] = binding.options.scale.unwrap_or([1.0; 2]);
                binding.options.scale = Some([x * self.sensitivity, y * self.sensitivity]);
            }
        }
        if fits { Ok(()) } else { Err("this dead zone leaves no room to move") }
    }
}

impl ActionMap {
    /// An axis action's present settings on a kind of device, or `None` if it has no binding there.
    pub fn tuning(&self, action: &str, device: DeviceKind) -> Option<Tuning> {
        let at = self.find(action).ok()?;
        let bindings = || self.bindings_of(&self.actions()[at]);
        bindings().find(|binding| is_on(binding, device))?;
        let saved = self.overrides().fitting.iter().rev().find_map(|entry| match entry.edit {
            Edit::Tune(action, tuned, tuning) if (action, tuned) == (at, device) => Some(tuning),
            _ => None,
        });
        Some(Tuning { deadzone: dead_zone(bindings(), device), ..saved.unwrap_or_default() })
    }

    /// This map with these settings for an axis action on a kind of device. They are kept to three
    /// decimals.
    pub fn tune(
        &self,
        action: &str,
        device: DeviceKind,
        tuning: Tuning,
    ) -> Result<ActionMap, Error> {
        let at = self.find(action)?;
        if self.tuning(action, device).is_none() {
            return Err(Error::new("this action has no axis on that device"));
        }
        let usual = dead_zone(self.defaults_of(at), device);
        let number = |value: f32| Value::from(libm::round(f64::from(value) * 1e3) / 1e3);
        let mut fields = Vec::new();
        let mut add = |name: &str, value: Value| fields.push((name.into(), value));
        add("action", action.into());
        add("device", device.name().into());
        if let Some(zone) = tuning.deadzone.filter(|&zone| Some(zone) != usual) {
            add("deadzone", number(zone));
        }
        if tuning.sensitivity != 1.0 {
            add("sensitivity", number(tuning.sensitivity));
        }
        if tuning.invert != [false; 2] {
            add("invert", tuning.invert.into());
        }
        self.with_setting((fields.len() > 2).then_some(Value::Table(fields)), &|edit| {
            matches!(*edit, Edit::Tune(action, tuned, _) if (action, tuned) == (at, device))
        })
    }

    /// A dead zone must be less than this: the least `outer` of the action's bindings on the device.
    pub fn dead_zone_limit(&self, action: &str, device: DeviceKind) -> Result<f32, Error> {
        let bindings = self.bindings_of(self.action(action)?).filter(|it| is_on(it, device));
        Ok(bindings.filter_map(|binding| binding.options.outer).fold(1.0, f32::min))
    }
}
