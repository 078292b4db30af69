//! From checked bindings to [`Tables`].

use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::tables::*;
use super::touch::stick_part;
use super::{ActionKind, Binding, Chord, Components, Form, Named, Spec};
use crate::analog::{Composite, Shape, is_analog};
use crate::document::Error;
use crate::trigger::Trigger;
use crate::{Control, ControlKind, PadAxis};

/// The window for buttons pressed `together`, in microseconds: three frames at 60 Hz.
const TOGETHER_WINDOW: u32 = 50_000;

const MAX_LINKS: usize = 1 << 16;

pub(super) struct Compiler<'a> {
    pub spec: &'a Spec,
    pub tables: Tables,
    /// The binding at work.
    pub at: usize,
    terms: Vec<Vec<Term>>,
}

impl Tables {
    #[inline(never)]
    pub fn compile(spec: &Spec) -> Result<Tables, Error> {
        let buttons = spec.actions.iter().filter(|a| a.kind() == ActionKind::Button).count();
        let axes = spec.actions.len() - buttons;
        let tables = Tables {
            buttons: vec![ButtonEntry::default(); buttons],
            axes: vec![AxisEntry::default(); axes],
            touch: spec.touch.clone(),
            ..Tables::default()
        };
        let mut compiler = Compiler { spec, tables, at: 0, terms: vec![Vec::new(); axes] };
        for at in 0..spec.bindings.len() {
            compiler.at = at;
            compiler.add_binding()?;
            if compiler.tables.links.len() > MAX_LINKS {
                let place = compiler.binding().place.clone();
                return Err(Error::at(
                    place,
                    "a map's bindings name at most 65536 controls in all",
                ));
            }
        }
        compiler.refuse_loops()?;
        let Compiler { mut tables, mut terms, .. } = compiler;
        for (axis, terms) in tables.axes.iter_mut().zip(&mut terms) {
            let first = tables.terms.len() as u32;
            tables.terms.append(terms);
            axis.terms = first..tables.terms.len() as u32;
        }
        tables.terms.iter_mut().for_each(|term| term.even_gains = term.find_even_gains());
        tables.route_links();
        tables.find_hiders(spec);
        Ok(tables)
    }
}

impl<'a> Compiler<'a> {
    pub fn binding(&self) -> &'a Binding {
        &self.spec.bindings[self.at]
    }

    pub fn slot(&self) -> u32 {
        self.spec.actions[self.binding().action].slot
    }

    fn add_binding(&mut self) -> Result<(), Error> {
        let first = self.tables.links.len() as u32;
        self.tables.bindings.push(BindingEntry::default());
        match &self.binding().form {
            Form::Chord(chord) => self.add_chord(chord),
            Form::Line(directions) => self.add_directions(directions),
            Form::Cross(directions) => self.add_directions(directions),
            Form::Axes(axes) => self.add_axes(axes),
            Form::Together(parts) => self.add_together(parts),
            Form::Sequence(steps) => self.add_sequence(steps)?,
            Form::Motion { strokes, over, button } => self.add_motion(strokes, over, button)?,
        }
        self.tables.bindings[self.at].links = first..self.tables.links.len() as u32;
        Ok(())
    }

    /// Adds a link, and one for each control that it needs held. Returns its index.
    pub fn link(&mut self, trigger: Control, held: &[Named], role: Role) -> u32 {
        let (owner, first) = (self.tables.links.len() as u32, self.tables.held.len() as u32);
        self.push_link(trigger, first..first + held.len() as u32, role);
        for sides in held.iter().map(|named| named.buttons()) {
            self.tables.held.push([sides[0], sides[sides.len() - 1]]);
            sides.into_iter().for_each(|side| self.push_link(side, 0..0, Role::Needed { owner }));
        }
        owner
    }

    fn push_link(&mut self, trigger: Control, held: Range<u32>, role: Role) {
        let binding = self.binding();
        self.tables.links.push(Link {
            hiders: 0,
            trigger,
            held,
            window: 0,
            binding: self.at as u32,
            role,
            context: binding.context as u8,
            resumes: matches!(role, Role::Part { .. }) || binding.options.resume == Some(true),
        });
    }

    pub fn add_trigger(&mut self) -> u32 {
        let index = self.tables.triggers.len() as u32;
        self.tables.triggers.push(Trigger::new(self.slot(), &self.binding().options));
        self.tables.bindings[self.at].trigger = Some(index);
        index
    }

    fn button_role(&mut self) -> Role {
        match Trigger::new(self.slot(), &self.binding().options).is_plain() {
            true => Role::Button { slot: self.slot() },
            false => Role::Timed { trigger: self.add_trigger() },
        }
    }

    fn add_chord(&mut self, chord: &Chord) {
        match chord.trigger {
            Named::Button(_) | Named::Either(_) => {
                let role = self.button_role();
                for control in chord.trigger.buttons() {
                    self.link(control, &chord.held, role);
                }
            }
            Named::Cross(controls) => {
                for (direction, control) in controls.into_iter().enumerate() {
                    self.add_part(control, &chord.held, direction);
                }
            }
            Named::Stick(_, components) | Named::TouchStick(_, components) => {
                let axes = [Components::X, Components::Y].map(|of| signed(chord.trigger.along(of)));
                let read = [components != Components::Y, components != Components::X];
                self.add_stick(axes, read.map(|read| read.then_some(&chord.held[..])));
            }
            Named::RawAxis(_) => self.add_axes(core::slice::from_ref(chord)),
            Named::Motion(components) | Named::Look(components) => {
                self.add_delta(&[Control::MOTION], chord, components);
            }
            Named::TouchTravel(control, components) => {
                self.add_delta(&[control], chord, components)
            }
            Named::Wheel(Components::X) => {
                self.add_delta(&[Control::WHEEL_RIGHT, Control::WHEEL_LEFT], chord, Components::X);
            }
            Named::Wheel(_) => {
                self.add_delta(&[Control::WHEEL_UP, Control::WHEEL_DOWN], chord, Components::Y);
            }
        }
    }

    /// Each button triggers a chord in which the others must be freshly held.
    fn add_together(&mut self, parts: &[Chord]) {
        let role = self.button_role();
        self.tables.remembers_downs = true;
        for part in parts {
            let others: Vec<Named> =
                parts.iter().filter(|other| *other != part).map(|other| other.trigger).collect();
            for control in part.trigger.buttons() {
                let link = self.link(control, &others, role) as usize;
                self.tables.links[link].window =
                    self.binding().options.within.unwrap_or(TOGETHER_WINDOW);
            }
        }
    }

    /// The factor on keys and sticks.
    fn gain(&self, dimension: usize) -> f32 {
        self.signed_scale(dimension) * self.binding().options.per_second.unwrap_or(1.0)
    }

    /// The factor on travel, which is never a rate.
    fn signed_scale(&self, dimension: usize) -> f32 {
        let options = &self.binding().options;
        // An axis has one dimension, so `invert = "y"` on the y of a stick means that one.
        let inverted = options.invert.is_some_and(|[x, y]| match self.binding().form.kind() {
            ActionKind::Axis2 => [x, y][dimension],
            _ => x || y,
        });
        let scale = options.scale.map_or(1.0, |scale| scale[dimension]);
        if inverted { -scale } else { scale }
    }

    fn add_delta(&mut self, controls: &[Control], chord: &Chord, components: Components) {
        let gain = match components {
            Components::Both => [[self.gain(0), 0.0], [0.0, -self.gain(1)]],
            Components::X => [[self.gain(0), 0.0], [0.0; 2]],
            Components::Y => [[0.0, -self.gain(1)], [0.0; 2]],
        };
        for &control in controls {
            self.link_delta(control, &chord.held, gain, matches!(chord.trigger, Named::Look(_)));
        }
    }

    fn link_delta(
        &mut self,
        control: Control,
        held: &[Named],
        gain: [[f32; 2]; 2],
        needs_lock: bool,
    ) {
        self.link(control, held, Role::Delta { entry: self.tables.deltas.len() as u32 });
        self.tables.deltas.push(DeltaEntry { slot: self.slot(), gain, needs_lock });
    }

    fn add_directions(&mut self, directions: &[Vec<Chord>]) {
        for (direction, chords) in directions.iter().enumerate() {
            for chord in chords {
                for control in chord.trigger.buttons() {
                    self.add_part(control, &chord.held, direction);
                }
            }
        }
    }

    /// Buttons of one action that follow the same rules merge into one term.
    fn add_part(&mut self, control: Control, held: &[Named], direction: usize) {
        // A notch lasts no time, so as a direction it adds its travel, as the wheel does.
        if let Some(notch) = Control::NOTCHES.iter().position(|&notch| notch == control) {
            let (mut gain, agrees) = ([[0.0; 2]; 2], notch % 2 == direction % 2);
            gain[direction / 2][notch / 2] =
                self.signed_scale(direction / 2) * if agrees { 1.0 } else { -1.0 };
            return self.link_delta(control, held, gain, false);
        }
        let (slot, options, analog) = (self.slot(), &self.binding().options, is_analog(control));
        let role = if analog { Role::Level { slot } } else { Role::Part { slot } };
        let link = self.link(control, held, role);
        let part =
            Part { link, direction: direction as u8, analog, gain: self.gain(direction / 2) };
        let kind = self.binding().form.kind();
        let (shape, composite) = (Shape::new(options), Composite::new(options, kind));
        self.tables.axes[slot as usize].ramps |= composite.ramp > 0;
        let (terms, feed) = (&mut self.terms[slot as usize], Feed::Buttons(composite));
        match terms.iter_mut().find(|term| term.feed == feed && term.shape == shape) {
            Some(term) => term.parts.push(part),
            None => terms.push(Term { shape, feed, parts: vec![part], even_gains: None }),
        }
    }

    fn add_axes(&mut self, axes: &[Chord]) {
        let controls = [0, 1].map(|at| signed(axes.get(at)?.trigger));
        self.add_stick(controls, [0, 1].map(|at| Some(&axes.get(at)?.held[..])));
    }

    /// `read` has, for each dimension that is part of the value, what must be held for it.
    fn add_stick(&mut self, axes: [Option<Signed>; 2], read: [Option<&[Named]>; 2]) {
        let mut parts = Vec::new();
        for direction in 0..4 {
            let dimension = usize::from(direction / 2);
            let (Some(axis), Some(held)) = (axes[dimension], read[dimension]) else { continue };
            // Each half of a pad's axis is a control of its own, which a context can hide.
            let control = match axis.control.kind() {
                ControlKind::PadAxis(pad) => {
                    Control::pad_lean(pad, (direction % 2 == 0) != axis.flipped)
                }
                _ => axis.control,
            };
            let link = self.link(control, held, Role::Level { slot: self.slot() });
            parts.push(Part { link, direction, analog: true, gain: self.gain(dimension) });
        }
        let (slot, shape) = (self.slot() as usize, Shape::new(&self.binding().options));
        let feed = Feed::Stick { axes, reads_y: read[0].is_none() };
        self.terms[slot].push(Term { shape, feed, parts, even_gains: None });
    }
}

/// A stick's y grows down in events and up in actions.
fn signed(named: Named) -> Option<Signed> {
    let (control, flipped) = match named {
        Named::Stick(x, Components::Y) => (PadAxis::from_index(x.index() + 1)?.into(), true),
        Named::Stick(axis, _) | Named::RawAxis(axis) => (axis.into(), false),
        Named::TouchStick(stick, of) => {
            (stick_part(stick, usize::from(of == Components::Y)), false)
        }
        Named::Button(control) => (control, false),
        _ => return None,
    };
    Some(Signed { control, flipped })
}
