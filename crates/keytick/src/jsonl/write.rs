//! From an entry to its line. Every event reads back exactly.

use core::fmt::{self, Display, Formatter};

use serde_json::Value;

use super::Entry;
use super::kind::{CHANGES, CONTEXT, Form, KINDS, PHASES, Subject, name_of};
use crate::{Change, Control, ControlKind, Device, Event, Fixed, Level};

impl Display for Entry {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, r#"{{"t":{}"#, self.time().micros())?;
        match *self {
            Entry::Event(event) => write_event(event, f)?,
            Entry::Context { ref name, active, .. } => {
                let name = Value::from(name.as_str());
                write!(f, r#","type":"{CONTEXT}","name":{name},"active":{active}"#)?;
            }
        }
        f.write_str("}")
    }
}

fn write_event(event: Event, f: &mut Formatter<'_>) -> fmt::Result {
    let fitting = KINDS.iter().find_map(|&(name, (subject, form))| {
        let device = usual_device(subject, event)?;
        fits(subject, form, event.change).then_some((name, subject, form, device))
    });
    let (name, subject, form, usual_device) = fitting.ok_or(fmt::Error)?;
    write!(f, r#","type":"{name}""#)?;
    write_subject(subject, event, f)?;
    if event.device != usual_device {
        write!(f, r#","device":{}"#, event.device.index())?;
    }
    match (form, event.change) {
        (Form::Fixed(_), _) => Ok(()),
        (Form::Locked, change) => write!(f, r#","locked":{}"#, change == Change::Down),
        (_, change) => write_change(change, f),
    }
}

/// The device that a line about `subject` implies, if `event` is about that subject.
fn usual_device(subject: Subject, event: Event) -> Option<Device> {
    let pad = event.device.pad_number().map(|_| event.device);
    match (subject, event.control.kind()) {
        (Subject::Key, ControlKind::Key(key)) if key.mouse_button().is_none() => {
            Some(Device::KEYBOARD)
        }
        (Subject::PointerButton, ControlKind::Key(key)) => {
            key.mouse_button().map(|_| Device::MOUSE)
        }
        (Subject::PadButton, ControlKind::PadButton(_)) => pad,
        (Subject::PadAxis, ControlKind::PadAxis(_)) => pad,
        (Subject::Pad, _) if event.control == Control::DEVICE => pad,
        (Subject::Finger, ControlKind::Finger(_)) => Some(Device::TOUCH),
        (Subject::Fixed(device, control), _) if control == event.control => Some(device),
        // An event keeps only the hash of a custom name, so that is what gets written.
        (Subject::Any, _) => Some(Device::CUSTOM),
        _ => None,
    }
}

fn fits(subject: Subject, form: Form, change: Change) -> bool {
    match (form, change) {
        (Form::Fixed(only), _) => only == change,
        (Form::Level, Change::Value(level)) => {
            let lowest = if subject == Subject::PadButton { 0 } else { -Level::ONE.0 };
            (lowest..=Level::ONE.0).contains(&level.0)
        }
        (Form::Any, _)
        | (Form::Button | Form::Locked, Change::Down | Change::Up)
        | (Form::Button, Change::Typed(_))
        | (Form::Button | Form::Level, Change::Cancel | Change::Resume)
        | (Form::Delta, Change::Delta(_))
        | (Form::Position, Change::Position(_))
        | (Form::Touch, Change::Touch(..)) => true,
        _ => false,
    }
}

fn write_subject(subject: Subject, event: Event, f: &mut Formatter<'_>) -> fmt::Result {
    let pad = event.device.pad_number().unwrap_or(0);
    let mut part = |name: &str, index: usize, raw: Option<usize>| match raw {
        Some(raw) => write!(f, r#","pad":{pad},"{name}":{raw},"raw":true"#),
        None => write!(f, r#","pad":{pad},"{name}":{index}"#),
    };
    match (subject, event.control.kind()) {
        (Subject::Any, _) => write!(f, r#","id":{}"#, event.control.code()),
        (Subject::Pad, _) => write!(f, r#","pad":{pad}"#),
        (_, ControlKind::Key(key)) => match key.mouse_button() {
            Some(button) => write!(f, r#","button":{button}"#),
            None => write!(f, r#","code":"{key}""#),
        },
        (_, ControlKind::PadButton(button)) => part("button", button.index(), button.raw_index()),
        (_, ControlKind::PadAxis(axis)) => part("axis", axis.index(), axis.raw_index()),
        (_, ControlKind::Finger(id)) => write!(f, r#","id":{id}"#),
        _ => Ok(()),
    }
}

fn write_change(change: Change, f: &mut Formatter<'_>) -> fmt::Result {
    match change {
        Change::Down | Change::Up => write!(f, r#","down":{}"#, change == Change::Down),
        Change::Typed(character) => {
            write!(
                f,
                r#","char":{},"down":true"#,
                Value::from(&*character.encode_utf8(&mut [0; 4]))
            )
        }
        Change::Cancel | Change::Resume => {
            write!(f, r#","change":"{}""#, name_of(CHANGES, &change))
        }
        Change::Value(level) => write!(f, r#","value":{}"#, exact(level)),
        Change::Delta([dx, dy]) => write!(f, r#","dx":{},"dy":{}"#, exact(dx), exact(dy)),
        Change::Position([x, y]) => write!(f, r#","x":{},"y":{}"#, exact(x), exact(y)),
        Change::Touch(phase, at) => {
            write!(f, r#","phase":"{}""#, name_of(PHASES, &phase))?;
            write_change(Change::Position(at), f)
        }
    }
}

/// An `f32` would not tell every step from the next.
fn exact<const STEPS: i32>(number: Fixed<STEPS>) -> f64 {
    f64::from(number.0) / f64::from(STEPS)
}
