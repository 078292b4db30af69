use std::fs;
use std::path::{Path, PathBuf};

use keytick::map::Accessibility;
use keytick::persist::{PersistError, PersistErrorKind, RebindsFile};
use keytick::{Driver, Players, Time};

use crate::{GAME, driver, map, put, row};

/// A path in a folder that is not there yet.
fn fresh(test: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("rebinds").join(test);
    _ = fs::remove_dir_all(&folder);
    folder.join("controls.json")
}

struct Game {
    input: Driver,
    file: RebindsFile,
    loaded: Result<(), PersistError>,
}

impl Game {
    fn start(path: &Path) -> Game {
        let (mut input, mut file) = (driver(GAME), RebindsFile::new(path));
        let loaded = file.sync(&mut input);
        Game { input, file, loaded }
    }

    fn rebind(&mut self, action: &str, control: &str) -> Result<(), PersistError> {
        let rebound = put(self.input.map(), action, 0, control);
        self.input.set_map(rebound);
        self.file.sync(&mut self.input)
    }

    fn keys(&self) -> String {
        ["jump", "fire", "holster"].map(|it| self.input.prompt(it).unwrap().label).join(" ")
    }
}

#[test]
fn each_change_is_saved_and_loads_in_the_next_run() {
    let path = fresh("next-run");
    let mut game = Game::start(&path);
    assert!(game.loaded.is_ok() && !path.parent().unwrap().exists());
    game.rebind("jump", "J").unwrap();
    assert_eq!(Game::start(&path).keys(), "J Left Click R");
    game.rebind("jump", "Space").unwrap();
    assert_eq!(Game::start(&path).keys(), "Space Left Click R");
}

#[test]
fn two_processes_keep_each_other_s_changes() {
    let path = fresh("two");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(
        &path,
        r#"{"version":1,"rebinds":[{"action":"holster","from":"R","to":"H"},{"new":1}]}"#,
    )
    .unwrap();
    let (mut one, mut other) = (Game::start(&path), Game::start(&path));
    one.rebind("jump", "J").unwrap();
    one.rebind("holster", "R").unwrap();
    let slower =
        one.input.map().with_accessibility(Accessibility { more_time: 2.0, debounce: 0.0 });
    one.input.set_map(slower.unwrap());
    one.file.sync(&mut one.input).unwrap();
    other.rebind("fire", "F").unwrap();

    one.file.reload();
    one.file.sync(&mut one.input).unwrap();
    for game in [one, other, Game::start(&path)] {
        let map = game.input.map();
        assert_eq!(
            (game.keys().as_str(), map.accessibility().more_time, map.misfits().len()),
            ("J F R", 2.0, 1)
        );
    }
}

#[test]
fn processes_that_save_at_once_lose_nothing() {
    let path = fresh("at-once");
    std::thread::scope(|scope| {
        for (action, key) in [("jump", 'J'), ("fire", 'F'), ("holster", 'H')] {
            let path = &path;
            scope.spawn(move || {
                let mut game = Game::start(path);
                for control in ["Ctrl+", "Alt+", "Shift+", ""] {
                    game.rebind(action, &format!("{control}{key}")).unwrap();
                }
            });
        }
    });
    assert_eq!(Game::start(&path).keys(), "J F H");
}

#[test]
fn what_cannot_be_read_is_kept_and_changes_are_saved_beside_it() {
    let saves: [(&[u8], _); 4] = [
        (br#"{"version":2,"slots":[]}"#, PersistErrorKind::LaterVersion),
        (br#"{"version":1,"rebi"#, PersistErrorKind::Damaged),
        (br#"{"volume":3}"#, PersistErrorKind::Damaged),
        (b"\xff\xfe{\0}\0", PersistErrorKind::Damaged),
    ];
    for (bytes, kind) in saves {
        let path = fresh("unreadable");
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        let mut game = Game::start(&path);
        let error = game.loaded.clone().unwrap_err();
        assert!(error.kind == kind && error.to_string().contains("controls.json: "));
        game.rebind("jump", "J").unwrap();
        assert_eq!(fs::read(&path).unwrap(), bytes);
        assert_eq!(Game::start(&path).keys(), "J Left Click R");
    }
}

#[test]
fn a_change_that_could_not_be_saved_goes_with_the_next() {
    let path = fresh("blocked");
    let mut game = Game::start(&path);
    fs::create_dir_all(path.with_extension("json.tmp")).unwrap();
    assert_eq!(game.rebind("jump", "J").unwrap_err().kind, PersistErrorKind::Unavailable);
    fs::remove_dir(path.with_extension("json.tmp")).unwrap();
    game.rebind("fire", "F").unwrap();
    assert_eq!(Game::start(&path).keys(), "J F R");
}

#[test]
fn a_file_as_an_editor_saves_it_loads() {
    let path = fresh("edited");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    let text = "\u{feff}{\r\n // mine\r\n \"Version\": 1,\r\n\r\n \"rebinds\": [{\"Action\":\"jump\",\"From\":\"space\",\"To\":\"j\"},]\r\n}\r\n";
    fs::write(&path, text).unwrap();
    assert_eq!(Game::start(&path).keys(), "J Left Click R");
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
}

#[test]
fn neither_a_new_map_nor_a_tape_erases_the_save() {
    let path = fresh("swapped");
    let mut game = Game::start(&path);
    game.input.record();
    let tape = game.input.tick().tick().tick().tape().unwrap();
    game.rebind("jump", "J").unwrap();

    game.input.play(tape);
    keytick::Sampler::tick(&mut game.input, Time::ZERO);
    game.file.sync(&mut game.input).unwrap();
    assert_eq!(Game::start(&path).keys(), "J Left Click R");

    let own_rebinds = "[[rebinds]]\nsetting = 'more_time'\nvalue = 2";
    for text in [format!("dash = 'Q'\n{GAME}"), GAME.into(), format!("{GAME}\n{own_rebinds}")] {
        let mut game = Game::start(&path);
        game.input.set_map(map(&text));
        game.file.sync(&mut game.input).unwrap();
        assert_eq!([game.keys(), Game::start(&path).keys()], ["J Left Click R"; 2]);
    }

    let mut game = Game::start(&path);
    game.input.set_map(map(GAME).reset_all());
    game.file.sync(&mut game.input).unwrap();
    assert_eq!(Game::start(&path).keys(), "Space Left Click R");
}

#[test]
fn going_back_to_the_map_from_before_an_edit_undoes_it() {
    let path = fresh("undone");
    let mut game = Game::start(&path);
    let before = game.input.map().clone();
    game.rebind("jump", "J").unwrap();
    game.input.set_map(before);
    game.file.sync(&mut game.input).unwrap();
    assert_eq!([game.keys(), Game::start(&path).keys()], ["Space Left Click R"; 2]);
}

#[test]
fn a_sampler_with_no_map_does_not_save_the_rebinds_of_its_tape() {
    let mut other = Game::start(&fresh("recorded"));
    other.rebind("jump", "J").unwrap();
    other.input.record();

    let path = fresh("viewer");
    let (mut viewer, mut file) = (keytick::Sampler::default(), RebindsFile::new(&path));
    viewer.play(other.input.tick().tape().unwrap());
    file.sync(&mut viewer).unwrap();
    assert!(!path.exists());
}

#[test]
fn each_seat_of_a_couch_has_a_file() {
    let path = fresh("couch");
    let start = || {
        let (mut players, mut file) = (Players::new(map(GAME), 2), RebindsFile::new(&path));
        file.sync_players(&mut players).unwrap();
        (players, file)
    };
    let (mut players, mut file) = start();
    let rebound = put(players[1].map(), "jump", 0, "J");
    players[1].set_map(rebound);
    file.sync_players(&mut players).unwrap();
    assert!(path.with_file_name("controls.player2.json").exists());
    let (players, _) = start();
    assert_eq!(
        [0, 1].map(|seat| row(players[seat].map(), "jump")),
        ["Space Pad.South", "KeyJ Pad.South"]
    );
}

#[test]
fn a_calibration_that_is_the_only_setting_can_be_forgotten() {
    let (path, mut game) = (fresh("calibration"), map(GAME));
    let mut file = RebindsFile::new(&path);
    file.sync_map(&mut game).unwrap();
    game = game.with_pad_mapping("03a,Pad,a:b0,").unwrap();
    file.sync_map(&mut game).unwrap();
    assert_eq!(Game::start(&path).input.map().pad_mappings().count(), 1);
    game = game.without_pad_mapping("03a").unwrap();
    file.sync_map(&mut game).unwrap();
    assert_eq!(Game::start(&path).input.map().pad_mappings().count(), 0);
}
