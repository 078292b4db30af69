//! The reads of a snapshot that handles cannot make from memory.

use keytick::map::Named;
use keytick::{Camera, Device, Key, Pad, PadAxis, PadButton};

use crate::prelude::*;

/// The shown [`layout::Tick`].
#[wasm_bindgen]
pub fn shown_tick(input: Id) -> Address {
    let input = Input::of(input);
    let snapshot = input.borrow();
    share(layout::Tick {
        seconds: snapshot.seconds(),
        focused: snapshot.focused(),
        end: millis(snapshot.end()),
    })
}

/// The [`layout::Timing`] of a button.
#[wasm_bindgen]
pub fn timing(input: Id, action: usize) -> Address {
    let input = Input::of(input);
    let consumer = input.borrow();
    share(consumer.handles.button(action).map_or_else(Default::default, |button| {
        let timing = consumer.timing(button);
        layout::Timing {
            held_for: timing.held_for,
            progress: timing.progress,
            pressed_at: timing.pressed_at.map(millis),
            share: timing.share,
            buffered: consumer.buffered(button),
        }
    }))
}

/// Takes a button's buffered press, and tells whether there was one.
#[wasm_bindgen]
pub fn consume(input: Id, action: usize) -> bool {
    let input = Input::of(input);
    let mut consumer = input.borrow_mut();
    let button = consumer.handles.button(action);
    button.is_some_and(|button| any_engine!(&mut consumer.engine, it => it.consume(button)))
}

/// Each [`layout::Edge`] of this tick.
#[wasm_bindgen]
pub fn edges(input: Id) -> Address {
    let input = Input::of(input);
    let consumer = input.borrow();
    share_all(consumer.edges().iter().filter_map(|edge| {
        let action = consumer.handles.button_id(edge.action)?;
        Some(layout::Edge { action, kind: edge.kind as u8, time: millis(edge.time) })
    }))
}

/// The [`layout::Mouse`].
#[wasm_bindgen]
pub fn mouse(input: Id) -> Address {
    let it = *Input::of(input).borrow().pointer();
    let ([x, y], [css_x, css_y], [client_x, client_y]) = (it.position(), it.css(), it.client());
    let ([dx, dy], [wheel_x, wheel_y]) = (it.motion(), it.wheel());
    let (over, locked, lock_lost) = (it.over(), it.locked(), it.lock_lost());
    #[rustfmt::skip]
    let mouse = layout::Mouse {
        x, y, css_x, css_y, client_x, client_y, dx, dy, wheel_x, wheel_y, over, locked, lock_lost,
    };
    share(mouse)
}

/// The [`layout::Point`] of a camera's world that the pointer is on.
#[wasm_bindgen]
pub fn mouse_in_world(input: Id, x: f32, y: f32, angle: f32, zoom: f32) -> Address {
    let camera = Camera { position: [x, y], angle, zoom };
    let [x, y] = Input::of(input).borrow().pointer().world(&camera);
    share(layout::Point { x: x.into(), y: y.into() })
}

/// Each [`layout::Finger`].
#[wasm_bindgen]
pub fn fingers(input: Id) -> Address {
    share_all(Input::of(input).borrow().fingers().iter().map(|it| {
        let ([x, y], [start_x, start_y]) = (it.position(), it.start());
        let (down, pressed, released, cancelled) =
            (it.down(), it.pressed(), it.released(), it.cancelled());
        let id = it.id().into();
        layout::Finger { id, x, y, start_x, start_y, down, pressed, released, cancelled }
    }))
}

/// Each pad, as `PadSnapshot` in `js/src/devices.ts`.
#[wasm_bindgen]
pub fn pads(input: Id) -> List {
    let record = |(device, pad): (Device, &Pad)| {
        let buttons = (0..).map_while(PadButton::from_index).map(|it| pad.button(it)).collect_vec();
        let axes = (0..).map_while(PadAxis::from_index).map(|it| pad.axis(it)).collect_vec();
        let ((buttons, raw_buttons), (axes, raw_axes)) = (buttons.split_at(32), axes.split_at(4));
        Record::new()
            .number("index", device.pad_number().unwrap_or(0) as u32)
            .with("buttons", List::of_floats(buttons))
            .with("rawButtons", List::of_floats(raw_buttons))
            .with("axes", List::of_floats(axes))
            .with("rawAxes", List::of_floats(raw_axes))
    };
    Input::of(input).borrow().pads().map(record).collect()
}

/// The indexes in the key table that a name stands for: two for a modifier on either side.
#[wasm_bindgen]
pub fn key_indexes(name: &str) -> Result<List, JsError> {
    let controls = Named::parse(name).map_err(|cause| JsError::new(&cause))?.buttons();
    let indexes = || controls.iter().filter_map(|control| Some(control.as_key()?.index()));
    match indexes().next() {
        None => Err(JsError::new(&[name, " is not a key or a mouse button"].concat())),
        Some(_) => Ok(indexes().collect()),
    }
}

/// The code of the key at this index of the key table.
#[wasm_bindgen]
pub fn key_name(index: u8) -> JsValue {
    Key::from_index(index).map(Key::name).into()
}
