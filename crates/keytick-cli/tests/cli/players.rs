use crate::Folder;

const MAP: &str = "[actions]
jump = ['Space', 'Pad.South']
charge = { bind = 'Pad.East', hold = 0.5 }
[contexts.menu.actions]
confirm = 'Pad.South'";

const EVENTS: &str = r#"{"t":0,"type":"pad-button","pad":1,"button":0,"value":1}
{"t":0,"type":"key","code":"Space","down":true}
{"t":0,"type":"pad-button","pad":2,"button":0,"value":1}
{"t":100000,"type":"pad-disconnect","pad":1}
{"t":150000,"type":"context","name":"menu","active":true}
{"t":200000,"type":"pad-button","pad":2,"button":0,"value":0}
{"t":300000,"type":"pad-button","pad":1,"button":0,"value":1}
{"t":300000,"type":"pad-button","pad":0,"button":1,"value":1}
"#;

#[test]
fn each_player_gets_a_line_and_a_pad_without_a_seat_gets_none() {
    let folder = Folder::with(&[("map.toml", MAP), ("events", EVENTS)]);
    let ran = folder.run("run map.toml events --players 2 --rate 10 --json");
    let pressed = r#"{"down":true,"presses":1,"releases":0,"cancels":0}"#;
    let cancelled = r#"{"down":false,"presses":0,"releases":1,"cancels":1}"#;
    let lines = [
        (0, 0, "jump", pressed),
        (0, 1, "jump", pressed),
        (1, 1, "jump", cancelled),
        (3, 1, "confirm", pressed),
        (8, 0, "charge", pressed),
    ];
    let lines = lines.map(|(tick, player, action, state)| {
        format!("{{\"tick\":{tick},\"player\":{player},\"actions\":{{\"{action}\":{state}}}}}\n")
    });
    assert_eq!((ran.code, ran.out), (0, lines.concat()));
    assert_eq!(folder.run("run map.toml events --players 17").code, 2);
}

#[test]
fn a_tape_of_several_players_replays_as_it_ran() {
    for format in ["--json", ""] {
        let folder = Folder::with(&[("map.toml", MAP), ("events", EVENTS)]);
        let ran = folder.run(&format!("run map.toml events --players 2 --record tape {format}"));
        assert!(ran.out.contains("player"), "{}", ran.err);
        assert_eq!(folder.run(&format!("replay tape {format}")).out, ran.out);
    }
}

#[test]
fn a_tape_cut_between_two_seats_replays_nothing_that_did_not_happen() {
    let folder = Folder::with(&[("map.toml", "actions.jump = 'Pad.South'")]);
    let line = |t: u32, pad: u8, value: u32| {
        format!(r#"{{"t":{t},"type":"pad-button","pad":{pad},"button":0,"value":{value}}}"#) + "\n"
    };
    let taps: String = (0..8).map(|at| line(at * 500_000, 0, at % 2)).collect();
    std::fs::write(folder.path("events"), line(0, 1, 1) + &taps).unwrap();
    let ran = folder.run("run map.toml events --players 2 --json --record tape");
    let whole = std::fs::read(folder.path("tape")).unwrap();
    for length in (whole.len() / 2..whole.len()).step_by(12) {
        std::fs::write(folder.path("cut"), &whole[..length]).unwrap();
        let replayed = folder.run("replay cut --json").out;
        assert!(ran.out.starts_with(&replayed), "at {length}: {replayed}");
    }
}
