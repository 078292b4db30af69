//! Couch play: gives each device's events to its player's input. JavaScript ticks those, and checks
//! the numbers of seats. Devices go by their indexes.

use keytick::{Device, FixedStep, Players, Sampler, Seated, Snapshot, Ui};
use keytick_js_hot::sent;

use crate::feed::Port;
use crate::input::{Consumer, Engine, cancels};
use crate::prelude::*;

type Couch = Players<Rc<RefCell<Consumer>>>;

impl Seated for Consumer {
    fn read<T>(&self, reader: impl FnOnce(&Snapshot) -> T) -> T {
        reader(self)
    }

    fn with_sampler<T>(&mut self, work: impl FnOnce(&mut Sampler) -> T) -> Option<T> {
        let Engine::Sampled(sampler) = &mut self.engine else { return None };
        Some(work(sampler))
    }
}

fn couch_of(id: Id) -> Rc<RefCell<Couch>> {
    objects::get(id)
}

/// A couch of 1 to 16 inputs. Its seats are free or, if `pinned`, each have the pad of their number.
#[wasm_bindgen]
pub fn new_couch(inputs: &[Id], pinned: bool) -> Id {
    let mut couch = Couch::from_inputs(inputs.iter().map(|&id| Input::of(id).0).collect_vec());
    if pinned {
        couch.pin_pads();
    }
    objects::add(couch)
}

/// Takes the seats as they are, after a tape was played, sought or stopped on each.
#[wasm_bindgen]
pub fn couch_follow_tapes(couch: Id) {
    couch_of(couch).borrow_mut().follow_tapes();
}

/// A [`Port`] for providers to connect to.
#[wasm_bindgen]
pub fn couch_port(couch: Id) -> Id {
    objects::add(Port(couch_of(couch)))
}

/// Like an input's `send`.
#[wasm_bindgen]
pub fn couch_send(couch: Id, device: i32, control: u32, change: u32, value: f64, millis: f64) {
    if let Some(event) = sent(device, control, change, value, millis) {
        couch_of(couch).borrow_mut().push(event);
    }
}

/// Like an input's `cancel_provider`.
#[wasm_bindgen]
pub fn couch_cancel_provider(couch: Id, device: i32) {
    cancels(device).for_each(|event| _ = couch_of(couch).borrow_mut().push(event));
}

/// Runs the next step that is due for every seat and returns true, or else closes the frame.
#[wasm_bindgen]
pub fn couch_step(clock: Id, couch: Id, millis: f64) -> bool {
    let clock = objects::get::<FixedStep>(clock);
    couch_of(couch).borrow_mut().step(&mut clock.borrow_mut(), time(millis))
}

/// Like an input's `take_back`.
#[wasm_bindgen]
pub fn couch_take_back(couch: Id, kind: usize) {
    couch_of(couch).borrow_mut().take_back(Ui::ALL[kind % 3]);
}

/// Each [`layout::Notice`] of the last tick, which JavaScript may have run seat by seat.
#[wasm_bindgen]
pub fn couch_notices(couch: Id, seat_by_seat: bool) -> Address {
    let couch = couch_of(couch);
    let mut couch = couch.borrow_mut();
    if seat_by_seat {
        couch.take_notice();
    }
    share_all(couch.notices().iter().map(|it| layout::Notice {
        player: it.player,
        kind: it.kind as u8,
        device: it.device.index(),
    }))
}

/// A seat's `SeatStatus`.
#[wasm_bindgen]
pub fn couch_status(couch: Id, player: usize) -> u8 {
    couch_of(couch).borrow().seat(player) as u8
}

/// A bit for each device that a player has.
#[wasm_bindgen]
pub fn couch_devices(couch: Id, player: usize) -> u32 {
    couch_of(couch).borrow().devices(player).map(|device| 1 << device.index()).sum()
}

/// Gives a player a device, or takes it away.
#[wasm_bindgen]
pub fn couch_assign(couch: Id, player: usize, device: usize, given: bool) {
    match Device::from_index(device) {
        Some(device) if given => couch_of(couch).borrow_mut().assign(player, device),
        Some(device) => couch_of(couch).borrow_mut().unassign(player, device),
        None => {}
    }
}

/// Frees a seat.
#[wasm_bindgen]
pub fn couch_leave(couch: Id, player: usize) {
    couch_of(couch).borrow_mut().leave(player);
}

/// Whether a press takes a free seat.
#[wasm_bindgen]
pub fn couch_set_joining(couch: Id, open: bool) {
    couch_of(couch).borrow_mut().set_joining(open);
}
