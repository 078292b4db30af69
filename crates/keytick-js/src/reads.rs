//! Reading a snapshot. JavaScript reads actions and keys straight from memory, so for those this
//! gives addresses, in words.

use js_sys::Array;
use keytick::map::Named;
use keytick::{
    ActionKind, ActionMap, Axis, Axis2, Button, Camera, Device, EdgeKind, Error, Key, PadAxis,
    PadButton, Snapshot,
};
use wasm_bindgen::prelude::*;

use crate::input::{Consumer, Input, either};
use crate::js::{list, millis, thrown};

#[derive(Clone, Copy, PartialEq)]
enum AnyHandle {
    Button(Button),
    Axis(Axis),
    Axis2(Axis2),
}

/// Every action that an input's maps have had. JavaScript knows each by its place here.
pub(crate) struct Handles {
    all: Vec<(AnyHandle, String)>,
    /// The map and the addresses of its two arrays, when JavaScript last located the actions.
    located: (ActionMap, [usize; 2]),
}

impl Handles {
    pub(crate) fn new(map: &ActionMap) -> Handles {
        let mut handles = Handles { all: Vec::new(), located: (map.clone(), [0; 2]) };
        handles.adopt(map);
        handles
    }

    pub(crate) fn adopt(&mut self, map: &ActionMap) {
        let known = self.all.len();
        for action in map.actions() {
            let handle = (action.handle().map(AnyHandle::Button))
                .or(action.handle().map(AnyHandle::Axis))
                .or(action.handle().map(AnyHandle::Axis2));
            let is_new = |handle: &AnyHandle| self.all[..known].iter().all(|old| old.0 != *handle);
            if let Some(handle) = handle.filter(is_new) {
                self.all.push((handle, action.name().into()));
            }
        }
    }

    pub(crate) fn button_id(&self, button: Button) -> Option<usize> {
        self.all.iter().position(|known| known.0 == AnyHandle::Button(button))
    }

    fn button(&self, id: usize) -> Option<Button> {
        if let AnyHandle::Button(button) = self.all.get(id)?.0 { Some(button) } else { None }
    }
}

impl Consumer {
    #[inline(always)]
    pub(crate) fn moved(&mut self) -> bool {
        self.tell_heard();
        let snapshot: &Snapshot = self;
        let (buttons, axes) = (snapshot.buttons().as_ptr().addr(), snapshot.axes().as_ptr().addr());
        let (map, [old_buttons, old_axes]) = &self.handles.located;
        let moved = *old_buttons != buttons || *old_axes != axes || !map.is_same(snapshot.map());
        if moved {
            // A tape brings maps of its own.
            let map = snapshot.map().clone();
            self.handles.adopt(&map);
            self.handles.located = (map, [buttons, axes]);
        }
        moved
    }
}

fn address<T>(of: &T) -> usize {
    std::ptr::from_ref(of).addr() / 4
}

#[wasm_bindgen]
impl Input {
    /// Whether the actions have moved since this last said so.
    pub fn moved(&self) -> bool {
        self.0.borrow_mut().moved()
    }

    /// The name, the type and the address of each action, by id. That of an axis is of its x.
    pub fn locate(&self) -> Array {
        let consumer = self.0.borrow();
        let row = |(handle, name): &(AnyHandle, String)| {
            let (kind, at) = match *handle {
                AnyHandle::Button(it) => (ActionKind::Button, address(&consumer[it])),
                AnyHandle::Axis(it) => (ActionKind::Axis, address(&consumer[it])),
                AnyHandle::Axis2(it) => (ActionKind::Axis2, address(&consumer[it].x)),
            };
            list(&[name.into(), kind.name().into(), at.into()])
        };
        consumer.handles.all.iter().map(row).collect()
    }

    /// Throws the reason why the map has no action of this name and type.
    pub fn refuse(&self, name: &str, kind: &str) -> Result<(), JsError> {
        let consumer = self.0.borrow();
        let found = match kind {
            "button" => consumer.map().button(name).map(drop),
            "axis" => consumer.map().axis(name).map(drop),
            _ => consumer.map().axis2(name).map(drop),
        };
        found.map_err(thrown)
    }

    /// A button's 0 seconds held, 1 progress, 2 time of press or NaN, 3 share or 4 buffered.
    pub fn timing(&self, id: usize, field: u32) -> f64 {
        let consumer = self.0.borrow();
        let Some(button) = consumer.handles.button(id) else { return 0.0 };
        let timing = consumer.timing(button);
        match field {
            0 => timing.held_for.into(),
            1 => timing.progress.into(),
            2 => timing.pressed_at.map_or(f64::NAN, millis),
            3 => timing.share.into(),
            _ => consumer.buffered(button).into(),
        }
    }

    /// Takes a button's buffered press, and tells whether there was one.
    pub fn consume(&self, id: usize) -> bool {
        let mut consumer = self.0.borrow_mut();
        let button = consumer.handles.button(id);
        #[cfg(feature = "rollback")]
        if let Some(unpacker) = &mut consumer.unpacker {
            return button.is_some_and(|button| unpacker.consume(button));
        }
        button.is_some_and(|button| either!(&mut consumer.engine, it => it.consume(button)))
    }

    /// The id, the kind and the time of each edge of this tick.
    pub fn edges(&self) -> Array {
        let consumer = self.0.borrow();
        let row = |edge: &keytick::Edge| {
            let kind = match edge.kind {
                EdgeKind::Press => "press",
                EdgeKind::Repeat => "repeat",
                EdgeKind::Resume => "resume",
                EdgeKind::Release => "release",
                EdgeKind::Cancel => "cancel",
            };
            let id = consumer.handles.button_id(edge.action);
            list(&[id.into(), kind.into(), millis(edge.time).into()])
        };
        consumer.edges().iter().map(row).collect()
    }

    /// The address of three sets of eight words: the keys held, pressed and released.
    pub fn keys(&self) -> usize {
        address(self.0.borrow().keys())
    }

    /// One number of the pointer or of the tick, by the order in `js/src/devices.ts`.
    pub fn field(&self, field: usize) -> f32 {
        let snapshot: &Snapshot = &self.0.borrow();
        let pointer = snapshot.pointer();
        let flags = |flags: [bool; 2]| flags.map(f32::from);
        let pair = match field / 2 {
            0 => pointer.position(),
            1 => pointer.css(),
            2 => pointer.client(),
            3 => pointer.motion(),
            4 => pointer.wheel(),
            5 => flags([pointer.over(), pointer.locked()]),
            6 => flags([pointer.lock_lost(), snapshot.focused()]),
            _ => [snapshot.seconds(); 2],
        };
        pair[field % 2]
    }

    /// The x (0) or the y (1) of the pointer in the world of a camera.
    pub fn world(&self, x: f32, y: f32, angle: f32, zoom: f32, part: usize) -> f32 {
        self.0.borrow().pointer().world(&Camera { position: [x, y], angle, zoom })[part % 2]
    }

    /// The id, the position, the start and the four flags of each finger.
    pub fn fingers(&self) -> Array {
        let row = |finger: &keytick::Finger| {
            let ([x, y], [start_x, start_y]) = (finger.position(), finger.start());
            let flags = [finger.down(), finger.pressed(), finger.released(), finger.cancelled()];
            let numbers = [finger.id() as f32, x, y, start_x, start_y].map(JsValue::from);
            numbers.into_iter().chain(flags.map(JsValue::from)).collect::<Array>()
        };
        self.0.borrow().fingers().iter().map(row).collect()
    }

    /// The number, the 64 buttons and the 16 axes of each pad.
    pub fn pads(&self) -> Array {
        let consumer = self.0.borrow();
        let row = |(device, pad): (Device, &keytick::Pad)| {
            let buttons = (0..).map_while(PadButton::from_index).map(|button| pad.button(button));
            let axes = (0..).map_while(PadAxis::from_index).map(|axis| pad.axis(axis));
            let levels: Array = buttons.chain(axes).map(JsValue::from).collect();
            list(&[device.pad_number().into(), levels.into()])
        };
        consumer.pads().map(row).collect()
    }
}

/// The indexes in the key table that a name stands for: two for a modifier on either side.
#[wasm_bindgen(js_name = keyIndexes)]
pub fn key_indexes(name: &str) -> Result<Array, JsError> {
    let controls = Named::parse(name).map_err(|cause| JsError::new(&cause))?.buttons();
    let keys = controls.iter().filter_map(|control| control.as_key());
    let indexes: Array = keys.map(|key| JsValue::from(key.index())).collect();
    match indexes.length() {
        0 => Err(thrown(Error::new([name, " is not a key or a mouse button"].concat()))),
        _ => Ok(indexes),
    }
}

/// The code of the key at this index of the key table.
#[wasm_bindgen(js_name = keyName)]
pub fn key_name(index: u8) -> JsValue {
    Key::from_index(index).map(Key::name).into()
}
