//! Takes a binding apart into the places that hold one control each, and puts it together again.

use alloc::{format, vec::Vec};

use super::Part;
use crate::Control;
use crate::lists::CollectVec;
use crate::map::chord::can_be_held;
use crate::map::{ActionKind, Binding, Chord, Form, Named, Spec};

/// The type of control that a part of an action takes.
pub(super) fn kind_of(action: ActionKind, part: Option<Part>) -> ActionKind {
    match part {
        None => action,
        Some(Part::X | Part::Y) => ActionKind::Axis,
        Some(_) => ActionKind::Button,
    }
}

/// Whether a player may put `chord` in a place of this type.
pub(super) fn fits(kind: ActionKind, part: Option<Part>, chord: &Chord) -> bool {
    let fits = match chord.last {
        _ if part == Some(Part::Step) => is_single_button(chord),
        Named::Button(control) if kind == ActionKind::Axis => control.is_analog(),
        Named::Wheel(_) | Named::Motion(_) | Named::Look(_) | Named::PadTravel(..)
            if part.is_some() =>
        {
            false
        }
        _ => Form::Chord(chord.clone()).kind() == kind,
    };
    fits && is_rebindable(chord)
}

/// Whether it can be one of several buttons that are pressed together.
pub(in crate::map) fn is_single_button(chord: &Chord) -> bool {
    chord.held.is_empty() && can_be_held(chord.last)
}

/// On-screen controls are the game's own drawing, nobody presses the loss of a lock, and "any
/// key" leaves nothing to choose.
pub(super) fn is_rebindable(chord: &Chord) -> bool {
    let is_touch = |(name, _)| crate::map::names::after(name, "Touch.").is_some();
    !Chord::names(&chord.text).any(is_touch)
        && !matches!(
            chord.last,
            Named::Button(Control::LOCK_LOST) | Named::Any(_) | Named::Position(_)
        )
}

/// A form's controls, each with its part, in the order in which a screen shows them.
pub(crate) fn places(form: &Form) -> Vec<(Option<Part>, Chord)> {
    let mut found = Vec::new();
    let mut add = |part: Option<Part>, chords: &[Chord]| {
        chords.iter().for_each(|chord| found.push((part, chord.clone())));
    };
    let cross = [Part::Up, Part::Down, Part::Left, Part::Right];
    match form {
        Form::Chord(Chord { last: Named::Cross(controls), held, text }) => {
            let prefix = text.trim_end_matches(|character| character != '+');
            for part in cross {
                let last = Named::Button(controls[part as usize]);
                add(
                    Some(part),
                    &[Chord { held: held.clone(), last, text: format!("{prefix}{last}") }],
                );
            }
        }
        Form::Chord(chord) => add(None, core::slice::from_ref(chord)),
        Form::Cross(parts) => {
            cross.into_iter().for_each(|part| add(Some(part), &parts[part as usize]))
        }
        Form::Line([positive, negative]) => {
            add(Some(Part::Negative), negative);
            add(Some(Part::Positive), positive);
        }
        Form::Axes(axis) if axis.len() == 1 => add(None, axis),
        Form::Axes(axes) => {
            add(Some(Part::X), &axes[..1]);
            add(Some(Part::Y), &axes[1..]);
        }
        Form::Together(_) | Form::Sequence(_) | Form::Motion { .. } | Form::Over(_) => {}
    }
    found
}

/// The reverse of [`places`], for an action of this type.
pub(super) fn assemble(action: ActionKind, places: &[(Option<Part>, Chord)]) -> Option<Form> {
    let mut form = match places.first()? {
        (None, chord) if action == ActionKind::Button || chord.last.buttons().is_empty() => {
            return Some(Form::Chord(chord.clone()));
        }
        (None | Some(Part::X | Part::Y), _) => Form::Axes(Vec::new()),
        (Some(Part::Positive | Part::Negative), _) => Form::Line(Default::default()),
        _ => Form::Cross(Default::default()),
    };
    for (part, chord) in places {
        let at = part.map_or(0, |part| part as usize);
        let list = match &mut form {
            Form::Cross(parts) => &mut parts[at % 4],
            Form::Line(parts) => &mut parts[at % 2],
            Form::Axes(axes) => axes,
            _ => continue,
        };
        list.push(chord.clone());
    }
    Some(form)
}

/// The controls that a `together` or a `sequence` names. One that is made of actions has none of its
/// own: it follows those actions.
pub(crate) fn steps(spec: &Spec, binding: &Binding) -> Vec<Chord> {
    match &binding.form {
        Form::Together(parts) if binding.follows.is_empty() => parts.clone(),
        Form::Sequence(names) if !names.iter().all(|name| spec.position(name).is_some()) => {
            names.iter().filter_map(|name| Chord::parse(name).ok()).collect_vec()
        }
        _ => Vec::new(),
    }
}

/// The [`places`] or the [`steps`] of a binding.
pub(super) fn all_places(spec: &Spec, binding: &Binding) -> Vec<(Option<Part>, Chord)> {
    let mut found = places(&binding.form);
    steps(spec, binding).iter().for_each(|step| found.push((Some(Part::Step), step.clone())));
    found
}

/// The reverse of [`steps`].
pub(super) fn with_steps(form: &Form, steps: Vec<Chord>) -> Form {
    let repeats = |(at, step): (usize, &Chord)| steps[..at].contains(step);
    match form {
        // Two tabs can each choose one key for another step. No key goes together with itself.
        Form::Together(_) if steps.iter().enumerate().any(repeats) => form.clone(),
        Form::Together(_) => Form::Together(steps),
        _ => Form::Sequence(steps.iter().map(|step| step.text.clone()).collect_vec()),
    }
}
