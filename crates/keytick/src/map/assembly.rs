//! Gathers the conditions and processors that one binding's options ask for.

use alloc::{boxed::Box, string::String, vec::Vec};

use super::extensions::Made;
use super::{ActionKind, Custom, Extensions, Options};
use crate::conditions::Condition;
use crate::conditions::wait::Windows;
use crate::processors::composite::Composite;
use crate::processors::dead_zone::DeadZone;
use crate::processors::{Pipeline, Processor};

/// What each line of the table of options adds to.
pub(super) struct Assembly<'a> {
    pub options: &'a Options,
    extensions: &'a Extensions,
    /// For `wait`: how long other bindings can claim this one's press.
    pub rivals: Windows,
    pub conditions: Vec<Box<dyn Condition>>,
    pub pipeline: Pipeline,
    error: Option<String>,
}

impl<'a> Assembly<'a> {
    pub fn of(
        options: &'a Options,
        extensions: &'a Extensions,
        rivals: Windows,
    ) -> Result<Assembly<'a>, String> {
        let (conditions, pipeline) = Default::default();
        let mut it = Assembly { options, extensions, rivals, conditions, pipeline, error: None };
        options.assemble(&mut it);
        it.error.take().map_or(Ok(it), Err)
    }

    pub fn condition(&mut self, condition: impl Condition) {
        self.conditions.push(Box::new(condition));
    }

    pub fn processor(&mut self, processor: impl Processor) {
        self.pipeline.processors.push(Box::new(processor));
    }

    /// Adds the game's own extensions, each of which is a `what`.
    pub fn customs(&mut self, what: &str, customs: &[Custom]) {
        for custom in customs {
            match self.extensions.make(what, custom) {
                Ok(Some(Made::Condition(made))) => self.conditions.push(made),
                Ok(Some(Made::Processor(made))) => self.pipeline.processors.push(made),
                Ok(None) => {}
                Err(why) => self.error = Some(why),
            }
        }
    }
}

impl Options {
    pub(crate) fn dead_zone(&self) -> DeadZone {
        let shape = self.deadzone_shape.unwrap_or_default();
        DeadZone { inner: self.deadzone, outer: self.outer.unwrap_or(1.0), shape }
    }

    pub(super) fn composite(&self, kind: ActionKind) -> Composite {
        let opposite = match self.opposite.unwrap_or_default() {
            // An axis has one dimension, so "up" on a throttle means that one.
            [super::Opposite::Cancel, y] if kind == ActionKind::Axis => [y; 2],
            rules => rules,
        };
        Composite { opposite, normalize: self.normalize.unwrap_or(true) }
    }
}
