use keytick::NoticeKind::{self, Dropped, Joined, Returned};
use keytick::map::OnConflict;
use keytick::{
    Button, Device, DeviceInfo, Driver, Event, FixedStep, Key, Motors, PadAxis, PadButton, Players,
    Rumble, Seat, Sink, Time, Ui,
};

use crate::{GAME, map, slot};

const NOW: Time = Time::ZERO;

fn pad(number: usize) -> Device {
    Device::pad(number).unwrap()
}

fn south(players: &mut Players, number: usize, levels: &[f64]) {
    for &level in levels {
        players.push(Event::pad_button(NOW, pad(number), PadButton::SOUTH, level));
    }
}

fn plug(players: &mut Players, number: usize, model: &str) {
    players.learn(DeviceInfo::pad(pad(number), model));
    players.push(Event::connect(NOW, pad(number)));
}

fn tick(players: &mut Players) -> Vec<(usize, NoticeKind)> {
    players.tick(players[0].end().after(16_000));
    players.notices().iter().map(|notice| (notice.player, notice.kind)).collect()
}

/// Two players on pads 0 and 1, each holding jump.
fn two_players(models: [&str; 2]) -> Players {
    let mut players = Players::new(map(GAME), 2);
    for (number, model) in models.into_iter().enumerate() {
        plug(&mut players, number, model);
        south(&mut players, number, &[1.0, 0.0, 1.0]);
    }
    assert_eq!(tick(&mut players), [(0, Joined), (1, Joined)]);
    players
}

#[test]
fn a_press_joins_and_does_nothing_else_and_a_held_stick_counts_at_once() {
    let mut players = Players::new(map(GAME), 2);
    players.push(Event::pad_axis(NOW, pad(3), PadAxis::LEFT_X, 1.0));
    players.push(Event::pad_button(NOW, pad(3), PadButton::RIGHT_TRIGGER, 0.6));
    assert_eq!(tick(&mut players), []);
    south(&mut players, 3, &[1.0]);
    assert_eq!(tick(&mut players), [(0, Joined)]);
    assert_eq!((players[0].edges(), players[0].axis2("move")), (&[][..], [1.0, 0.0]));
    assert_eq!(
        (players.seat(1), players[0].prompt("jump").unwrap().label.as_str()),
        (Seat::Free, "A")
    );

    players.set_joining(false);
    south(&mut players, 4, &[1.0]);
    assert_eq!(tick(&mut players), []);
}

#[test]
fn a_pad_that_drops_out_cancels_only_its_player_and_gets_its_seat_back() {
    let mut players = two_players(["pad", "pad"]);
    players.push(Event::disconnect(NOW, pad(0)));
    assert_eq!(tick(&mut players), [(0, Dropped)]);
    assert_eq!((players[0].buttons()[0].cancels(), players[1].down("jump")), (1, true));
    assert_eq!(players.seat(0), Seat::Dropped);

    players.set_joining(false);
    plug(&mut players, 2, "pad");
    assert_eq!(tick(&mut players), [(0, Returned)]);
    assert_eq!((players[0].down("jump"), players.player_of(pad(2))), (false, Some(0)));
}

#[test]
fn pads_that_return_under_each_other_s_numbers_find_their_own_seats() {
    let mut players = two_players(["red", "blue"]);
    (0..2).for_each(|number| _ = players.push(Event::disconnect(NOW, pad(number))));
    tick(&mut players);
    plug(&mut players, 0, "blue");
    plug(&mut players, 1, "spare");
    assert_eq!(tick(&mut players), [(1, Returned)]);
    south(&mut players, 1, &[1.0]);
    assert_eq!(tick(&mut players), [(0, Returned)]);
}

#[test]
fn leaving_frees_the_seat_and_a_blur_cancels_everyone() {
    let mut players = two_players(["pad", "pad"]);
    players.leave(0);
    assert_eq!((tick(&mut players), players.seat(0)), (vec![], Seat::Free));
    assert!(players[0].released("jump"));
    south(&mut players, 0, &[0.0, 1.0, 0.0, 1.0]);
    assert_eq!(tick(&mut players), [(0, Joined)]);
    players.push(Event::blur(NOW));
    tick(&mut players);
    assert_eq!(players.playing().filter(|(_, input)| input.released("jump")).count(), 2);
}

#[test]
fn a_player_who_leaves_as_their_pad_drops_out_is_not_waited_for() {
    let mut players = two_players(["pad", "pad"]);
    players.push(Event::disconnect(NOW, pad(0)));
    players.leave(0);
    assert_eq!((tick(&mut players), players.seat(0)), (vec![], Seat::Free));
}

#[test]
fn two_players_share_a_keyboard_by_a_context_each() {
    let halves =
        "[contexts.left.actions]\nmove = 'WASD'\n[contexts.right.actions]\nmove = 'Arrows'";
    let mut players = Players::new(map(halves), 2);
    players[0].set_context("left", true).unwrap();
    players[1].set_context("right", true).unwrap();
    assert!(!players.push(Event::key_down(NOW, Key::F5)));
    assert!(players.push(Event::key_down(NOW, Key::ArrowUp)));
    assert_eq!(tick(&mut players), [(1, Joined)]);
    players.push(Event::key_down(NOW, Key::KeyA));
    assert_eq!(tick(&mut players), [(0, Joined)]);
    assert_eq!([0, 1].map(|at| players[at].axis2("move")), [[-1.0, 0.0], [0.0, 1.0]]);
    assert_eq!([0, 1].map(|at| players[at].prompt("move").unwrap().label), ["WASD", "Arrows"]);
}

#[test]
fn each_player_has_rebinds_of_their_own_that_outlive_a_reload() {
    let mut players = two_players(["pad", "pad"]);
    let own =
        players[1].map().rebind(&slot(players[1].map(), "jump", 1), "Pad.East", OnConflict::Swap);
    players[1].set_map(own.unwrap());
    players.set_map(&map("jump = 'Pad.South'")).unwrap();
    assert_eq!([0, 1].map(|at| players[at].prompt("jump").unwrap().label), ["A", "B"]);
}

#[test]
fn every_player_steps_on_one_clock() {
    let (mut players, mut clock) = (Players::with_pads(map(GAME), 2), FixedStep::new(100.0));
    (0..3).for_each(|number| south(&mut players, number, &[1.0]));
    let (mut steps, mut presses) = (0, [0; 2]);
    while players.step(&mut clock, Time::from_millis(35)) {
        steps += 1;
        (0..2).for_each(|at| presses[at] += u32::from(players[at].pressed("jump")));
    }
    assert_eq!((steps, presses, players.notices().len()), (3, [1, 1], 2));
}

/// A second of frames at 144 Hz, in which each player presses 12 times. Gives the number of steps,
/// and the presses that they read for each seat.
fn second_of_steps(players: &mut Players, clock: &mut FixedStep) -> (u32, [u32; 2]) {
    let (start, mut steps, mut presses) = (players[0].end().max(players[1].end()), 0, [0; 2]);
    for frame in 0..144 {
        let now = start.after(frame * 6945);
        for number in 0..2 {
            let level = f64::from(frame % 12 == 1);
            players.push(Event::pad_button(now, pad(number), PadButton::SOUTH, level));
        }
        while players.step(clock, now.after(6945)) {
            steps += 1;
            (0..2).for_each(|at| {
                presses[at] += players[at][players[at].named::<Button>("jump")].presses()
            });
        }
    }
    (steps, presses)
}

#[test]
fn one_seat_that_is_paused_or_slowed_takes_the_others_with_it() {
    for seat in 0..2 {
        let (players, clock) = (&mut Players::with_pads(map(GAME), 2), &mut FixedStep::new(60.0));
        assert_eq!(second_of_steps(players, clock), (60, [12, 12]));
        players[seat].set_paused(true);
        assert_eq!(second_of_steps(players, clock), (0, [0, 0]));
        players[seat].set_paused(false);
        players[seat].set_time_scale(0.5);
        assert_eq!(second_of_steps(players, clock), (30, [12, 12]));
        players[seat].set_time_scale(1.0);
        assert_eq!(second_of_steps(players, clock), (60, [12, 12]));
    }
}

#[test]
fn a_press_just_after_another_seat_s_pause_reaches_the_steps() {
    let (players, clock) = (&mut Players::with_pads(map(GAME), 2), &mut FixedStep::new(60.0));
    players[0].set_paused(true);
    second_of_steps(players, clock);
    players[0].set_paused(false);
    south(players, 1, &[1.0]);
    assert!(players.step(clock, Time::from_millis(1020)) && players[1].pressed("jump"));
}

#[test]
fn a_ghost_in_one_seat_keeps_step_with_the_live_player() {
    let mut recorded = Driver::new(map(GAME));
    recorded.record();
    (0..90).for_each(|_| _ = recorded.tap("Space").tick());
    for ghost in 0..2 {
        let (players, clock) = (&mut Players::with_pads(map(GAME), 2), &mut FixedStep::new(60.0));
        players[ghost].play(recorded.tape().unwrap());
        let (steps, presses) = second_of_steps(players, clock);
        assert_eq!((steps, presses[ghost], presses[1 - ghost]), (60, 60, 12));
        second_of_steps(players, clock);
        assert_eq!(second_of_steps(players, clock), (60, [12, 12]));
    }
}

#[test]
fn who_joins_or_drops_out_during_a_tape_is_news_after_it() {
    let mut players = Players::new(map(GAME), 2);
    players.record();
    (0..3).for_each(|_| _ = tick(&mut players));
    let demo = players.stop_recording().unwrap().unwrap();
    south(&mut players, 0, &[1.0]);
    assert_eq!(tick(&mut players), [(0, Joined)]);

    players.play(&demo).unwrap();
    south(&mut players, 1, &[1.0]);
    players.push(Event::disconnect(NOW, pad(0)));
    let notices: Vec<_> = (0..4).map(|_| tick(&mut players)).collect();
    assert_eq!(notices, [vec![], vec![], vec![], vec![(0, Dropped), (1, Joined)]]);
}

#[test]
fn no_seat_is_kept_for_a_pad_that_came_and_went_in_one_tick() {
    let mut players = Players::new(map(GAME), 1);
    south(&mut players, 0, &[1.0]);
    players.push(Event::disconnect(NOW, pad(0)));
    assert_eq!(tick(&mut players), []);
    players.push(Event::key_down(NOW, Key::Space));
    assert_eq!(tick(&mut players), [(0, Joined)]);
}

#[test]
fn a_press_on_the_ui_takes_no_seat_and_no_other_player_s_hold() {
    let mut players = Players::new(map(GAME), 1);
    players.set_ui_has(Ui::Pads, true);
    assert!(!players.push(Event::pad_button(NOW, pad(0), PadButton::SOUTH, 1.0)));
    assert_eq!(tick(&mut players), []);

    let mut players = two_players(["a", "b"]);
    south(&mut players, 0, &[0.0, 1.0]);
    players.take_back(Ui::Pads);
    tick(&mut players);
    assert!(!players[0].pressed("jump") && players[1].down("jump"));
}

#[test]
fn escape_ends_the_listening_of_a_player_with_a_pad_and_takes_no_seat() {
    let mut players = Players::new(map(&format!("pause = 'Esc'\n{GAME}")), 2);
    south(&mut players, 0, &[1.0, 0.0]);
    tick(&mut players);
    players[0].listen(keytick::Listen::new(keytick::ActionKind::Button));
    assert!(players.push(Event::key_down(NOW, Key::Escape)));
    assert_eq!((tick(&mut players), players[0].heard()), (vec![], Some(keytick::Heard::Cancelled)));
}

#[test]
fn a_seat_that_is_freed_and_filled_in_one_tick_replays() {
    let (mut players, mut again) = (two_players(["a", "b"]), Players::new(map(GAME), 2));
    players.record();
    players.leave(0);
    players.assign(0, pad(0));
    assert_eq!(tick(&mut players), [(0, Joined)]);
    again.play(&players.tape().unwrap()).unwrap();
    assert_eq!((tick(&mut again), again.seat(0)), (vec![(0, Joined)], Seat::Playing));
}

#[test]
fn rumble_reaches_the_player_s_own_pad() {
    struct Log(Vec<Device>);
    impl Motors for &mut Log {
        fn rumble(&mut self, pad: Device, _: Rumble) {
            self.0.push(pad);
        }
    }
    let (mut players, mut log) = (two_players(["pad", "pad"]), Log(Vec::new()));
    players.push(Event::disconnect(NOW, pad(0)));
    (0..2).for_each(|player| players.rumble(player, Rumble::new(1.0, 0.5, 0.2), &mut log));
    assert_eq!(log.0, [pad(1)]);
}

#[test]
fn a_tape_for_each_seat_replays_joins_drops_and_returns() {
    let mut players = Players::new(map(GAME), 2);
    (0..2).for_each(|at| players[at].record());
    let read = |players: &mut Players| (tick(players), [0, 1].map(|at| players[at].down("jump")));
    south(&mut players, 5, &[1.0]);
    south(&mut players, 2, &[1.0, 0.0, 1.0]);
    let mut seen = vec![read(&mut players)];
    players.push(Event::disconnect(NOW, pad(2)));
    seen.push(read(&mut players));
    players.push(Event::connect(NOW, pad(2)));
    seen.push(read(&mut players));
    assert_eq!(seen[1..], [(vec![(1, Dropped)], [false; 2]), (vec![(1, Returned)], [false; 2])]);

    let mut replay = Players::new(map(GAME), 2);
    (0..2).for_each(|at| replay[at].play(players[at].tape().unwrap()));
    assert_eq!([(); 3].map(|()| read(&mut replay)).to_vec(), seen);
}
