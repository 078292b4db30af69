//! What a game shows of its controls: prompts, and the on-screen controls.

use js_sys::Function;
use keytick::map::Chord;
use keytick::{Device, DeviceKind, Glyph, Prompt, TouchControl};

use crate::input::{Consumer, Revisions};
use crate::js::notify;
use crate::prelude::*;

impl Consumer {
    /// `glyphs`, unless `control` stands for a flat map's code, whose name is not for players.
    pub(crate) fn glyph_list(&self, control: &str, mut glyphs: Vec<Glyph>) -> List {
        if let Some(key) = self.dialect.key_in(control) {
            glyphs = self.glyphs_of(&key);
        } else if let (Some(code), [glyph]) = (self.dialect.code_in(control), &mut glyphs[..]) {
            (glyph.icon, glyph.text) = (["custom-", &code].concat().to_ascii_lowercase(), code);
        }
        let record = |it: &Glyph| {
            Record::new().text("text", &it.text).text("icon", &it.icon).text("joiner", it.joiner)
        };
        glyphs.iter().map(record).collect()
    }

    pub(crate) fn glyphs_of(&self, control: &Chord) -> Vec<Glyph> {
        either!(&self.engine, it => it.glyphs(control))
    }

    fn revise(&mut self) -> &mut Revisions {
        let revisions = self.revisions.get_or_insert_default();
        let changed = either!(&self.engine, it => it.prompts_changed(&mut revisions.watcher));
        revisions.count = revisions.count.wrapping_add(changed.into());
        revisions
    }

    /// Tells the listener of a change. A game that has none pays for one test.
    #[inline(always)]
    pub(crate) fn tell_changes(&mut self) {
        if self.revisions.as_ref().is_some_and(|it| it.listener.is_some()) {
            self.tell_changes_now();
        }
    }

    #[cold]
    fn tell_changes_now(&mut self) {
        if let Revisions { count, listener: Some((listener, told)), .. } = self.revise()
            && core::mem::replace(told, *count) != *count
        {
            notify(listener, &[]);
        }
    }
}

/// A number that grows when bindings, prompts or the device in hand change.
#[wasm_bindgen]
pub fn revision(input: Id) -> u32 {
    Input::of(input).borrow_mut().revise().count
}

/// Sets what is called then. It may be called while the input is borrowed.
#[wasm_bindgen]
pub fn on_revision(input: Id, listener: Option<Function>) {
    let input = Input::of(input);
    let mut consumer = input.borrow_mut();
    let revisions = consumer.revise();
    revisions.listener = listener.map(|listener| (listener, revisions.count));
}

/// An action's `Prompt`: on a kind of device, or past the last of those on the one last used.
#[wasm_bindgen]
pub fn prompt(
    input: Id,
    action: &str,
    device: usize,
    part: Option<String>,
) -> Result<Option<Record>, JsError> {
    let input = Input::of(input);
    let consumer = input.borrow();
    consumer.map().action(action).map_err(thrown)?;
    let used = either!(&consumer.engine, it => it.prompt_device());
    let pad = consumer.pads().next().map_or(Device::PAD, |(pad, _)| pad);
    let devices = [Device::KEYBOARD, Device::MOUSE, Device::TOUCH, pad, Device::CUSTOM];
    let other = devices.get(device).filter(|&&other| DeviceKind::of(other) != DeviceKind::of(used));
    let device = devices.get(device).map(|_| *other.unwrap_or(&used));
    let part = part.and_then(|part| keytick::map::Part::from_name(&part));
    let prompt_on = |device| either!(&consumer.engine, it => it.prompt_for(action, part, device));
    let is_key = |prompt: &Prompt| consumer.dialect.key_in(&prompt.controls.concat()).is_some();
    // To the core, what a key types is a custom control.
    let at_keyboard = DeviceKind::of(device.unwrap_or(used)).goes_with(DeviceKind::Keyboard);
    let may_be_typed = at_keyboard && consumer.dialect.has_meanings();
    let typed = may_be_typed.then(|| prompt_on(Some(Device::CUSTOM))).flatten().filter(is_key);
    Ok(typed.or_else(|| prompt_on(device)).map(|prompt| {
        let device = if is_key(&prompt) { DeviceKind::Keyboard } else { prompt.device };
        Record::new()
            .with("glyphs", consumer.glyph_list(&prompt.controls.concat(), prompt.glyphs))
            .text("device", device.name())
            .text("family", prompt.family.name())
            .with("controls", prompt.controls.iter().collect::<List>())
    }))
}

/// The kind of device last used, by its place in [`DeviceKind::ALL`].
#[wasm_bindgen]
pub fn last_device(input: Id) -> usize {
    DeviceKind::of(either!(&Input::of(input).borrow().engine, it => it.prompt_device())) as usize
}

/// Each on-screen control, as `TouchControl` in `js/src/prompts.ts`.
#[wasm_bindgen]
pub fn touch_controls(input: Id) -> List {
    let area = |[left, top, right, bottom]: [f32; 4]| {
        let area = Record::new().number("left", left).number("top", top);
        area.number("right", right).number("bottom", bottom)
    };
    let record = |it: TouchControl| {
        Record::new()
            .text("name", it.name)
            .text("label", it.label)
            .text("kind", it.kind.name())
            .with("held", it.held)
            .number("x", it.center[0])
            .number("y", it.center[1])
            .number("radius", it.radius)
            .number("knobX", it.knob[0])
            .number("knobY", it.knob[1])
            .with("area", it.area.map(area))
    };
    either!(&Input::of(input).borrow().engine, it => it.touch_controls().map(record).collect())
}
