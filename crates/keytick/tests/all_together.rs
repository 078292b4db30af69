//! Random games that use the features together: pauses, slow motion, restarts, menus, the UI,
//! listening, toggles and cutscenes, at two rates and on a tape.
#![cfg(feature = "toml")]

use std::collections::BTreeSet;

use fastrand::Rng;
use keytick::*;

const MAP: &str = "[actions]
    jump = { bind = ['Space', 'Pad.South'], buffer = 0.1 }
    fire = ['LMB', 'Pad.RightTrigger']
    crouch = { bind = 'C', toggle = true }
    prone = { bind = 'R', hold = 0.1, toggle = true }
    reload = { bind = 'R', tap = 0.1 }
    sprint = { bind = 'Shift', resume = true }
    aim = { bind = 'RMB', blocked_by = 'sprint' }
    next = { bind = 'E', repeat = { delay = 0.1, every = 0.05 } }
    dash = { bind = 'J', taps = 2 }
    punch = { bind = 'J', wait = true }
    kick = { bind = 'K', cooldown = 0.2 }
    wheel = 'Tab'
    move = ['WASD', 'Pad.LeftStick']
    walk = { negative = 'Q', positive = 'E', ramp = 0.1 }
    zoom = 'Mouse.Wheel'
    [contexts]
    menu = { exclusive = true, actions.ok = ['Space', 'LMB'] }
    weapons = { while = 'wheel', actions.pick = 'LMB' }";

const CONTROLS: &str = "Space LMB RMB C R Shift E Q J K Tab W Z Pad.South Pad.RightTrigger";

struct Game {
    input: Driver,
    clock: FixedStep,
    buttons: Vec<Button>,
    held: BTreeSet<&'static str>,
    /// What the edges so far say is down, for steps and for frames.
    down: [Vec<bool>; 2],
}

impl Game {
    fn new() -> Game {
        let map = ActionMap::from_toml(MAP).unwrap();
        let buttons: Vec<Button> = map.actions().iter().filter_map(|it| it.handle()).collect();
        let down = [(); 2].map(|()| vec![false; buttons.len()]);
        Game {
            input: Driver::new(map),
            clock: FixedStep::new(60.0),
            buttons,
            held: BTreeSet::new(),
            down,
        }
    }

    fn frame(&mut self, seconds: f64, taken_back: Option<Ui>) {
        let now = self.input.wait(seconds).now();
        while self.clock.step(&mut self.input, now) {
            self.check_edges(0);
        }
        taken_back.into_iter().for_each(|ui| self.input.take_back(ui));
        self.check_edges(1);
    }

    fn check_edges(&mut self, rate: usize) {
        for (&action, down) in self.buttons.iter().zip(&mut self.down[rate]) {
            for edge in self.input.edges().iter().filter(|edge| edge.action == action) {
                let begins = matches!(edge.kind, EdgeKind::Press | EdgeKind::Resume);
                assert_ne!(begins, *down, "{edge:?} at rate {rate}");
                *down = !edge.kind.is_release();
            }
            assert_eq!(self.input[action].down(), *down, "{action:?} at rate {rate}");
        }
    }

    fn play(&mut self, random: &mut Rng, takes_back: bool) {
        let control = CONTROLS.split(' ').nth(random.usize(..15)).unwrap();
        let (input, on, ui) = (&mut self.input, random.bool(), Ui::ALL[random.usize(..3)]);
        match random.u32(..40) {
            0..8 if self.held.insert(control) => _ = input.press(control),
            0..16 => _ = (self.held.remove(control), input.release(control)),
            16 => _ = input.stick("Pad.LeftStick", [random.f64(), 0.0]),
            17 => _ = input.scroll(1.0),
            18 => input.set_paused(on),
            19 => input.set_time_scale([0.25, 1.0, 2.0][random.usize(..3)]),
            20 => _ = input.context("menu", on),
            21 => input.set_ui_has(ui, on),
            22 if on => input.listen(Listen::new(ActionKind::Button)),
            22 | 23 => input.stop_listening(),
            24 => input.set_toggle("crouch", on).unwrap(),
            25 if on => input.drive_button("jump", random.bool()).unwrap(),
            25 => input.stop_driving("jump").unwrap(),
            26 => _ = input.blur().focus(),
            27 => self.clock.restart(),
            28 => self.frame(0.6, None),
            29 | 30 => self.frame(0.007, takes_back.then_some(ui)),
            _ => self.frame([0.004, 0.016, 0.04][random.usize(..3)], None),
        }
    }

    fn let_go(&mut self) {
        let input = &mut self.input;
        CONTROLS.split(' ').for_each(|control| _ = input.release(control));
        input.stick("Pad.LeftStick", [0.0; 2]).stop_listening();
        input.stop_driving("jump").unwrap();
        input.set_paused(false);
        input.set_time_scale(1.0);
        (0..15).for_each(|_| self.frame(0.05, None));
    }
}

#[test]
fn edges_pair_up_at_both_rates_and_nothing_sticks() {
    for seed in 0..400 {
        println!("seed {seed}");
        let (mut game, mut random) = (Game::new(), Rng::with_seed(seed));
        (0..80).for_each(|_| game.play(&mut random, true));
        game.let_go();
        assert_eq!(game.down[0], game.down[1]);
        for (&action, &down) in game.buttons.iter().zip(&game.down[1]) {
            let name = game.input.map().action_of(action).unwrap().name();
            assert!(!down || game.input.toggled(name).unwrap(), "{name} sticks");
        }
        assert!(game.input.axes().iter().all(|axis| axis.value() == [0.0; 2]));
    }
}

#[test]
fn such_a_game_reruns_as_it_ran() {
    for seed in 0..200 {
        let (mut game, mut random) = (Game::new(), Rng::with_seed(seed));
        game.input.record();
        game.frame(0.016, None);
        (0..80).for_each(|_| game.play(&mut random, false));
        assert_eq!(game.input.tape().unwrap().rerun(game.input.map()), Ok(None), "seed {seed}");
    }
}
