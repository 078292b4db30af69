//! The short way for plain keys and axes. The outcome is what `keys`, `routing` and `axes` give.

use super::{Start, State};
use crate::map::tables::Tables;
use crate::map::tables::plain::{PlainAxis, PlainLink, Target};
use crate::vocabulary::vector::Vec2;
use crate::{Change, Device, EdgeKind, Event, Key};

impl State {
    /// Applies an event if it is the down or the up of a plain key, and tells whether it was.
    #[inline(always)]
    pub(super) fn apply_plain_key(&mut self, tables: &Tables, event: &Event) -> bool {
        let Some(Some((key, links))) = tables.plain.keys.get(event.control.code() as usize) else {
            return false;
        };
        if !self.driven.is_empty() {
            return false;
        }
        self.flush_pending(tables);
        match event.change {
            Change::Up if self.holds.typed.is_empty() => {
                self.plain_up(tables, *key, links, event.device)
            }
            Change::Typed(_) if tables.plain.has_characters => return false,
            Change::Down | Change::Typed(_) => self.plain_down(tables, *key, links, event.device),
            _ => return false,
        }
        true
    }

    #[inline(always)]
    fn plain_down(&mut self, tables: &Tables, key: Key, links: &[PlainLink], device: Device) {
        let hold = &mut self.holds.by_route[usize::from(key.index())];
        if hold.down & device.bit() != 0 {
            return;
        }
        hold.down |= device.bit();
        let raw = &mut self.out.raw;
        if raw.keys.held.insert(key) {
            raw.keys.pressed.insert(key);
        }
        self.note_down(tables, key.into(), key.into(), device, Start::Press);
        let mut is_unfinished = false;
        for link in links {
            if self.contexts.is_clear(link.context, link.hiders) {
                let engaged = &mut self.holds.engaged[link.index as usize];
                if core::mem::replace(engaged, *engaged | device.bit()) == 0 {
                    is_unfinished |= self.plain_edge(tables, link, EdgeKind::Press, device);
                }
            }
        }
        if is_unfinished {
            self.finish_change(tables);
        }
    }

    #[inline(always)]
    fn plain_up(&mut self, tables: &Tables, key: Key, links: &[PlainLink], device: Device) {
        let hold = &mut self.holds.by_route[usize::from(key.index())];
        if hold.down & device.bit() == 0 {
            return;
        }
        (hold.down, hold.taken) = (hold.down & !device.bit(), hold.taken & !device.bit());
        if hold.down == 0 {
            self.out.raw.keys.held.remove(key);
            self.out.raw.keys.released.insert(key);
        }
        let mut is_unfinished = false;
        for link in links {
            let engaged = &mut self.holds.engaged[link.index as usize];
            if core::mem::replace(engaged, *engaged & !device.bit()) == device.bit() {
                is_unfinished |= self.plain_edge(tables, link, EdgeKind::Release, device);
            }
        }
        if is_unfinished {
            self.finish_change(tables);
        }
    }

    /// Returns whether the change needs finishing.
    #[inline(always)]
    fn plain_edge(
        &mut self,
        tables: &Tables,
        link: &PlainLink,
        edge: EdgeKind,
        device: Device,
    ) -> bool {
        match link.target {
            Target::Button { slot } => {
                if self.buttons.actions[slot as usize].count(edge) {
                    self.out.add_timed_edge(slot, edge, self.now, self.clock(), device);
                }
                return false;
            }
            Target::Axis { slot } => self.axes.touch(slot),
            Target::Buttons => {
                let index = link.index as usize;
                self.send_to_buttons(tables, index, tables.links[index].role, edge, device);
                return self.buttons.has_follow_up;
            }
        }
        true
    }

    /// Like [`State::write_axis`].
    #[inline(always)]
    pub(super) fn write_plain_axis(&mut self, axis: &PlainAxis, slot: u32) -> Vec2 {
        let bit = |&(link, bit): &(u32, u32)| {
            if self.holds.engaged[link as usize] != 0 { bit } else { 0 }
        };
        let held = axis.parts.iter().map(bit).fold(0, |bits, bit| bits | bit);
        let ([x, y], [gain_x, gain_y]) = (axis.directions[held as usize % 16], axis.gains);
        self.out.set_reading(slot, [x * gain_x, y * gain_y, 0.0, 0.0], self.now);
        [x * gain_x.signum(), y * gain_y.signum()]
    }
}
