//! A snapshot as facts.

use alloc::vec::Vec;

use super::facts::{About, Field, List, Walk};
use crate::snapshot::{Fingers, RareEdges, Raw, Stopwatch, Sums};
use crate::{
    Axis2State, AxisState, Button, ButtonState, Device, Edge, EdgeKind, Finger, Keys, Pad, Pointer,
    Snapshot, Time,
};

impl Snapshot {
    /// Reads into a snapshot that is at rest.
    pub(super) fn walk(&mut self, walk: &mut Walk) {
        let Snapshot {
            buttons,
            axes,
            stopwatches,
            sums,
            moving,
            edges,
            edge_limit,
            omitted,
            start,
            end,
            clock,
            raw,
            ..
        } = self;
        let action = Button { slot: 0, tag: 0 };
        let blank = Edge { time: Time::ZERO, action, kind: EdgeKind::Press, device: Device::MOUSE };
        // The fact is never left out, so that it also parts one snapshot's facts from the next.
        let fields: &mut [&mut dyn Field] =
            &mut [&mut true, start, end, clock, omitted, &mut List(edges, blank)];
        walk.fact(About::Tick, 0, fields);
        walk.check(edges.len() <= *edge_limit);
        for Edge { action, .. } in edges {
            let state = buttons.get(action.slot as usize);
            walk.check(state.is_some());
            action.tag = state.map_or(0, |state| state.tag);
        }
        for (slot, (state, watch)) in buttons.iter_mut().zip(stopwatches).enumerate() {
            let ButtonState { tag: _, down, presses, releases, cancels } = state;
            let Stopwatch { down_since, hold, buffered_until, .. } = watch;
            let fields: &mut [&mut dyn Field] =
                &mut [down, presses, releases, cancels, down_since, hold, buffered_until];
            walk.fact(About::Button, slot as u64, fields);
        }
        for (slot, (Axis2State { tag: _, x, y }, sums)) in axes.iter_mut().zip(sums).enumerate() {
            // How far it had fallen in its tick follows from the tick before.
            let (Sums { latest, excess, travel, listed, .. }, fall) = (sums, &mut [0.0f64; 4]);
            walk.fact(About::Axis, slot as u64, &mut [x, y, latest, excess, fall, travel, listed]);
            if *listed {
                moving.push(slot as u32);
            }
        }
        walk_raw(raw, walk);
    }
}

fn walk_raw(raw: &mut Raw, walk: &mut Walk) {
    let Raw {
        keys, pointer, pads, connected, fingers, unfocused, last_device, heard, rare, ..
    } = raw;
    let Keys { held, pressed, released } = keys;
    walk.fact(About::Keys, 0, &mut [held, pressed, released]);
    let Pointer { css, size, bitmap, origin, motion, wheel, over, locked, lock_lost, .. } = pointer;
    let fields: &mut [&mut dyn Field] =
        &mut [css, size, bitmap, origin, motion, wheel, over, locked, lock_lost];
    walk.fact(About::Pointer, 0, fields);
    for (number, Pad { buttons, axes }) in pads.iter_mut().enumerate() {
        walk.fact(About::Pad, number as u64, &mut [axes, buttons]);
    }
    let RareEdges { any, cancelled_keys, cancelled_devices, pad_presses, .. } = rare;
    walk.fact(About::RareEdges, 0, &mut [any, cancelled_keys, cancelled_devices, pad_presses]);
    walk.fact(About::Heard, 0, &mut [heard]);
    let Fingers { slots, len, landings } = &mut **fingers;
    let mut listed: Vec<Finger> = slots[..*len].into();
    let list = &mut List(&mut listed, Finger::default());
    walk.fact(About::Devices, 0, &mut [connected, unfocused, last_device, landings, list]);
    if walk.check(listed.len() <= slots.len()) {
        *len = listed.len();
        slots[..*len].copy_from_slice(&listed);
    }
}

impl Field for AxisState {
    fn walk(&mut self, walk: &mut Walk) {
        let AxisState { value, mean } = self;
        value.walk(walk);
        mean.walk(walk);
    }
}

impl Field for Finger {
    fn walk(&mut self, walk: &mut Walk) {
        let Finger { id, serial, start, position, holds, landed, lifted, cancelled } = self;
        let fields: &mut [&mut dyn Field] =
            &mut [id, serial, start, position, holds, landed, lifted, cancelled];
        fields.iter_mut().for_each(|field| field.walk(walk));
    }
}

impl Field for Edge {
    fn walk(&mut self, walk: &mut Walk) {
        let Edge { time, action, kind, device } = self;
        let mut number = 0u8;
        time.walk(walk);
        action.slot.walk(walk);
        number.walk(walk);
        device.walk(walk);
        let found = EdgeKind::STORED.get(usize::from(number));
        walk.check(found.is_some());
        *kind = *found.unwrap_or(kind);
    }
}
