//! winit's keys in Keytick's words.

use keytick::Key;
use keytick::source::{Meaning, Stroke};
use winit::event::{ElementState, KeyEvent};
use winit::keyboard::{self, KeyCode, NamedKey, PhysicalKey};

/// What Keytick reads of a winit key event. Unlike winit's own, a test can make one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyInput {
    /// Where the key is.
    pub physical_key: PhysicalKey,
    /// What it means under the current layout and modifiers.
    pub logical_key: keyboard::Key,
    /// Down or up.
    pub state: ElementState,
    /// Whether winit calls it an auto-repeat.
    pub repeat: bool,
    /// Whether winit made it up because focus came or went.
    pub is_synthetic: bool,
    /// Whether NumLock is on. It matters only on Windows.
    pub num_lock: bool,
}

impl KeyInput {
    pub(super) fn new(event: &KeyEvent, is_synthetic: bool) -> KeyInput {
        KeyInput {
            physical_key: event.physical_key,
            logical_key: event.logical_key.clone(),
            state: event.state,
            repeat: event.repeat,
            is_synthetic,
            num_lock: num_lock(),
        }
    }

    /// The key and what its down would mean, if the key table has it.
    pub(super) fn stroke(&self) -> Option<Stroke> {
        let PhysicalKey::Code(code) = self.physical_key else { return None };
        let meaning = meaning(&self.logical_key);
        Some(Stroke { key: key(code)?, meaning, repeat: self.repeat, num_lock: self.num_lock })
    }

    /// Whether an input method has taken this key for the text that it is composing.
    pub(super) fn is_composing(&self) -> bool {
        self.logical_key == NamedKey::Process
    }
}

fn meaning(logical: &keyboard::Key) -> Meaning {
    use NamedKey::*;
    match logical {
        keyboard::Key::Character(text) => Meaning::from_key_value(text),
        keyboard::Key::Named(Space) => Meaning::Char(' '),
        keyboard::Key::Named(
            ArrowUp | ArrowDown | ArrowLeft | ArrowRight | Home | End | PageUp | PageDown | Insert
            | Delete | Clear,
        ) => Meaning::Navigation,
        keyboard::Key::Named(
            Zenkaku | Hankaku | ZenkakuHankaku | Hiragana | Katakana | HiraganaKatakana | Romaji
            | Alphanumeric,
        ) => Meaning::ImeMode,
        _ => Meaning::Other,
    }
}

/// winit does not pass this on. Windows gives it as of the message that is being handled.
#[cfg(windows)]
#[allow(unsafe_code)]
fn num_lock() -> bool {
    use windows_sys::Win32::UI::Input::KeyboardAndMouse::{GetKeyState, VK_NUMLOCK};
    // SAFETY: the call takes a plain number, and has no preconditions.
    unsafe { GetKeyState(VK_NUMLOCK.into()) & 1 != 0 }
}

#[cfg(not(windows))]
fn num_lock() -> bool {
    false
}

fn key(code: KeyCode) -> Option<Key> {
    macro_rules! same_name {
        ($($name:ident)*) => {
            match code {
                $(KeyCode::$name => Some(Key::$name),)*
                KeyCode::SuperLeft | KeyCode::Meta => Some(Key::MetaLeft),
                KeyCode::SuperRight => Some(Key::MetaRight),
                _ => None,
            }
        };
    }
    same_name! {
        KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR
        KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6
        Digit7 Digit8 Digit9 F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20
        F21 F22 F23 F24 ArrowUp ArrowDown ArrowLeft ArrowRight Space Enter Escape Tab Backspace
        Delete ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight Backquote Minus Equal
        BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash IntlBackslash IntlRo
        IntlYen CapsLock NumLock ScrollLock PrintScreen Pause Insert Home End PageUp PageDown
        ContextMenu Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
        NumpadDecimal NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadEnter NumpadEqual
        NumpadComma AudioVolumeMute AudioVolumeDown AudioVolumeUp MediaPlayPause MediaStop
        MediaTrackNext MediaTrackPrevious Convert KanaMode Lang1 Lang2 Lang3 Lang4 Lang5 NonConvert
        Help NumpadBackspace NumpadClear NumpadClearEntry NumpadHash NumpadMemoryAdd
        NumpadMemoryClear NumpadMemoryRecall NumpadMemoryStore NumpadMemorySubtract NumpadParenLeft
        NumpadParenRight NumpadStar Fn FnLock BrowserBack BrowserFavorites BrowserForward
        BrowserHome BrowserRefresh BrowserSearch BrowserStop Eject LaunchApp1 LaunchApp2 LaunchMail
        MediaSelect Power Sleep WakeUp Hyper Turbo Abort Resume Suspend Again Copy Cut Find Open
        Paste Props Select Undo Hiragana Katakana
    }
}
