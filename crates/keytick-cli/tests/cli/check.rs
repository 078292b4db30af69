use crate::Folder;

#[test]
fn a_good_map_is_summed_up_in_toml_or_json_whatever_its_file_is_called() {
    let toml = "\u{feff}[actions]\r\njump = ['Space', 'Pad.South']\r\nmove = 'WASD'\r\n";
    let json =
        "\u{feff}\n{\"actions\": {\"jump\": [\"Space\", \"Pad.South\"], \"move\": \"WASD\"}}";
    for text in [toml, json] {
        let ran = Folder::with(&[("map", text)]).run("check map");
        assert_eq!((ran.code, &*ran.out, &*ran.err), (0, "map: ok, 2 actions, 3 bindings\n", ""));
    }
}

#[test]
fn an_error_has_its_line_and_column_and_the_nearest_match() {
    let folder = Folder::with(&[("map.toml", "[actions]\njump = [\"W\", \"Spcae\"]\n")]);
    let excerpt = "    2 | jump = [\"W\", \"Spcae\"]\n                     ^\n";
    for args in ["check map.toml", "run map.toml -", "watch map.toml"] {
        folder.run(args).failed_with(&["map.toml:2:14: actions.jump[1]", "\"Space\"", excerpt]);
    }
}

#[test]
fn a_file_that_cannot_be_a_map_is_refused_by_name() {
    let folder = Folder::with(&[("huge.toml", &" ".repeat(5 << 20))]);
    std::fs::write(folder.path("wide.toml"), b"\xff\xfe[\0a\0").unwrap();
    folder.run("check huge.toml").failed_with(&["huge.toml", "4 MiB"]);
    folder.run("check wide.toml").failed_with(&["wide.toml", "UTF-16", "save it as UTF-8"]);
    std::fs::write(folder.path("run.tape"), b"\x89Keytick\x02").unwrap();
    folder.run("check run.tape").failed_with(&["run.tape", "keytick replay"]);
    Folder::with(&[("empty.toml", "")]).run("check empty.toml").failed_with(&["no actions"]);
    folder.run("check gone.toml").failed_with(&["gone.toml"]);
}

#[test]
fn a_clash_is_a_warning_unless_the_check_is_strict() {
    let folder = Folder::with(&[("map.toml", "[actions]\njump = 'Space'\nfire = 'Space'\n")]);
    let ran = folder.run("check map.toml");
    assert_eq!((ran.code, &*ran.out), (0, "map.toml: usable, 2 actions, 2 bindings, 1 clash\n"));
    assert!(ran.err.starts_with("warning: map.toml:3:8: actions.fire"), "{}", ran.err);
    folder.run("check map.toml --strict").failed_with(&["jump", "1 clash"]);
}

#[test]
fn the_schema_is_json_that_describes_a_map() {
    let schema: serde_json::Value = Folder::with(&[]).run("schema").out.parse().unwrap();
    assert!(schema["properties"]["actions"].is_object());
}

#[test]
fn every_typo_is_told_at_once_and_none_twice() {
    let map = "[actions]\njump = ['Spcae', 'W']\nlook = { bind = ['Mouse.Lok', { bind = 'Pad.RightStick' }], sacle = 2 }
               [contexts.menu.actions]\nroll = { negative = 'Lfet', positive = ['D', 'Rihgt'] }";
    let ran = Folder::with(&[("map.toml", map)]).run("check map.toml");
    let told = ran.err.lines().filter(|line| line.starts_with("error: map.toml:"));
    let typos = Vec::from_iter(told.map(|line| line.split('"').nth(1).unwrap()));
    assert_eq!((ran.code, typos), (1, vec!["Spcae", "Mouse.Lok", "sacle", "Lfet", "Rihgt"]));

    let many = String::from_iter((0..100).map(|at| format!("actions.a{at} = 'Spcae'\n")));
    let ran = Folder::with(&[("map.toml", &many)]).run("check map.toml");
    assert_eq!(ran.err.matches("error: ").count(), 20);
}

#[test]
fn it_can_be_told_the_names_of_the_games_own_conditions_and_processors() {
    let map = "[actions]\nfire = { bind = 'F', conditions.burst = 3 }\nlook = { bind = 'WASD', processors = 'ease' }";
    let folder = Folder::with(&[("map.toml", map)]);
    assert_eq!(folder.run("check map.toml --custom burst,ease").code, 0);
    let ran = folder.run("check map.toml --custom burst,eaze");
    assert!(
        ran.code == 1 && ran.err.contains(r#"unknown processor "ease"; did you mean "eaze"?"#),
        "{}",
        ran.err
    );
}

#[test]
fn so_can_the_commands_that_run_a_map() {
    let map = "actions.fire = { bind = 'F', conditions.burst = 3 }";
    let events = r#"{"t":0,"type":"key","code":"KeyF","down":true}"#;
    let folder = Folder::with(&[("map.toml", map), ("events.jsonl", events)]);
    folder.run("run map.toml events.jsonl").failed_with(&["unknown condition"]);
    let ran =
        folder.run("run map.toml events.jsonl --custom burst --json --record run.tape").ticks();
    assert_eq!(ran[0]["actions"]["fire"]["presses"], 1);
    assert_eq!(folder.run("replay run.tape --map map.toml --custom burst --json").ticks(), ran);
    assert!(folder.run("watch --help").out.contains("--custom"));
}
