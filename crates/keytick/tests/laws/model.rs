//! The laws, written slowly and plainly: no tables, and time passes one millisecond at a time.

use keytick::{Change, Control, Device, EdgeKind, Event};

use crate::game::{BUTTONS, Binding, CONTEXTS, Map, Target, Timing};

/// One control on one device.
#[derive(Clone, Copy, PartialEq)]
struct Hold(Control, Device);

struct Held {
    hold: Hold,
    name: &'static str,
    taken_by_chord: bool,
}

#[derive(Clone, Default)]
struct Progress {
    holds: Vec<Hold>,
    /// When it turned on, on the timer clock, and by which device.
    since: u64,
    device: Device,
    /// Whether it holds its action down.
    driving: bool,
    first_tap: Option<u64>,
}

pub struct Model {
    map: Map,
    progress: Vec<Progress>,
    held: Vec<Held>,
    /// Triggers that were down when they were cancelled.
    stale: Vec<Hold>,
    stack: Vec<usize>,
    holder_was_down: bool,
    pub frozen: bool,
    now: u64,
    clock: u64,
    pub down: [bool; BUTTONS],
    pub edges: [Vec<(EdgeKind, u64)>; BUTTONS],
    /// The sum of `move` over each millisecond.
    pub travel: [f32; 2],
}

impl Model {
    pub fn new(map: &Map) -> Model {
        Model {
            map: map.clone(),
            progress: vec![Progress::default(); map.bindings.len()],
            held: Vec::new(),
            stale: Vec::new(),
            stack: vec![0],
            holder_was_down: false,
            frozen: false,
            now: 0,
            clock: 0,
            down: [false; BUTTONS],
            edges: Default::default(),
            travel: [0.0; 2],
        }
    }

    fn all(&self) -> impl Iterator<Item = (usize, Binding)> + use<> {
        self.map.bindings.clone().into_iter().enumerate()
    }

    fn is_live(&self, binding: &Binding) -> bool {
        let Some(height) = self.stack.iter().position(|&on| on == binding.context) else {
            return false;
        };
        let hides = |&context: &usize| {
            let spares = context == CONTEXTS - 1
                && self.map.holder.map(Target::Button) == Some(binding.target);
            let rival =
                |other: &Binding| other.context == context && other.trigger == binding.trigger;
            !spares && (self.map.exclusive[context] || self.map.bindings.iter().any(rival))
        };
        binding.always || !self.stack[height + 1..].iter().any(hides)
    }

    fn has_parts(&self, binding: &Binding) -> bool {
        binding.held.iter().all(|name| self.held.iter().any(|held| held.name == *name))
    }

    fn longest(&self, trigger: &str) -> usize {
        let ready = |b: &&Binding| b.trigger == trigger && self.is_live(b) && self.has_parts(b);
        self.map.bindings.iter().filter(ready).map(|b| b.held.len()).max().unwrap_or(0)
    }

    fn wins(&self, binding: &Binding) -> bool {
        self.is_live(binding)
            && self.has_parts(binding)
            && binding.held.len() == self.longest(binding.trigger)
    }

    pub fn movement(&self) -> [f32; 2] {
        let pushed = |direction: [f32; 2]| {
            let mut bindings = self.map.bindings.iter().zip(&self.progress);
            f32::from(
                bindings.any(|(b, p)| b.target == Target::Move(direction) && !p.holds.is_empty()),
            )
        };
        let value =
            [pushed([1.0, 0.0]) - pushed([-1.0, 0.0]), pushed([0.0, 1.0]) - pushed([0.0, -1.0])];
        value.map(|part| part / value[0].hypot(value[1]).max(1.0))
    }

    /// Sets whether a binding holds its action down. `kind` is the edge, if that changes the action.
    fn drive(&mut self, at: usize, driving: bool, kind: EdgeKind) {
        let target = self.map.bindings[at].target;
        let Target::Button(action) = target else { return };
        self.progress[at].driving = driving;
        let down = self.all().any(|(at, b)| b.target == target && self.progress[at].driving);
        if down != std::mem::replace(&mut self.down[action], down) {
            self.edges[action].push((kind, self.now));
        }
    }

    fn turn_on(&mut self, at: usize, hold: Hold, kind: EdgeKind) {
        let (binding, clock, progress) =
            (self.map.bindings[at].clone(), self.clock, &mut self.progress[at]);
        progress.holds.push(hold);
        if progress.holds.len() > 1 {
            return;
        }
        (progress.since, progress.device) = (clock, hold.1);
        match binding.timing {
            Timing::Tap(_) | Timing::Hold(_) => {}
            Timing::DoubleTap(within) => match progress.first_tap.take() {
                Some(first) if clock - first <= within => self.drive(at, true, kind),
                _ => progress.first_tap = Some(clock),
            },
            Timing::Toggle => {
                let latch = self.all().find(|(at, b)| {
                    b.target == binding.target
                        && b.timing == Timing::Toggle
                        && self.progress[*at].driving
                });
                match latch {
                    Some((latch, _)) => self.drive(latch, false, EdgeKind::Release),
                    None => self.drive(at, true, kind),
                }
            }
            _ => self.drive(at, true, kind),
        }
    }

    fn turn_off(&mut self, at: usize, lets_go: impl Fn(Hold) -> bool, kind: EdgeKind) {
        let progress = &mut self.progress[at];
        let was_on = !progress.holds.is_empty();
        progress.holds.retain(|&hold| !lets_go(hold));
        if !was_on || !progress.holds.is_empty() {
            return;
        }
        match self.map.bindings[at].timing {
            _ if kind == EdgeKind::Cancel => self.forget(at),
            Timing::Tap(within) if self.clock - progress.since <= within => {
                self.drive(at, true, EdgeKind::Press);
                self.drive(at, false, kind);
            }
            Timing::Toggle => {}
            _ => self.drive(at, false, kind),
        }
    }

    fn forget(&mut self, at: usize) {
        self.progress[at].first_tap = None;
        if self.progress[at].holds.is_empty() || self.map.bindings[at].timing == Timing::Toggle {
            self.drive(at, false, EdgeKind::Cancel);
        }
    }

    fn resumes(binding: &Binding) -> bool {
        binding.timing == Timing::Resume || matches!(binding.target, Target::Move(_))
    }

    fn put_down(&mut self, name: &'static str, hold: Hold, kind: EdgeKind) {
        if self.held.iter().any(|held| held.hold == hold) {
            return;
        }
        self.held.push(Held { hold, name, taken_by_chord: self.longest(name) > 0 });
        for (at, binding) in self.all() {
            if binding.trigger == name
                && self.wins(&binding)
                && (kind == EdgeKind::Press || Model::resumes(&binding))
            {
                self.turn_on(at, hold, kind);
            }
        }
    }

    fn lift(&mut self, hold: Hold, kind: EdgeKind) {
        self.held.retain(|held| held.hold != hold);
        for (at, binding) in self.all() {
            let broken = !self.has_parts(&binding);
            self.turn_off(at, |other| broken || other == hold, kind);
        }
    }

    pub fn event(&mut self, name: &'static str, event: Event) {
        self.advance(event.time.micros() / 1000);
        let hold = Hold(event.control, event.device);
        match event.change {
            _ if name.is_empty() => self.lose(event),
            Change::Down => self.put_down(name, hold, EdgeKind::Press),
            Change::Resume => self.put_down(name, hold, EdgeKind::Resume),
            Change::Up => self.lift(hold, EdgeKind::Release),
            Change::Cancel => self.lift(hold, EdgeKind::Cancel),
            Change::Value(level) => {
                let stale = self.stale.contains(&hold);
                self.stale.retain(|&other| other != hold);
                match level.get() {
                    ..0.375 => self.lift(hold, EdgeKind::Release),
                    _ if stale => self.put_down(name, hold, EdgeKind::Resume),
                    0.5.. => self.put_down(name, hold, EdgeKind::Press),
                    _ => {}
                }
            }
            change => unreachable!("{change:?}"),
        }
        self.follow_holder();
    }

    fn lose(&mut self, event: Event) {
        let is_lost = |device: Device| event.control == Control::FOCUS || device == event.device;
        while let Some(&Held { hold, name, .. }) =
            self.held.iter().find(|held| is_lost(held.hold.1))
        {
            self.stale.extend((name == "Pad.RightTrigger").then_some(hold));
            self.lift(hold, EdgeKind::Cancel);
        }
        if event == Event::disconnect(event.time, event.device) {
            self.stale.retain(|hold| hold.1 != event.device);
        }
        for at in 0..self.progress.len() {
            if is_lost(self.progress[at].device) {
                self.forget(at);
            }
        }
    }

    /// Fires the timers of each millisecond before `end`.
    pub fn advance(&mut self, end: u64) {
        while self.now < end {
            for (at, binding) in self.all().filter(|_| !self.frozen).collect::<Vec<_>>() {
                self.ring(at, &binding);
                self.follow_holder();
            }
            let movement = self.movement();
            self.travel = [self.travel[0] + movement[0], self.travel[1] + movement[1]];
            self.now += 1;
            self.clock += u64::from(!self.frozen);
        }
    }

    fn ring(&mut self, at: usize, binding: &Binding) {
        let Progress { since, ref holds, .. } = self.progress[at];
        let (held, Target::Button(action)) = (self.clock - since, binding.target) else { return };
        match binding.timing {
            _ if holds.is_empty() => {}
            Timing::Hold(length) if held == length => self.drive(at, true, EdgeKind::Press),
            Timing::Repeat(delay, every) if held >= delay && (held - delay) % every == 0 => {
                let repeating = self.all().filter(|(at, b)| {
                    b.target == binding.target
                        && matches!(b.timing, Timing::Repeat(..))
                        && self.progress[*at].driving
                });
                if repeating.map(|(at, _)| (self.progress[at].since, at)).min() == Some((since, at))
                {
                    self.edges[action].push((EdgeKind::Repeat, self.now));
                }
            }
            _ => {}
        }
    }

    fn follow_holder(&mut self) {
        let down = self.map.holder.is_some_and(|holder| self.down[holder]);
        if down != std::mem::replace(&mut self.holder_was_down, down) {
            self.switch(CONTEXTS - 1, down);
        }
    }

    pub fn switch(&mut self, context: usize, on: bool) {
        let was_live: Vec<bool> = self.all().map(|(_, binding)| self.is_live(&binding)).collect();
        if on != self.stack.contains(&context) {
            self.stack.retain(|&other| other != context);
            self.stack.extend(on.then_some(context));
        }
        self.reconcile(&was_live);
    }

    fn reconcile(&mut self, was_live: &[bool]) {
        for (at, binding) in self.all() {
            if !was_live[at] && self.is_live(&binding) && Model::resumes(&binding) {
                let may_have = |held: &&Held| match binding.held.is_empty() {
                    true => held.name == binding.trigger && !held.taken_by_chord,
                    false => held.name == binding.trigger && self.wins(&binding),
                };
                let holds: Vec<Hold> =
                    self.held.iter().filter(may_have).map(|held| held.hold).collect();
                holds.into_iter().for_each(|hold| self.turn_on(at, hold, EdgeKind::Resume));
            }
        }
        for (at, binding) in self.all() {
            if !self.is_live(&binding) {
                self.end(at);
            }
        }
        self.follow_holder();
    }

    fn end(&mut self, at: usize) {
        self.turn_off(at, |_| true, EdgeKind::Cancel);
        self.forget(at);
    }

    pub fn swap(&mut self, map: &Map) {
        let mut progress = vec![Progress::default(); map.bindings.len()];
        let (mut kept, mut was_live) = (vec![false; progress.len()], vec![false; progress.len()]);
        for (at, binding) in self.all() {
            match (0..kept.len()).find(|&to| !kept[to] && map.bindings[to] == binding) {
                Some(to) => {
                    (kept[to], was_live[to]) = (true, self.is_live(&binding));
                    progress[to] = self.progress[at].clone();
                }
                None => self.end(at),
            }
        }
        (self.map, self.progress) = (map.clone(), progress);
        self.reconcile(&was_live);
    }
}
