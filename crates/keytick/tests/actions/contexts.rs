use crate::{driver, map, tick};

const GAME: &str = "
    jump = 'Space'
    fire = 'LMB'
    move = ['WASD', 'Pad.LeftStick']
    run = { bind = 'Shift', resume = true }
    shot = { bind = 'F9', always = true }
    wheel = 'Tab'
    [contexts.menu]
    exclusive = true
    actions = { confirm = 'Space' }
    [contexts.car.actions]
    brake = 'Space'
    gear = 'Pad.LeftStickUp'
    [contexts.weapons]
    while = 'wheel'
    exclusive = true
    actions = { pick = 'LMB' }";

#[test]
fn the_key_that_closes_a_menu_does_not_also_jump() {
    let mut input = driver(GAME);
    assert_eq!(tick(input.context("menu", true).press("Space+W+Shift")), "+confirm");
    assert_eq!(input.axis2("move"), [0.0; 2]);
    assert_eq!(tick(input.context("menu", false)), "=run !confirm");
    assert_eq!(input.axis2("move"), [0.0, 1.0]);
    assert_eq!(tick(input.release("Space").press("Space")), "+jump");
}

#[test]
fn a_context_hides_only_the_controls_that_it_binds() {
    let mut input = driver(GAME);
    input.press("Space+LMB").tick();
    assert_eq!(tick(input.context("car", true)), "!jump");
    assert_eq!(tick(input.stick("Pad.LeftStick", [0.0, 1.0])), "+gear");
    assert_eq!(input.axis2("move"), [0.0; 2]);
    assert_eq!(input.stick("Pad.LeftStick", [1.0, 0.0]).tick().axis2("move"), [1.0, 0.0]);
}

#[test]
fn contexts_stack_in_the_order_they_were_switched_on() {
    let mut input = driver(GAME);
    input.context("menu", true).context("car", true).context("menu", true);
    assert!(input.active_contexts().eq(["menu", "car"]));
    assert_eq!(tick(input.tap("Space").tap("F9").tap("LMB")), "+brake -brake +shot -shot");
}

#[test]
fn a_switch_applies_before_queued_events_and_shows_only_in_the_tick() {
    let mut input = driver(GAME);
    input.press("LMB").tick().press("Space").context("menu", true);
    assert!(input.down("fire") && input.pressed("fire"));
    assert_eq!(tick(&mut input), "!fire +confirm");
}

#[test]
fn a_context_is_on_while_its_action_is_down_and_never_hides_it() {
    let mut input = driver(GAME);
    assert_eq!(tick(input.press("Space+Tab").press("LMB")), "+jump +wheel !jump +pick");
    assert_eq!(tick(input.release("Tab").release("LMB").press("LMB")), "-wheel !pick +fire");
    input.release("LMB").press("Tab").tick();
    assert_eq!(tick(input.context("menu", true)), "!wheel");
    assert!(input.active_contexts().eq(["menu"]));
}

#[test]
fn a_swap_cancels_only_the_holds_of_bindings_that_changed() {
    let mut input =
        driver("jump = 'Space'\nfire = 'F'\ngone = 'G'\nslow = { bind = 'H', hold = 1 }");
    let [jump, gone] = ["jump", "gone"].map(|name| input.map().button(name).unwrap());
    input.press("Space+F+G+H+W+X").tick();
    input.set_map(map(
        "move = 'WASD'\nslow = { bind = 'H', hold = 1 }\nfire = 'X'\njump = ['J', 'Space']",
    ));
    assert!(input[jump].pressed() && input[gone].down() && input.axis2("move") == [0.0; 2]);
    assert_eq!(tick(&mut input), "!fire !?");
    assert!(input[jump].down() && input[gone].cancelled() && !input.down("gone"));
    assert_eq!(input.axis2("move"), [0.0, 1.0]);
    assert_eq!(tick(input.wait(1.0).release("Space+X")), "+slow -jump");
}

#[test]
fn a_swap_keeps_the_stack_by_name() {
    let mut input = driver(GAME);
    input.context("car", true).context("menu", true).press("Space").tick();
    input.set_map(map(&format!("[contexts.hud]\nactive = true\n[contexts.x.actions]{GAME}")
        .replace("while = 'wheel'", "")));
    assert_eq!(tick(&mut input), "");
    assert!(input.active_contexts().eq(["car", "menu", "hud"]) && input.down("confirm"));
}

#[test]
fn a_key_and_its_character_hide_neither_always_nor_a_holder() {
    let mut input = driver(
        "shot = { bind = 'P', always = true }\nmap = { bind = 'Char.m', toggle = true }
         [contexts.chart]\nwhile = 'map'\nactions = { pin = 'Char.p', mark = 'M' }",
    );
    assert_eq!(tick(input.type_char("M", 'm').release("M")), "+map");
    assert_eq!(tick(input.type_char("P", 'p').release("P")), "+pin +shot -shot -pin");
    assert_eq!(tick(input.type_char("M", 'm')), "+mark -map !mark");
}

#[test]
fn an_axis_follows_a_held_key_once_its_character_is_hidden() {
    let mut input = driver("move = 'WASD'\n[contexts.menu.actions]\nwear = 'Char.w'");
    assert_eq!(tick(input.context("menu", true).type_char("W", 'w')), "+wear");
    assert_eq!(input.axis2("move"), [0.0; 2]);
    assert_eq!(tick(input.context("menu", false)), "!wear");
    assert_eq!(input.axis2("move"), [0.0, 1.0]);
}
