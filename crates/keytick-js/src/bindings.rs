//! Rebinding, the player's settings, and saving them.

use js_sys::{Function, Reflect, SyntaxError};
use keytick::map::{
    Accessibility, Chord, OnConflict, Part, PressMode, Rebinder, Slot, SlotChange, Tuning, Value,
};
use keytick::persist::{Persist, PersistError, PersistErrorKind, Save, Storage};
use keytick::{ActionKind, ActionMap, DeviceKind, Error, Heard};

use crate::codes;
use crate::input::{Consumer, Engine};
use crate::js::{document, notify, plain};
use crate::maps::{Dialect, is_key};
use crate::prelude::*;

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
        let heard = match &self.engine {
            Engine::Sampled(sampler) => sampler.heard_live(),
            _ => self.heard(),
        };
        let outcome = match heard {
            Some(Heard::Control(control)) => [self.as_heard(control).into(), JsValue::FALSE],
            heard => [JsValue::UNDEFINED, (heard == Some(Heard::TimedOut)).into()],
        };
        self.on_heard.take().iter().for_each(|on_heard| notify(on_heard, &outcome));
    }

    /// Listening hears a key by its place, since an unbound meaning is nothing to the core.
    fn as_heard(&self, control: String) -> String {
        let is_typed = self.hears_meaning && Chord::parse(&control).is_ok_and(|it| is_key(&it));
        let meaning = is_typed.then(codes::take_meaning).filter(|it| !it.is_empty());
        meaning.map_or(control, |it| codes::exact_control(&it))
    }

    /// A control that the game gave, as a flat map would take it if it is one of the map's codes or a character.
    fn as_given(&self, control: &str) -> String {
        let code =
            control.strip_prefix("Char.").or(control.strip_prefix("Custom.")).unwrap_or(control);
        let is_bound = self.dialect.is_flat() && codes::is_bound(code, self.own_map());
        let is_code = match Chord::parse(code) {
            _ if self.dialect.has_meanings() && code.chars().count() == 1 => true,
            Ok(chord) => is_bound && self.dialect == Dialect::FlatByMeaning && is_key(&chord),
            Err(_) => is_bound,
        };
        if is_code { codes::exact_control(code) } else { control.into() }
    }

    fn rebinder(&self) -> Rebinder<'_> {
        either!(&self.engine, it => it.rebinder())
    }

    fn glyphs(&self, control: Option<&Chord>) -> List {
        control.map_or_else(List::new, |it| self.glyph_list(&it.text, self.glyphs_of(it)))
    }

    fn slot_record(&self, slot: &Slot) -> Record {
        let shown = slot.control.as_ref().or(slot.default.as_ref());
        let key = shown.and_then(|it| self.dialect.key_in(&it.text));
        let device = key.map(|_| DeviceKind::Keyboard).or(slot.device());
        Record::new()
            .text("action", &slot.action)
            .text("context", &slot.context)
            .with("part", slot.part.map(Part::name))
            .with("default", slot.default.as_ref().map(Chord::spelling))
            .with("control", slot.control.as_ref().map(Chord::spelling))
            .text("kind", slot.kind.name())
            .with("glyphs", self.glyphs(slot.control.as_ref()))
            .with("device", device.map(DeviceKind::name))
            .with("rebindable", slot.rebindable)
    }

    fn slot_list(&self, slots: Result<Vec<Slot>, Error>) -> Result<List, JsError> {
        Ok(slots.map_err(thrown)?.iter().map(|slot| self.slot_record(slot)).collect())
    }

    /// The slot that an object from [`Consumer::slot_record`] stands for.
    fn slot_of(&self, record: &JsValue) -> Result<Slot, Error> {
        let chord = |name| text_of(record, name).and_then(|text| Chord::parse(&text).ok());
        let part = text_of(record, "part").and_then(|part| Part::from_name(&part));
        let mut slot =
            self.own_map().spare_slot(&text_of(record, "action").unwrap_or_default(), part)?;
        slot.context = text_of(record, "context").unwrap_or(slot.context);
        (slot.default, slot.control) = (chord("default"), chord("control"));
        self.own_map().refresh_slot(&slot)
    }
}

fn text_of(object: &JsValue, name: &str) -> Option<String> {
    Reflect::get(object, &name.into()).ok()?.as_string()
}

/// Swaps in an edit of the map, unless it fails, and returns each slot that it changed.
fn edit(input: Id, edit: &dyn Fn(&Consumer) -> Result<ActionMap, Error>) -> Result<List, JsError> {
    let input = Input::of(input);
    let new = edit(&input.borrow()).map_err(thrown)?;
    let changes = new.changes_from(input.borrow().own_map());
    input.swap(new);
    let consumer = input.borrow();
    let record = |change: &SlotChange| {
        Record::new()
            .with("slot", consumer.slot_record(&change.slot))
            .with("before", change.before.as_ref().map(Chord::spelling))
            .with("followers", change.followers.iter().collect::<List>())
    };
    Ok(changes.iter().map(record).collect())
}

/// Kinds of device go by their places in [`DeviceKind::ALL`].
fn kind_at(device: usize) -> Option<DeviceKind> {
    DeviceKind::ALL.get(device).copied()
}

fn rule_at(rule: usize) -> OnConflict {
    [OnConflict::Swap, OnConflict::Replace, OnConflict::Keep][rule % 3]
}

/// Each action's name, label, group, kind and press mode.
#[wasm_bindgen]
pub fn action_infos(input: Id) -> List {
    let map = Input::of(input).borrow().own_map().clone();
    let record = |action: &keytick::map::Action| {
        Record::new()
            .text("name", action.name())
            .text("label", &action.label())
            .with("group", action.group())
            .text("kind", action.kind().name())
            .with("pressMode", map.press_mode(action.name()).map(PressMode::name))
    };
    map.actions().iter().map(record).collect()
}

/// The slots of an action, or of all.
#[wasm_bindgen]
pub fn slots(input: Id, action: Option<String>) -> Result<List, JsError> {
    let input = Input::of(input);
    let consumer = input.borrow();
    let map = consumer.own_map();
    consumer.slot_list(action.map_or_else(|| Ok(map.slots()), |name| map.slots_of(&name)))
}

/// The slot that has the action, context and part of `like`, and no control.
#[wasm_bindgen]
pub fn spare_slot(input: Id, like: &JsValue) -> Result<Record, JsError> {
    let input = Input::of(input);
    let consumer = input.borrow();
    Ok(consumer.slot_record(&consumer.slot_of(like).map_err(thrown)?))
}

/// The slots whose defaults gave way to the player's choices.
#[wasm_bindgen]
pub fn displaced(input: Id) -> Result<List, JsError> {
    let input = Input::of(input);
    let consumer = input.borrow();
    consumer.slot_list(Ok(consumer.own_map().displaced()))
}

/// The slots that conflict with `control` in `slot`.
#[wasm_bindgen]
pub fn conflicts(input: Id, slot: &JsValue, control: &str) -> Result<List, JsError> {
    let input = Input::of(input);
    let it = input.borrow();
    it.slot_list(
        it.slot_of(slot).and_then(|slot| it.rebinder().conflicts(&slot, &it.as_given(control))),
    )
}

/// Whether those slots can take what `slot` has.
#[wasm_bindgen]
pub fn can_swap(input: Id, slot: &JsValue, control: &str) -> Result<bool, JsError> {
    let input = Input::of(input);
    let it = input.borrow();
    it.slot_of(slot)
        .and_then(|slot| it.rebinder().can_swap(&slot, &it.as_given(control)))
        .map_err(thrown)
}

/// The slots that hold one of an action's defaults.
#[wasm_bindgen]
pub fn reset_conflicts(input: Id, action: &str) -> Result<List, JsError> {
    let input = Input::of(input);
    let consumer = input.borrow();
    consumer.slot_list(consumer.rebinder().reset_conflicts(action))
}

/// Fills a slot, or empties it.
#[wasm_bindgen]
pub fn rebind(
    input: Id,
    slot: &JsValue,
    control: Option<String>,
    rule: usize,
) -> Result<List, JsError> {
    edit(input, &|it| match (it.slot_of(slot)?, &control) {
        (slot, Some(control)) => it.rebinder().rebind(&slot, &it.as_given(control), rule_at(rule)),
        (slot, None) => it.own_map().unbind(&slot),
    })
}

/// Resets an action, or all.
#[wasm_bindgen]
pub fn reset_bindings(input: Id, action: Option<String>, rule: usize) -> Result<List, JsError> {
    edit(input, &|it| match &action {
        Some(action) => it.rebinder().reset(action, rule_at(rule)),
        None => Ok(it.own_map().reset_all()),
    })
}

/// An action's `Tuning`, if it has an axis on the device.
#[wasm_bindgen]
pub fn tuning(input: Id, action: &str, device: usize) -> Result<Option<Record>, JsError> {
    let map = Input::of(input).borrow().own_map().clone();
    map.action(action).map_err(thrown)?;
    Ok(kind_at(device).and_then(|device| map.tuning(action, device)).map(|tuning| {
        Record::new()
            .with("deadzone", tuning.deadzone)
            .number("sensitivity", tuning.sensitivity)
            .with("invertX", tuning.invert[0])
            .with("invertY", tuning.invert[1])
    }))
}

/// What a dead zone must stay below.
#[wasm_bindgen]
pub fn dead_zone_limit(input: Id, action: &str, device: usize) -> Result<f32, JsError> {
    let device = kind_at(device).unwrap_or(DeviceKind::Custom);
    Input::of(input).borrow().own_map().dead_zone_limit(action, device).map_err(thrown)
}

/// Sets an action's `Tuning`.
#[wasm_bindgen]
pub fn tune(
    input: Id,
    action: &str,
    device: usize,
    deadzone: Option<f32>,
    sensitivity: f32,
    x: bool,
    y: bool,
) -> Result<List, JsError> {
    let device = kind_at(device).unwrap_or(DeviceKind::Custom);
    let tuning = Tuning { deadzone, sensitivity, invert: [x, y] };
    edit(input, &|it| it.own_map().tune(action, device, tuning))
}

/// The player's `Accessibility`.
#[wasm_bindgen]
pub fn accessibility(input: Id) -> Record {
    let settings = Input::of(input).borrow().own_map().accessibility();
    Record::new().number("moreTime", settings.more_time).number("debounce", settings.debounce)
}

/// Sets it.
#[wasm_bindgen]
pub fn set_accessibility(input: Id, more_time: f64, debounce: f64) -> Result<List, JsError> {
    edit(input, &|it| it.own_map().with_accessibility(Accessibility { more_time, debounce }))
}

/// Sets an action's press mode, by its place in [`PressMode::ALL`].
#[wasm_bindgen]
pub fn set_press_mode(input: Id, action: &str, mode: usize) -> Result<List, JsError> {
    edit(input, &|it| it.own_map().with_press_mode(action, PressMode::ALL[mode % 3]))
}

/// The player's pad calibrations.
#[wasm_bindgen]
pub fn saved_pad_mappings(input: Id) -> List {
    Input::of(input).borrow().own_map().pad_mappings().collect()
}

/// Keeps a pad's calibration, or forgets it.
#[wasm_bindgen]
pub fn save_pad_mapping(input: Id, line: &str, keep: bool) -> Result<List, JsError> {
    edit(input, &|it| match keep {
        true => it.own_map().with_pad_mapping(line),
        false => it.own_map().without_pad_mapping(line),
    })
}

/// The saved rebinds, as plain data.
#[wasm_bindgen]
pub fn rebinds(input: Id) -> JsValue {
    plain(&Input::of(input).borrow().own_map().rebinds())
}

/// Loads such data.
#[wasm_bindgen]
pub fn load_rebinds(input: Id, saved: &JsValue) -> Result<List, JsError> {
    let saved = document(saved).map_err(thrown)?;
    edit(input, &|it| it.own_map().with_rebinds(&saved))
}

/// Why each rebind that is kept does not apply.
#[wasm_bindgen]
pub fn misfits(input: Id) -> List {
    Input::of(input).borrow().own_map().misfits().iter().map(Error::to_string).collect()
}

/// Two functions of JavaScript's. Each takes whether the fallback is meant, and may throw.
struct WebStorage<'a> {
    read: &'a Function,
    write: &'a Function,
}

fn storage_error(thrown: JsValue) -> PersistError {
    let kind = match thrown.is_instance_of::<SyntaxError>() {
        true => PersistErrorKind::Damaged,
        false => PersistErrorKind::Unavailable,
    };
    PersistError { kind, message: text_of(&thrown, "message").unwrap_or_default() }
}

impl Storage for WebStorage<'_> {
    fn read(&mut self, save: Save) -> Result<Option<Value>, PersistError> {
        let stored = self.read.call1(&JsValue::UNDEFINED, &(save == Save::Fallback).into());
        let stored = Some(stored.map_err(storage_error)?).filter(|it| !it.is_undefined());
        let damaged = |error: Error| PersistError::new(PersistErrorKind::Damaged, &error);
        stored.map(|stored| document(&stored).map_err(damaged)).transpose()
    }

    fn write(&mut self, save: Save, rebinds: &Value) -> Result<(), PersistError> {
        let is_fallback = (save == Save::Fallback).into();
        let written = self.write.call2(&JsValue::UNDEFINED, &is_fallback, &plain(rebinds));
        written.map(drop).map_err(storage_error)
    }
}

/// A [`Persist`], for [`sync_rebinds`].
#[wasm_bindgen]
pub fn new_persist() -> Id {
    objects::add(Persist::default())
}

/// Loads, merges and saves. Returns the `SaveProblem`, if there is one.
#[wasm_bindgen]
pub fn sync_rebinds(input: Id, persist: Id, read: &Function, write: &Function) -> Option<Record> {
    let (input, shared) = (Input::of(input), objects::get::<Persist>(persist));
    // Nothing is borrowed while the game's storage runs, as it may call back in.
    let (map, mut persist) = (input.borrow().own_map().clone(), shared.take());
    let map = persist.sync(&map, &mut WebStorage { read, write });
    let problem = persist.error().map(|error| {
        let kind = ["damaged", "later-version", "unavailable"][error.kind as usize];
        Record::new().text("kind", kind).text("message", &error.message)
    });
    shared.replace(persist);
    input.swap(map);
    problem
}

/// Listens for a control for `slot`. `on_heard` gets it, or else whether time ran out.
#[wasm_bindgen]
pub fn listen(
    input: Id,
    slot: &JsValue,
    device: usize,
    chords: bool,
    escape_cancels: bool,
    seconds: f64,
    on_heard: Function,
) -> Result<(), JsError> {
    let input = Input::of(input);
    let slot = input.borrow().slot_of(slot).map_err(thrown)?;
    let listen = slot.listen().escape_cancels(escape_cancels).timeout(seconds);
    let listen = if chords { listen } else { listen.chords(false) };
    let listen = kind_at(device).map_or(listen, |device| listen.on(device));
    input.change(&mut |consumer| {
        if let Engine::Live(live) = &mut consumer.engine {
            // The time-out counts from now, and not from the last event.
            live.advance(keytick_web::now());
        }
        either!(&mut consumer.engine, it => it.listen(listen));
        let has_place = slot.default.as_ref().is_some_and(is_key);
        consumer.hears_meaning = consumer.dialect == Dialect::FlatByMeaning
            && slot.kind == ActionKind::Button
            && !has_place;
        codes::take_meaning();
        consumer.on_heard = Some(on_heard.clone());
    });
    Ok(())
}

/// Stops listening, and tells nobody.
#[wasm_bindgen]
pub fn stop_listening(input: Id) {
    Input::of(input).change(&mut |consumer| {
        consumer.on_heard = None;
        either!(&mut consumer.engine, it => it.stop_listening());
    });
}

/// The glyphs of a control, as the player's own device has it.
#[wasm_bindgen]
pub fn glyphs_of(input: Id, control: &str) -> Result<List, JsError> {
    let input = Input::of(input);
    let it = input.borrow();
    let chord = Chord::parse(&it.as_given(control)).map_err(|cause| JsError::new(&cause))?;
    Ok(it.glyphs(Some(&chord)))
}

/// Every English name of a control.
#[wasm_bindgen]
pub fn control_words() -> List {
    keytick::control_words().iter().collect()
}
