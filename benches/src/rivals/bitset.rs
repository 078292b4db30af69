//! The floor: what a game would write by hand. It has no queue, times or devices, and loses a tap
//! inside a tick.

use std::hint::black_box;

use crate::race::Pass;
use crate::workload::{Input, Workload, button_sum, direction_sum};

#[derive(Clone, Copy, Default)]
struct Bits([u32; 8]);

impl Bits {
    fn has(&self, key: u8) -> bool {
        self.0[usize::from(key >> 5)] >> (key & 31) & 1 == 1
    }

    fn set(&mut self, key: u8, on: bool) {
        let word = &mut self.0[usize::from(key >> 5)];
        *word = *word & !(1 << (key & 31)) | u32::from(on) << (key & 31);
    }
}

pub fn pass(workload: &Workload) -> Pass<'_> {
    let buttons: Vec<[u8; 2]> =
        workload.buttons.iter().map(|keys| keys.map(|key| key as u8)).collect();
    let mut held = Bits::default();
    Box::new(move || {
        let mut sum = 0;
        for events in &workload.ticks {
            let (before, mut motion) = (held, [0.0; 2]);
            for &event in events {
                match event {
                    Input::Key { key, down } => held.set(key as u8, down),
                    Input::Motion { dx, dy } => motion = [motion[0] + dx, motion[1] - dy],
                }
            }
            let (now, before) = black_box((&held, &before));
            for (at, &[a, b]) in buttons.iter().enumerate() {
                let (down, was) = (now.has(a) | now.has(b), before.has(a) | before.has(b));
                sum += button_sum(at, down, down & !was, was & !down);
            }
            let axis =
                |positive, negative| f32::from(now.has(positive)) - f32::from(now.has(negative));
            sum += direction_sum(if workload.wasd { [axis(0, 1), axis(2, 3)] } else { motion });
        }
        sum
    })
}
