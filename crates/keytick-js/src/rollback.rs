//! Packed input for rollback netcode.

use js_sys::Array;
use keytick::Facing;
use keytick::rollback::{self, Packed};
use wasm_bindgen::prelude::*;

use crate::input::Input;
use crate::js::{texts, thrown};
use crate::maps::CompiledMap;

/// The most bytes in a packed value. JavaScript sees only those in use.
const BYTES: usize = 64;

pub(crate) type Unpacker = rollback::Unpacker<BYTES>;

/// A layout, with one player's side of it: a packer, or the saved states of an unpacker.
#[wasm_bindgen]
pub struct Netcode {
    layout: rollback::Layout<BYTES>,
    packer: rollback::Packer<BYTES>,
    /// Kept here and reused, since JavaScript would free states of its own far too late.
    saved: Vec<Unpacker>,
    bytes: Packed<BYTES>,
}

#[wasm_bindgen]
impl Netcode {
    /// For the actions with these names, or for all.
    #[wasm_bindgen(constructor)]
    pub fn new(map: CompiledMap, rate: u32, names: Option<Array>) -> Result<Netcode, JsError> {
        let layout = match names.as_ref().map(texts) {
            None => rollback::Layout::new(&map.map, rate),
            Some(names) => rollback::Layout::of(&map.map, rate, &names),
        };
        let layout = layout.map_err(thrown)?;
        Ok(Netcode { packer: layout.packer(), layout, saved: Vec::new(), bytes: Packed::default() })
    }

    /// How many bytes a value has.
    pub fn size(&self) -> usize {
        self.layout.bytes()
    }

    /// The address of the value that `pack` writes and `unpack` reads.
    pub fn address(&self) -> usize {
        self.bytes.0.as_ptr().addr()
    }

    /// Packs the tick that `input` shows.
    pub fn pack(&mut self, input: &Input) {
        self.bytes = self.packer.pack(&input.0.borrow());
    }

    /// Makes `input` read what is unpacked.
    pub fn attach(&self, input: &Input) {
        input.0.borrow_mut().unpacker = Some(Box::new(self.layout.unpacker()));
    }

    /// Runs one tick of an attached input.
    pub fn unpack(&self, input: &Input, faces_left: bool, frozen: bool) {
        if let Some(unpacker) = &mut input.0.borrow_mut().unpacker {
            unpacker.set_facing(if faces_left { Facing::Left } else { Facing::Right });
            unpacker.set_frozen(frozen);
            unpacker.tick(self.bytes);
        }
    }

    /// Drops an attached input's buffered presses and combos under way.
    pub fn forget(&self, input: &Input) {
        input.0.borrow_mut().unpacker.iter_mut().for_each(|unpacker| unpacker.forget());
    }

    /// Saves an attached input in a slot, or restores it from there.
    pub fn copy(&mut self, input: &Input, slot: usize, restore: bool) {
        let Some(unpacker) = &mut input.0.borrow_mut().unpacker else { return };
        let unpacker = &mut **unpacker;
        while self.saved.len() <= slot {
            self.saved.push(unpacker.clone());
        }
        let saved = &mut self.saved[slot];
        let (to, from) = if restore { (unpacker, saved) } else { (saved, unpacker) };
        *to = from.clone();
    }
}
