//! The records that JavaScript reads straight from memory, for what a game reads on every frame.
//!
//! `cargo xtask npm` compiles this file too, and writes `js/src/generated/layout.ts` from it: for
//! each record `X` an interface, `viewX(address)` for one that was shared by `memory::share`, and
//! `listX(address)` for those of `memory::share_all`. So it may use nothing else of the crate.

/// How a field reads in JavaScript.
#[derive(Clone, Copy)]
pub enum Kind {
    /// A number.
    Number,
    /// A boolean.
    Flag,
    /// A number, or `undefined`.
    Optional,
}

/// What a field may be. Each takes one `f64`.
pub trait Field {
    /// How it reads.
    const KIND: Kind = Kind::Number;
    /// What is stored.
    fn number(self) -> f64;
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Field for $number {
            #[inline(always)]
            fn number(self) -> f64 {
                self as f64
            }
        }
    )*};
}
numbers!(f64 f32 u8 u32 u64 usize);

impl Field for bool {
    const KIND: Kind = Kind::Flag;
    #[inline(always)]
    fn number(self) -> f64 {
        self.into()
    }
}

impl<T: Field> Field for Option<T> {
    const KIND: Kind = Kind::Optional;
    #[inline(always)]
    fn number(self) -> f64 {
        self.map_or(f64::NAN, T::number)
    }
}

/// A record of the layout.
pub trait Shared {
    /// Gives `put` the fields, in order.
    fn write(self, put: impl FnOnce(&[f64]));
}

macro_rules! records {
    ($($(#[$doc:meta])* $name:ident { $($field:ident: $kind:ty),* $(,)? })*) => {
        $(
            $(#[$doc])*
            #[allow(missing_docs, reason = "each field is documented where JavaScript offers it")]
            #[derive(Default)]
            pub struct $name { $(pub $field: $kind),* }

            impl Shared for $name {
                #[inline(always)]
                fn write(self, put: impl FnOnce(&[f64])) {
                    put(&[$(self.$field.number()),*]);
                }
            }
        )*

        /// The name of each record, and the name and the kind of each of its fields.
        pub const RECORDS: &[(&str, &[(&str, Kind)])] =
            &[$((stringify!($name), &[$((stringify!($field), <$kind as Field>::KIND)),*])),*];
    };
}

/// Where the fields of the core's own `#[repr(C)]` states are, in words. Handles read these in place.
pub const WORDS: &[(&str, &[(&str, usize)])] = &[
    ("ButtonWord", &[("down", 1), ("presses", 2), ("releases", 3), ("cancels", 4)]),
    ("AxisWord", &[("x", 1), ("meanX", 2), ("y", 3), ("meanY", 4)]),
    ("KeysWord", &[("held", 0), ("pressed", 8), ("released", 16)]),
    ("ShownWord", &[("buttons", 0), ("axes", 1), ("keys", 2)]),
];

records! {
    /// The word at which an action's state starts in the shown snapshot.
    Place { at: usize }

    /// The tick that is shown.
    Tick { seconds: f32, focused: bool, end: f64 }

    /// The times of a button action.
    Timing { held_for: f32, progress: f32, pressed_at: Option<f64>, share: f32, buffered: bool }

    /// One change of a button action. `kind` is an `EdgeKind`.
    Edge { action: u32, kind: u8, time: f64 }

    /// A point.
    Point { x: f64, y: f64 }

    /// The mouse or pen.
    Mouse {
        x: f32, y: f32, css_x: f32, css_y: f32, client_x: f32, client_y: f32,
        dx: f32, dy: f32, wheel_x: f32, wheel_y: f32, over: bool, locked: bool, lock_lost: bool,
    }

    /// A finger.
    Finger {
        id: f64, x: f32, y: f32, start_x: f32, start_y: f32,
        down: bool, pressed: bool, released: bool, cancelled: bool,
    }

    /// A change of a seat. `kind` is a `NoticeKind`, and `device` an index.
    Notice { player: usize, kind: u8, device: usize }

    /// What a sampler does with tapes.
    Deck {
        recording: bool, playing: bool, position: u64,
    }
}
