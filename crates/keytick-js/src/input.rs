//! One consumer of events, read in any of the three ways.

use core::ops::Deref;

use js_sys::Function;
use keytick::{ActionMap, EdgeKind, Error, Event, Live, Sampler, Sink, Snapshot, Time};
use keytick_js_hot as hot;
use keytick_web::as_one_event;

use crate::base::*;
use crate::codes;
use crate::feed::Port;
use crate::handles::Handles;
use crate::js::notify;
use crate::js::{millis, thrown, time};
use crate::maps::Dialect;
use crate::objects::{self, Id};
use crate::objects::{Global, Table};

/// The most bytes in a packed value. JavaScript sees only those in use.
#[cfg(feature = "rollback")]
pub(crate) const PACKED_BYTES: usize = 64;

#[allow(clippy::large_enum_variant, reason = "there is one for each input, and it never moves")]
pub(crate) enum Engine {
    Sampled(Sampler),
    Live(Live),
    #[cfg(feature = "full")]
    Bot(keytick::Bot),
    #[cfg(feature = "rollback")]
    Unpacker(keytick::rollback::Unpacker<PACKED_BYTES>),
}

/// Does the same to either engine that takes events. `withoutDevices` in `js/src/reader.ts`
/// refuses such calls on the others.
macro_rules! either {
    ($engine:expr, $it:ident => $work:expr) => {
        match $engine {
            $crate::input::Engine::Sampled($it) => $work,
            $crate::input::Engine::Live($it) => $work,
            #[cfg(feature = "full")]
            _ => unreachable!(),
        }
    };
}

/// Does the same to any engine.
macro_rules! any_engine {
    ($engine:expr, $it:ident => $work:expr) => {
        match $engine {
            $crate::input::Engine::Sampled($it) => $work,
            $crate::input::Engine::Live($it) => $work,
            #[cfg(feature = "full")]
            $crate::input::Engine::Bot($it) => $work,
            #[cfg(feature = "rollback")]
            $crate::input::Engine::Unpacker($it) => $work,
        }
    };
}
pub(crate) use {any_engine, either};

/// Counts the changes of bindings, prompts and the device in hand.
#[derive(Default)]
pub(crate) struct Revisions {
    pub(crate) watcher: keytick::PromptWatcher,
    pub(crate) count: u32,
    /// What hears of them, and the count when it last did.
    pub(crate) listener: Option<(Function, u32)>,
}

pub(crate) struct Consumer {
    pub(crate) engine: Engine,
    pub(crate) handles: Handles,
    pub(crate) dialect: Dialect,
    /// In pushed mode, what gets each edge.
    on_edge: Option<Function>,
    /// Outside sampled mode, what gets the time of the next timer whenever that changes.
    on_timer: Option<Function>,
    timer: Option<Time>,
    /// While listening for a control, what gets the outcome.
    #[cfg(feature = "full")]
    pub(crate) on_heard: Option<Function>,
    /// Whether a key that is heard then stands for what it types.
    #[cfg(feature = "full")]
    pub(crate) hears_meaning: bool,
    /// The map that bots were last made from, and the same without the player's settings.
    #[cfg(feature = "full")]
    pub(crate) map_for_bots: Option<[keytick::ActionMap; 2]>,
    pub(crate) revisions: Option<Box<Revisions>>,
}

impl Deref for Consumer {
    type Target = Snapshot;

    #[inline(never)]
    fn deref(&self) -> &Snapshot {
        any_engine!(&self.engine, it => it)
    }
}

impl Consumer {
    /// The map to edit and to save, which is never a tape's.
    pub(crate) fn own_map(&self) -> &ActionMap {
        match &self.engine {
            Engine::Sampled(sampler) => sampler.own_map(),
            _ => self.map(),
        }
    }

    /// Publishes where the shown snapshot is, and tells whether the handles' offsets have changed.
    #[inline(always)]
    pub(crate) fn follow(&mut self) -> bool {
        #[cfg(feature = "full")]
        self.tell_heard();
        self.tell_changes();
        self.handles.follow(any_engine!(&self.engine, it => it))
    }

    /// Tells JavaScript what a change to a live engine has brought.
    fn notify_handlers(&mut self) {
        if let Engine::Live(_) = self.engine {
            #[cfg(feature = "full")]
            self.tell_heard();
            self.tell_changes();
        }
        let Engine::Live(live) = &mut self.engine else { return };
        if let Some(on_edge) = &self.on_edge {
            for edge in live.edges().iter().filter(|edge| edge.kind != EdgeKind::Resume) {
                let is_plain = matches!(edge.kind, EdgeKind::Press | EdgeKind::Release);
                let id = self.handles.button_id(edge.action);
                notify(on_edge, &[id.into(), edge.kind.is_press().into(), is_plain.into()]);
            }
            live.clear_edges();
        }
        let timer = live.next_timer();
        if core::mem::replace(&mut self.timer, timer) != timer {
            self.on_timer.iter().for_each(|on_timer| notify(on_timer, &[timer.map(millis).into()]));
        }
    }
}

impl Sink for Consumer {
    #[inline]
    fn push(&mut self, event: Event) -> bool {
        let used = match &mut self.engine {
            Engine::Sampled(sampler) => return hot::push(sampler, &event),
            Engine::Live(live) => live.push(event),
            #[cfg(feature = "full")]
            _ => return false,
        };
        self.notify_handlers();
        used
    }

    fn push_together(&mut self, events: &[Event]) {
        either!(&mut self.engine, it => it.push_together(events));
        self.notify_handlers();
    }

    fn learn(&mut self, info: keytick::DeviceInfo) {
        either!(&mut self.engine, it => it.learn(info));
    }

    fn describe_pad(&self, query: &mut keytick::source::PadQuery) {
        either!(&self.engine, it => it.describe_pad(query));
    }

    fn listens_to(&self, device: keytick::Device) -> bool {
        either!(&self.engine, it => it.listens_to(device))
    }

    fn uses(&self, event: Event) -> bool {
        either!(&self.engine, it => it.uses(event))
    }

    fn retract(&mut self, fake: Event, now: Time) {
        either!(&mut self.engine, it => it.retract(fake, now));
        self.notify_handlers();
    }
}

/// A sampler, or a live or pushed input.
#[derive(Clone)]
pub(crate) struct Input(pub(crate) Rc<RefCell<Consumer>>);

static INPUTS: Global<Table<RefCell<Consumer>>> = Global::empty();

impl Deref for Input {
    type Target = RefCell<Consumer>;

    #[inline(always)]
    fn deref(&self) -> &RefCell<Consumer> {
        &self.0
    }
}

/// An input: sampled without `on_timer`, live with it, and pushed with `on_edge` as well. That gets
/// the id of the action's handle, whether it is a press, and whether it is no repeat or cancel.
#[wasm_bindgen]
pub fn new_input(
    map: &JsValue,
    dialect: Dialect,
    on_timer: Option<Function>,
    on_edge: Option<Function>,
) -> Result<Id, JsError> {
    let map = dialect.compile(map)?;
    let engine = match (&on_timer, &on_edge) {
        (None, _) => Engine::Sampled(Sampler::new(map)),
        (_, None) => Engine::Live(Live::new(map)),
        _ => Engine::Live(Live::listing_all_edges(map)),
    };
    Ok(Input::add(engine, dialect, on_timer, on_edge))
}

/// Frees an input.
#[wasm_bindgen]
pub fn free_input(input: Id) {
    INPUTS.remove(input);
}

/// A [`Port`] for providers to connect to.
#[wasm_bindgen]
pub fn input_port(input: Id) -> Id {
    let input = Input::of(input);
    objects::add(Port(input.0))
}

/// Ends a sampler's tick, and returns what `follow` would.
#[wasm_bindgen]
pub fn tick(input: Id, millis: f64) -> bool {
    keytick_web::end_frame();
    let input = INPUTS.get(input);
    let mut consumer = input.borrow_mut();
    if let Engine::Sampled(sampler) = &mut consumer.engine {
        hot::tick(sampler, millis);
    }
    consumer.follow()
}

/// A tick that leaves a tape where it is.
#[wasm_bindgen]
pub fn tick_live(input: Id, millis: f64) {
    if let Engine::Sampled(sampler) = &mut Input::of(input).borrow_mut().engine {
        sampler.tick_live(time(millis));
    }
}

/// Lets a live input's time pass.
#[wasm_bindgen]
pub fn advance(input: Id, millis: f64) {
    Input::of(input).change(&mut |consumer| {
        consumer.timer = None;
        if let Engine::Live(live) = &mut consumer.engine {
            live.advance(time(millis));
        }
    });
}

/// Forgets a live input's edges.
#[wasm_bindgen]
pub fn clear_edges(input: Id) {
    let input = Input::of(input);
    if let Engine::Live(live) = &mut input.borrow_mut().engine {
        hot::clear_edges(live);
    }
}

/// Swaps the map, and keeps the plugins and rebinds. What was made before the swap is told by the old names.
#[wasm_bindgen]
pub fn set_map(input: Id, map: &JsValue) -> Result<(), JsError> {
    let input = Input::of(input);
    let dialect = input.borrow().dialect;
    let source = dialect.read(map)?;
    input.edit(&|older| crate::extensions::defined().reload(older, source.clone()))
}

/// The control that a custom provider's `code` stands for, as a number.
#[wasm_bindgen]
pub fn provider_control(input: Id, code: &str) -> u32 {
    let input = Input::of(input);
    let consumer = input.borrow();
    if consumer.dialect.is_flat() {
        codes::in_flat_map(code, consumer.own_map())
    } else {
        codes::in_full_map(code, consumer.own_map())
    }
    .code()
}

/// Sends the event that [`hot::sent`] makes of these.
#[wasm_bindgen]
pub fn send(input: Id, device: i32, control: u32, change: u32, value: f64, millis: f64) {
    let input = Input(INPUTS.get(input));
    let mut consumer = input.borrow_mut();
    match &mut *consumer {
        Consumer { engine: Engine::Sampled(sampler), .. } => {
            hot::queue(sampler, device, control, change, value, millis);
        }
        // Only a flat map that has no timers sends no time. Polled, JavaScript has nothing to hear.
        Consumer {
            engine: Engine::Live(live), dialect, on_edge: None, revisions: None, ..
        } if dialect.is_flat() && millis == 0.0 => {
            hot::apply(live, device, control, change, value, millis)
        }
        _ => {
            drop(consumer);
            let event = hot::sent(device, control, change, value, millis);
            input.change(&mut |consumer| consumer.push_together(event.as_slice()));
        }
    }
}

/// Cancels what custom device `device` holds.
#[wasm_bindgen]
pub fn cancel_provider(input: Id, device: i32) {
    let input = Input::of(input);
    input.change(&mut |consumer| cancels(device).for_each(|event| _ = consumer.push(event)));
}

/// Lets go of JavaScript's functions, which would keep their objects from being collected.
#[wasm_bindgen]
pub fn drop_handlers(input: Id) {
    let input = Input::of(input);
    let mut consumer = input.borrow_mut();
    (consumer.on_edge, consumer.on_timer) = (None, None);
}

impl Input {
    /// Hands a new input to JavaScript.
    pub(crate) fn add(
        engine: Engine,
        dialect: Dialect,
        on_timer: Option<Function>,
        on_edge: Option<Function>,
    ) -> Id {
        INPUTS.add(Rc::new(RefCell::new(Consumer {
            handles: Handles::new(any_engine!(&engine, it => it.map())),
            engine,
            dialect,
            on_edge,
            on_timer,
            timer: None,
            #[cfg(feature = "full")]
            on_heard: None,
            #[cfg(feature = "full")]
            hears_meaning: false,
            #[cfg(feature = "full")]
            map_for_bots: None,
            revisions: None,
        })))
    }

    /// The input that JavaScript knows by `id`.
    #[inline(never)]
    pub(crate) fn of(id: Id) -> Input {
        Input(INPUTS.get(id))
    }

    /// Changes the consumer, and then delivers the edges that this makes.
    pub(crate) fn change(&self, work: &mut dyn FnMut(&mut Consumer)) {
        as_one_event(|| {
            let mut consumer = self.0.borrow_mut();
            work(&mut consumer);
            consumer.notify_handlers();
        });
    }

    /// Swaps in an edit of the map, unless it fails.
    pub(crate) fn edit(
        &self,
        edit: &dyn Fn(&ActionMap) -> Result<ActionMap, Error>,
    ) -> Result<(), JsError> {
        let map = self.0.borrow().own_map().clone();
        self.swap(edit(&map).map_err(thrown)?);
        Ok(())
    }

    /// Swaps in another map. JavaScript must then find its handles again.
    pub(crate) fn swap(&self, map: ActionMap) {
        self.change(&mut |consumer| {
            consumer.handles.adopt(&map);
            match &mut consumer.engine {
                #[cfg(feature = "full")]
                Engine::Bot(bot) => bot.set_map(map.clone()),
                engine => either!(engine, it => it.set_map(map.clone())),
            }
        });
    }
}

/// The events that cancel what a custom provider holds.
pub(crate) fn cancels(provider: i32) -> impl Iterator<Item = Event> {
    [hot::custom_device(provider), hot::pad_of(provider)]
        .into_iter()
        .map(|device| Event::cancel(keytick_web::now(), device))
}
