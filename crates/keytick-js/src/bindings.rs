//! Rebinding and prompts. Records cross as rows, which `js/src/bindings.ts` turns into objects.

use js_sys::{Array, Function};
use keytick::map::{Chord, OnConflict, Part, Slot, Tuning};
use keytick::{ActionMap, Device, DeviceKind, Error, Heard};
use wasm_bindgen::prelude::*;

use crate::input::{Consumer, Input, either};
use crate::js::{document, list, notify, plain, thrown};

impl Consumer {
    /// Tells whoever waits how listening ended, once it has.
    #[inline(always)]
    pub(crate) fn tell_heard(&mut self) {
        if self.on_heard.is_some() && !either!(&self.engine, it => it.listening()) {
            self.tell_heard_now();
        }
    }

    #[cold]
    fn tell_heard_now(&mut self) {
        let row = match self.heard() {
            Some(Heard::Control(control)) => [control.as_str().into(), JsValue::FALSE],
            heard => [JsValue::UNDEFINED, (heard == Some(Heard::TimedOut)).into()],
        };
        self.on_heard.take().iter().for_each(|on_heard| notify(on_heard, &row));
    }

    fn label(&self, control: &Chord) -> String {
        either!(&self.engine, it => it.label(control))
    }

    /// The action, context, part, default, control, kind, label and device of each slot.
    fn rows(&self, slots: Vec<Slot>) -> Array {
        let row = |slot: &Slot| {
            let label = slot.control.as_ref().map(|control| self.label(control));
            let [default, control] =
                [&slot.default, &slot.control].map(|it| it.as_ref().map(Chord::spelling));
            let texts = [
                Some(slot.action.as_str()),
                Some(&slot.context),
                slot.part.map(Part::name),
                default.as_deref(),
                control.as_deref(),
                Some(slot.kind.name()),
                label.as_deref(),
                slot.device().map(DeviceKind::name),
            ];
            list(&texts.map(JsValue::from))
        };
        slots.iter().map(row).collect()
    }
}

/// The slot that the first five fields of a row stand for.
fn slot_of(map: &ActionMap, row: &Array) -> Result<Slot, Error> {
    let text = |at| row.get(at).as_string();
    let chord = |at| text(at).and_then(|text| Chord::parse(&text).ok());
    let mut slot = map.spare_slot(
        &text(0).unwrap_or_default(),
        text(2).and_then(|part| Part::from_name(&part)),
    )?;
    (slot.context, slot.default, slot.control) =
        (text(1).unwrap_or(slot.context), chord(3), chord(4));
    Ok(slot)
}

/// Kinds of device go by their places in [`DeviceKind::ALL`].
fn kind_at(device: usize) -> Option<DeviceKind> {
    DeviceKind::ALL.get(device).copied()
}

#[wasm_bindgen]
impl Input {
    /// The slots of an action, or of all.
    pub fn slots(&self, action: Option<String>) -> Result<Array, JsError> {
        let consumer = self.0.borrow();
        let slots = action
            .map_or_else(|| Ok(consumer.map().slots()), |name| consumer.map().slots_of(&name));
        Ok(consumer.rows(slots.map_err(thrown)?))
    }

    /// The slots that conflict with `control` in `slot` or, with no control, that slot itself.
    pub fn conflicts(&self, slot: &Array, control: Option<String>) -> Result<Array, JsError> {
        let consumer = self.0.borrow();
        let slots = slot_of(consumer.map(), slot).and_then(|slot| match &control {
            Some(control) => consumer.map().conflicts(&slot, control),
            None => Ok(vec![slot]),
        });
        Ok(consumer.rows(slots.map_err(thrown)?))
    }

    /// Fills a slot, or empties it. Conflicts are 0 swapped, 1 replaced or 2 kept.
    pub fn rebind(
        &self,
        slot: &Array,
        control: Option<String>,
        conflicts: usize,
    ) -> Result<(), JsError> {
        let rule = [OnConflict::Swap, OnConflict::Replace, OnConflict::Keep][conflicts % 3];
        self.edit(&|map| match (slot_of(map, slot)?, &control) {
            (slot, Some(control)) => map.rebind(&slot, control, rule),
            (slot, None) => map.unbind(&slot),
        })
    }

    /// Resets an action, or all.
    pub fn reset(&self, action: Option<String>) -> Result<(), JsError> {
        self.edit(&|map| {
            action.as_ref().map_or_else(|| Ok(map.reset_all()), |name| map.reset(name))
        })
    }

    /// The dead zone, the sensitivity and the two inversions, if the action has an axis there.
    pub fn tuning(&self, action: &str, device: usize) -> Result<Option<Array>, JsError> {
        let consumer = self.0.borrow();
        consumer.map().action(action).map_err(thrown)?;
        let tuning = kind_at(device).and_then(|device| consumer.map().tuning(action, device));
        Ok(tuning.map(|Tuning { deadzone, sensitivity, invert: [x, y] }| {
            list(&[deadzone.into(), sensitivity.into(), x.into(), y.into()])
        }))
    }

    /// Sets them.
    pub fn tune(
        &self,
        action: &str,
        device: usize,
        deadzone: Option<f32>,
        sensitivity: f32,
        x: bool,
        y: bool,
    ) -> Result<(), JsError> {
        let device = kind_at(device).unwrap_or(DeviceKind::Custom);
        self.edit(&|map| map.tune(action, device, Tuning { deadzone, sensitivity, invert: [x, y] }))
    }

    /// The saved rebinds, as plain data.
    pub fn rebinds(&self) -> JsValue {
        plain(&self.0.borrow().map().rebinds())
    }

    /// Loads such data.
    #[wasm_bindgen(js_name = loadRebinds)]
    pub fn load_rebinds(&self, saved: &JsValue) -> Result<(), JsError> {
        self.edit(&|map| map.with_rebinds(&document(saved)?))
    }

    /// Why each rebind that is kept does not apply.
    pub fn misfits(&self) -> Array {
        self.0
            .borrow()
            .map()
            .misfits()
            .iter()
            .map(|misfit| JsValue::from(misfit.to_string()))
            .collect()
    }

    /// Listens for a control for `slot`. `on_heard` gets it, or else whether time ran out.
    pub fn listen(
        &self,
        slot: &Array,
        device: usize,
        chords: bool,
        escape_cancels: bool,
        seconds: f64,
        on_heard: Function,
    ) -> Result<(), JsError> {
        let slot = slot_of(self.0.borrow().map(), slot).map_err(thrown)?;
        let listen = slot.listen().escape_cancels(escape_cancels).timeout(seconds);
        let listen = if chords { listen } else { listen.chords(false) };
        let listen = kind_at(device).map_or(listen, |device| listen.on(device));
        self.change(&mut |consumer| {
            either!(&mut consumer.engine, it => it.listen(listen));
            consumer.on_heard = Some(on_heard.clone());
        });
        Ok(())
    }

    /// Stops listening, and tells nobody.
    #[wasm_bindgen(js_name = stopListening)]
    pub fn stop_listening(&self) {
        self.change(&mut |consumer| {
            consumer.on_heard = None;
            either!(&mut consumer.engine, it => it.stop_listening());
        });
    }

    /// What the player's own device calls a control.
    #[wasm_bindgen(js_name = labelOf)]
    pub fn label_of(&self, control: &str) -> Result<String, JsError> {
        Ok(self.0.borrow().label(&Chord::parse(control).map_err(|cause| JsError::new(&cause))?))
    }

    /// The label, the device, the family and the controls of an action's prompt: on a kind of
    /// device, or past the last of those on the one last used.
    pub fn prompt(&self, action: &str, device: usize) -> Result<Option<Array>, JsError> {
        let consumer = self.0.borrow();
        consumer.map().action(action).map_err(thrown)?;
        let used = either!(&consumer.engine, it => it.prompt_device());
        let pad = consumer.pads().next().map_or(Device::PAD, |(pad, _)| pad);
        let devices = [Device::KEYBOARD, Device::MOUSE, Device::TOUCH, pad, Device::CUSTOM];
        let other =
            devices.get(device).filter(|&&other| DeviceKind::of(other) != DeviceKind::of(used));
        let prompt = either!(&consumer.engine, it => it.prompt_on(action, *other.unwrap_or(&used)));
        Ok(prompt.map(|prompt| {
            let names = [prompt.device.name(), prompt.family.name()];
            let row = list(&[(&prompt.label).into(), names[0].into(), names[1].into()]);
            prompt.controls.iter().for_each(|control| _ = row.push(&control.into()));
            row
        }))
    }

    /// The kind of device last used.
    pub fn device(&self) -> usize {
        DeviceKind::of(either!(&self.0.borrow().engine, it => it.prompt_device())) as usize
    }

    /// Each on-screen control's name, label, kind and `held`, and then its circle, knob and area.
    #[wasm_bindgen(js_name = touchControls)]
    pub fn touch_controls(&self) -> Array {
        let row = |it: keytick::TouchControl| {
            let row =
                list(&[it.name.into(), it.label.into(), it.kind.name().into(), it.held.into()]);
            let circle = [it.center[0], it.center[1], it.radius, it.knob[0], it.knob[1]];
            let add = |numbers: &[f32]| numbers.iter().for_each(|&it| _ = row.push(&it.into()));
            add(&circle);
            add(it.area.as_slice().as_flattened());
            row
        };
        either!(&self.0.borrow().engine, it => it.touch_controls().map(row).collect())
    }
}

impl Input {
    /// Swaps in an edit of the map, unless it fails.
    pub(crate) fn edit(
        &self,
        edit: &dyn Fn(&ActionMap) -> Result<ActionMap, Error>,
    ) -> Result<(), JsError> {
        let map = self.0.borrow().map().clone();
        self.swap(edit(&map).map_err(thrown)?);
        Ok(())
    }
}
