//! What every rival is given: a map, and a script of ticks.

/// The keys that actions are bound to, by their names in both Keytick and Bevy. WASD comes first.
macro_rules! keys {
    ($($name:ident)*) => {
        pub const KEYTICK_KEYS: &[keytick::Key] = &[$(keytick::Key::$name),*];
        pub const BEVY_KEYS: &[bevy::prelude::KeyCode] = &[$(bevy::prelude::KeyCode::$name),*];
    };
}

keys! {
    KeyD KeyA KeyW KeyS KeyB KeyC KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ
    KeyR KeyT KeyU KeyV KeyX KeyY KeyZ Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8
    Digit9 F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 ArrowUp ArrowDown ArrowLeft ArrowRight Space Enter
    Escape Tab Backspace Delete Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon
    Quote Comma ControlLeft Period Slash Insert Home End PageUp PageDown Numpad0 Numpad1 Numpad2
    Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadDecimal NumpadAdd NumpadSubtract
    NumpadMultiply NumpadDivide NumpadEnter F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24 Pause
    IntlBackslash IntlRo IntlYen NumpadEqual NumpadComma AudioVolumeMute AudioVolumeDown
    AudioVolumeUp MediaPlayPause MediaStop MediaTrackNext MediaTrackPrevious Convert NonConvert Help
    Lang1 Lang2 Lang3 Lang4 Lang5 Copy Cut Paste Find Open Undo Again Props
}

/// How many of the keys are WASD.
pub const WASD: usize = 4;
/// The length of a tick.
pub const TICK_MICROS: u64 = 16_667;
const TICKS: usize = 512;

#[derive(Clone, Copy)]
pub enum Input {
    Key { key: usize, down: bool },
    Motion { dx: f32, dy: f32 },
}

pub struct Workload {
    pub name: &'static str,
    /// The two keys of each button action.
    pub buttons: Vec<[usize; 2]>,
    pub wasd: bool,
    pub mouse: bool,
    /// Whether the actions take timing options, chords and contexts in turn. The rivals then agree
    /// on the work, but not on every edge.
    pub action_layer: bool,
    /// The script ends with every key up, so it can run again and again.
    pub ticks: Vec<Vec<Input>>,
}

impl Workload {
    pub fn all() -> Vec<Workload> {
        let typical = |name| Workload::keyed(name, 32, 4);
        vec![
            Workload { wasd: false, ..Workload::keyed("idle", 32, 0) },
            typical("typical"),
            Workload::keyed("wide", 256, 4),
            Workload::mouse("8 kHz mouse", 133),
            Workload { action_layer: true, ..typical("action layer") },
            Workload::keyed("small", 6, 1),
            Workload::keyed("busy", 320, 12),
        ]
    }

    /// No action gets two events in one tick, because the peers would miscount them.
    pub fn keyed(name: &'static str, actions: usize, events: usize) -> Workload {
        let pairs = actions.min((KEYTICK_KEYS.len() - WASD) / 2);
        let pair = |action: usize| [0, 1].map(|side| WASD + action % pairs * 2 + side);
        let mut random = fastrand::Rng::with_seed(7);
        let mut held: Vec<usize> = Vec::new();
        let mut ticks = Vec::new();
        while ticks.len() < TICKS || !held.is_empty() {
            let winding_down = ticks.len() >= TICKS;
            let mut touched: Vec<usize> = Vec::new();
            let mut tick = Vec::new();
            while tick.len() < events && !(winding_down && (held.is_empty() || !tick.is_empty())) {
                let lets_go = !held.is_empty() && (winding_down || random.usize(..8) < held.len());
                let key = match random.u8(..4) {
                    _ if lets_go => held[random.usize(..held.len())],
                    0 => random.usize(..WASD),
                    _ => WASD + random.usize(..2 * pairs),
                };
                let key = if touched.contains(&(key / 2)) {
                    random.usize(..WASD + 2 * pairs)
                } else {
                    key
                };
                if !touched.contains(&(key / 2)) {
                    touched.push(key / 2);
                    let down = !held.contains(&key);
                    if down {
                        held.push(key)
                    } else {
                        held.retain(|&other| other != key)
                    }
                    tick.push(Input::Key { key, down });
                }
            }
            ticks.push(tick);
        }
        let buttons = (0..actions).map(pair).collect();
        Workload { name, buttons, wasd: true, mouse: false, action_layer: false, ticks }
    }

    fn mouse(name: &'static str, motions: usize) -> Workload {
        let mut random = fastrand::Rng::with_seed(7);
        let mut counts = || f32::from(random.i8(-3..=3));
        let mut tick =
            || (0..motions).map(|_| Input::Motion { dx: counts(), dy: counts() }).collect();
        let ticks = (0..TICKS).map(|_| tick()).collect();
        Workload { name, buttons: Vec::new(), wasd: false, mouse: true, action_layer: false, ticks }
    }
}

/// A button action's share of the checksum.
#[inline(always)]
pub fn button_sum(action: usize, down: bool, pressed: bool, released: bool) -> u64 {
    (action as u64 + 1) * (u64::from(down) + 2 * u64::from(pressed) + 4 * u64::from(released))
}

/// A direction's share. Only signs count, as rivals differ on the length of a diagonal.
#[inline(always)]
pub fn direction_sum([x, y]: [f32; 2]) -> u64 {
    let sign = |part: f32| u64::from(part > 0.0) + 2 * u64::from(part < 0.0);
    1000 * sign(x) + 10_000 * sign(y)
}
