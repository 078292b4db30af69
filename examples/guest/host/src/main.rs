//! The host: it has the devices and no map, and hands the guest an `input-state` on every tick.

use ::keytick::guest::InputState as Record;
use ::keytick::{ActionMap, Driver, Event, copy_input_state};
use wasmtime::component::{Component, Linker};
use wasmtime::error::Context;
use wasmtime::{Engine, Result, Store};
use wit_component::ComponentEncoder;

wasmtime::component::bindgen!({ path: ["../../../wit", "../wit"], world: "example:game/game" });

type Play = fn(&mut Driver) -> &mut Driver;

/// What a player does, tick by tick. A real host has a `Sampler`, fed by its window.
const SCRIPT: &[(&str, Play)] = &[
    ("W goes down", |input| input.press("W")),
    ("D too, and a click", |input| input.press("D").tap("LMB")),
    ("R is tapped", |input| input.tap("R")),
    ("R goes down", |input| input.press("R")),
    ("a blur takes all three", |input| input.blur().send(Event::focus(Default::default()))),
    ("a pad joins in", |input| input.stick("Pad.LeftStick", [-1.0, 0.0]).press("Pad.RightTrigger")),
    ("it is unplugged", |input| input.unplug()),
];

fn main() -> Result<()> {
    let path = std::env::args().nth(1).context("Usage: host GAME.wasm")?;
    let module = std::fs::read(&path).with_context(|| format!("cannot read {path}"))?;
    // A build for wasm32-unknown-unknown is a plain module that carries its WIT.
    let component =
        (ComponentEncoder::default().module(&module).and_then(|mut parts| parts.encode()))
            .map_err(|error| wasmtime::format_err!("{path} is not the game: {error:#}"))?;

    let engine = Engine::default();
    let (component, mut store) = (Component::new(&engine, component)?, Store::new(&engine, ()));
    let game = Game::instantiate(&mut store, &component, &Linker::new(&engine))?;

    let (mut input, mut record) = (Driver::new(ActionMap::default()), Record::default());
    for (what, play) in SCRIPT {
        record.fill(play(&mut input).tick());
        let state = copy_input_state!(record => keytick::input::types);
        println!("{what}: {}", game.call_tick(&mut store, &state)?);
    }
    Ok(())
}
