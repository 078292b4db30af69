//! Random maps and random play, from a seed. Few controls and short times make them collide often.

use fastrand::Rng;
use keytick::map::{Repeat, Value};
use keytick::{ActionMap, Bind, Change, Device, Event, Key, Level, PadAxis, PadButton, Time};

pub const BUTTONS: usize = 5;
pub const CONTEXTS: usize = 4;
/// The names that bindings use. `Ctrl` stands for two keys.
const NAMES: [&str; 8] = ["A", "B", "C", "D", "LMB", "Ctrl", "Pad.South", "Pad.RightTrigger"];
const KEYS: [(&str, Key); 7] = [
    ("A", Key::KeyA),
    ("B", Key::KeyB),
    ("C", Key::KeyC),
    ("D", Key::KeyD),
    ("LMB", Key::Mouse0),
    ("Ctrl", Key::ControlLeft),
    ("Ctrl", Key::ControlRight),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timing {
    Plain,
    Resume,
    Tap(u64),
    Hold(u64),
    DoubleTap(u64),
    Repeat(u64, u64),
    Toggle,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Button(usize),
    /// A direction of the axis2 called `move`.
    Move([f32; 2]),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Binding {
    pub target: Target,
    pub context: usize,
    pub held: Vec<&'static str>,
    pub trigger: &'static str,
    pub timing: Timing,
    pub always: bool,
}

#[derive(Clone, Debug)]
pub struct Map {
    /// In the order of the compiled map: by context, and then by action.
    pub bindings: Vec<Binding>,
    pub exclusive: [bool; CONTEXTS],
    /// The button action that holds the last context on.
    pub holder: Option<usize>,
    /// Whether it also has what the model leaves out: patterns, sticks, ramps, motion, characters.
    pub extras: bool,
}

/// Times are in milliseconds.
#[derive(Clone, Debug)]
pub enum Step {
    /// A change of the control that bindings call by this name, if they have one for it.
    Event(&'static str, Event),
    Tick(u64),
    Context(usize, bool),
    Freeze(bool),
    Swap(Map),
}

fn binding(random: &mut Rng) -> Binding {
    let directions = [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]];
    let (target, names) = match random.u8(..4) {
        0 => (Target::Move(directions[random.usize(..4)]), &NAMES[..7]),
        _ => (Target::Button(random.usize(..BUTTONS)), &NAMES[..]),
    };
    let mut names = names.to_vec();
    random.shuffle(&mut names);
    let span = random.u64(5..60);
    let timing = match random.u8(..12) {
        _ if !matches!(target, Target::Button(_)) => Timing::Plain,
        0 => Timing::Resume,
        1 => Timing::Tap(span),
        2 => Timing::Hold(span),
        3 => Timing::DoubleTap(3 * span),
        4 => Timing::Repeat(span, random.u64(3..20)),
        5 => Timing::Toggle,
        _ => Timing::Plain,
    };
    let held = names[1..=[0, 0, 0, 0, 1, 1, 2][random.usize(..7)]].to_vec();
    let context = if random.bool() { 0 } else { random.usize(..CONTEXTS) };
    Binding { target, context, held, trigger: names[0], timing, always: random.u8(..10) == 0 }
}

impl Map {
    pub fn random(random: &mut Rng, extras: bool) -> Map {
        let bindings = (0..random.usize(1..16)).map(|_| binding(random)).collect();
        let exclusive = std::array::from_fn(|at| at > 0 && random.u8(..3) == 0);
        let holder = random.bool().then(|| random.usize(..BUTTONS));
        Map { bindings, exclusive, holder, extras }.sorted()
    }

    fn sorted(mut self) -> Map {
        self.bindings.sort_by_key(|binding| match binding.target {
            Target::Button(action) => (binding.context, action),
            Target::Move(_) => (binding.context, BUTTONS),
        });
        self
    }

    fn rebound(&self, random: &mut Rng) -> Map {
        let mut map = self.clone();
        let at = random.usize(..map.bindings.len());
        map.bindings[at] = binding(random);
        map.sorted()
    }

    fn actions(&self, context: usize) -> Value {
        let of = |wanted: Option<usize>| {
            let fits = |binding: &&Binding| match binding.target {
                Target::Button(action) => binding.context == context && Some(action) == wanted,
                Target::Move(_) => binding.context == context && wanted.is_none(),
            };
            self.bindings.iter().filter(fits).map(Binding::written).collect::<Vec<Bind>>()
        };
        let mut actions: Vec<(String, Value)> =
            (0..BUTTONS).map(|at| (format!("b{at}"), of(Some(at)).into())).collect();
        actions.push(("move".into(), Bind::new(of(None)).with("type", "axis2").into()));
        if self.extras && context < 2 {
            let extras = [
                ("combo", Bind::sequence(["b0", "b1"]).within(0.1).buffer(0.05)),
                ("code", Bind::sequence(["A", "B"]).stray(1).hold(0.01)),
                ("special", Bind::motion("26", "stick", "b2")),
                ("dash", Bind::default().with("motion", "46").with("over", "stick")),
                ("throw", Bind::together(["C", "D"])),
                ("typed", Bind::new(["Char.a", "Mouse.WheelUp", "Pad.LeftStickUp"])),
                (
                    "stick",
                    Bind::new(vec![Bind::new("Pad.LeftStick"), Bind::cross("A", "B", "C", "D")]),
                ),
                ("steer", Bind::line("C", "D").ramp(0.05).opposite("last")),
                ("look", Bind::new(["Mouse.Delta", "Pad.LeftStick"]).per_second(30.0)),
            ];
            actions.extend(extras.map(|(name, bind)| (name.into(), bind.into())));
        }
        Value::Table(actions)
    }

    pub fn compile(&self) -> ActionMap {
        let contexts = (1..CONTEXTS).map(|at| {
            let context = Bind::default().with("actions", self.actions(at));
            let context = match self.holder.filter(|_| at == CONTEXTS - 1) {
                Some(holder) => context.with("while", format!("b{holder}")),
                None => context,
            };
            (format!("c{at}"), context.with("exclusive", self.exclusive[at]).into())
        });
        let sections = [("actions", self.actions(0)), ("contexts", Value::table(contexts))];
        ActionMap::from_value(Value::table(sections)).unwrap()
    }
}

impl Binding {
    fn written(&self) -> Bind {
        let chord = [&self.held[..], &[self.trigger]].concat().join("+");
        let field = match self.target {
            Target::Button(_) => "bind",
            Target::Move([1.0, _]) => "right",
            Target::Move([-1.0, _]) => "left",
            Target::Move([_, 1.0]) => "up",
            Target::Move(_) => "down",
        };
        let (bind, seconds) =
            (Bind::default().with(field, chord).always(self.always), |ms| ms as f64 / 1e3);
        match self.timing {
            Timing::Plain => bind,
            Timing::Resume => bind.resume(true),
            Timing::Tap(ms) => bind.tap(seconds(ms)),
            Timing::Hold(ms) => bind.hold(seconds(ms)),
            Timing::DoubleTap(ms) => bind.taps(2).within(seconds(ms)),
            Timing::Repeat(delay, every) => {
                bind.repeat(Repeat { delay: 1000 * delay as u32, every: 1000 * every as u32 })
            }
            Timing::Toggle => bind.toggle(true),
        }
    }
}

pub fn event(random: &mut Rng, time: Time, extras: bool) -> Step {
    let pad = Device::pad(random.usize(..2)).unwrap();
    let (name, key) = KEYS[random.usize(..KEYS.len())];
    let signed = f64::from(random.i8(-4..=4)) / 4.0;
    let (name, event) = match random.u8(..if extras { 130 } else { 100 }) {
        0 => ("", Event::blur(time)),
        1 => ("", Event::disconnect(time, pad)),
        2 => ("", Event::cancel(time, Device::KEYBOARD)),
        3..5 => (name, Event::key(time, key, Change::Resume)),
        5..7 => (name, Event::key(time, key, Change::Cancel)),
        7..17 => {
            ("Pad.South", Event::pad_button(time, pad, PadButton::SOUTH, random.bool().into()))
        }
        17..27 => {
            let level = Level::new([0.0, 0.37, 0.4, 0.5, 1.0][random.usize(..5)]).get();
            (
                "Pad.RightTrigger",
                Event::pad_button(time, pad, PadButton::RIGHT_TRIGGER, level.into()),
            )
        }
        27..100 => (name, Event::key(time, key, Change::button(random.bool()))),
        100..104 => (name, Event::key(time, key, Change::Typed('a'))),
        104..108 => ("", Event::wheel(time, 0.0, signed)),
        108..114 => ("", Event::motion(time, signed, 1.0)),
        _ => {
            ("", Event::pad_axis(time, pad, PadAxis::standard(random.usize(..2)).unwrap(), signed))
        }
    };
    Step::Event(name, event)
}

/// Play in which each event lies inside the tick that takes it, and commands follow ticks.
pub fn script(random: &mut Rng, map: &Map, ticks: usize) -> Vec<Step> {
    let (mut steps, mut now, mut map) = (Vec::new(), 0, map.clone());
    for _ in 0..ticks {
        match random.u8(..40) {
            0..5 => steps.push(Step::Context(random.usize(1..CONTEXTS), random.bool())),
            5..7 => steps.push(Step::Freeze(random.u8(..3) == 0)),
            7 => {
                map = map.rebound(random);
                steps.push(Step::Swap(map.clone()));
            }
            _ => {}
        }
        for _ in 0..random.usize(..6) {
            now += random.u64(..6);
            steps.push(event(random, Time::from_millis(now), map.extras));
        }
        now += random.u64(1..15);
        steps.push(Step::Tick(now));
    }
    steps
}
