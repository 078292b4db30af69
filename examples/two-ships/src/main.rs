//! Two ships on GGRS, with scripted pilots and no window.
//!
//! ```text
//! two-ships             two processes play over loopback, with delay and loss
//! two-ships sync-test   one process rolls back on every frame, and compares
//! ```

mod game;
mod network;
mod peer;
mod pilot;

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use ggrs::{Frame, SessionBuilder};
use keytick::rollback::Layout;

use game::{Game, Netcode, RATE, controls};
use pilot::Pilot;

/// The length of a match.
const FRAMES: Frame = 240;

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<&str>>()[..] {
        [] => play_match(),
        ["sync-test"] => sync_test(),
        ["peer", player @ ("0" | "1")] => peer::run(player.parse()?),
        _ => {
            eprintln!("Usage: two-ships [sync-test]");
            std::process::exit(2)
        }
    }
}

fn sync_test() -> Result<()> {
    let map = controls()?;
    let layout = Layout::new(&map, RATE)?;
    let mut game = Game::new(&map, &layout)?;
    let mut pilots = [0, 1].map(|player| Pilot::new(&map, &layout, player));
    let mut session =
        SessionBuilder::<Netcode>::new().with_check_distance(7).start_synctest_session()?;
    for _ in 0..FRAMES {
        for (player, pilot) in pilots.iter_mut().enumerate() {
            session.add_local_input(player, pilot.tick())?;
        }
        session.advance_frame()?.into_iter().try_for_each(|request| game.obey(request))?;
    }
    println!("in sync, on {} bytes a tick\n{}", layout.bytes(), game.summary());
    Ok(())
}

fn play_match() -> Result<()> {
    let mut peers = [Process::start(0)?, Process::start(1)?];
    let ports = [peers[0].line()?, peers[1].line()?];
    for (peer, port) in peers.iter_mut().zip(ports.iter().rev()) {
        writeln!(peer.child.stdin.as_ref().context("a peer has no standard input")?, "{port}")?;
    }
    let mut states = Vec::new();
    for (player, peer) in peers.iter_mut().enumerate() {
        let (rollbacks, state) = (peer.line()?, peer.line()?);
        println!("peer {player} rolled back {rollbacks} times\n{state}");
        states.push(state);
    }
    ensure!(states[0] == states[1], "the peers ended on different states");
    Ok(())
}

/// A peer, which ends when this is dropped.
struct Process {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Process {
    fn start(player: usize) -> Result<Process> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["peer", &player.to_string()]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn()?;
        let output = BufReader::new(child.stdout.take().context("a peer has no output")?).lines();
        Ok(Process { child, output })
    }

    fn line(&mut self) -> Result<String> {
        Ok(self.output.next().context("a peer ended early")??)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Waiting closes its standard input, which tells it to end.
        _ = self.child.wait();
    }
}
