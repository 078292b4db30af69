//! Edges belong to actions: one presses when its first binding turns on, and releases when its last
//! turns off.

use super::{End, Start, State};
use crate::map::tables::Tables;
use crate::{Device, EdgeKind};

/// What holds a button action down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Inputs {
    /// How many links and triggers are on, a toggle's latch included.
    pub on: u32,
    /// The trigger that toggled it on.
    pub latched_by: Option<u32>,
    /// The trigger whose press is buffered.
    pub buffered_by: Option<u32>,
}

impl State {
    /// Returns whether the action went down.
    #[inline]
    pub(super) fn turn_on(
        &mut self,
        tables: &Tables,
        slot: u32,
        device: Device,
        start: Start,
    ) -> bool {
        let inputs = &mut self.buttons[slot as usize];
        inputs.on += 1;
        if inputs.on > 1 {
            return false;
        }
        let kind = if start == Start::Press { EdgeKind::Press } else { EdgeKind::Resume };
        self.out.add_edge(slot, kind, self.now, device);
        self.out.stopwatches[slot as usize].down_since = self.clock();
        if tables.buttons[slot as usize].followed {
            self.follow_down(tables, slot, device, start);
        }
        true
    }

    #[inline]
    pub(super) fn turn_off(&mut self, tables: &Tables, slot: u32, device: Device, end: End) {
        let inputs = &mut self.buttons[slot as usize];
        inputs.on -= 1;
        if inputs.on > 0 {
            return;
        }
        let kind = if end == End::Complete { EdgeKind::Release } else { EdgeKind::Cancel };
        self.out.add_edge(slot, kind, self.now, device);
        if tables.buttons[slot as usize].followed {
            self.follow_up(tables, slot, end);
        }
    }
}
