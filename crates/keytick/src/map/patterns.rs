//! Compiles sequences, motions and buttons over axes, which name other actions and so are checked last.

use alloc::{format, string::String, vec, vec::Vec};

use super::compile::Compiler;
use super::tables::{NO_CONTROL, Role};
use super::{ActionKind, Chord, Named};
use crate::Control;
use crate::conditions::flick::Flick;
use crate::conditions::sequence::{MotionStep, Pattern, Steps};
use crate::document::{Error, quote};

/// How many levels deep a sequence may use other sequences as steps. The resolver recurses as deep.
const MAX_NESTING: u32 = 16;

impl Compiler<'_> {
    pub(super) fn refuse(&self, why: String) -> Error {
        Error::at(self.binding().place.clone(), why)
    }

    fn refuse_loop(&self) -> Error {
        let name = quote(self.spec.actions[self.binding().action].name());
        self.refuse(format!("the sequence of {name} refers to itself, or nests over 16 deep"))
    }

    fn slot_of(&self, name: &str, kind: ActionKind) -> Result<u32, Error> {
        let found = self.spec.find(name, kind).map_err(|why| self.refuse(why))?;
        Ok(self.spec.actions[found].slot)
    }

    /// Adds the pattern, and a link for each control that can end it. Returns the pattern's index.
    fn add_pattern(&mut self, steps: Steps, last: &[Control]) -> u32 {
        let (chain, pattern) = (self.add_chain(), self.tables.patterns.len() as u32);
        let link = self.tables.links.len() as u32;
        for &control in last {
            self.link(control, &[], Role::Finish { chain, pattern });
        }
        let options = &self.binding().options;
        let within = options.within.unwrap_or(self.spec.with_more_time(steps.usual_window()));
        self.tables.patterns.push(Pattern::new(
            steps,
            link,
            self.slot(),
            within,
            options.stray,
            options.charge,
        ));
        pattern
    }

    #[inline(never)]
    pub(super) fn add_sequence(&mut self, names: &[String]) -> Result<(), Error> {
        if names.iter().all(|name| self.spec.position(name).is_some()) {
            let mut slots = Vec::new();
            for name in names {
                let slot = self.slot_of(name, ActionKind::Button)?;
                self.tables.buttons[slot as usize].in_sequence = true;
                slots.push(slot);
            }
            let last = slots[slots.len() - 1] as usize;
            let pattern = self.add_pattern(Steps::Actions(slots), &[NO_CONTROL]);
            self.tables.buttons[last].finishes.push(pattern);
            return Ok(());
        }
        let is_known =
            |name: &str| self.spec.position(name).is_some() || Named::find(name).is_some();
        if let Some(typo) = names.iter().find(|name| !is_known(name)) {
            if Chord::parse(typo).is_ok_and(|chord| !chord.held.is_empty()) {
                let why = "is a chord; bind each step to an action, and list those";
                return Err(self.refuse(format!("the step {} {why}", quote(typo))));
            }
            return Err(self.refuse(self.spec.unknown_control_or_action("step", typo)));
        }
        // A step is one control or either of two.
        let (mut steps, mut sides) = (Vec::new(), Vec::new());
        let mut last = 0;
        for name in names {
            let controls = self.step_controls(name)?;
            sides.push([controls[0], controls[controls.len() - 1]]);
            last = steps.len();
            steps.extend_from_slice(&controls);
        }
        let owner = self.tables.links.len() as u32;
        self.add_pattern(Steps::Controls(sides), &steps[last..]);
        for &control in &steps[..last] {
            self.link(control, &[], Role::Needed { owner });
        }
        self.tables.remembers_downs = true;
        Ok(())
    }

    fn step_controls(&self, name: &str) -> Result<Vec<Control>, Error> {
        let why = match Named::find(name).map(Named::buttons) {
            Some(controls) if controls.len() > 2 => "stands for many buttons",
            Some(controls) if !controls.is_empty() => return Ok(controls),
            Some(_) => "is not a button",
            None if self.spec.position(name) == Some(self.binding().action) => {
                return Err(self.refuse_loop());
            }
            None => "is an action, but other steps are controls",
        };
        Err(self.refuse(format!("the step {} {why}", quote(name))))
    }

    pub(super) fn add_motion(
        &mut self,
        strokes: &[MotionStep],
        over: &str,
        button: &Option<String>,
    ) -> Result<(), Error> {
        let axis = self.slot_of(over, ActionKind::Axis2)? as usize;
        let button =
            button.as_ref().map(|name| self.slot_of(name, ActionKind::Button)).transpose()?;
        let trail = *self.tables.axes[axis].trail.get_or_insert(self.tables.trails);
        self.tables.trails = self.tables.trails.max(trail + 1);
        let steps = Steps::Motion { strokes: strokes.into(), trail, button };
        let pattern = self.add_pattern(steps, &[NO_CONTROL]);
        match button {
            Some(button) => self.tables.buttons[button as usize].finishes.push(pattern),
            None => self.tables.axes[axis].finishes.push(pattern),
        }
        Ok(())
    }

    pub(super) fn add_over(&mut self, name: &str) -> Result<(), Error> {
        let axis = &self.spec.actions[self.spec.find_any(name).map_err(|why| self.refuse(why))?];
        if axis.kind == ActionKind::Button {
            return Err(self.refuse(format!("the action {} is a button, not an axis", quote(name))));
        }
        let (options, chain) = (&self.binding().options, self.add_chain());
        let threshold =
            options.threshold.unwrap_or(options.flick.map_or(0.5, |_| Flick::THRESHOLD));
        let link = self.link(NO_CONTROL, &[], Role::Over { chain });
        self.tables.axes[axis.slot()].buttons.push((link, threshold));
        Ok(())
    }

    /// Refuses a pattern that depends on its own action. Each round lifts an action one level
    /// above those that it is made of, so only a loop, or a tower, keeps on rising.
    pub(super) fn refuse_loops(&mut self) -> Result<(), Error> {
        let mut levels = vec![0u32; self.tables.buttons.len()];
        for _ in 0..=MAX_NESTING {
            for pattern in &self.tables.patterns {
                let below = pattern.steps.actions().iter().map(|&slot| levels[slot as usize] + 1);
                let level = below.fold(levels[pattern.slot as usize], u32::max);
                levels[pattern.slot as usize] = level;
                if level > MAX_NESTING {
                    self.at = self.tables.links[pattern.link as usize].binding as usize;
                    return Err(self.refuse_loop());
                }
            }
        }
        Ok(())
    }
}
