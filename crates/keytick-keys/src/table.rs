//! The table itself. Tapes and compiled guests hold these numbers, so it only ever grows:
//! a new key takes the next free index below 248, and nothing is moved or removed.

macro_rules! key_table {
    ($($index:literal $name:ident)*) => {
        /// A physical key or a mouse button. Keys carry their W3C `KeyboardEvent.code` name, which
        /// tells the position on a US keyboard whatever the player's layout.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("`", stringify!($name), "`, index ", $index, ".")] $name = $index,)*
        }

        impl Key {
            /// Every key and mouse button, by rising index.
            pub const ALL: &'static [Key] = &[$(Key::$name),*];

            /// The key at `index`, unless that place is still free.
            #[inline]
            pub const fn from_index(index: u8) -> Option<Key> {
                static BY_INDEX: [Option<Key>; 256] = {
                    let mut table = [None; 256];
                    $(table[$index] = Some(Key::$name);)*
                    table
                };
                BY_INDEX[index as usize]
            }

            /// The W3C code, or `Mouse0` to `Mouse4`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Key::$name => stringify!($name),)*
                }
            }
        }
    };
}

key_table! {
    0 KeyA
    1 KeyB
    2 KeyC
    3 KeyD
    4 KeyE
    5 KeyF
    6 KeyG
    7 KeyH
    8 KeyI
    9 KeyJ
    10 KeyK
    11 KeyL
    12 KeyM
    13 KeyN
    14 KeyO
    15 KeyP
    16 KeyQ
    17 KeyR
    18 KeyS
    19 KeyT
    20 KeyU
    21 KeyV
    22 KeyW
    23 KeyX
    24 KeyY
    25 KeyZ
    26 Digit0
    27 Digit1
    28 Digit2
    29 Digit3
    30 Digit4
    31 Digit5
    32 Digit6
    33 Digit7
    34 Digit8
    35 Digit9
    36 F1
    37 F2
    38 F3
    39 F4
    40 F5
    41 F6
    42 F7
    43 F8
    44 F9
    45 F10
    46 F11
    47 F12
    48 F13
    49 F14
    50 F15
    51 F16
    52 F17
    53 F18
    54 F19
    55 F20
    56 F21
    57 F22
    58 F23
    59 F24
    60 ArrowUp
    61 ArrowDown
    62 ArrowLeft
    63 ArrowRight
    64 Space
    65 Enter
    66 Escape
    67 Tab
    68 Backspace
    69 Delete
    70 ShiftLeft
    71 ShiftRight
    72 ControlLeft
    73 ControlRight
    74 AltLeft
    75 AltRight
    76 MetaLeft
    77 MetaRight
    78 Backquote
    79 Minus
    80 Equal
    81 BracketLeft
    82 BracketRight
    83 Backslash
    84 Semicolon
    85 Quote
    86 Comma
    87 Period
    88 Slash
    89 IntlBackslash
    90 IntlRo
    91 IntlYen
    92 CapsLock
    93 NumLock
    94 ScrollLock
    95 PrintScreen
    96 Pause
    97 Insert
    98 Home
    99 End
    100 PageUp
    101 PageDown
    102 ContextMenu
    103 Numpad0
    104 Numpad1
    105 Numpad2
    106 Numpad3
    107 Numpad4
    108 Numpad5
    109 Numpad6
    110 Numpad7
    111 Numpad8
    112 Numpad9
    113 NumpadDecimal
    114 NumpadAdd
    115 NumpadSubtract
    116 NumpadMultiply
    117 NumpadDivide
    118 NumpadEnter
    119 NumpadEqual
    120 NumpadComma
    121 AudioVolumeMute
    122 AudioVolumeDown
    123 AudioVolumeUp
    124 MediaPlayPause
    125 MediaStop
    126 MediaTrackNext
    127 MediaTrackPrevious
    128 Convert
    129 KanaMode
    130 Lang1
    131 Lang2
    132 Lang3
    133 Lang4
    134 Lang5
    135 NonConvert
    136 Help
    137 NumpadBackspace
    138 NumpadClear
    139 NumpadClearEntry
    140 NumpadHash
    141 NumpadMemoryAdd
    142 NumpadMemoryClear
    143 NumpadMemoryRecall
    144 NumpadMemoryStore
    145 NumpadMemorySubtract
    146 NumpadParenLeft
    147 NumpadParenRight
    148 NumpadStar
    149 Fn
    150 FnLock
    151 BrowserBack
    152 BrowserFavorites
    153 BrowserForward
    154 BrowserHome
    155 BrowserRefresh
    156 BrowserSearch
    157 BrowserStop
    158 Eject
    159 LaunchApp1
    160 LaunchApp2
    161 LaunchMail
    162 MediaSelect
    163 Power
    164 Sleep
    165 WakeUp
    166 Hyper
    167 Turbo
    168 Abort
    169 Resume
    170 Suspend
    171 Again
    172 Copy
    173 Cut
    174 Find
    175 Open
    176 Paste
    177 Props
    178 Select
    179 Undo
    180 Hiragana
    181 Katakana
    248 Mouse0
    249 Mouse1
    250 Mouse2
    251 Mouse3
    252 Mouse4
}
