//! Conditions and processors that are written in JavaScript. `js/src/extensions.ts` wraps each in an
//! object whose methods take numbers, return numbers, and never throw.

use js_sys::{Array, Function};
use keytick::conditions::{Condition, Output};
use keytick::document::{Node, printable};
use keytick::processors::{Moment, Processor};
use keytick::{Button, EdgeKind, Error, Extensions, Snapshot, Time};

use crate::base::*;
use crate::js::{numbers, plain};
use crate::objects::Global;

static DEFINED: Global<Option<Extensions>> = Global(RefCell::new(None));

/// In the order of `EDGES` in TypeScript.
const EDGES: [EdgeKind; 5] =
    [EdgeKind::Press, EdgeKind::Repeat, EdgeKind::Resume, EdgeKind::Release, EdgeKind::Cancel];

#[wasm_bindgen]
extern "C" {
    /// One binding's copy of a condition or a processor.
    type Bridge;
    /// A new one with the same settings.
    #[wasm_bindgen(method)]
    fn fresh(this: &Bridge) -> Bridge;
    /// `is_down` reads a button action of the tick so far, or says why there is none.
    #[wasm_bindgen(method)]
    fn run(this: &Bridge, numbers: &[f64], is_down: &dyn Fn(String) -> JsValue) -> Array;
}

/// A JavaScript value, in a core whose types are `Send` and `Sync`.
struct OneThread<T>(T);

// SAFETY: this crate only ever runs as wasm without shared memory, where there is one thread.
#[cfg(not(target_feature = "atomics"))]
unsafe impl<T> Send for OneThread<T> {}
// SAFETY: as above.
#[cfg(not(target_feature = "atomics"))]
unsafe impl<T> Sync for OneThread<T> {}

struct Script(OneThread<Bridge>);

/// A closure's state cannot be copied. The core copies only conditions that are yet to be used.
impl Clone for Script {
    fn clone(&self) -> Script {
        Script(OneThread(keytick_web::holding_events(|| self.0.0.fresh())))
    }
}

impl Script {
    /// `make` returns a bridge, or the message of what the game's factory threw.
    fn new(make: &OneThread<Function>, settings: &Node) -> Result<Script, Error> {
        let made = || make.0.call1(&JsValue::UNDEFINED, &plain(settings.value()));
        let made = keytick_web::holding_events(made).unwrap_or_default();
        match made.as_string() {
            Some(message) => Err(Error::new(printable(&message))),
            None => Ok(Script(OneThread(made.unchecked_into()))),
        }
    }

    fn run(&self, arguments: &[f64], input: &Snapshot) -> Array {
        let is_down = |name: String| match input.map().handle::<Button>(&name) {
            Ok(button) => input[button].down().into(),
            Err(error) => error.to_string().into(),
        };
        keytick_web::holding_events(|| self.0.0.run(arguments, &is_down))
    }

    /// `call` is an edge's place in [`EDGES`], or after those a timer, a move and an interruption.
    /// The answer is pairs: an edge's place, or after those a timer's kind and its seconds.
    fn call(&self, call: usize, [from, to]: [[f32; 2]; 2], out: &mut Output) {
        let (now, down_at, down) =
            (out.now().secs(), out.down_at().secs(), f64::from(out.is_down()));
        let [a, b, c, d] = [from[0], from[1], to[0], to[1]].map(f64::from);
        let answer = self.run(&[call as f64, now, down_at, down, a, b, c, d], out.input());
        let mut answer = numbers(&answer);
        while let Some((order, seconds)) = answer.next().zip(answer.next()) {
            let micros = Time::from_secs(seconds).micros().try_into().unwrap_or(u32::MAX);
            match order as usize {
                edge @ ..5 => out.send(EDGES[edge]),
                5 => out.start_timer(micros),
                6 => out.repeat_timer(micros),
                7 => out.start_progress(micros),
                _ => out.stop_timer(),
            }
        }
    }
}

impl Condition for Script {
    fn on_edge(&mut self, edge: EdgeKind, out: &mut Output) {
        self.call(EDGES.iter().take_while(|&&it| it != edge).count(), [[0.0; 2]; 2], out);
    }

    fn on_timer(&mut self, out: &mut Output) {
        self.call(5, [[0.0; 2]; 2], out);
    }

    fn on_move(&mut self, from: [f32; 2], to: [f32; 2], out: &mut Output) {
        self.call(6, [from, to], out);
    }

    fn on_interrupt(&mut self, out: &mut Output) {
        self.call(7, [[0.0; 2]; 2], out);
    }
}

impl Processor for Script {
    fn process(&mut self, [x, y]: [f32; 2], moment: &mut Moment) -> [f32; 2] {
        let (forced, travel) = (moment.is_forced().into(), moment.is_travel().into());
        let arguments =
            [x.into(), y.into(), moment.now().secs(), moment.seconds().into(), forced, travel];
        let answer = self.run(&arguments, moment.input());
        let mut answer = numbers(&answer);
        let [x, y, travel_x, travel_y, run_until, call_at] =
            [(); 6].map(|_| answer.next().unwrap_or_default());
        moment.add_travel([travel_x as f32, travel_y as f32]);
        moment.run_until(Time::from_secs(run_until));
        moment.call_at(Time::from_secs(call_at));
        [x as f32, y as f32]
    }
}

/// All that the game has defined.
pub(crate) fn defined() -> Extensions {
    let none = if cfg!(feature = "full") { Extensions::new } else { Extensions::without_rebinding };
    DEFINED.0.borrow().clone().unwrap_or_else(none)
}

/// Defines a condition or a processor, for the maps that are loaded from now on.
#[wasm_bindgen]
pub fn define_extension(name: &str, is_condition: bool, make: Function) {
    let make = OneThread(make);
    let make = move |settings: &Node| Script::new(&make, settings);
    let all = if is_condition {
        defined().condition(name, make)
    } else {
        defined().processor(name, make)
    };
    DEFINED.0.replace(Some(all));
}
