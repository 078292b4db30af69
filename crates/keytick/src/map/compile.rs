//! From checked bindings to [`Tables`].

use alloc::{boxed::Box, vec, vec::Vec};
use core::ops::Range;

use super::assembly::Assembly;
use super::rivals::{Rivals, rank};
use super::tables::*;
use super::touch::stick_part;
use super::{ActionKind, Binding, Chord, Components, Extensions, Form, Named, Spec};
use crate::conditions::chain::Stage;
use crate::conditions::wait::Wait;
use crate::document::Error;
use crate::lists::{CollectVec, defaults};
use crate::processors::Pipeline;
use crate::vocabulary::vector::both;
use crate::{Control, ControlKind, Key, PadAxis};

const MAX_LINKS: usize = 1 << 16;

pub(super) struct Compiler<'a> {
    pub spec: &'a Spec,
    pub tables: Tables,
    /// The binding at work.
    pub at: usize,
    /// What its options ask for.
    stages: Vec<Stage>,
    pipeline: Pipeline,
    terms: Vec<Vec<Term>>,
}

impl Tables {
    #[inline(never)]
    pub fn compile(spec: &Spec, extensions: &Extensions) -> Result<Tables, Error> {
        let buttons = spec.actions.iter().filter(|a| a.kind() == ActionKind::Button).count();
        let axes = spec.actions.len() - buttons;
        let (tables, stages, pipeline) = Default::default();
        let mut compiler =
            Compiler { spec, tables, at: 0, stages, pipeline, terms: defaults(axes) };
        (compiler.tables.buttons, compiler.tables.axes) = (defaults(buttons), defaults(axes));
        let rivals = Rivals::new(&spec.bindings);
        for at in 0..spec.bindings.len() {
            compiler.at = at;
            compiler.assemble(extensions, &rivals)?;
            compiler.add_binding()?;
            if compiler.tables.links.len() > MAX_LINKS {
                return Err(
                    compiler.refuse("a map's bindings name at most 65536 controls in all".into())
                );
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
        tables.find_blockers(spec)?;
        tables.route_links(spec);
        tables.find_hiders(spec);
        tables.find_plain();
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

    /// Makes the conditions or the processors of the binding at work.
    fn assemble(&mut self, extensions: &Extensions, rivals: &Rivals) -> Result<(), Error> {
        let binding = self.binding();
        let Assembly { mut conditions, pipeline, .. } =
            Assembly::of(&binding.options, extensions, rivals.windows_for(binding))
                .map_err(|why| self.refuse(why))?;
        if let Some(claim) = rivals.claim_of(binding) {
            // It claims as soon as its own controls and taps are complete.
            conditions.insert(usize::from(!claim.rank.is_together), Box::new(claim));
        }
        (self.stages, self.pipeline) =
            (conditions.into_iter().map(Stage::new).collect_vec(), pipeline);
        Ok(())
    }

    fn add_binding(&mut self) -> Result<(), Error> {
        let first = self.tables.links.len() as u32;
        let is_any = self.binding().form.chords().any(|it| matches!(it.last, Named::Any(_)));
        self.tables.bindings.push(BindingEntry { is_any, ..BindingEntry::default() });
        match &self.binding().form {
            Form::Chord(chord) => self.add_chord(chord),
            Form::Line(directions) => self.add_directions(directions),
            Form::Cross(directions) => self.add_directions(directions),
            Form::Axes(axes) => self.add_axes(axes),
            Form::Together(parts) => self.add_together(parts),
            Form::Sequence(steps) => self.add_sequence(steps)?,
            Form::Motion { strokes, over, button } => self.add_motion(strokes, over, button)?,
            Form::Over(action) => self.add_over(action)?,
        }
        self.tables.bindings[self.at].links = first..self.tables.links.len() as u32;
        Ok(())
    }

    /// Adds a link, and one for each control that it needs held. Returns its index.
    pub fn link(&mut self, control: Control, held: &[Named], role: Role) -> u32 {
        let (owner, first) = (self.tables.links.len() as u32, self.tables.held.len() as u32);
        self.push_link(control, first..first + held.len() as u32, role);
        for sides in held.iter().map(|named| named.buttons()) {
            self.tables.held.push([sides[0], sides[sides.len() - 1]]);
            sides.iter().for_each(|&side| self.push_link(side, 0..0, Role::Needed { owner }));
        }
        owner
    }

    fn push_link(&mut self, control: Control, held: Range<u32>, role: Role) {
        let binding = self.binding();
        self.tables.links.push(Link {
            hiders: 0,
            control,
            held,
            window: 0,
            binding: self.at as u32,
            role,
            context: binding.context as u8,
            resumes: matches!(role, Role::Part { .. }) || binding.options.resume == Some(true),
            same_pad: binding.options.same_pad == Some(true),
        });
    }

    pub fn add_chain(&mut self) -> u32 {
        let (binding, slot, tables) = (self.binding(), self.slot(), &mut self.tables);
        let (chain, first) = (tables.chains.len() as u32, tables.stages.len() as u32);
        let wait = self.stages.iter_mut().position(|stage| stage.get::<Wait>().is_some());
        tables.stages.append(&mut self.stages);
        tables.stage_chains.resize(tables.stages.len(), chain);
        let toggles = binding.options.toggle == Some(true);
        let own = &mut tables.buttons[slot as usize].chains;
        if toggles && !own.iter().any(|&other| tables.chains[other as usize].toggles) {
            tables.toggles.push(slot);
        }
        own.push(chain);
        tables.chains.push(ChainEntry {
            slot,
            binding: self.at as u32,
            stages: first..tables.stages.len() as u32,
            toggles,
            waits: wait.map(|at| (first + at as u32, rank(binding))),
        });
        tables.bindings[self.at].chain = Some(chain);
        chain
    }

    /// A binding with no conditions needs no chain, and costs less.
    fn button_role(&mut self) -> Role {
        match self.stages.is_empty() {
            true => Role::Button { slot: self.slot() },
            false => Role::Chain { chain: self.add_chain() },
        }
    }

    fn add_chord(&mut self, chord: &Chord) {
        match chord.last {
            Named::Button(_) | Named::Either(_) | Named::Any(_) => {
                let role = self.button_role();
                for &control in &chord.last.buttons() {
                    let (control, held) = without_case(control, chord);
                    self.link(control, &held, role);
                }
            }
            Named::Cross(controls) => {
                for (direction, &control) in controls.iter().enumerate() {
                    self.add_part(control, &chord.held, direction);
                }
            }
            Named::Stick(_, components) | Named::TouchStick(_, components) => {
                let axis = |of| signed(chord.last.along(of));
                let unless = |only| (components != only).then_some(&chord.held[..]);
                let read = [unless(Components::Y), unless(Components::X)];
                self.add_stick([axis(Components::X), axis(Components::Y)], read);
            }
            Named::RawAxis(_) => self.add_axes(core::slice::from_ref(chord)),
            Named::Position(components) => self.add_position(chord, components),
            Named::Motion(components) | Named::Look(components) => {
                self.add_delta(&[Control::MOTION], chord, components);
            }
            Named::TouchTravel(control, components) | Named::PadTravel(control, components) => {
                self.add_delta(&[control], chord, components)
            }
            Named::Wheel(components) => {
                let notches = match components {
                    Components::Both => &Control::NOTCHES[..],
                    Components::X => &Control::NOTCHES[..2],
                    Components::Y => &Control::NOTCHES[2..],
                };
                self.add_delta(notches, chord, components);
            }
        }
    }

    /// Each button ends a chord in which the others must be freshly held.
    fn add_together(&mut self, parts: &[Chord]) {
        let role = self.button_role();
        self.tables.remembers_downs = true;
        for part in parts {
            let others =
                parts.iter().filter(|other| *other != part).map(|other| other.last).collect_vec();
            for &control in &part.last.buttons() {
                let link = self.link(control, &others, role) as usize;
                self.tables.links[link].window = self.binding().window().unwrap_or_default();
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
        // A pad's travel comes in thousandths, so that events keep its precision.
        let unit = if matches!(chord.last, Named::PadTravel(..)) { 0.001 } else { 1.0 };
        let (pick, scale) = match components {
            Components::Both => ([[unit, 0.0], [0.0, -unit]], [self.gain(0), self.gain(1)]),
            Components::X => ([[unit, 0.0], [0.0; 2]], [self.gain(0), 0.0]),
            Components::Y => ([[0.0, -unit], [0.0; 2]], [self.gain(1), 0.0]),
        };
        let pipeline = core::mem::take(&mut self.pipeline);
        let entry = self.push_delta(pick, scale, pipeline);
        self.tables.deltas[entry as usize].needs_lock = matches!(chord.last, Named::Look(_));
        let is_processed = !self.tables.deltas[entry as usize].pipeline.is_empty();
        self.tables.processes_motion |= is_processed && controls == [Control::MOTION];
        for &control in controls {
            self.link(control, &chord.held, Role::Delta { entry });
        }
    }

    fn push_delta(&mut self, pick: [[f32; 2]; 2], scale: [f32; 2], pipeline: Pipeline) -> u32 {
        let (entry, slot) = (self.tables.deltas.len() as u32, self.slot());
        let scaled = |dimension: usize| both(|at| pick[dimension][at] * scale[dimension]);
        let gain = [scaled(0), scaled(1)];
        if !pipeline.is_empty() {
            self.tables.axes[slot as usize].processed_deltas.push(entry);
        }
        self.tables.deltas.push(DeltaEntry {
            slot,
            gain,
            pick,
            scale,
            pipeline,
            needs_lock: false,
        });
        entry
    }

    fn add_directions(&mut self, directions: &[Vec<Chord>]) {
        for (direction, chords) in directions.iter().enumerate() {
            for chord in chords {
                for &control in &chord.last.buttons() {
                    let (control, held) = without_case(control, chord);
                    self.add_part(control, &held, direction);
                }
            }
        }
    }

    /// Buttons of one action that follow the same rules merge into one term.
    fn add_part(&mut self, control: Control, held: &[Named], direction: usize) {
        // A notch lasts no time, so as a direction it adds its travel, as the wheel does.
        if let Some(notch) = Control::NOTCHES.iter().position(|&notch| notch == control) {
            let (mut pick, mut scale) = ([[0.0; 2]; 2], [0.0; 2]);
            pick[direction / 2][notch / 2] = if notch % 2 == direction % 2 { 1.0 } else { -1.0 };
            scale[direction / 2] = self.signed_scale(direction / 2);
            let entry = self.push_delta(pick, scale, Pipeline::default());
            self.link(control, held, Role::Delta { entry });
            return;
        }
        let (slot, options, analog) = (self.slot(), &self.binding().options, control.is_analog());
        let role = if analog { Role::Level { slot } } else { Role::Part { slot } };
        let link = self.link(control, held, role);
        let part =
            Part { link, direction: direction as u8, analog, gain: self.gain(direction / 2) };
        let new =
            self.term(Feed::Buttons(options.composite(self.binding().form.kind())), vec![part]);
        let is_alike = |term: &&mut Term| {
            let same_processors = (term.pipeline.is_empty() && new.pipeline.is_empty())
                || self.spec.bindings[term.binding as usize].options.assembles_like(options);
            term.feed == new.feed && term.shape == new.shape && same_processors
        };
        match self.terms[slot as usize].iter_mut().find(is_alike) {
            Some(term) => term.parts.push(part),
            None => self.terms[slot as usize].push(new),
        }
    }

    fn term(&self, feed: Feed, parts: Vec<Part>) -> Term {
        let (options, pipeline) = (&self.binding().options, self.pipeline.clone());
        let shape =
            Shape { dead_zone: options.dead_zone(), per_second: options.per_second.is_some() };
        Term { shape, pipeline, binding: self.at as u32, feed, parts, even_gains: None }
    }

    fn add_position(&mut self, chord: &Chord, components: Components) {
        let link = self.link(Control::POINTER, &chord.held, Role::Level { slot: self.slot() });
        let part =
            |at: u8| Part { link, direction: 2 * at, analog: true, gain: self.gain(at.into()) };
        let parts = (0..1 + u8::from(components == Components::Both)).map(part).collect_vec();
        let term = self.term(Feed::Position { reads_y: components == Components::Y }, parts);
        let slot = self.slot() as usize;
        self.terms[slot].push(term);
    }

    fn add_axes(&mut self, axes: &[Chord]) {
        let (x, y) = (&axes[0], axes.get(1));
        let controls = [signed(x.last), y.and_then(|y| signed(y.last))];
        self.add_stick(controls, [Some(&x.held), y.map(|y| &y.held[..])]);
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
        let (slot, term) =
            (self.slot(), self.term(Feed::Stick { axes, reads_y: read[0].is_none() }, parts));
        self.terms[slot as usize].push(term);
    }
}

/// Under Ctrl and Meta, platforms disagree on the case of a letter. So a shortcut's letter is matched
/// in lower case, and a capital in the map stands for Shift.
fn without_case(control: Control, chord: &Chord) -> (Control, Vec<Named>) {
    let mut held = chord.held.clone();
    match control.kind() {
        ControlKind::Char(letter) if letter.is_ascii_uppercase() && chord.is_shortcut() => {
            let shift = Named::Either([Key::ShiftLeft, Key::ShiftRight]);
            if !held.contains(&shift) && held.len() + 1 < Chord::MAX_LENGTH {
                held.push(shift);
            }
            (Control::char(letter.to_ascii_lowercase()), held)
        }
        _ => (control, held),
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
