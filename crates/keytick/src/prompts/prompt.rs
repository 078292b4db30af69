//! What to tell a player to press.

use alloc::{format, string::String, vec::Vec};
use core::fmt;

use super::Glyph;
use crate::lists::CollectVec;
use crate::map::{Binding, Chord, Form, Named, Part, places};
use crate::vocabulary::KnownDevices;
use crate::{ActionMap, Device, DeviceKind, PadFamily};

/// An action's binding as a player should see it. It displays as its label.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prompt {
    /// The words in English: `Space`, `Ctrl+Z`, `ZQSD`, `Cross`, `Left Stick`.
    pub label: String,
    /// The same one control at a time, each with the name of its icon.
    pub glyphs: Vec<Glyph>,
    /// The controls by their map names. An axis of buttons gives up, left, down and right, or
    /// negative and positive.
    pub controls: Vec<String>,
    /// The kind of device that they are on.
    pub device: DeviceKind,
    /// Whose names and icons a pad's buttons take.
    pub family: PadFamily,
}

impl Prompt {
    /// The label in the player's language. `translate` gets the English for each control, and gives
    /// `None` to keep it.
    pub fn translated(&self, translate: impl Fn(&str) -> Option<String>) -> String {
        Glyph::join(&self.glyphs, &translate)
    }
}

impl fmt::Display for Prompt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.label)
    }
}

/// The prompt for an action on the devices that go with `device`. Live bindings come first.
pub(crate) fn prompt(
    map: &ActionMap,
    is_on: &dyn Fn(&Binding) -> bool,
    known: &KnownDevices,
    (action, part): (&str, Option<Part>),
    device: Device,
) -> Option<Prompt> {
    let (action, kind) = (&map.actions()[map.spec().position(action)?], DeviceKind::of(device));
    let is_at_hand = |chord: &Chord| kind.goes_with(DeviceKind::of_chord(chord));
    let usable = || map.bindings_of(action).filter(|binding| binding.form.chords().any(is_at_hand));
    let first: &Binding = usable().find(|binding| is_on(binding)).or_else(|| usable().next())?;

    let mut found = Vec::new();
    for binding in usable().filter(|binding| binding.context == first.context) {
        let at_hand = places(&binding.form).into_iter().filter(|(_, chord)| is_at_hand(chord));
        at_hand.for_each(|place| found.push(place));
    }
    let one_part = part.map(|part| found.iter().find_map(|place| direction(place, part)));
    let mut chords: Vec<&Chord> = Vec::new();
    let joiner = match (&first.form, found.first()) {
        _ if let Some(chord) = &one_part => {
            chords.push(chord.as_ref()?);
            ""
        }
        (Form::Together(parts), _) => {
            parts.iter().for_each(|part| chords.push(part));
            "+"
        }
        (_, Some((None, whole))) => {
            chords.push(whole);
            ""
        }
        _ => {
            use Part::*;
            for &part in &[Up, Left, Down, Right, Negative, Positive, X, Y] {
                if let Some((_, chord)) = found.iter().find(|place| place.0 == Some(part)) {
                    chords.push(chord);
                }
            }
            "/"
        }
    };
    // The glyphs of all parts, and whether each part is a single letter.
    let (mut all, mut are_letters) = (Vec::<Glyph>::new(), chords.len() == 4);
    for chord in &chords {
        let part = glyphs(map, known, chord, device);
        are_letters &= matches!(&part[..], [it] if it.text.chars().count() == 1);
        for (at, mut glyph) in part.into_iter().enumerate() {
            glyph.joiner = if at == 0 && !all.is_empty() { joiner } else { glyph.joiner };
            all.push(glyph);
        }
    }
    if are_letters && kind != DeviceKind::Pad {
        all.iter_mut().for_each(|glyph| glyph.joiner = "");
    } else if let Some(cross) = whole_cross(&chords).filter(|_| !are_letters) {
        all = known.glyphs(&cross, device);
    }
    Some(Prompt {
        label: Glyph::join(&all, &|_| None),
        glyphs: all,
        controls: chords.iter().map(|chord| chord.spelling()).collect_vec(),
        device: DeviceKind::of_chord(chords.first()?),
        family: known.family(device),
    })
}

/// The control in a place that pushes an axis the way of `part`. For a stick or the wheel that is
/// one of its directions. What has none, as the mouse, stands for them all.
fn direction((own, chord): &(Option<Part>, Chord), part: Part) -> Option<Chord> {
    if own.is_some() {
        return (*own == Some(part)).then(|| chord.clone());
    }
    let spelling = chord.spelling();
    let (whole, way) = match (spelling.strip_suffix('X'), part) {
        (Some(whole), Part::Positive) => (whole, "Right"),
        (Some(whole), Part::Negative) => (whole, "Left"),
        (_, Part::Positive) => (spelling.trim_end_matches('Y'), "Up"),
        (_, Part::Negative) => (spelling.trim_end_matches('Y'), "Down"),
        _ => (spelling.as_str(), part.name()),
    };
    let is_directed = matches!(chord.last, Named::Stick(..) | Named::Wheel(_));
    let directed = is_directed.then(|| Chord::parse(&format!("{whole}{way}")).ok());
    Some(directed.flatten().unwrap_or_else(|| chord.clone()))
}

/// An on-screen control goes by the label that is drawn on it.
fn glyphs(map: &ActionMap, known: &KnownDevices, chord: &Chord, device: Device) -> Vec<Glyph> {
    let mut glyphs = known.glyphs(chord, device);
    let widget = chord.touch_name().and_then(|name| {
        map.tables().touch.iter().find(|widget| widget.name.eq_ignore_ascii_case(name))
    });
    if let (Some(widget), Some(last)) = (widget.filter(|it| it.label != it.name), glyphs.last_mut())
    {
        last.text = widget.label.clone();
    }
    glyphs
}

/// `Arrows` or `Pad.Dpad`, if these are its four buttons in place.
fn whole_cross(chords: &[&Chord]) -> Option<Chord> {
    let [up, left, down, right] = chords else { return None };
    let Named::Button(control) = up.last else { return None };
    let last @ Named::Cross(controls) = Named::cross_with(control)? else { return None };
    let is_in_place = |(chord, control): (&&Chord, _)| {
        chord.held.is_empty() && chord.last == Named::Button(control)
    };
    let is_whole = [right, left, up, down].into_iter().zip(controls).all(is_in_place);
    is_whole.then(|| Chord { held: Vec::new(), last, text: format!("{last}") })
}
