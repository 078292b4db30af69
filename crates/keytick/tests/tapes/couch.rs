//! Several players on one tape.

use keytick::{ActionMap, Device, Event, FixedStep, PadButton, Players, Seat, Tape, Time};

use crate::session::reads;

fn couch() -> Players {
    Players::new(ActionMap::builder().action("jump", "Pad.South").build().unwrap(), 3)
}

/// Two pads join and play. One drops out, and the game sends the other away.
fn evening(players: &mut Players, with_pads: bool) -> Vec<String> {
    let tick = |tick: u64| {
        let (now, pad) = (Time::from_millis(tick * 50), Device::pad(tick as usize % 2).unwrap());
        match tick {
            40 if with_pads => players.leave(1),
            31 if with_pads => _ = players.push(Event::disconnect(now, Device::PAD)),
            ..=30 if with_pads => {
                players.push(Event::pad_button(
                    now,
                    pad,
                    PadButton::SOUTH,
                    f64::from(tick % 4 < 2),
                ));
            }
            _ => {}
        }
        players.tick(now.after(1));
        let seats = [0, 1, 2].map(|seat| (players.seat(seat), reads(&players[seat])));
        format!("{:?} {seats:?}", players.notices())
    };
    (0..50).map(tick).collect()
}

#[test]
fn every_seat_replays_from_memory_and_from_a_file_and_is_free_again_afterwards() {
    let name = format!("couch-{}.tape", std::process::id());
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let (mut in_memory, mut in_file) = (couch(), couch());
    in_memory.record();
    in_file.record_to(&path).unwrap();
    let seen = evening(&mut in_memory, true);
    assert_eq!([0, 1].map(|seat| in_memory.seat(seat)), [Seat::Dropped, Seat::Free]);
    evening(&mut in_file, true);
    assert!(Tape::open(&path).unwrap().is_cut());
    drop(in_file);

    for tape in [in_memory.stop_recording().unwrap().unwrap(), Tape::open(&path).unwrap()] {
        assert_eq!((tape.players(), tape.is_cut()), (3, false));
        let mut players = couch();
        players.play(&tape).unwrap();
        crate::assert_same(&evening(&mut players, false), &seen);
        players.tick(Time::from_secs(9.0));
        assert_eq!([0, 1].map(|seat| players.seat(seat)), [Seat::Free; 2]);
        assert_eq!(players.notices(), []);
    }
    std::fs::remove_file(path).unwrap();
}

#[test]
fn a_tape_of_another_number_of_seats_is_refused() {
    let mut alone = keytick::Sampler::default();
    alone.record();
    let refusal = couch().play(&alone.tape().unwrap()).unwrap_err();
    assert_eq!(refusal.message(), "the game has 3 seats, and the tape 1");
}

#[test]
fn a_couch_labels_its_tape_and_hears_of_a_failed_write() {
    let mut players = couch();
    players.record();
    assert!(players.is_recording() && players.label_recording("seed", "7"));
    assert_eq!(players.tape().unwrap().player(2).unwrap().label("seed"), Some("7"));

    players.record_into(std::io::Cursor::new([0; 4096]));
    for tick in 0..2000 {
        players.tick(Time::from_millis(tick));
        players.flush_recording();
    }
    assert!(!players.is_recording());
    assert!(players.recording_error().unwrap().message().contains("could not be written"));
}

#[test]
fn a_tape_that_is_cut_between_the_seats_blocks_gives_each_an_exact_prefix() {
    let map = couch()[0].map().clone();
    let run = |players: &mut Players, live: bool| {
        let (mut clock, mut seen) = (FixedStep::new(50.0), Vec::new());
        for frame in 1..200 {
            if !live && !players.is_playing() {
                break;
            }
            let now = Time::from_millis(frame * 17);
            for pad in (0..2).filter_map(Device::pad) {
                players.push(Event::pad_button(
                    now,
                    pad,
                    PadButton::SOUTH,
                    f64::from(frame % 6 < 3),
                ));
            }
            let mut is_step = true;
            while is_step {
                is_step = players.step(&mut clock, now);
                seen.push(format!("{is_step} {}{}", reads(&players[0]), reads(&players[1])));
            }
        }
        seen
    };
    let (mut game, blocks) = (Players::with_pads(map.clone(), 2), std::sync::mpsc::channel());
    game.record_with(move |bytes| {
        blocks.0.send(bytes.to_vec()).map_err(|_| keytick::Error::new("gone"))
    });
    let (seen, blocks) = (run(&mut game, true), blocks.1.try_iter().collect::<Vec<_>>());
    for kept in blocks.len() - 4..blocks.len() {
        let mut players = Players::with_pads(map.clone(), 2);
        players.play(&Tape::from_bytes(blocks[..kept].concat()).unwrap()).unwrap();
        let replayed = run(&mut players, false);
        assert!(replayed.len() > 80);
        crate::assert_same(&replayed, &seen[..replayed.len()]);
    }
}

#[test]
fn a_seat_that_dropped_out_is_still_kept_after_a_seek_or_a_late_start() {
    let mut game = couch();
    game.record();
    evening(&mut game, true);
    let whole = game.stop_recording().unwrap().unwrap();
    game.record();
    game.tick(Time::from_secs(9.0));

    let mut players = couch();
    players.play(&whole).unwrap();
    for (position, seat) in [(45, Seat::Dropped), (31, Seat::Playing), (32, Seat::Dropped)] {
        players.seek(position);
        assert_eq!(players.seat(0), seat, "at {position}");
    }
    players.play(&game.tape().unwrap()).unwrap();
    assert_eq!([0, 1].map(|seat| players.seat(seat)), [Seat::Dropped, Seat::Free]);
}
