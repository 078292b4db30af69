//! What the player's own devices call their controls.

use alloc::{format, string::String};

use crate::control::hash_name;
use crate::map::{Chord, Named};
use crate::{ControlKind, Device, Key};

/// Whose names a pad's buttons go by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PadFamily {
    /// A, B, X and Y from the bottom, right, left and top. A pad of no known maker counts as this.
    #[default]
    Xbox,
    /// Cross, Circle, Square and Triangle.
    PlayStation,
    /// B, A, Y and X.
    Nintendo,
}

impl PadFamily {
    /// The word for it, in lower case.
    pub const fn name(self) -> &'static str {
        ["xbox", "playstation", "nintendo"][self as usize]
    }

    /// The names of the standard buttons, by index.
    const fn buttons(self) -> &'static str {
        match self {
            PadFamily::Xbox => "A,B,X,Y,LB,RB,LT,RT,View,Menu,LS,RS,,,,,Xbox",
            PadFamily::PlayStation => {
                "Cross,Circle,Square,Triangle,L1,R1,L2,R2,Share,Options,L3,R3,,,,,PS"
            }
            PadFamily::Nintendo => "B,A,Y,X,L,R,ZL,ZR,Minus,Plus",
        }
    }
}

/// What a source has found out about a device. It changes labels and never actions, so it is no
/// event, and is not on tapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fact {
    /// With no modifier held, this key types this character.
    Key(Key, char),
    /// The player has this device in hand, so prompts are for it until something is pressed.
    InHand(Device),
    /// A pad is about to connect.
    Pad {
        /// The device that its events will carry.
        device: Device,
        /// Whose names its buttons go by.
        family: PadFamily,
        /// The same number for pads of one model, by which a pad that returns finds its seat.
        model: u32,
    },
}

impl Fact {
    /// The fact for a pad that the platform describes by its name, its USB ids or both, as in
    /// `"Wireless Controller (Vendor: 054c Product: 09cc)"` or `"054c-09cc-Wireless Controller"`.
    pub fn pad(device: Device, description: &str) -> Fact {
        let text = description.to_ascii_lowercase();
        // `str::contains` would add two kilobytes to a browser's download.
        let has = |word: &str| text.as_bytes().windows(word.len()).any(|it| it == word.as_bytes());
        let is_by = |vendor: &str, words: &str| {
            text.trim_start_matches('0').starts_with(&format!("{vendor}-"))
                || has(&format!("vendor: 0{vendor}"))
                || words.split(',').any(has)
        };
        let family = if is_by("54c", "dualshock,dualsense,playstation") {
            PadFamily::PlayStation
        } else if is_by("57e", "joy-con,nintendo,switch pro") || text.starts_with("pro controller")
        {
            PadFamily::Nintendo
        } else {
            PadFamily::Xbox
        };
        Fact::Pad { device, family, model: hash_name(description, false) }
    }
}

/// The keyboard's layout and each pad's family, as far as sources have told them.
#[derive(Clone, Debug)]
pub(crate) struct Labels {
    /// By key: what it types, or 0.
    layout: [u16; 160],
    families: [PadFamily; Device::PADS],
    /// The pad whose names are shown until one is used.
    newest_pad: usize,
    in_hand: Device,
}

impl Default for Labels {
    fn default() -> Labels {
        Labels {
            layout: [0; 160],
            families: Default::default(),
            newest_pad: 0,
            in_hand: Device::KEYBOARD,
        }
    }
}

/// Labels that are not their map names with spaces put in.
const IRREGULAR: &str = "Escape=Esc Backquote=` Minus=- Equal== BracketLeft=[ BracketRight=] \
    Backslash=\\ IntlBackslash=\\ Semicolon=; Quote=' Comma=, Period=. Slash=/ ShiftLeft=LeftShift \
    ShiftRight=RightShift ControlLeft=LeftCtrl ControlRight=RightCtrl AltLeft=LeftAlt \
    AltRight=RightAlt MetaLeft=LeftMeta MetaRight=RightMeta ArrowUp=UpArrow ArrowDown=DownArrow \
    ArrowLeft=LeftArrow ArrowRight=RightArrow LMB=LeftClick MMB=MiddleClick RMB=RightClick \
    Mouse.Delta=Mouse Mouse.Look=Mouse Mouse.DeltaX=MouseX Mouse.LookX=MouseX Mouse.DeltaY=MouseY \
    Mouse.LookY=MouseY Mouse.Back=MouseBack Mouse.Forward=MouseForward Mouse.LockLost=Esc \
    Pad.Dpad=D-pad Pad.Up=D-padUp Pad.Down=D-padDown Pad.Left=D-padLeft Pad.Right=D-padRight";

impl Labels {
    /// Takes note of a fact.
    pub fn learn(&mut self, fact: Fact) {
        match fact {
            Fact::Key(key, typed) => {
                // The digit row goes by its digits even where they need Shift, as on AZERTY.
                let varies =
                    !["Digit", "Numpad", "Space"].iter().any(|same| key.name().starts_with(same));
                if let Some(label) = self.layout.get_mut(usize::from(key.index()))
                    && varies
                    && !crate::document::is_unprintable(typed)
                {
                    *label = u16::try_from(typed).map_or(0, capital);
                }
            }
            Fact::InHand(device) => self.in_hand = device,
            Fact::Pad { device, family, .. } => {
                if let Some(pad) = device.pad_number() {
                    (self.families[pad], self.newest_pad) = (family, pad);
                }
            }
        }
    }

    /// The device that prompts are for.
    pub fn device(&self, tick: &crate::Snapshot) -> Device {
        tick.last_device().unwrap_or(self.in_hand)
    }

    /// The family of a pad or, for any other device, of the pad that connected last.
    pub fn family(&self, device: Device) -> PadFamily {
        self.families[device.pad_number().unwrap_or(self.newest_pad)]
    }

    /// What to call a chord, as in `Ctrl+Z`, with a pad's buttons by the names of `family`.
    pub fn chord(&self, chord: &Chord, family: PadFamily) -> String {
        let mut label = String::new();
        let spelling = chord.spelling();
        for (named, (name, is_last)) in
            chord.held.iter().chain([&chord.trigger]).zip(Chord::names(&spelling))
        {
            label.push_str(&self.control(*named, name, family));
            label.push_str(if is_last { "" } else { "+" });
        }
        label
    }

    fn control(&self, named: Named, name: &str, family: PadFamily) -> String {
        let kind =
            if let Named::Button(control) = named { control.kind() } else { ControlKind::Other };
        let own = match kind {
            ControlKind::Key(key) => {
                let typed = self.layout.get(usize::from(key.index())).filter(|&&typed| typed > 0);
                typed.and_then(|&typed| char::from_u32(typed.into())).map(String::from)
            }
            ControlKind::Char(typed) => {
                Some(if typed == ' ' { "Space".into() } else { typed.into() })
            }
            ControlKind::PadButton(button) => {
                family.buttons().split(',').nth(button.index()).map(String::from)
            }
            _ => None,
        };
        own.filter(|own| !own.is_empty()).unwrap_or_else(|| {
            let irregular =
                IRREGULAR.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
            let bare = name
                .strip_prefix("Key")
                .or(name.strip_prefix("Digit"))
                .filter(|rest| rest.len() == 1);
            spaced(irregular.or(bare).unwrap_or(name.split_once('.').map_or(name, |name| name.1)))
        })
    }
}

/// `LeftStickUp` as `Left Stick Up`.
fn spaced(name: &str) -> String {
    let (mut label, mut last) = (String::new(), ' ');
    for next in name.chars() {
        if last.is_ascii_lowercase() && (next.is_ascii_uppercase() || next.is_ascii_digit()) {
            label.push(' ');
        }
        label.push(next);
        last = next;
    }
    label
}

/// Keycaps show capitals. These are the Latin, Greek and Cyrillic letters of unshifted keys; the
/// whole of Unicode's case table would be a tenth of the wasm build.
fn capital(unit: u16) -> u16 {
    match unit {
        0x61..=0x7a | 0xe0..=0xf6 | 0xf8..=0xfe | 0x3b1..=0x3c1 | 0x3c3..=0x3c9 | 0x430..=0x44f => {
            unit - 0x20
        }
        0x450..=0x45f => unit - 0x50,
        _ => unit,
    }
}
