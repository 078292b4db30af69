//! Against the real bevy_ui, picking and egui, with the messages that bevy_winit would write.

use std::sync::mpsc::{Receiver, channel};

use bevy::input::ButtonState::{self, Pressed, Released};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions, PrimaryWindow, WindowEvent};
use keytick_bevy::prelude::*;

use crate::scene::{self, *};

struct Screen {
    app: App,
    window: Entity,
    log: Receiver<String>,
}

impl Screen {
    fn new(bevy_ui: bool, egui: bool) -> Screen {
        let (mut app, (sender, log)) = (App::new(), channel());
        app.add_plugins((default_plugins().disable::<bevy::winit::WinitPlugin>(), scene::plugin));
        app.insert_resource(Log(sender)).insert_resource(Shown { bevy_ui, egui }).finish();
        let world = app.world_mut();
        let window = world.query_filtered::<Entity, With<PrimaryWindow>>().single(world).unwrap();
        let mut screen = Screen { app, window, log };
        screen.frame().frame().frame();
        screen
    }

    fn frame(&mut self) -> &mut Screen {
        self.app.update();
        self
    }

    fn send<M: Message + Clone + Into<WindowEvent>>(&mut self, message: M) -> &mut Screen {
        self.app.world_mut().write_message(message.clone());
        self.app.world_mut().write_message::<WindowEvent>(message.into());
        self
    }

    fn point(&mut self, position: Vec2) -> &mut Screen {
        self.send(CursorMoved { window: self.window, position, delta: None })
    }

    fn mouse(&mut self, state: ButtonState) -> &mut Screen {
        self.send(MouseButtonInput { button: MouseButton::Left, state, window: self.window })
            .frame()
    }

    /// The move and the press come in one frame, so no UI has seen the pointer there before.
    fn click(&mut self, at: Vec2) -> &mut Screen {
        self.point(at).mouse(Pressed).mouse(Released)
    }

    fn scroll(&mut self, at: Vec2) -> &mut Screen {
        let (unit, window, phase) = (MouseScrollUnit::Line, self.window, TouchPhase::Moved);
        self.point(at).send(MouseWheel { unit, x: 0.0, y: -1.0, window, phase }).frame()
    }

    fn key(&mut self, key_code: KeyCode, state: ButtonState, repeat: bool) -> &mut Screen {
        let (logical_key, text) = match key_code {
            KeyCode::KeyW => (Key::Character("w".into()), Some("w".into())),
            KeyCode::Space => (Key::Space, Some(" ".into())),
            KeyCode::Tab => (Key::Tab, None),
            KeyCode::Escape => (Key::Escape, None),
            _ => (Key::ArrowRight, None),
        };
        let (text, window) = (text.filter(|_| state.is_pressed()), self.window);
        self.send(KeyboardInput { key_code, logical_key, state, text, repeat, window }).frame()
    }

    fn tap(&mut self, key: KeyCode) -> &mut Screen {
        self.key(key, Pressed, false).key(key, Released, false)
    }

    fn input(&mut self) -> &mut Input {
        self.app.world_mut().resource_mut::<Input>().into_inner()
    }

    #[track_caller]
    fn logs(&mut self, expected: &[&str]) -> &mut Screen {
        self.frame();
        assert_eq!(self.log.try_iter().collect::<Vec<_>>(), expected);
        self
    }
}

#[test]
fn controls_and_their_panels_take_clicks_but_layout_and_a_crosshair_do_not() {
    let mut screen = Screen::new(true, true);
    screen.click(BUTTON).logs(&["ui button"]).click(PANEL).logs(&[]);
    screen.click(EGUI_BUTTON).logs(&["egui button"]).click(EGUI_PANEL).logs(&[]);
    screen.click(WORLD).click(CROSSHAIR).logs(&["fire", "fire"]);
}

#[test]
fn the_wheel_over_a_list_does_not_zoom() {
    let mut screen = Screen::new(true, true);
    screen.scroll(LIST).scroll(EGUI_PANEL).logs(&[]).scroll(WORLD).logs(&["zoom"]);
}

#[test]
fn fire_that_is_held_goes_on_over_the_ui_and_ends_there_as_usual() {
    let mut screen = Screen::new(true, true);
    screen.point(WORLD).mouse(Pressed).point(BUTTON).frame().scroll(LIST).scroll(EGUI_BUTTON);
    assert!(screen.input().down("fire"));
    assert!(screen.mouse(Released).input().button("fire").completed());
}

#[test]
fn a_locked_pointer_is_the_games_wherever_it_was_left() {
    let mut screen = Screen::new(true, false);
    let locked = CursorOptions { grab_mode: CursorGrabMode::Locked, ..default() };
    screen.app.world_mut().entity_mut(screen.window).insert(locked);
    screen.click(PANEL).logs(&["fire"]);
}

#[test]
fn a_finger_on_a_button_is_the_uis_and_one_beside_it_is_the_games() {
    let mut screen = Screen::new(true, true);
    for phase in [TouchPhase::Started, TouchPhase::Moved] {
        for (id, position) in [(1, BUTTON), (2, WORLD), (3, EGUI_BUTTON)] {
            screen.send(TouchInput { phase, position, window: screen.window, force: None, id });
        }
        let fingers = screen.frame().input().fingers().iter();
        assert!(fingers.map(|finger| Vec2::from(finger.position())).eq([WORLD]));
    }
}

#[test]
fn a_picked_entity_takes_clicks_if_it_observes_them_unless_it_is_marked_as_the_games() {
    use bevy::picking::backend::{HitData, PointerHits};
    let mut screen = Screen::new(false, false);
    let unit = screen.app.world_mut().spawn_empty().id();
    let backend = move |mut hits: MessageWriter<PointerHits>| {
        let picks = vec![(unit, HitData::new(unit, 0.0, None, None))];
        hits.write(PointerHits::new(bevy::picking::pointer::PointerId::Mouse, picks, 0.0));
    };
    screen.app.add_systems(PreUpdate, backend.in_set(bevy::picking::PickingSystems::Backend));
    screen.click(WORLD).logs(&["fire"]);
    let select = |_: On<PointerClick>, log: Res<Log>| log.add("selected");
    screen.app.world_mut().entity_mut(unit).observe(select);
    screen.click(WORLD).logs(&["selected"]);
    screen.app.world_mut().entity_mut(unit).insert(InputOwner::Game);
    screen.click(WORLD).logs(&["fire", "selected"]);
}

#[test]
fn after_a_click_on_a_button_space_jumps_and_does_not_click_it_again() {
    let mut screen = Screen::new(true, true);
    screen.click(BUTTON).tap(KeyCode::Space).logs(&["ui button", "jump"]);
    screen.click(EGUI_BUTTON).tap(KeyCode::Space).logs(&["egui button", "jump"]);
}

#[test]
fn a_control_that_was_reached_by_keyboard_keeps_the_keys_that_it_uses_and_no_others() {
    let mut screen = Screen::new(true, false);
    screen.tap(KeyCode::Tab).tap(KeyCode::Space).tap(KeyCode::ArrowRight);
    screen.logs(&["ui button", "right"]);
    screen.tap(KeyCode::Tab).tap(KeyCode::Space).tap(KeyCode::ArrowRight);
    screen.logs(&["jump", "ui slider 1"]);

    let mut screen = Screen::new(false, true);
    screen.tap(KeyCode::Tab).tap(KeyCode::Space).tap(KeyCode::KeyW).logs(&["egui button", "walk"]);
}

#[test]
fn a_key_that_a_button_took_is_not_held_by_its_repeats() {
    let mut screen = Screen::new(true, false);
    screen.tap(KeyCode::Tab).key(KeyCode::Space, Pressed, false).key(KeyCode::Space, Pressed, true);
    assert!(!screen.input().keys().down(keytick_bevy::keytick::Key::Space));
}

#[test]
fn tab_is_the_games_while_it_is_bound_and_the_focus_is_not_in_the_ui() {
    let mut screen = Screen::new(true, true);
    screen.input().set_context("scores", true).unwrap();
    screen.tap(KeyCode::Tab).tap(KeyCode::Space).logs(&["scores", "jump"]);
}

#[test]
fn typing_is_no_action_and_ends_a_walk_and_escape_only_leaves_the_field() {
    for (field, typed) in [(CHAT, r#"ui chat " ""#), (EGUI_FIELD, r#"egui field " ""#)] {
        let mut screen = Screen::new(true, true);
        screen.key(KeyCode::KeyW, Pressed, false).click(field).logs(&["walk"]);
        assert!(!screen.input().down("walk"));
        screen.tap(KeyCode::Space).tap(KeyCode::Escape).logs(&[typed]);
        screen.tap(KeyCode::Space).logs(&["jump"]);
    }
}

#[test]
fn a_modal_dialog_keeps_all_keys_and_the_click_or_key_that_closes_it() {
    let mut screen = Screen::new(true, false);
    screen.click(MENU).frame().tap(KeyCode::KeyW).click(WORLD);
    screen.logs(&["ui menu opened", "ui menu closed"]);
    screen.click(MENU).frame().tap(KeyCode::Escape).logs(&["ui menu opened", "ui menu closed"]);
    screen.tap(KeyCode::Escape).logs(&["pause"]);
}

#[test]
fn a_key_that_is_let_through_reaches_the_game_from_any_text_field() {
    use keytick_bevy::keytick::Key::{Escape, Space};
    for (field, typed) in [(CHAT, r#"ui chat " ""#), (EGUI_FIELD, r#"egui field " ""#)] {
        let mut screen = Screen::new(true, true);
        let let_through = [Escape, Space].into_iter().collect();
        screen.app.insert_resource(keytick_bevy::Typing { active: None, let_through });
        screen.click(field).frame().tap(KeyCode::Space).logs(&["jump", typed]);
        screen.tap(KeyCode::Escape).logs(&["pause"]);
    }
}
