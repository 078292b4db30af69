//! From a line to its entry.

use alloc::{format, string::String, string::ToString};

use super::Entry;
use super::fields::{Field, Fields, names};
use super::kind::{CHANGES, CONTEXT, Form, KINDS, PHASES, Subject, find};
use crate::document::unknown;
use crate::{Change, Control, Device, Event, Fixed, Key, Level, PadAxis, PadButton, Time};

pub(super) fn entry(line: &str, fields: &mut Fields) -> Result<Entry, String> {
    if let Err(error) = fields.read(line) {
        return match null_for_non_finite(line, error.column()) {
            Some(line) if error.is_syntax() => entry(&line, fields),
            _ => Err(explain(&error)),
        };
    }
    let kind = fields.text(Field::Type)?;
    let time = fields
        .whole(Field::T, Time::MAX.micros(), |micros| Some(Time::from_micros(micros)))
        .map_err(|message| message + " (it is the time in microseconds)")?;

    let entry = if let Some((subject, form)) = find(KINDS, &kind) {
        let (mut device, control) = read_subject(subject, fields)?;
        if fields.has(Field::Device) {
            device = index(fields, Field::Device, Device::COUNT, Device::from_index)?;
        }
        Entry::Event(Event::new(time, device, control, read_change(subject, form, fields)?))
    } else if kind.eq_ignore_ascii_case(CONTEXT) {
        let name = fields.text(Field::Name)?;
        Entry::Context { time, name, active: fields.flag(Field::Active)? }
    } else {
        return Err(unknown("type", &kind, names(KINDS).chain([CONTEXT])));
    };
    match fields.leftover() {
        Some(field) => Err(format!("{field} does not belong in this {kind:?} line")),
        None => Ok(entry),
    }
}

/// Python writes NaN and the infinities bare, which is not JSON. If the parser stopped at one, in
/// `column`, this is the line with `null` for it, so that it too reads as rest.
fn null_for_non_finite(line: &str, column: usize) -> Option<String> {
    let (before, rest) = line.split_at_checked(column.checked_sub(1)?)?;
    let after = rest.strip_prefix("NaN").or_else(|| rest.strip_prefix("Infinity"))?;
    Some(format!("{}null{after}", before.strip_suffix('-').unwrap_or(before)))
}

fn explain(error: &serde_json::Error) -> String {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
    if error.is_data() {
        cause.into()
    } else {
        format!("not one JSON object: {cause} at column {}", error.column())
    }
}

fn read_subject(subject: Subject, fields: &mut Fields) -> Result<(Device, Control), String> {
    let on_its_device = |key: Key| (Device::of_key(key), Control::key(key));
    let pad = |fields: &mut Fields| index(fields, Field::Pad, Device::PADS, Device::pad);
    let id = |fields: &mut Fields, make: fn(u32) -> Option<Control>| {
        fields.whole(Field::Id, u32::MAX.into(), |id| make(id as u32))
    };
    Ok(match subject {
        Subject::Key => {
            let code = fields.text(Field::Code)?;
            on_its_device(Key::from_name(&code).ok_or_else(|| unknown_key(&code))?)
        }
        Subject::PointerButton => {
            on_its_device(index(fields, Field::Button, 5, |button| Key::mouse(button as u8))?)
        }
        Subject::PadButton => {
            let button = pad_part(fields, Field::Button, PadButton::standard, PadButton::raw)?;
            (pad(fields)?, button.into())
        }
        Subject::PadAxis => {
            let axis = pad_part(fields, Field::Axis, PadAxis::standard, PadAxis::raw)?;
            (pad(fields)?, axis.into())
        }
        Subject::Pad => (pad(fields)?, Control::DEVICE),
        Subject::Finger => (Device::TOUCH, id(fields, |id| Some(Control::finger(id)))?),
        Subject::Custom => (Device::CUSTOM, Control::custom(&fields.text(Field::Name)?)),
        Subject::Any => (Device::CUSTOM, id(fields, Control::from_code)?),
        Subject::Fixed(device, control) => (device, control),
    })
}

fn unknown_key(code: &str) -> String {
    // A lone letter or digit is as near to `F1` as to its own key.
    match ["Key", "Digit"].iter().find_map(|prefix| Key::from_name(&format!("{prefix}{code}"))) {
        Some(key) => unknown("key code", code, [key.name()]),
        None => unknown("key code", code, Key::ALL.iter().map(|key| key.name())),
    }
}

fn read_change(subject: Subject, form: Form, fields: &mut Fields) -> Result<Change, String> {
    let form = match form {
        Form::Any if fields.has(Field::Value) => Form::Level,
        Form::Any if fields.has(Field::Dx) => Form::Delta,
        Form::Any if fields.has(Field::Phase) => Form::Touch,
        Form::Any if fields.has(Field::X) => Form::Position,
        form => form,
    };
    Ok(match form {
        Form::Button | Form::Level | Form::Any if fields.has(Field::Change) => {
            fields.word(Field::Change, CHANGES)?
        }
        Form::Button | Form::Any => match (fields.flag(Field::Down)?, character(fields)?) {
            (true, Some(character)) => Change::Typed(character),
            (down, _) => Change::button(down),
        },
        Form::Level => Change::Value(match subject {
            Subject::PadButton => Level::new(fields.number(Field::Value, 0.0, 1.0)?),
            Subject::PadAxis => Level::new(fields.number(Field::Value, -1.0, 1.0)?),
            _ => fixed(fields, Field::Value)?,
        }),
        Form::Delta => Change::Delta([fixed(fields, Field::Dx)?, fixed(fields, Field::Dy)?]),
        Form::Position => Change::Position([fixed(fields, Field::X)?, fixed(fields, Field::Y)?]),
        Form::Touch => {
            let phase = fields.word(Field::Phase, PHASES)?;
            Change::Touch(phase, [fixed(fields, Field::X)?, fixed(fields, Field::Y)?])
        }
        Form::Locked => Change::button(fields.flag(Field::Locked)?),
        Form::Fixed(change) => change,
    })
}

fn character(fields: &mut Fields) -> Result<Option<char>, String> {
    if !fields.has(Field::Char) {
        return Ok(None);
    }
    let character = fields.text(Field::Char)?.parse();
    character.map(Some).map_err(|_| format!("{} must be one character", Field::Char))
}

/// Any number that an event can hold.
fn fixed<const STEPS: i32>(fields: &mut Fields, field: Field) -> Result<Fixed<STEPS>, String> {
    let [min, max] = [i32::MIN, i32::MAX].map(|steps| f64::from(steps) / f64::from(STEPS));
    fields.number(field, min, max).map(Fixed::new)
}

fn index<T>(
    fields: &mut Fields,
    field: Field,
    count: usize,
    make: impl Fn(usize) -> Option<T>,
) -> Result<T, String> {
    fields.whole(field, count as u64 - 1, |index| make(index as usize))
}

fn pad_part<T>(
    fields: &mut Fields,
    field: Field,
    standard: fn(usize) -> Option<T>,
    raw: fn(usize) -> Option<T>,
) -> Result<T, String> {
    let make = if fields.has(Field::Raw) && fields.flag(Field::Raw)? { raw } else { standard };
    index(fields, field, (0..).map_while(make).count(), make)
}
