//! One of the two processes of a match.

use std::io::stdin;
use std::net::{Ipv4Addr, SocketAddr};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use ggrs::{GgrsRequest, PlayerType, SessionBuilder, SessionState};
use keytick::rollback::Layout;

use crate::FRAMES;
use crate::game::{Game, Netcode, RATE, controls};
use crate::network::PoorSocket;
use crate::pilot::Pilot;

/// How long a match may take before this gives up.
const PATIENCE: Duration = Duration::from_secs(90);

/// Prints its port, reads the other's, plays, and prints its rollbacks and its last state. It then
/// goes on answering until its standard input closes, since the other may still lack some input.
pub fn run(player: usize) -> Result<()> {
    let socket = PoorSocket::bind()?;
    println!("{}", socket.port()?);
    let port = stdin().lines().next().context("expected the other peer's port")??;
    let port: u16 = port.trim().parse().context("expected the other peer's port")?;
    let mut session = SessionBuilder::<Netcode>::new()
        .with_input_delay(1)
        .with_disconnect_timeout(PATIENCE)
        .add_player(PlayerType::Local, player)?
        .add_player(PlayerType::Remote(SocketAddr::from((Ipv4Addr::LOCALHOST, port))), 1 - player)?
        .start_p2p_session(socket)?;

    let map = controls()?;
    let layout = Layout::new(&map, RATE)?;
    let (mut game, mut pilot) = (Game::new(&map, &layout)?, Pilot::new(&map, &layout, player));
    let (mut rollbacks, mut last_state, mut reported) = (0, String::new(), false);
    let (start, dismissal) = (Instant::now(), thread::spawn(|| stdin().lines().count()));
    while !dismissal.is_finished() {
        ensure!(start.elapsed() < PATIENCE, "the match is stuck at frame {}", game.frame);
        thread::sleep(Duration::from_secs(1) / RATE);
        session.poll_remote_clients();
        if session.current_state() != SessionState::Running {
            continue;
        }
        // Asked first: the requests below then correct every frame that is confirmed by now.
        let is_settled = session.confirmed_frame() >= FRAMES;
        session.add_local_input(player, pilot.tick())?;
        for request in session.advance_frame()? {
            rollbacks += u32::from(matches!(request, GgrsRequest::LoadGameState { .. }));
            game.obey(request)?;
            if game.frame == FRAMES {
                last_state = game.summary();
            }
        }
        if is_settled && !std::mem::replace(&mut reported, true) {
            println!("{rollbacks}\n{last_state}");
        }
    }
    Ok(())
}
