//! Couch play and rumble.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::Array;
use keytick::{Device, Players, Rumble};
use keytick_js_hot::sent;
use wasm_bindgen::prelude::*;

use crate::feed::Port;
use crate::input::{Consumer, Input, cancels};
use crate::js::list;
use crate::providers::{Provider, Source};

/// The inputs of a couch that is being made.
#[wasm_bindgen]
#[derive(Default)]
pub struct Seats(Vec<Rc<RefCell<Consumer>>>);

#[wasm_bindgen]
impl Seats {
    /// None yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Seats {
        Seats::default()
    }

    /// Adds one. JavaScript sees to it that there are from 1 to 16.
    pub fn add(&mut self, input: &Input) {
        self.0.push(input.0.clone());
    }
}

/// Gives each device's events to its player's [`Input`]. JavaScript ticks those, and checks the
/// numbers of seats. Devices go by their indexes.
#[wasm_bindgen]
pub struct Couch(Rc<RefCell<Players<Rc<RefCell<Consumer>>>>>);

#[wasm_bindgen]
impl Couch {
    /// A couch whose seats are free or, if `pinned`, each have the pad of their number.
    #[wasm_bindgen(constructor)]
    pub fn new(seats: Seats, pinned: bool) -> Couch {
        let mut players = Players::from_inputs(seats.0);
        if pinned {
            players.pin_pads();
        }
        Couch(Rc::new(RefCell::new(players)))
    }

    /// Takes the seats as they are, after a tape was played, sought or stopped on each.
    #[wasm_bindgen(js_name = followTapes)]
    pub fn follow_tapes(&self) {
        self.0.borrow_mut().follow_tapes();
    }

    /// Where providers connect.
    pub fn port(&self) -> Port {
        Port(self.0.clone())
    }

    /// Like [`Input::control`].
    pub fn control(&self, code: &str) -> u32 {
        Input(self.0.borrow()[0].clone()).control(code)
    }

    /// Like [`Input::send`].
    pub fn send(&self, device: i32, control: u32, change: u32, value: f64, millis: f64) {
        sent(device, control, change, value, millis).map(|event| self.0.borrow_mut().push(event));
    }

    /// Like [`Input::cancel`].
    pub fn cancel(&self, device: i32) {
        cancels(device).for_each(|event| _ = self.0.borrow_mut().push(event));
    }

    /// After a tick: the player, the kind and the device of each notice, if there is any.
    pub fn notices(&self) -> Option<Array> {
        let mut players = self.0.borrow_mut();
        players.take_notice();
        let row = |it: &keytick::Notice| {
            list(&[it.player, it.kind as usize, it.device.index()].map(JsValue::from))
        };
        (!players.notices().is_empty()).then(|| players.notices().iter().map(row).collect())
    }

    /// 0 free, 1 playing or 2 dropped.
    pub fn seat(&self, player: usize) -> u8 {
        self.0.borrow().seat(player) as u8
    }

    /// A bit for each device that a player has.
    pub fn devices(&self, player: usize) -> u32 {
        self.0.borrow().devices(player).map(|device| 1 << device.index()).sum()
    }

    /// Gives a player a device, or takes it away.
    pub fn assign(&self, player: usize, device: usize, given: bool) {
        match Device::from_index(device) {
            Some(device) if given => self.0.borrow_mut().assign(player, device),
            Some(device) => self.0.borrow_mut().unassign(player, device),
            None => {}
        }
    }

    /// Frees a seat.
    pub fn leave(&self, player: usize) {
        self.0.borrow_mut().leave(player);
    }

    /// Whether a press takes a free seat.
    #[wasm_bindgen(js_name = setJoining)]
    pub fn set_joining(&self, open: bool) {
        self.0.borrow_mut().set_joining(open);
    }
}

#[wasm_bindgen]
impl Provider {
    /// Shakes the pad that the player of `input` has in hand, if it is this provider's.
    pub fn rumble(&self, input: &Input, strong: f32, weak: f32, seconds: f32) {
        if let Source::Gamepads(pads) = &*self.source.borrow() {
            input.0.borrow().rumble(Rumble::new(strong, weak, seconds), pads);
        }
    }
}
