//! Fingers, and the on-screen controls that they work. A finger belongs to the control that it
//! landed on until it lifts, or until it slides from one button to another.

use super::{Resolver, State};
use crate::map::TouchKind;
use crate::map::tables::Tables;
use crate::map::touch::{Gesture, WHOLE, Widget, stick_part};
use crate::vocabulary::vector::{Vec2, length};
use crate::{Change, Coord, Device, Finger, Level, TouchPhase, Travel};

/// An on-screen control as it should be drawn now, in CSS pixels from the surface's top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TouchControl<'a> {
    /// Its name after `Touch.`.
    pub name: &'a str,
    /// The text to show on it: its name, unless the map gives a label.
    pub label: &'a str,
    /// What it is.
    pub kind: TouchKind,
    /// The centre of its circle. A floating stick's is under the finger that holds it.
    pub center: [f32; 2],
    /// The radius of its circle.
    pub radius: f32,
    /// Where a stick's knob is, within the circle.
    pub knob: [f32; 2],
    /// Where a finger may land on it, if not just in the circle: left, top, right, bottom.
    pub area: Option<[f32; 4]>,
    /// Whether a finger holds it.
    pub held: bool,
}

impl Resolver {
    /// The on-screen controls that have a live binding, under `fingers`, which may be a tape's.
    pub fn touch_controls<'a>(
        &'a self,
        fingers: &'a [Finger],
    ) -> impl Iterator<Item = TouchControl<'a>> {
        let (tables, state) = (self.map.tables(), &self.state);
        state.live_widgets(tables).filter(|widget| widget.gesture.is_none()).map(move |widget| {
            let size = state.surface();
            let finger = fingers.iter().find(|finger| finger.is_on(widget.control));
            let (mut center, radius) = widget.circle(state.safe_area());
            let mut knob = center;
            if let Some(finger) = finger.filter(|_| widget.kind == TouchKind::Stick) {
                center = if widget.floating { finger.start() } else { center };
                let [x, y] = state.lean(widget, finger);
                knob = [center[0] + x * radius, center[1] - y * radius];
            }
            let area = widget.area.map(|area| core::array::from_fn(|at| area[at] * size[at % 2]));
            let Widget { name, label, kind, .. } = widget;
            let held = finger.is_some();
            TouchControl { name, label, kind: *kind, center, radius, knob, area, held }
        })
    }
}

/// An area that reaches an edge goes on past it. Only the whole surface needs no known size.
fn is_inside(area: [f32; 4], size: Vec2, point: Vec2) -> bool {
    if size.contains(&0.0) {
        return area == WHOLE;
    }
    (0..2).all(|at| {
        (area[at] == 0.0 || point[at] >= area[at] * size[at])
            && (area[at + 2] == 1.0 || point[at] < area[at + 2] * size[at])
    })
}

fn distance(a: Vec2, b: Vec2) -> f32 {
    length([a[0] - b[0], a[1] - b[1]])
}

impl State {
    pub(super) fn finger(&mut self, tables: &Tables, id: u32, phase: TouchPhase, at: [Coord; 2]) {
        let Some(slot) = self.out.raw.fingers.find(id) else {
            if phase == TouchPhase::Start {
                self.land(tables, id, at);
            }
            return;
        };
        let before = self.out.raw.fingers.slots[slot];
        let widget = tables.touch.iter().find(|widget| before.is_on(widget.control));
        // Some platforms give a cancel the position 0, 0.
        if phase != TouchPhase::Cancel && at != before.position {
            self.move_finger(tables, slot, at, widget);
        }
        if let Some(from) = widget.filter(|widget| widget.slides && phase == TouchPhase::Move) {
            self.slide(tables, slot, from);
        }
        if matches!(phase, TouchPhase::End | TouchPhase::Cancel) {
            self.finish_change(tables);
            let finger = &mut self.out.raw.fingers.slots[slot];
            (finger.lifted, finger.cancelled) = (true, phase == TouchPhase::Cancel);
            let change = if finger.cancelled { Change::Cancel } else { Change::Up };
            if let Some(widget) = widget.filter(|widget| self.fingers_on(widget).next().is_none()) {
                widget.controls().for_each(|part| self.custom(tables, part, Device::TOUCH, change));
            }
        }
        let finger = self.out.raw.fingers.slots[slot];
        if let Some(gesture) = self.gestures.follow(&finger, self.now).filter(|_| !finger.cancelled)
        {
            self.press_gesture(tables, gesture, &finger, widget);
        }
    }

    /// A finger that has left its button and is on another lets go of the one and presses the other.
    fn slide(&mut self, tables: &Tables, slot: usize, from: &Widget) {
        let (size, point) = (self.surface(), self.out.raw.fingers.slots[slot].position());
        let (center, radius) = from.circle(self.safe_area());
        let is_still_on =
            from.area.map_or(distance(point, center) < radius, |area| is_inside(area, size, point));
        if let Some(to) = self.widget_at(tables, point).filter(|to| to.slides && !is_still_on) {
            self.out.raw.fingers.slots[slot].holds = to.control.code();
            if self.fingers_on(from).next().is_none() {
                self.custom(tables, from.control, Device::TOUCH, Change::Up);
                self.finish_change(tables);
            }
            self.custom(tables, to.control, Device::TOUCH, Change::Down);
        }
    }

    /// `held` is the control that the finger is on. A floating stick covers half the screen, so a tap
    /// counts there too. Two fingers that both move are a pinch, and no swipe.
    fn press_gesture(
        &mut self,
        tables: &Tables,
        gesture: Gesture,
        finger: &Finger,
        held: Option<&Widget>,
    ) {
        let is_tap = gesture == Gesture::Tap;
        let is_rival = |other: &Finger| {
            other.down() && other.holds == finger.holds && other.serial != finger.serial
        };
        if held.is_some_and(|it| it.kind != TouchKind::Drag && !(is_tap && it.floating))
            || (!is_tap && self.out.raw.fingers.as_slice().iter().any(is_rival))
        {
            return;
        }
        for widget in tables.touch.iter().filter(|widget| widget.gesture == Some(gesture)) {
            if widget.area.is_some_and(|area| is_inside(area, self.surface(), finger.start())) {
                self.tap(tables, widget.control, Device::TOUCH);
            }
        }
    }

    fn land(&mut self, tables: &Tables, id: u32, at: [Coord; 2]) {
        self.out.raw.last_device = Some(Device::TOUCH);
        let widget = self.widget_at(tables, at.map(Coord::get));
        let has_room = self.out.raw.fingers.land(id, at, widget.map_or(0, |w| w.control.code()));
        if has_room && tables.touch.iter().any(|widget| widget.gesture.is_some()) {
            self.gestures.land(self.out.raw.fingers.as_slice(), self.now);
        }
        match widget.filter(|_| has_room) {
            Some(button) if button.kind == TouchKind::Button => {
                self.custom(tables, button.control, Device::TOUCH, Change::Down);
            }
            Some(stick) if stick.kind == TouchKind::Stick => {
                self.push_stick(tables, stick, [0.0; 2])
            }
            _ => {}
        }
    }

    /// Whether a finger that landed here might work a control. Until the first tick has brought the
    /// surface's size, any might.
    pub(super) fn has_widget_at(&self, tables: &Tables, at: [Coord; 2]) -> bool {
        let is_anywhere = |it: &Widget| {
            it.kind == TouchKind::Pinch || it.gesture.is_some() || self.surface().contains(&0.0)
        };
        self.live_widgets(tables).any(is_anywhere)
            || self.widget_at(tables, at.map(Coord::get)).is_some()
    }

    /// Circles come first, the nearest of them; then areas, the smallest of them; drags last.
    fn widget_at<'a>(&self, tables: &'a Tables, point: Vec2) -> Option<&'a Widget> {
        let size = self.surface();
        let mut best = (f32::MAX, None);
        for widget in self.live_widgets(tables).filter(|widget| widget.gesture.is_none()) {
            let (center, radius) = widget.circle(self.safe_area());
            let is_busy = radius <= 0.0 || self.fingers_on(widget).next().is_some();
            let rank = match (widget.kind, widget.area) {
                (TouchKind::Pinch, _) => continue,
                (TouchKind::Stick, _) if is_busy => continue,
                (_, None) if distance(point, center) < radius => distance(point, center) / radius,
                (kind, Some(area)) if is_inside(area, size, point) => {
                    let tier = if kind == TouchKind::Drag { 3.0 } else { 1.0 };
                    tier + (area[2] - area[0]) * (area[3] - area[1])
                }
                _ => continue,
            };
            if rank < best.0 {
                best = (rank, Some(widget));
            }
        }
        best.1
    }

    fn move_finger(
        &mut self,
        tables: &Tables,
        slot: usize,
        to: [Coord; 2],
        widget: Option<&Widget>,
    ) {
        let before = self.out.raw.fingers.slots[slot];
        // Each pinch is measured before and after, in whole steps, so that its travel sums exactly.
        for pinch in tables.touch.iter().filter(|widget| widget.kind == TouchKind::Pinch) {
            let mut spread_at = |position| {
                self.out.raw.fingers.slots[slot].position = position;
                self.spread(tables, pinch)
            };
            let (from, until) = (spread_at(before.position), spread_at(to));
            if from != until {
                self.travel(tables, pinch.control, [i64::from(until.0 - from.0), 0]);
            }
        }
        self.out.raw.fingers.slots[slot].position = to;
        match widget {
            Some(stick) if stick.kind == TouchKind::Stick => {
                self.push_stick(tables, stick, self.lean(stick, &before));
            }
            // The middle of the fingers is what drags, so a pinch does not.
            Some(drag) if drag.kind == TouchKind::Drag => {
                let fingers = self.fingers_on(drag).count().max(1) as i64;
                let steps = |at: usize| i64::from(to[at].0) - i64::from(before.position[at].0);
                let finer = i64::from(Travel::ONE.0 / Coord::ONE.0);
                self.travel(
                    tables,
                    drag.control,
                    [steps(0) * finer / fingers, steps(1) * finer / fingers],
                );
            }
            _ => {}
        }
    }

    /// The base-2 logarithm of the distance between the two oldest fingers that are free to pinch.
    fn spread(&self, tables: &Tables, pinch: &Widget) -> Travel {
        let is_free = |finger: &&Finger| {
            let holds =
                |other: &Widget| other.kind != TouchKind::Drag && finger.is_on(other.control);
            finger.down()
                && !tables.touch.iter().any(holds)
                && pinch.area.is_some_and(|area| is_inside(area, self.surface(), finger.start()))
        };
        let mut free = self.out.raw.fingers.as_slice().iter().filter(is_free).map(Finger::position);
        let pixels = free.next().zip(free.next()).map_or(1.0, |(a, b)| distance(a, b).max(1.0));
        Travel::new(libm::log2f(pixels).into())
    }

    /// Sets a stick's axes and directions from its finger. `was` is where it leant before.
    fn push_stick(&mut self, tables: &Tables, stick: &Widget, was: Vec2) {
        let Some(now) = self.fingers_on(stick).next().map(|f| self.lean(stick, f)) else { return };
        let levels = |[x, y]: Vec2| {
            [x, y, x.max(0.0), (-x).max(0.0), y.max(0.0), (-y).max(0.0)]
                .map(|v| Level::new(v.into()))
        };
        let (was, now) = (levels(was), levels(now));
        // A direction that is left comes up before another goes down.
        for rising in [false, true] {
            for part in (0..now.len()).filter(|&part| (now[part] > was[part]) == rising) {
                let control = stick_part(stick.control, part);
                // A binding that a swap of maps has just added must see a hold, and no press.
                if was[part].is_down(false) {
                    self.custom(tables, control, Device::TOUCH, Change::Resume);
                }
                self.custom(tables, control, Device::TOUCH, Change::Value(now[part]));
            }
        }
    }

    /// How far a finger pushes a stick, y up.
    fn lean(&self, stick: &Widget, finger: &Finger) -> Vec2 {
        let (center, radius) = stick.circle(self.safe_area());
        let (from, to) = (if stick.floating { finger.start() } else { center }, finger.position());
        let reach = distance(from, to).max(radius).max(f32::MIN_POSITIVE);
        [(to[0] - from[0]) / reach, (from[1] - to[1]) / reach]
    }

    pub(super) fn live_widgets<'a>(&self, tables: &'a Tables) -> impl Iterator<Item = &'a Widget> {
        let is_live =
            |control| tables.links_of(control).any(|(_, link)| self.contexts.binds(tables, link));
        tables.touch.iter().filter(move |widget| widget.controls().any(is_live))
    }

    fn fingers_on(&self, widget: &Widget) -> impl Iterator<Item = &Finger> + use<'_> {
        let control = widget.control;
        self.out.raw.fingers.as_slice().iter().filter(move |finger| finger.is_on(control))
    }

    fn safe_area(&self) -> [f32; 4] {
        self.out.raw.pointer.safe_area()
    }

    fn surface(&self) -> Vec2 {
        self.out.raw.pointer.surface_size()
    }
}
