//! The running hash of the action state, by which a replay that differs says where.

use alloc::vec::Vec;

use crate::lists::CollectVec;
use crate::{Axis2State, Snapshot};

const ODD: u64 = 0x9e37_79b9_7f4a_7c15;

#[inline]
fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(29) ^ word).wrapping_mul(ODD)
}

/// Zero for an axis at rest.
#[inline]
fn hash_axis(axis: &Axis2State) -> u64 {
    let word = |[x, y]: [f32; 2]| u64::from(x.to_bits()) << 32 | u64::from(y.to_bits());
    let hash = mix(mix(0, word(axis.value())), word(axis.mean()));
    hash.rotate_left(29).wrapping_mul(u64::from(axis.tag) << 1 | 1)
}

/// Covers every edge and every axis of every tick, at a cost that follows what changed.
#[derive(Clone, Debug, Default)]
pub(super) struct Digest {
    running: u64,
    /// The hash of each axis, and their sum.
    axes: Vec<u64>,
    sum: u64,
    /// The axes that moved in the last tick, and so may read differently in this one.
    watched: Vec<u32>,
}

impl Digest {
    /// Has every axis hashed afresh, after a swap of maps.
    pub fn forget_axes(&mut self) {
        self.axes.clear();
        self.sum = 0;
    }

    #[inline]
    pub fn add(&mut self, tick: &Snapshot) {
        for edge in tick.edges() {
            let time = edge.time.micros() << 3 | u64::from(edge.kind.number());
            self.running = mix(self.running, u64::from(edge.action.tag) << 32 ^ time);
        }
        let axes = tick.axes();
        if self.axes.len() != axes.len() {
            self.watch_all(axes.len());
        }
        for slots in [&self.watched, tick.moving_axes()] {
            for slot in slots.iter().map(|&slot| slot as usize) {
                if let (Some(axis), Some(kept)) = (axes.get(slot), self.axes.get_mut(slot)) {
                    let before = core::mem::replace(kept, hash_axis(axis));
                    self.sum = self.sum.wrapping_add(kept.wrapping_sub(before));
                }
            }
        }
        self.watched.clear();
        tick.moving_axes().iter().for_each(|&slot| self.watched.push(slot));
        self.running = mix(self.running, self.sum);
    }

    #[cold]
    fn watch_all(&mut self, count: usize) {
        self.axes.resize(count, 0);
        self.watched = (0..count as u32).collect_vec();
    }

    pub fn value(&self) -> u32 {
        (self.running >> 32) as u32
    }
}
