//! Keytick's sampler.

use std::hint::black_box;

use keytick::map::Repeat;
use keytick::{ActionMap, Axis2, Bind, Button, Change, Event, Sampler, Snapshot, Time};

use crate::race::Pass;
use crate::workload::{Input, KEYTICK_KEYS, TICK_MICROS, Workload, button_sum, direction_sum};

/// The map, with buttons `a0`, `a1` and so on, and perhaps an axis2 called `axis`.
pub fn map(workload: &Workload) -> ActionMap {
    let mut map = ActionMap::builder();
    for (at, keys) in workload.buttons.iter().enumerate() {
        let keys = keys.map(|key| KEYTICK_KEYS[key]);
        let bind = Bind::new(keys);
        let bind = match at % 10 {
            _ if !workload.action_layer => bind,
            0 => bind.tap(0.2),
            1 => bind.hold(0.05),
            2 => bind.repeat(Repeat { delay: 50_000, every: 50_000 }),
            3 => bind.toggle(true),
            4 => Bind::new(keys.map(|key| format!("Ctrl+{key}"))),
            5 => bind.buffer(0.1),
            6 => bind.taps(2),
            7 => Bind::sequence(["a5", "a9"]),
            8 => Bind::motion("236", "axis", "a5"),
            _ => bind,
        };
        map = map.action(&format!("a{at}"), bind);
    }
    if workload.action_layer {
        map = map.context("menu", |menu| {
            (0..8).fold(menu, |menu, at| menu.action(&format!("m{at}"), KEYTICK_KEYS[at]))
        });
    }
    if workload.wasd || workload.mouse {
        map = map.action("axis", if workload.wasd { "WASD" } else { "Mouse.Delta" });
    }
    map.build().unwrap()
}

/// Pushes a tick's events, spread over its time, and returns the tick's end.
#[inline(always)]
pub fn push_tick(events: &[Input], start: Time, mut push: impl FnMut(Event) -> bool) -> Time {
    for (at, &input) in events.iter().enumerate() {
        let time = start.after(125 * at as u64);
        push(match input {
            Input::Key { key, down } => Event::key(time, KEYTICK_KEYS[key], Change::button(down)),
            Input::Motion { dx, dy } => Event::motion(time, dx.into(), dy.into()),
        });
    }
    start.after(TICK_MICROS)
}

/// Reads every action through its handle.
pub struct Handles {
    buttons: Vec<Button>,
    axis: Option<Axis2>,
}

impl Handles {
    pub fn new(workload: &Workload, map: &ActionMap) -> Handles {
        let buttons = (0..workload.buttons.len()).map(|at| map.button(&format!("a{at}")).unwrap());
        Handles { buttons: buttons.collect(), axis: map.axis2("axis").ok() }
    }

    #[inline(always)]
    pub fn read(&self, input: &Snapshot) -> u64 {
        let buttons = self.buttons.iter().map(|&button| &input[button]).enumerate();
        let sum: u64 =
            buttons.map(|(at, b)| button_sum(at, b.down(), b.pressed(), b.released())).sum();
        sum + self.axis.map_or(0, |axis| direction_sum(input[axis].value()))
    }
}

/// Runs the script on a sampler, with any way of reading.
pub fn pass<'a>(
    workload: &'a Workload,
    mut input: Sampler,
    read: impl Fn(&Snapshot) -> u64 + 'a,
) -> Pass<'a> {
    Box::new(move || {
        let mut sum = 0;
        for events in &workload.ticks {
            let end = push_tick(events, input.end(), |event| input.push(event));
            input.tick(end);
            sum += read(black_box(&input));
        }
        sum
    })
}

pub fn by_handle(workload: &Workload) -> Pass<'_> {
    let map = map(workload);
    let handles = Handles::new(workload, &map);
    pass(workload, Sampler::new(map), move |input| handles.read(input))
}

pub fn by_name(workload: &Workload) -> Pass<'_> {
    let names: Vec<String> = (0..workload.buttons.len()).map(|at| format!("a{at}")).collect();
    pass(workload, Sampler::new(map(workload)), move |input| {
        let read = |(at, name): (usize, &String)| {
            button_sum(at, input.down(name), input.pressed(name), input.released(name))
        };
        let axis = (workload.wasd || workload.mouse).then(|| direction_sum(input.axis2("axis")));
        names.iter().enumerate().map(read).sum::<u64>() + axis.unwrap_or(0)
    })
}
