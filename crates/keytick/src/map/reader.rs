//! Reads all the ways to write the bindings of an action.

use alloc::{format, string::String, vec::Vec};

use super::chord::can_be_held;
use super::{ActionKind, Binding, Chord, Components, Form, Named, Options};
use crate::ControlKind;
use crate::conditions::sequence::{MAX_STEPS, MotionStep};
use crate::document::{Error, Node, Place, Value, is_unprintable, quote};
use crate::processors::dead_zone::STICK_DEAD_ZONE;

/// The names in a binding's table that are not options.
pub(super) const FORM_FIELDS: [&str; 19] = [
    "bind",
    "type",
    "positive",
    "negative",
    "right",
    "left",
    "up",
    "down",
    "axis",
    "x",
    "y",
    "together",
    "sequence",
    "motion",
    "over",
    "button",
    "label",
    "group",
    "rebindable",
];
/// The place of `together` among the fields from `positive` on.
const TOGETHER: usize = 9;
/// Those names, and then the options'.
const FIELDS: [&str; FORM_FIELDS.len() + Options::ALL.len()] = {
    let (mut names, mut at) = ([""; _], 0);
    while at < names.len() {
        names[at] = match at.checked_sub(FORM_FIELDS.len()) {
            None => FORM_FIELDS[at],
            Some(option) => Options::ALL[option].0,
        };
        at += 1;
    }
    names
};
/// The most bindings of one action in one context, and the most buttons of one direction.
const MAX_ALTERNATIVES: usize = 256;

/// Collects the bindings of one action in one context.
pub(super) struct Reader {
    pub action: usize,
    pub context: usize,
    pub bindings: Vec<Binding>,
    /// The `type` that was asked for, if any.
    pub declared: Option<(ActionKind, Place)>,
    pub label: Option<String>,
    pub group: Option<String>,
    /// Whether the action's own table, if it has one, leaves it to the player.
    pub rebindable: bool,
}

impl Reader {
    pub fn new(action: usize, context: usize) -> Reader {
        let (bindings, declared) = (Vec::new(), None);
        Reader { action, context, bindings, declared, label: None, group: None, rebindable: true }
    }

    /// Reads a string, a list or a table, and returns the sorts of binding that it held.
    pub fn read(&mut self, node: &Node, inherited: &Options, depth: usize) -> Result<u16, Error> {
        match node.value() {
            _ if depth > 8 => Err(node.error("bindings nest deeper than the limit of 8")),
            Value::List(_) => (node.items())
                .try_fold(0, |sorts, item| Ok(sorts | self.read(&item, inherited, depth + 1)?)),
            Value::Table(_) => self.read_table(node, inherited, depth),
            _ => self.add(node, Form::Chord(chord(node)?), inherited),
        }
    }

    fn read_table(&mut self, node: &Node, inherited: &Options, depth: usize) -> Result<u16, Error> {
        let mut options = inherited.clone();
        let mut fields = [None; FIELDS.len()];
        node.sort_fields("option", &FIELDS, &mut fields)?;
        let [bind, kind, forms @ .., label, group, rebindable] =
            fields.first_chunk::<{ FORM_FIELDS.len() }>().expect("they come first");
        let given = fields.last_chunk().expect("the options come last");
        let outer = self.rebindable;
        self.read_for_players([label, group], depth)?;
        self.rebindable = rebindable.as_ref().map_or(Ok(outer), Node::flag)?;

        let mut own = Options::NONE.clone();
        own.read(given)?;
        let gates = [own.tap.is_some(), own.hold.is_some(), own.taps.is_some()];
        match gates.iter().filter(|&&given| given).count() {
            0 => {}
            1 => (options.tap, options.hold, options.taps) = (None, None, None),
            _ => return Err(node.error("a binding takes only one of tap, hold and taps")),
        }
        options.read(given)?;

        if let Some(kind) = kind {
            use ActionKind::{Axis, Axis2, Button};
            let at = kind.choice(const { &[Button.name(), Axis.name(), Axis2.name()] })?;
            self.declared = Some(([Button, Axis, Axis2][at], kind.place()));
        }
        if bind.is_none() && kind.is_none() && forms.iter().all(Option::is_none) {
            return Err(node.error("this table binds nothing; add \"bind\""));
        }
        let mut sorts = match bind {
            Some(bind) => self.read(bind, &options, depth + 1)?,
            None => 0,
        };
        for form in spelled_out(node, forms)? {
            sorts |= self.add(node, form, &options)?;
        }
        if let Some(actions) = forms[TOGETHER].as_ref().filter(|node| !names_controls(node)) {
            sorts |= self.add_together_of_actions(actions, &options)?;
        }
        if depth > 0 {
            self.rebindable = outer;
        }
        for (option, (name, fits, needs)) in given.iter().zip(Options::ALL) {
            if let Some(option) = option.as_ref().filter(|_| sorts != 0 && sorts & fits == 0) {
                return Err(option.name_error(&format!("{name} needs {needs}, and has none here")));
            }
        }
        Ok(sorts)
    }

    /// Reads `label` and `group`.
    fn read_for_players(&mut self, fields: [&Option<Node>; 2], depth: usize) -> Result<(), Error> {
        for (field, words) in fields.iter().zip([&mut self.label, &mut self.group]) {
            let Some(node) = field else { continue };
            let text = node.text()?;
            if depth > 0 {
                return Err(node.name_error("this belongs to the action; put it beside \"bind\""));
            }
            if text.is_empty() || text.len() > 256 || text.contains(is_unprintable) {
                return Err(node.error("expected 1 to 256 bytes of printable text"));
            }
            *words = Some(text.into());
        }

        Ok(())
    }

    /// Its controls are filled in once all actions are read and rebound.
    fn add_together_of_actions(&mut self, node: &Node, options: &Options) -> Result<u16, Error> {
        let mut follows: Vec<String> = Vec::new();
        for item in node.items().take(Chord::MAX_LENGTH + 1) {
            let name = digits_as_text(&item)?;
            if follows.contains(&name) {
                return Err(item.error("together takes different actions"));
            }
            follows.push(name);
        }
        if !(2..=Chord::MAX_LENGTH).contains(&follows.len()) {
            return Err(node.error("together takes from 2 to 8 buttons"));
        }
        let sorts = self.add(node, Form::Together(Vec::new()), options)?;
        if let Some(binding) = self.bindings.last_mut() {
            binding.follows = follows;
        }
        Ok(sorts)
    }

    fn add(&mut self, node: &Node, form: Form, options: &Options) -> Result<u16, Error> {
        let mut options = options.clone();
        if self.bindings.len() == MAX_ALTERNATIVES {
            return Err(node.error("an action has at most 256 bindings in a context"));
        }
        let sorts = form.sorts(&options);
        options.keep_fitting(sorts);
        let repeats = options.repeat.flatten().is_some();
        if repeats && (options.tap.is_some() || options.toggle == Some(true)) {
            return Err(node.error("repeat needs a held button, so not tap or toggle"));
        }
        if repeats && options.per_second.is_some() {
            return Err(node.error("an axis takes only one of repeat and per_second"));
        }
        if options.deadzone.unwrap_or(STICK_DEAD_ZONE) >= options.outer.unwrap_or(1.0) {
            return Err(
                node.error("deadzone must be less than outer; unless given, they are 0.25 and 1")
            );
        }
        let mut binding = Binding::new(self.action, self.context, form, options, node.place());
        binding.rebindable = self.rebindable;
        self.bindings.push(binding);
        Ok(sorts)
    }
}

/// The forms that a table spells out in fields of their own, from `positive` on.
#[inline(never)]
fn spelled_out(table: &Node, fields: &[Option<Node>; 14]) -> Result<Vec<Form>, Error> {
    let [.., axis, x, y, at_once, steps, motion, over, button] = fields;
    let (line, cross) = (&fields[..2], &fields[2..6]);
    let mut forms = Vec::new();
    if line.iter().any(Option::is_some) {
        let mut parts: [Vec<Chord>; 2] = Default::default();
        read_directions(line, &mut parts)?;
        forms.push(Form::Line(parts));
    }
    if cross.iter().any(Option::is_some) {
        let mut parts: [Vec<Chord>; 4] = Default::default();
        read_directions(cross, &mut parts)?;
        forms.push(Form::Cross(parts));
    }
    match (axis, x, y) {
        (None, None, None) => {}
        (Some(axis), None, None) => forms.push(Form::Axes([signed(axis)?].into())),
        (None, Some(x), Some(y)) => forms.push(Form::Axes(stick(x, y)?.into())),
        _ => return Err(table.error("give either axis, or both x and y")),
    }
    if let Some(node) = at_once.as_ref().filter(|node| names_controls(node)) {
        forms.push(together(node)?);
    }
    if let Some(node) = steps {
        forms.push(sequence(node)?);
    }
    match (motion, over, button) {
        (None, None, None) => {}
        (None, Some(over), None) => forms.push(Form::Over(over.text()?.into())),
        (Some(motion), Some(over), button) => {
            let strokes =
                MotionStep::parse(&digits_as_text(motion)?).map_err(|why| motion.error(why))?;
            let (over, button) = (over.text()?, button.as_ref().map(Node::text).transpose()?);
            forms.push(Form::Motion {
                strokes,
                over: over.into(),
                button: button.map(String::from),
            });
        }
        _ => return Err(table.error("a motion needs both motion and over, its axis2 action")),
    }
    Ok(forms)
}

fn read_directions(fields: &[Option<Node>], parts: &mut [Vec<Chord>]) -> Result<(), Error> {
    for (field, part) in fields.iter().zip(parts) {
        if let Some(node) = field {
            *part = buttons(node)?;
        }
    }
    Ok(())
}

/// People leave the quotes off a digit key and off a motion such as 236.
fn digits_as_text(node: &Node) -> Result<String, Error> {
    match *node.value() {
        Value::Number(digits) if f64::from(digits as u32) == digits => {
            Ok(format!("{}", digits as u32))
        }
        Value::Text(ref text) => Ok(text.clone()),
        _ => Err(node.expected("a name such as \"Space\"")),
    }
}

fn chord(node: &Node) -> Result<Chord, Error> {
    Chord::parse(&digits_as_text(node)?).map_err(|why| node.error(&why))
}

fn buttons(node: &Node) -> Result<Vec<Chord>, Error> {
    if node.items().len() > MAX_ALTERNATIVES {
        return Err(node.error("a list has at most 256 buttons"));
    }
    let mut chords = Vec::new();
    for item in node.items() {
        let chord = chord(&item)?;
        if chord.last.buttons().is_empty() {
            let why = format!("expected a button, but {} is an axis", quote(&chord.text));
            return Err(item.error(&why));
        }
        chords.push(chord);
    }
    Ok(chords)
}

fn signed(node: &Node) -> Result<Chord, Error> {
    let chord = chord(node)?;
    match chord.last {
        Named::RawAxis(_)
        | Named::Stick(_, Components::X | Components::Y)
        | Named::TouchStick(_, Components::X | Components::Y) => Ok(chord),
        Named::Button(control) if control.is_analog() => Ok(chord),
        _ => Err(node.expected("one axis of a pad, a trigger or a custom control")),
    }
}

/// The two are read from one device at a time, and a custom control is on no pad.
fn stick(x: &Node, y: &Node) -> Result<[Chord; 2], Error> {
    let is_on_pad = |chord: &Chord| match chord.last {
        Named::Button(control) => control.kind() != ControlKind::Custom,
        named => !matches!(named, Named::TouchStick(..)),
    };
    match [signed(x)?, signed(y)?] {
        axes if is_on_pad(&axes[0]) == is_on_pad(&axes[1]) => Ok(axes),
        _ => Err(y.error("x and y must be on one device, but only one of them is on a pad")),
    }
}

/// Whether a `together` is of controls. A name that could be either is a control.
fn names_controls(node: &Node) -> bool {
    node.items().all(|item| {
        item.text().ok().is_none_or(|name| name.contains('+') || Named::find(name).is_some())
    })
}

fn together(node: &Node) -> Result<Form, Error> {
    let parts = buttons(node)?;
    if !(2..=Chord::MAX_LENGTH).contains(&parts.len()) {
        return Err(node.error("together takes from 2 to 8 buttons"));
    }
    for (at, (part, item)) in parts.iter().zip(node.items()).enumerate() {
        if !part.held.is_empty() || !can_be_held(part.last) || parts[..at].contains(part) {
            return Err(item.error("together takes different single buttons that can be held"));
        }
    }
    Ok(Form::Together(parts))
}

fn sequence(node: &Node) -> Result<Form, Error> {
    if !(2..=MAX_STEPS).contains(&node.items().len()) {
        return Err(node.error("a sequence is a list of 2 to 32 steps"));
    }
    let mut steps = Vec::new();
    for step in node.items() {
        steps.push(digits_as_text(&step)?);
    }
    Ok(Form::Sequence(steps))
}
