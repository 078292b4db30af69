//! A binding once it is checked.

use alloc::{string::String, vec::Vec};
use core::fmt;

use super::options::sort;
use super::{ActionKind, Chord, Components, Named, Options};
use crate::Control;
use crate::conditions::sequence::MotionStep;
use crate::conditions::taps::Taps;
use crate::document::Place;

/// One way to drive an action, in one context.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Binding {
    /// The action's place in [`ActionMap::actions`](super::ActionMap::actions).
    pub action: usize,
    /// The context's place in [`ActionMap::contexts`](super::ActionMap::contexts).
    pub context: usize,
    /// What the player does.
    pub form: Form,
    /// How that is read.
    pub options: Options,
    /// Where it was written.
    pub place: Place,
    /// Whether a player may change it.
    pub rebindable: bool,
    /// For a `together` of actions, their names. Its form has controls that those are bound to.
    pub follows: Vec<String>,
}

impl Binding {
    pub(super) fn new(
        action: usize,
        context: usize,
        form: Form,
        options: Options,
        place: Place,
    ) -> Binding {
        Binding { action, context, form, options, place, rebindable: true, follows: Vec::new() }
    }
}

impl Binding {
    /// The microseconds from the first to the last step of `taps` or `together`.
    pub(crate) fn window(&self) -> Option<u32> {
        let usual = match self.form {
            // Three frames at 60 Hz.
            Form::Together(_) => 50_000,
            _ => Taps::usual_window(self.options.taps?),
        };
        Some(self.options.within.unwrap_or(usual))
    }
}

/// What the player does to drive a [`Binding`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Form {
    /// One string: a button, a stick, motion or the wheel, perhaps with buttons held first.
    Chord(Chord),
    /// An axis of buttons: `positive`, `negative`.
    Line([Vec<Chord>; 2]),
    /// An axis2 of buttons: `right`, `left`, `up`, `down`.
    Cross([Vec<Chord>; 4]),
    /// Signed controls, one as an `axis` or two as `x` and `y`.
    Axes(Vec<Chord>),
    /// Buttons pressed in any order within a window.
    Together(Vec<Chord>),
    /// Presses in order: all of them actions, or all of them controls.
    Sequence(Vec<String>),
    /// Directions of an axis2 action, perhaps finished by a button action.
    Motion {
        /// The directions.
        strokes: Vec<MotionStep>,
        /// The axis2 action.
        over: String,
        /// The button action.
        button: Option<String>,
    },
    /// A button that is down while the axis action named here is deflected far enough.
    Over(String),
}

impl Form {
    /// The type of action that this drives.
    pub fn kind(&self) -> ActionKind {
        match self {
            Form::Chord(chord) => match chord.last {
                Named::Button(_) | Named::Either(_) | Named::Any(_) => ActionKind::Button,
                Named::Cross(_)
                | Named::Stick(_, Components::Both)
                | Named::TouchStick(_, Components::Both)
                | Named::TouchTravel(_, Components::Both)
                | Named::PadTravel(_, Components::Both)
                | Named::Wheel(Components::Both)
                | Named::Position(Components::Both)
                | Named::Motion(Components::Both)
                | Named::Look(Components::Both) => ActionKind::Axis2,
                _ => ActionKind::Axis,
            },
            Form::Line(_) => ActionKind::Axis,
            Form::Axes(axes) if axes.len() == 1 => ActionKind::Axis,
            Form::Cross(_) | Form::Axes(_) => ActionKind::Axis2,
            Form::Together(_) | Form::Sequence(_) | Form::Motion { .. } | Form::Over(_) => {
                ActionKind::Button
            }
        }
    }

    /// Every string in this that names controls, but for the steps of a sequence.
    pub fn chords(&self) -> impl Iterator<Item = &Chord> {
        let (single, groups): (&[Chord], &[Vec<Chord>]) = match self {
            Form::Chord(chord) => (core::slice::from_ref(chord), &[]),
            Form::Line(parts) => (&[], parts),
            Form::Cross(parts) => (&[], parts),
            Form::Axes(chords) | Form::Together(chords) => (chords, &[]),
            Form::Sequence(_) | Form::Motion { .. } | Form::Over(_) => (&[], &[]),
        };
        let (mut group, mut groups) = (single.iter(), groups.iter());
        core::iter::from_fn(move || {
            while group.len() == 0 {
                group = groups.next()?.iter();
            }
            group.next()
        })
    }

    /// The buttons that can end any of its chords.
    pub(super) fn buttons(&self) -> Vec<Control> {
        let mut all = Vec::new();
        self.chords().for_each(|chord| all.extend_from_slice(&chord.last.buttons()));
        all
    }

    /// What follows `prefix` in each name of this that may be a control's, as it was written.
    pub(super) fn names_after<'a>(&'a self, prefix: &str) -> Vec<&'a str> {
        let mut names = Vec::new();
        let mut add = |text: &'a str| {
            for (name, _) in Chord::names(text) {
                if let Some(rest) = super::names::after(name, prefix) {
                    names.push(rest);
                }
            }
        };
        match self {
            Form::Sequence(steps) => steps.iter().for_each(|step| add(step)),
            _ => self.chords().for_each(|chord| add(&chord.text)),
        }
        names
    }

    /// The sorts that decide which options fit.
    pub(super) fn sorts(&self, options: &Options) -> u16 {
        let plane = if self.kind() == ActionKind::Axis2 { sort::PLANE } else { 0 };
        let waits = options.tap.is_some()
            || options.hold.is_some()
            || options.taps.is_some()
            || options.flick.is_some()
            || options.toggle == Some(true);
        let taps = if options.taps.is_some() { sort::TAPS } else { 0 };
        let timing = taps | if waits { 0 } else { sort::IMMEDIATE };
        let chord = if self.chords().any(|chord| !chord.held.is_empty()) { sort::CHORD } else { 0 };
        chord
            | match self {
                Form::Chord(chord) => match chord.last {
                    Named::Button(_) | Named::Either(_) | Named::Any(_) => sort::BUTTON | timing,
                    Named::Cross(_) => sort::KEYS | plane,
                    Named::Stick(..) | Named::RawAxis(_) | Named::TouchStick(..) => {
                        sort::ANALOG | plane
                    }
                    Named::Motion(_) | Named::Look(_) => sort::DELTA | sort::MOUSE,
                    Named::Position(_) => sort::DELTA,
                    Named::Wheel(_) | Named::TouchTravel(..) | Named::PadTravel(..) => sort::DELTA,
                },
                Form::Line(_) | Form::Cross(_) => {
                    let analog = self.buttons().iter().any(|control| control.is_analog());
                    sort::KEYS | plane | if analog { sort::ANALOG } else { 0 }
                }
                Form::Axes(_) => sort::ANALOG | plane,
                Form::Together(_) => sort::TOGETHER | sort::CHORD,
                Form::Over(_) => sort::OVER | timing,
                Form::Sequence(_) => sort::SEQUENCE,
                Form::Motion { .. } => sort::MOTION,
            }
    }
}

/// A short form for messages, such as `Ctrl+S` or `D/A`.
impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut is_first = true;
        let mut add = |part: &str, between: &str| {
            f.write_str(if core::mem::take(&mut is_first) { "" } else { between })?;
            f.write_str(part)
        };
        match self {
            Form::Sequence(steps) => steps.iter().try_for_each(|step| add(step, ", ")),
            Form::Together(parts) => parts.iter().try_for_each(|chord| add(&chord.text, " & ")),
            Form::Motion { strokes, button, .. } => {
                strokes.iter().try_for_each(|stroke| write!(f, "{stroke}"))?;
                button.iter().try_for_each(|button| write!(f, " {button}"))
            }
            Form::Over(action) => write!(f, "over {action}"),
            _ => self.chords().try_for_each(|chord| add(&chord.text, "/")),
        }
    }
}
