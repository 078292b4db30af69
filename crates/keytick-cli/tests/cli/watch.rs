//! `keytick watch` in a real X server, with events from xdotool. `cargo xtask test window` installs
//! what this needs, and runs it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::Folder;

const PATIENCE: Duration = Duration::from_secs(60);

/// A process that ends with the test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // An X server that is killed outright leaves its socket behind.
        if let Ok(None) = self.0.try_wait() {
            let _ = Command::new("kill").arg(self.0.id().to_string()).status();
            let _ = self.0.wait();
        }
    }
}

/// `keytick watch --json`, focused and under the pointer, on a display of its own.
struct Desktop {
    display: String,
    window: String,
    lines: Receiver<Value>,
    watch: Process,
    _server: Process,
    folder: Folder,
}

impl Desktop {
    fn watch(map: &str, layout: &str) -> Desktop {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp"]);
        server.stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Process(server.spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap();
        let display = format!(":{}", number.unwrap());
        // xdotool's keyboard gets a layout of its own with its first key, so that comes first.
        x(&display, "xdotool key Shift_L");
        x(&display, &format!("setxkbmap {layout}"));

        let folder = Folder::with(&[("map.toml", map)]);
        let mut command = folder.command("watch map.toml --json --record t.tape");
        command.env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY").stdout(Stdio::piped());
        let mut watch = Process(command.spawn().unwrap());
        let (sender, lines) = channel();
        let output = BufReader::new(watch.0.stdout.take().unwrap()).lines().map_while(Result::ok);
        std::thread::spawn(move || {
            output
                .map(|line| serde_json::from_str(&line).unwrap())
                .try_for_each(|line| sender.send(line))
        });

        let window = x(&display, "timeout 60 xdotool search --sync --onlyvisible --name ^keytick$");
        let desktop = Desktop { display, window, lines, watch, _server: server, folder };
        desktop.xdotool("mousemove --window WINDOW 100 60 windowfocus --sync WINDOW");
        desktop
    }

    fn xdotool(&self, args: &str) -> &Desktop {
        x(&self.display, &format!("timeout 60 xdotool {}", args.replace("WINDOW", &self.window)));
        self
    }

    /// Gives focus to the root window.
    fn blur(&self) -> &Desktop {
        let root = x(&self.display, "xdotool search --maxdepth 0 --name .*");
        self.xdotool(&format!("windowfocus {root}"))
    }

    /// The next line has these actions, and no others.
    #[track_caller]
    fn expect(&self, actions: Value) -> &Desktop {
        assert_eq!(self.lines.recv_timeout(PATIENCE).expect("a line")["actions"], actions);
        self
    }
}

fn x(display: &str, line: &str) -> String {
    let mut words = line.split(' ');
    let mut command = Command::new(words.next().unwrap());
    let output = command.args(words).env("DISPLAY", display).output().unwrap();
    assert!(output.status.success(), "{line}: {output:?}");
    String::from_utf8(output.stdout).unwrap().trim().into()
}

fn pressed() -> Value {
    json!({"down": true, "presses": 1, "releases": 0, "cancels": 0})
}

fn released(cancels: u32) -> Value {
    json!({"down": false, "presses": 0, "releases": 1, "cancels": cancels})
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn wasd_keeps_its_place_under_a_french_layout_and_characters_follow_the_layout() {
    let desktop = Desktop::watch("actions = { move = 'WASD', accent = 'Char.é' }", "fr");
    for (keycode, value) in
        [(25, [0.0, 1.0]), (38, [-1.0, 0.0]), (39, [0.0, -1.0]), (40, [1.0, 0.0])]
    {
        desktop.xdotool(&format!("keydown {keycode}")).expect(json!({"move": {"value": value}}));
        desktop.xdotool(&format!("keyup {keycode}")).expect(json!({"move": {"value": [0.0, 0.0]}}));
    }
    desktop.xdotool("keydown 11").expect(json!({"accent": pressed()}));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_click_is_one_press_and_a_wheel_notch_is_one_notch() {
    let desktop = Desktop::watch("actions = { fire = 'LMB', zoom = 'Mouse.Wheel' }", "us");
    let zoom = |value: f64| json!({"zoom": {"value": value}});
    desktop.xdotool("click 4").expect(zoom(1.0)).expect(zoom(0.0));
    desktop.xdotool("click 5").expect(zoom(-1.0)).expect(zoom(0.0));
    desktop.xdotool("mousedown 1").expect(json!({"fire": pressed()}));
    desktop.xdotool("mouseup 1").expect(json!({"fire": released(0)}));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn losing_focus_cancels_a_held_key_and_regaining_it_presses_nothing() {
    let desktop = Desktop::watch("actions = { jump = 'Space', move = 'WASD' }", "us");
    let moving = |y: f64| json!({"move": {"value": [0.0, y]}});
    desktop.xdotool("keydown space").expect(json!({"jump": pressed()}));
    desktop.blur().expect(json!({"jump": released(1)}));

    // W repeats into the window, which is enough for an axis. Space stays up until a real press.
    desktop.xdotool("keydown w windowfocus --sync WINDOW").expect(moving(1.0));
    desktop.xdotool("keyup space keyup w").expect(moving(0.0));
    desktop.xdotool("keydown space").expect(json!({"jump": pressed()}));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_click_locks_the_pointer_for_a_map_that_looks_and_losing_focus_frees_it() {
    let map = "actions = { look = 'Mouse.Look', fire = 'LMB', pause = 'Mouse.LockLost' }";
    let desktop = Desktop::watch(map, "us");
    let look = |x: f64, y: f64| json!({"look": {"value": [x, y]}});
    desktop.xdotool("mousemove_relative 9 9 mousedown 1").expect(json!({"fire": pressed()}));
    desktop.xdotool("mouseup 1").expect(json!({"fire": released(0)}));
    desktop.xdotool("mousemove_relative 7 3").expect(look(7.0, -3.0)).expect(look(0.0, 0.0));
    let tap = json!({"down": false, "presses": 1, "releases": 1, "cancels": 0});
    desktop.blur().expect(json!({"pause": tap}));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_command_ends_with_its_window_and_leaves_a_whole_tape() {
    let mut desktop = Desktop::watch("actions = { jump = 'Space' }", "us");
    desktop.xdotool("keydown space").expect(json!({"jump": pressed()}));
    desktop.xdotool("windowclose WINDOW").expect(json!({"jump": released(1)}));
    let start = Instant::now();
    while desktop.watch.0.try_wait().unwrap().is_none() && start.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(desktop.watch.0.try_wait().unwrap().is_some_and(|status| status.success()));
    let replayed = desktop.folder.run("replay t.tape --json").ticks();
    let jumps: Vec<&Value> = replayed.iter().map(|line| &line["actions"]["jump"]).collect();
    assert_eq!(jumps, [&pressed(), &released(1)]);
}

#[test]
fn with_no_display_it_says_so() {
    let folder = Folder::with(&[("map.toml", "actions = { jump = 'Space' }")]);
    let mut command = folder.command("watch map.toml");
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    crate::Ran::from(command.output().unwrap()).failed_with(&["cannot open a window"]);
}
