//! On-screen controls: their names in bindings, and the `touch` section that places them.

use alloc::{format, string::String, vec::Vec};

use super::{Binding, Components, Named};
use crate::Control;
use crate::document::{Error, Node, Value, is_unprintable, printable, quote, unknown};
use crate::vocabulary::vector::{Vec2, both};

/// The most on-screen controls in a map.
const MAX_CONTROLS: usize = 64;
/// The area that is all of the surface.
pub(crate) const WHOLE: [f32; 4] = [0.0, 0.0, 1.0, 1.0];
/// What follows a stick's name. The directions are in the order of [`Named::Cross`].
const STICK_PARTS: [&str; 6] = ["X", "Y", "Right", "Left", "Up", "Down"];
pub(super) const FIELDS: [&str; 7] =
    ["at", "offset", "radius", "area", "floating", "label", "slide"];

/// What an on-screen control is, which the end of its name tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchKind {
    /// Down while a finger holds it. Any name but those below.
    Button,
    /// A stick, as in `Touch.LeftStick`.
    Stick,
    /// The travel of fingers that hold no button or stick, as in `Touch.Drag`.
    Drag,
    /// The spread of two such fingers, as in `Touch.Pinch`.
    Pinch,
}

impl TouchKind {
    /// The word for it.
    pub const fn name(self) -> &'static str {
        match self {
            TouchKind::Button => "button",
            TouchKind::Stick => "stick",
            TouchKind::Drag => "drag",
            TouchKind::Pinch => "pinch",
        }
    }

    fn of(name: &str) -> TouchKind {
        let kinds = &[TouchKind::Stick, TouchKind::Drag, TouchKind::Pinch];
        let found = kinds.iter().copied().find(|kind| before(name, kind.name()).is_some());
        found.unwrap_or(TouchKind::Button)
    }
}

/// A movement of a finger that presses a button for an instant. The end of a name tells which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gesture {
    Tap,
    SwipeRight,
    SwipeLeft,
    SwipeUp,
    SwipeDown,
}

impl Gesture {
    const NAMES: [&str; 5] = ["Tap", "SwipeRight", "SwipeLeft", "SwipeUp", "SwipeDown"];

    fn of(name: &str) -> Option<Gesture> {
        use Gesture::*;
        let at = Gesture::NAMES.iter().position(|end| before(name, end).is_some())?;
        Some([Tap, SwipeRight, SwipeLeft, SwipeUp, SwipeDown][at])
    }
}

/// One on-screen control, placed relative to the surface.
#[derive(Clone, Debug)]
pub(crate) struct Widget {
    pub name: String,
    pub label: String,
    pub kind: TouchKind,
    pub control: Control,
    /// Shares of the surface's width and height.
    at: Vec2,
    /// This and the radius are shares of the shorter side, so that shapes hold on any screen.
    offset: Vec2,
    radius: f32,
    /// Where a finger may land, if not in the circle: left, top, right, bottom.
    pub area: Option<[f32; 4]>,
    pub floating: bool,
    /// Whether a finger can slide between this button and another.
    pub slides: bool,
    /// For a button that is not drawn and holds no finger: the gesture in its area that presses it.
    pub gesture: Option<Gesture>,
}

/// What comes before `suffix`, in any letter case.
fn before<'a>(name: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, tail) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
    tail.eq_ignore_ascii_case(suffix).then_some(rest)
}

/// On-screen controls are custom controls that the resolver drives. No map can spell the plus.
fn control_of(name: &str) -> Control {
    Control::custom(&format!("+{name}"))
}

/// One of the [`STICK_PARTS`] of a stick.
pub(crate) fn stick_part(stick: Control, part: usize) -> Control {
    let code = stick.code() ^ (0x0123_4567 * (part as u32 + 1));
    Control::from_code(code).unwrap_or(stick)
}

/// The on-screen control that a name after `Touch.` belongs to, and what the name stands for.
pub(super) fn split(name: &str) -> (&str, Named) {
    let with_part = STICK_PARTS.iter().enumerate().find_map(|(part, suffix)| {
        let base = before(name, suffix)?;
        let kind = TouchKind::of(base);
        (kind == TouchKind::Stick || (kind == TouchKind::Drag && part < 2)).then_some((base, part))
    });
    let (base, part) = with_part.unwrap_or((name, usize::MAX));
    let components = *[Components::X, Components::Y].get(part).unwrap_or(&Components::Both);
    let control = control_of(base);
    let named = match (TouchKind::of(base), part) {
        (TouchKind::Button, _) => Named::Button(control),
        (TouchKind::Stick, 2..6) => Named::Button(stick_part(control, part)),
        (TouchKind::Stick, _) => Named::TouchStick(control, components),
        (TouchKind::Drag, _) => Named::TouchTravel(control, components),
        (TouchKind::Pinch, _) => Named::TouchTravel(control, Components::X),
    };
    (base, named)
}

impl Widget {
    /// The centre and the radius, in pixels of a surface with this safe area.
    pub fn circle(&self, safe: [f32; 4]) -> (Vec2, f32) {
        let size = [safe[2] - safe[0], safe[3] - safe[1]];
        let unit = size[0].min(size[1]);
        let center = both(|at| safe[at] + self.at[at] * size[at] + self.offset[at] * unit);
        (center, self.radius * unit)
    }

    /// The controls that bindings can name.
    pub fn controls(&self) -> impl Iterator<Item = Control> {
        let parts = if self.kind == TouchKind::Stick { STICK_PARTS.len() } else { 0 };
        (0..parts + 1)
            .map(move |at| if at < parts { stick_part(self.control, at) } else { self.control })
    }

    /// The control as it is when the map says nothing of it, and whether that gives it a place.
    fn usual(name: &str) -> (Widget, bool) {
        let (kind, gesture) = (TouchKind::of(name), Gesture::of(name));
        let mut widget = Widget {
            name: name.into(),
            label: name.into(),
            kind,
            control: control_of(name),
            at: [0.5; 2],
            offset: [0.0; 2],
            radius: if kind == TouchKind::Stick { 0.16 } else { 0.09 },
            area: (gesture.is_some() || matches!(kind, TouchKind::Drag | TouchKind::Pinch))
                .then_some(WHOLE),
            floating: false,
            slides: kind == TouchKind::Button,
            gesture,
        };
        for &(side, usual) in &[(0.0, "LeftStick"), (1.0, "RightStick")] {
            if name.eq_ignore_ascii_case(usual) {
                (widget.at, widget.offset) = ([side, 1.0], [0.25 - side / 2.0, -0.25]);
                (widget.area, widget.floating) =
                    (Some([side / 2.0, 0.0, 0.5 + side / 2.0, 1.0]), true);
            }
        }
        let is = |word: &str| name.eq_ignore_ascii_case(word);
        let is_bare = is(kind.name()) || gesture.is_some_and(|it| is(Gesture::NAMES[it as usize]));
        let is_placed = widget.floating || is_bare && widget.area.is_some();
        (widget, is_placed)
    }

    #[inline(never)]
    fn read(node: &Node) -> Result<Widget, Error> {
        let name = node.name();
        if name.is_empty()
            || name.contains(is_unprintable)
            || name.contains('+')
            || split(name).0 != name
        {
            return Err(node.name_error("a binding could not spell this name after \"Touch.\""));
        }
        let (mut widget, is_placed) = Widget::usual(name);
        let fields = node.fields("option", FIELDS)?;
        let [at, offset, radius, area, floating, label, slide] =
            fields.each_ref().map(Option::as_ref);
        // One with a centre is a button like any other, whatever its name.
        if at.is_some() && widget.gesture.take().is_some() {
            widget.area = None;
        }
        let is_round =
            widget.gesture.is_none() && matches!(widget.kind, TouchKind::Button | TouchKind::Stick);
        if let Some(field) = slide {
            if widget.kind != TouchKind::Button || !is_round {
                return Err(field.name_error("a finger slides only between buttons"));
            }
            widget.slides = field.flag()?;
        }
        if let Some(field) = at.or(offset).or(radius).filter(|_| !is_round) {
            return Err(
                field.name_error("a drag or a pinch takes only an area, and so does a gesture")
            );
        }
        if let Some(field) = floating.filter(|_| widget.kind != TouchKind::Stick) {
            return Err(field.name_error("only a stick floats; its name must end in \"Stick\""));
        }
        if !is_placed && at.or(area).is_none() {
            return Err(node.error("this has no place; add \"at\" or \"area\""));
        }
        if let Some(area) = area {
            let mut sides = WHOLE;
            shares(area, 0.0, &mut sides, "[left, top, right, bottom], each from 0 to 1")?;
            if sides[0] >= sides[2] || sides[1] >= sides[3] {
                return Err(area.error("this area is empty; it is [left, top, right, bottom]"));
            }
            widget.area = Some(sides);
            widget.at = [(sides[0] + sides[2]) / 2.0, (sides[1] + sides[3]) / 2.0];
            widget.offset = [0.0; 2];
        }
        if let Some(at) = at {
            widget.offset = [0.0; 2];
            shares(at, 0.0, &mut widget.at, "[x, y], each from 0 to 1")?;
        }
        if let Some(offset) = offset {
            shares(offset, -1.0, &mut widget.offset, "[x, y], each from -1 to 1")?;
        }
        if let Some(radius) = radius {
            widget.radius =
                radius.number(0.01..=1.0, "a share of the shorter side, from 0.01 to 1")? as f32;
        }
        if let Some(label) = label {
            widget.label = printable(label.text()?);
        }
        if widget.kind == TouchKind::Stick {
            widget.floating = floating.map_or(Ok(widget.area.is_some()), Node::flag)?;
            widget.area.take_if(|_| !widget.floating && area.is_none());
        }
        Ok(widget)
    }
}

fn shares(node: &Node, least: f64, out: &mut [f32], wanted: &str) -> Result<(), Error> {
    if !matches!(node.value(), Value::List(items) if items.len() == out.len()) {
        return Err(node.expected(wanted));
    }
    for (share, item) in out.iter_mut().zip(node.items()) {
        *share = item.number(least..=1.0, wanted)? as f32;
    }
    Ok(())
}

/// Adds the controls that a `touch` section places.
pub(super) fn add_section(widgets: &mut Vec<Widget>, section: &Node) -> Result<(), Error> {
    for node in section.entries()? {
        let widget = Widget::read(&node)?;
        if widgets.iter().any(|known| known.control == widget.control) {
            return Err(node.name_error("this is given twice"));
        }
        if widgets.len() == MAX_CONTROLS {
            return Err(node.name_error("a map has at most 64 on-screen controls"));
        }
        widgets.push(widget);
    }
    Ok(())
}

/// Adds the other controls that bindings name, which must be those that need no placing.
pub(super) fn add_usual(widgets: &mut Vec<Widget>, bindings: &[Binding]) -> Result<(), Error> {
    for binding in bindings {
        for name in &binding.form.names_after("Touch.") {
            let (widget, is_placed) = Widget::usual(split(name).0);
            if widgets.iter().any(|known| known.control == widget.control) {
                continue;
            }
            if !is_placed {
                let mut known = Vec::new();
                widgets.iter().for_each(|widget| known.push(widget.name.as_str()));
                known.extend_from_slice(&["LeftStick", "RightStick", "Drag", "Pinch"]);
                known.extend_from_slice(&Gesture::NAMES);
                let why = unknown("on-screen control", &widget.name, known.iter().copied());
                let why =
                    format!("{why} ({} needs a place in the touch section)", quote(&widget.name));
                return Err(Error::at(binding.place.clone(), why));
            }
            widgets.push(widget);
        }
    }
    Ok(())
}
