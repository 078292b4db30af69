//! Prints nanoseconds a tick for four players beside one, each on a pad of their own.

use keytick::{ActionMap, Device, Event, PadAxis, PadButton, Players, Sampler, Snapshot, Time};
use keytick_benches::race::{Pass, race};

const TICKS: usize = 512;
const TICK_MICROS: u64 = 16_667;
const BUTTONS: [&str; 8] = ["South", "East", "West", "North", "LB", "RB", "LT", "RT"];

fn main() {
    let buttons = BUTTONS.map(|name| format!("{name} = 'Pad.{name}'\n")).concat();
    let map = format!("[actions]\nmove = 'Pad.LeftStick'\naim = 'Pad.RightStick'\n{buttons}");
    let map = ActionMap::from_toml(&map).unwrap();
    println!(
        "| Events a player | A sampler | One seat | Four seats | Four / one seat | Four / a sampler |"
    );
    println!("|--:|--:|--:|--:|--:|--:|");
    for moves in [0, 1, 4] {
        let laps =
            race(TICKS, &mut [alone(&map, moves), seated(&map, moves, 1), seated(&map, moves, 4)]);
        assert_eq!([laps[1].checksum, laps[2].checksum], [laps[0].checksum, 4 * laps[0].checksum]);
        let [sampler, one, four] = [0, 1, 2].map(|at| laps[at].nanos);
        let (events, ratios) = (3 * moves, [four / one, four / sampler]);
        println!(
            "| {events} | {sampler:.0} | {one:.0} | {four:.0} | {:.2}× | {:.2}× |",
            ratios[0], ratios[1]
        );
    }
}

/// For each tick, so many movements of a stick and changes of a button on each pad, in turns.
fn script(moves: usize, pads: usize) -> Vec<Vec<Event>> {
    let mut random = fastrand::Rng::with_seed(7);
    let mut tick = || {
        let mut events = Vec::new();
        for _ in 0..moves {
            let (stick, button) =
                (2 * random.usize(..2), PadButton::standard(random.usize(..8)).unwrap());
            let [x, y, level] =
                [2.0 * random.f64() - 1.0, 2.0 * random.f64() - 1.0, random.bool().into()];
            for pad in (0..pads).filter_map(Device::pad) {
                let axis = |at, value| {
                    Event::pad_axis(Time::ZERO, pad, PadAxis::standard(at).unwrap(), value)
                };
                events.extend([
                    axis(stick, x),
                    axis(stick + 1, y),
                    Event::pad_button(Time::ZERO, pad, button, level),
                ]);
            }
        }
        events
    };
    (0..TICKS).map(|_| tick()).collect()
}

fn read(input: &Snapshot) -> u64 {
    let presses: u32 = input.buttons().iter().map(|button| button.presses()).sum();
    let leaning = input.axes().iter().filter(|axis| axis.value()[0] > 0.0).count();
    u64::from(presses) + leaning as u64
}

fn alone(map: &ActionMap, moves: usize) -> Pass<'static> {
    let (mut input, script) = (Sampler::new(map.clone()), script(moves, 1));
    Box::new(move || {
        let mut checksum = 0;
        for events in &script {
            let time = input.end();
            events.iter().for_each(|&event| _ = input.push(Event { time, ..event }));
            input.tick(time.after(TICK_MICROS));
            checksum += read(&input);
        }
        checksum
    })
}

fn seated(map: &ActionMap, moves: usize, seats: usize) -> Pass<'static> {
    let (mut players, script) = (Players::with_pads(map.clone(), seats), script(moves, seats));
    Box::new(move || {
        let mut checksum = 0;
        for events in &script {
            let time = players[0].end();
            events.iter().for_each(|&event| _ = players.push(Event { time, ..event }));
            players.tick(time.after(TICK_MICROS));
            checksum += (0..seats).map(|player| read(&players[player])).sum::<u64>();
        }
        checksum
    })
}
