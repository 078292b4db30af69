//! Flies a scene's player through an events file at 60 Hz, and prints a JSON line for each tick.
//!
//! `cargo run -p keytick-flight --example headless -- SCENE EVENTS`, where `-` is standard input.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use keytick::document::Document;
use keytick::jsonl::{Entry, Reader};
use keytick::{Sampler, Time};
use keytick_flight::hecs::{Component, Entity, World};
use keytick_flight::{
    FlightIntent, KeyboardInput, Schedule, Step, Transform6DOF, default_map, scene,
};

const HERTZ: u64 = 60;
const SECOND: u64 = 1_000_000;
/// Every tick is printed, so times counted from 1970 would print for ever.
const LONGEST: u64 = 24 * 3600 * SECOND;

fn main() -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [scene, events] = &arguments[..] else {
        eprintln!("usage: headless SCENE EVENTS");
        return ExitCode::from(2);
    };
    let Err(error) = run(scene, events) else { return ExitCode::SUCCESS };
    if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run(scene: &Path, events: &Path) -> Result<()> {
    let load = || Flight::new(&read_scene(File::open(scene)?)?);
    let mut flight = load().with_context(|| scene.display().to_string())?;
    let mut out = BufWriter::new(io::stdout().lock());
    let mut fly = || match events == Path::new("-") {
        true => flight.fly(io::stdin().lock(), &mut out),
        false => flight.fly(BufReader::new(File::open(events)?), &mut out),
    };
    fly().with_context(|| events.display().to_string())
}

/// Stops at the limit, so that a wrong file of any size is refused at once.
fn read_scene(file: impl Read) -> Result<String> {
    let (mut bytes, limit) = (Vec::new(), Document::MAX_BYTES);
    file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= limit, "a scene is at most {} MiB", limit >> 20);
    String::from_utf8(bytes).context("not UTF-8 text")
}

struct Flight {
    world: World,
    player: Entity,
    schedule: Schedule,
    input: Sampler,
    tick: u64,
}

impl Flight {
    fn new(json: &str) -> Result<Flight> {
        let mut scene = scene::load(json)?;
        let player = scene.player().context("no entity has PlayerFlightInput")?;
        if !scene.has_keyboard() {
            eprintln!(
                "note: no entity has KeyboardInput, so in a game the ship would not respond; \
                 this run brings a keyboard of its own"
            );
            scene.world.spawn((KeyboardInput,));
        }
        scene.problems().iter().for_each(|problem| eprintln!("warning: {problem}"));
        let input = Sampler::new(default_map());
        let schedule = Schedule::flight(input.map())?;
        Ok(Flight { world: scene.world, player, schedule, input, tick: 0 })
    }

    /// Flies until a second after the last event.
    fn fly(&mut self, events: impl BufRead, out: &mut impl Write) -> Result<()> {
        let (mut events, mut last) = (Reader::new(events), 0);
        while let Some(entry) = events.next().transpose()? {
            let line = events.line();
            last = entry.time().micros().max(last);
            ensure!(last <= LONGEST, "line {line}: t is past 24 hours; count microseconds from 0");
            self.run_before(last * HERTZ / SECOND, out)?;
            match entry {
                Entry::Event(event) => _ = self.input.push(event),
                Entry::Context { name, active, .. } => {
                    self.input
                        .set_context(&name, active)
                        .with_context(|| format!("line {line}"))?;
                }
            }
        }
        self.run_before((last + SECOND) * HERTZ / SECOND + 1, out)?;
        Ok(out.flush()?)
    }

    fn run_before(&mut self, tick: u64, out: &mut impl Write) -> io::Result<()> {
        while self.tick < tick {
            self.input.tick(Time::from_micros(((self.tick + 1) * SECOND).div_ceil(HERTZ)));
            self.schedule.run(&mut self.world, &self.input, Step::of(&self.input));
            self.print(out)?;
            self.tick += 1;
        }
        Ok(())
    }

    fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let FlightIntent { pitch, yaw, roll, throttle, boost, .. } = self.read();
        let Transform6DOF { position, rotation } = self.read();
        let (tick, position, rotation) = (self.tick, position.to_array(), rotation.to_array());
        write!(out, r#"{{"tick":{tick},"intent":{{"pitch":{pitch:?},"yaw":{yaw:?},"#)?;
        write!(out, r#""roll":{roll:?},"throttle":{throttle:?},"boost":{boost}}},"#)?;
        writeln!(out, r#""position":{position:?},"rotation":{rotation:?}}}"#)
    }

    fn read<T: Component + Copy + Default>(&self) -> T {
        self.world.get::<&T>(self.player).map(|component| *component).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    fn fly(scene: &str, events: &str) -> Result<Vec<Value>> {
        let mut out = Vec::new();
        Flight::new(scene)?.fly(events.as_bytes(), &mut out)?;
        out.lines().map(|line| Ok(serde_json::from_str(&line?)?)).collect()
    }

    const SCENE: &str = include_str!("../scenes/solo.json");

    #[test]
    fn prints_every_tick_and_brings_its_own_keyboard() {
        let scene = SCENE.replace(r#""KeyboardInput": {}"#, "");
        let ticks = fly(&scene, include_str!("../scenes/left-turn.jsonl")).unwrap();
        assert_eq!(ticks.len(), 181);
        assert_eq!(ticks[180]["tick"], 180);
        let yaws = [59, 60, 119, 120].map(|tick| ticks[tick]["intent"]["yaw"].as_f64().unwrap());
        assert_eq!(yaws, [0.0, -1.0, -1.0, 0.0]);
        assert!((ticks[180]["intent"]["throttle"].as_f64().unwrap() - 0.7).abs() < 1e-9);
        assert!(ticks[180]["position"][0].as_f64().unwrap() < -20.0);
    }

    #[test]
    fn refuses_an_endless_scene() {
        let error = read_scene(io::repeat(b' ')).unwrap_err();
        assert_eq!(error.to_string(), "a scene is at most 4 MiB");
    }

    #[test]
    fn refuses_times_counted_from_1970() {
        let error = fly(SCENE, r#"{"t":1700000000000000,"type":"blur"}"#).unwrap_err();
        assert!(error.to_string().starts_with("line 1: t is past 24 hours"));
    }
}
