//! The pointer's position, motion, wheel and lock, and the travel of a pad's gyro and touchpad.

use super::State;
use crate::map::tables::{Role, Tables};
use crate::{Change, Control, Device, Event, Pointer, Time, Travel};

/// The most taps that one turn of the wheel makes, which bounds what a wild event can cost.
const MAX_NOTCHES: u32 = 256;

impl State {
    /// Sums the motion at the head of `events` for as long as it is in order and nothing else needs
    /// doing, and returns the rest. An 8 kHz mouse spends nearly all its time here, and out of line
    /// the loop is a tenth quicker.
    #[inline(never)]
    pub(super) fn sum_motion<'a>(&mut self, events: &'a [Event], latest: Time) -> &'a [Event] {
        let (mut sum, mut now, mut count) = (self.motion, Time::ZERO, 0);
        let free_until = if self.wake >= latest { Time::MAX } else { self.wake.max(self.now) };
        let mut take = |event: &Event| match *event {
            Event { control: Control::MOTION, change: Change::Delta([x, y]), time, .. }
                if now <= time && time <= free_until =>
            {
                Pointer::add_travel(&mut sum, [x.0.into(), y.0.into()]);
                (now, count) = (time, count + 1);
                true
            }
            _ => false,
        };
        // Four at a time, or the speed would vary by a fifth with where the linker puts the loop.
        let (fours, last) = events.as_chunks::<4>();
        _ = fours.iter().all(|four| four.iter().all(&mut take)) && last.iter().all(take);
        (self.motion, self.now) = (sum, now.min(latest).max(self.now));
        &events[count..]
    }

    pub(super) fn flush_motion(&mut self, tables: &Tables) {
        let motion = core::mem::take(&mut self.motion);
        Pointer::add_travel(&mut self.out.raw.pointer.motion, motion);
        self.travel(tables, Control::MOTION, motion);
    }

    /// Adds screen-space travel to the axes that `control` drives.
    pub(super) fn travel(&mut self, tables: &Tables, control: Control, steps: [i64; 2]) {
        if self.buttons.is_unseen {
            return;
        }
        let [x, y] = steps.map(|steps| steps as f64 / f64::from(Travel::ONE.0));
        for (_, link) in tables.links_of(control) {
            let Role::Delta { entry } = link.role else { continue };
            let (at, entry) = (entry, &tables.deltas[entry as usize]);
            if self.view(tables).open_for(link) == 0
                || (entry.needs_lock && !self.out.raw.pointer.locked)
            {
                continue;
            }
            if entry.pipeline.is_empty() {
                let sums = self.out.sums_mut(entry.slot);
                for (travel, [from_x, from_y]) in sums.travel.iter_mut().zip(entry.gain) {
                    *travel += f64::from(from_x) * x + f64::from(from_y) * y;
                }
            } else {
                let now = self.game_time();
                let (axes, view) = self.axes_and_view(tables);
                let travel = axes.process_travel(&view, at, [x as f32, y as f32], now);
                self.add_travel(entry.slot, travel);
                self.wake_soon();
            }
        }
    }

    pub(super) fn pointer(
        &mut self,
        tables: &Tables,
        control: Control,
        device: Device,
        change: Change,
    ) {
        if let Control::POINTER | Control::SURFACE_SIZE = control {
            self.axes.touch_positions(tables, control == Control::POINTER);
        }
        let pointer = &mut self.out.raw.pointer;
        match (control, change) {
            (Control::POINTER, Change::Position(position)) => pointer.css = position,
            (Control::SURFACE_SIZE, Change::Position(size)) => pointer.size = size,
            (Control::SURFACE_BITMAP, Change::Position(size)) => pointer.bitmap = size,
            (Control::SURFACE_ORIGIN, Change::Position(origin)) => pointer.origin = origin,
            (Control::SAFE_AREA_START, Change::Position(inset)) => pointer.insets[0] = inset,
            (Control::SAFE_AREA_END, Change::Position(inset)) => pointer.insets[1] = inset,
            (Control::HOVER, _) => pointer.over = change == Change::Down,
            (Control::LOCK, Change::Down) => pointer.locked = true,
            // Only a lock that the game did not give up is lost.
            (Control::LOCK, Change::Cancel) => pointer.locked = false,
            (Control::LOCK, Change::Up) if pointer.locked => {
                (pointer.locked, pointer.lock_lost) = (false, true);
                // The browser ended the lock, which says nothing of the device in the player's hands.
                let last_device = self.out.raw.last_device;
                self.tap(tables, Control::LOCK_LOST, device);
                self.out.raw.last_device = last_device;
            }
            // Motion comes this way only when processors must see each event.
            (Control::MOTION, Change::Delta(delta)) => {
                self.motion = delta.map(|travel| travel.0.into());
                self.flush_pending(tables);
            }
            (
                Control::GYRO | Control::GYRO_LOCAL | Control::GYRO_WORLD | Control::TOUCHPAD,
                Change::Delta(delta),
            ) => self.travel(tables, control, delta.map(|travel| travel.0.into())),
            (Control::WHEEL, Change::Delta(delta)) => {
                Pointer::add_travel(&mut pointer.wheel, delta.map(|travel| travel.0.into()));
                for dimension in (0..2).filter(|&dimension| delta[dimension] != Travel::ZERO) {
                    self.turn_wheel(tables, dimension, delta[dimension].0, device);
                }
            }
            _ => {}
        }
    }

    /// A trackpad's small deltas add up to notches; turning back drops the remainder.
    fn turn_wheel(&mut self, tables: &Tables, dimension: usize, steps: i32, device: Device) {
        let control = Control::notch(dimension, steps);
        let mut travel = [0; 2];
        travel[dimension] = steps.into();
        self.travel(tables, control, travel);
        let carried =
            if (self.wheel[dimension] < 0) == (steps < 0) { self.wheel[dimension] } else { 0 };
        let total = carried.saturating_add(steps);
        self.wheel[dimension] = total % Travel::ONE.0;
        for _ in 0..(total / Travel::ONE.0).unsigned_abs().min(MAX_NOTCHES) {
            self.tap(tables, control, device);
        }
    }
}
