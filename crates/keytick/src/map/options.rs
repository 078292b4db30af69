//! Every option of a binding, declared once: the checker, the builder and the schema follow this.
//! It is also where each built-in condition and processor is registered.

use super::assembly::Assembly;
use super::setting::*;
use crate::document::{Error, Node};
use crate::{conditions, processors};

/// The sorts of binding, as bits, so that an option can say which it fits.
pub(super) mod sort {
    pub const BUTTON: u16 = 1;
    pub const TOGETHER: u16 = 1 << 1;
    pub const SEQUENCE: u16 = 1 << 2;
    pub const MOTION: u16 = 1 << 3;
    /// An axis made of buttons.
    pub const KEYS: u16 = 1 << 4;
    /// An axis with a stick, a trigger or a custom control in it.
    pub const ANALOG: u16 = 1 << 5;
    /// Travel: mouse motion, the wheel, a drag or a gyro.
    pub const DELTA: u16 = 1 << 6;
    /// Keys or a stick in two dimensions.
    pub const PLANE: u16 = 1 << 7;
    pub const TAPS: u16 = 1 << 8;
    /// A button with no timing that waits for a press.
    pub const IMMEDIATE: u16 = 1 << 9;
    /// A button that is made `over` an axis action.
    pub const OVER: u16 = 1 << 10;
    /// Mouse motion.
    pub const MOUSE: u16 = 1 << 11;
    /// Two or more controls that are held at once.
    pub const CHORD: u16 = 1 << 12;

    pub const ANY_BUTTON: u16 = BUTTON | TOGETHER | SEQUENCE | MOTION | OVER;
    pub const LEVEL: u16 = KEYS | ANALOG;
    pub const ANY_AXIS: u16 = LEVEL | DELTA;
    pub const ANY: u16 = ANY_BUTTON | ANY_AXIS;
    pub const WINDOW: u16 = TAPS | TOGETHER | SEQUENCE | MOTION;
    pub const PATTERN: u16 = SEQUENCE | MOTION;
    pub const TAPPED: u16 = BUTTON | OVER;
    pub const CLAIMED: u16 = BUTTON | TOGETHER;
    pub const REPEATED: u16 = ANY_BUTTON | LEVEL;
}

macro_rules! options {
    ($($(#[doc = $doc:literal])+ $name:ident: $setting:ty, $fits:ident $needs:literal $(=> $add:expr)?;)*) => {
        /// The options of one binding: its own, and those of its action that fit it. Times are
        /// written in seconds and kept in microseconds.
        #[derive(Clone, Debug, Default, PartialEq)]
        #[non_exhaustive]
        pub struct Options {
            $($(#[doc = $doc])+ pub $name: Option<<$setting as Setting>::Value>,)*
        }

        impl Options {
            /// No option given.
            pub(super) const NONE: &Options = &Options { $($name: None,)* };

            /// Each option's name, the sorts of binding that it fits, and those in words.
            pub(super) const ALL: &[(&str, u16, &str)] =
                &[$((stringify!($name), sort::$fits, $needs)),*];

            /// Sets the options that are given. `nodes` is in the order of [`Options::ALL`].
            pub(super) fn read(&mut self, nodes: &[Option<Node>; Options::ALL.len()]) -> Result<(), Error> {
                let [$($name),*] = nodes;
                $(if let Some(node) = $name {
                    self.$name = Some(<$setting>::read(node)?);
                })*
                Ok(())
            }

            /// Drops the options that do not fit a binding of these sorts.
            pub(super) fn keep_fitting(&mut self, sorts: u16) {
                $(if sorts & sort::$fits == 0 {
                    self.$name = None;
                })*
            }

            /// Adds the conditions and processors that the options ask for.
            pub(super) fn assemble(&self, it: &mut Assembly) {
                $($(if let Some(value) = &self.$name {
                    let add: fn(&mut Assembly, &<$setting as Setting>::Value) = $add;
                    add(it, value);
                })?)*
            }

            /// Whether the two agree on every option that adds a condition or a processor.
            pub(super) fn assembles_like(&self, other: &Options) -> bool {
                true $($(&& { _ = stringify!($add); self.$name == other.$name })?)*
            }

            /// Each option's name, description and schema.
            #[cfg(feature = "schema")]
            pub(super) fn schemas() -> impl Iterator<Item = (&'static str, &'static str, Schema)> {
                [$((stringify!($name), concat!($($doc),+), <$setting>::schema())),*].into_iter()
            }
        }

        impl super::Bind {
            $($(#[doc = $doc])+
            #[must_use]
            pub fn $name(self, value: <$setting as Setting>::Written) -> Self {
                self.with(stringify!($name), value)
            })*
        }
    };
}

// Each line has an option's name, its type, the sorts of binding that it fits, those in words, and
// what it adds to the binding. Conditions and processors run in the order of their lines.
options! {
    /// Deflection up to this reads as rest. The default is 0.25 for a stick and 0.05 for a trigger.
    deadzone: Share, ANALOG "a stick or a trigger as an axis";
    /// Whether the dead zone is a circle (`"radial"`, the default) or a cross (`"axial"`).
    deadzone_shape: ZoneShape, ANALOG "a stick or a trigger as an axis";
    /// Deflection from this on reads as full. The default is 1.
    outer: Share, ANALOG "a stick or a trigger as an axis";
    /// Who wins while opposite buttons are held: `"cancel"` (the default), `"last"`, `"first"` or
    /// a direction. A pair gives one rule each for x and y.
    opposite: Opposites, KEYS "an axis made of buttons";
    /// Whether a diagonal of buttons has length 1. The default is true.
    normalize: Flag, KEYS "an axis made of buttons";
    /// The mouse must move this many counts from where it rested before its motion is read.
    mouse_deadzone: Counts, MOUSE "mouse motion"
        => |it, &radius| it.processor(processors::mouse_dead_zone::MouseDeadZone::new(radius));
    /// Snaps the direction to 4 or 8 ways.
    snap: Ways, PLANE "keys or a stick as an axis2"
        => |it, &ways| it.processor(processors::snap::Snap { ways });
    /// Raises the deflection to this power: above 1 gives finer aim near the centre.
    curve: Exponent, LEVEL "keys or a stick as an axis"
        => |it, &exponent| it.processor(processors::curve::Curve { exponent });
    /// Makes the stick turn the camera to where it points, in radians, over this many seconds.
    flick_stick: Span, PLANE "keys or a stick as an axis2"
        => |it, &length| it.processor(processors::flick_stick::FlickStick::new(length));
    /// The game's own processors: a name, a list of names, or a table of names and their settings.
    processors: Customs, ANY_AXIS "an axis" => |it, customs| it.customs("processor", customs);
    /// Seconds that buttons take from rest to full deflection, and back.
    ramp: Seconds, KEYS "an axis made of buttons"
        => |it, &length| if length > 0 { it.processor(processors::ramp::Ramp::new(length)) };
    /// Seconds in which the value closes half of its gap to the controls.
    smooth: Seconds, ANY_AXIS "an axis"
        => |it, &time| if time > 0 { it.processor(processors::smooth::Smooth::new(time)) };
    /// Smooths only motion that is slower than this: radians a second for a gyro, and counts a
    /// second for the mouse.
    smooth_below: Speed, DELTA "a gyro, mouse motion or a drag"
        => |it, &speed| it.processor(processors::smooth_below::SmoothBelow::new(speed));
    /// Multiplies the value: one number, or one each for x and y.
    scale: Scale, ANY_AXIS "an axis";
    /// Flips the value: `true`, or `"x"` or `"y"` for one dimension.
    invert: Invert, ANY_AXIS "an axis";
    /// Makes the value a rate: each tick reads this much for every second of full deflection.
    per_second: Factor, LEVEL "keys or a stick as an axis";

    /// How far the axis action must be deflected to put the button down. The default is 0.5, and 0.9
    /// for a flick.
    threshold: Share, OVER "\"over\" and an axis action";
    /// Presses if the axis action gets from rest to its threshold within this many seconds.
    flick: Span, OVER "\"over\" and an axis action"
        => |it, &within| it.condition(conditions::flick::Flick::new(within));
    /// Presses and releases on an up within this many seconds of the down.
    tap: Span, ANY_BUTTON "a button" => |it, &within| it.condition(conditions::tap::Tap::new(within));
    /// Presses once held for this many seconds.
    hold: Span, ANY_BUTTON "a button"
        => |it, &length| it.condition(conditions::hold::Hold::new(length));
    /// Presses on the last of this many downs.
    taps: TapCount, TAPPED "a button"
        => |it, &count| it.condition(conditions::taps::Taps::new(count, it.options.within));
    /// Holds a press back until no `together` or further tap can claim it.
    wait: Flag, CLAIMED "a button"
        => |it, &on| if on { it.condition(conditions::wait::Wait::new(it.rivals)) };
    /// The game's own conditions: a name, a list of names, or a table of names and their settings.
    conditions: Customs, ANY_BUTTON "a button" => |it, customs| it.customs("condition", customs);
    /// Seconds after a press of the action in which another is ignored.
    cooldown: Seconds, ANY_BUTTON "a button"
        => |it, &length| it.condition(conditions::cooldown::Cooldown { length });
    /// Presses again while held: after `delay` seconds, and then `every` so many. An axis reads 1 at
    /// those moments and 0 between, for menus.
    repeat: Repeats, REPEATED "a button, keys or a stick" => |it, &repeat| if let Some(repeat) = repeat {
        it.condition(repeat);
        it.processor(processors::repeat::RepeatDirection::new(repeat, it.options.snap));
    };
    /// Seconds for which a press stays available, until the game consumes it.
    buffer: Seconds, ANY_BUTTON "a button"
        => |it, &length| it.condition(conditions::buffer::Buffer { length });
    /// One press turns the action on, and the next turns it off.
    toggle: Flag, ANY_BUTTON "a button" => |it, &on| if on { it.condition(conditions::toggle::Toggle) };

    /// Seconds from the first to the last step of `taps`, `together`, `sequence` or `motion`.
    within: Span, WINDOW "taps, together, sequence or motion";
    /// How many wrong steps are forgiven. The default is 0 in a sequence and 1 in a motion.
    stray: StrayCount, PATTERN "a sequence or a motion";
    /// Seconds for which a direction in brackets must be held. The default is 0.75.
    charge: Span, MOTION "a motion";
    /// The pad controls of a chord must all be on one pad.
    same_pad: Flag, CHORD "a chord or together";
    /// The binding is hidden while this button action, or any of a list, is down.
    blocked_by: Names, ANY "a binding";
    /// A control that is already held when the binding becomes live puts the action down, with
    /// no press.
    resume: Flag, IMMEDIATE "a button without tap, hold, taps, flick or toggle";
    /// No other context hides this binding.
    always: Flag, ANY "a binding";
}
