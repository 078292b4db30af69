//! Processors change the value of an axis binding: a curve, a ramp, and so on.
//!
//! Buttons are first composed into a vector, and a stick loses its dead zone. The binding's
//! processors then run in order, and `scale`, `invert` and `per_second` come last. The built-in ones
//! implement [`Processor`] as yours do; [`Extensions`](crate::Extensions) shows how to add one.

pub(crate) mod composite;
pub(crate) mod curve;
pub(crate) mod dead_zone;
pub(crate) mod flick_stick;
mod moment;
pub(crate) mod mouse_dead_zone;
pub(crate) mod ramp;
pub(crate) mod repeat;
pub(crate) mod smooth;
pub(crate) mod smooth_below;
pub(crate) mod snap;

use alloc::{boxed::Box, vec::Vec};
use core::{any::Any, fmt};

pub use moment::Moment;
pub(crate) use moment::Wake;

use crate::Time;
use crate::vocabulary::vector::{Vec2, both};

/// A step on the way from an axis binding's controls to its action. Each binding has a copy of its
/// own, so a processor keeps its state in its fields.
pub trait Processor: dyn_clone::DynClone + Any + Send + Sync {
    /// Gives the value for the next step. x grows right and y grows up; an axis uses only x.
    ///
    /// For keys and sticks, `value` is the deflection. For the mouse, the wheel and drags it is the
    /// [travel](Moment::is_travel) of one event. This is called when the action's controls change,
    /// and as time passes only after [`Moment::run_until`]. A call may bring the same deflection again.
    fn process(&mut self, value: [f32; 2], moment: &mut Moment) -> [f32; 2];
}

dyn_clone::clone_trait_object!(Processor);

impl fmt::Debug for dyn Processor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Processor")
    }
}

/// The processors of one binding, or of several that are merged, in order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pipeline {
    pub processors: Vec<Box<dyn Processor>>,
    last_run: Option<Time>,
    /// What they asked for when they last ran.
    pub wake: Option<Wake>,
}

impl Pipeline {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.processors.is_empty()
    }

    pub fn run(&mut self, value: Vec2, moment: &mut Moment) -> Vec2 {
        moment.last_run = self.last_run.replace(moment.now()).unwrap_or(moment.now());
        let value = self.processors.iter_mut().fold(value, |value, it| it.process(value, moment));
        self.wake = moment.wake;
        // One wild number must not poison the axis's sums for ever.
        let finite = |part: f32| if part.is_finite() { part } else { 0.0 };
        moment.travel = both(|at| finite(moment.travel[at]));
        both(|at| finite(value[at]))
    }

    /// The first processor of this type.
    pub fn get<P: Processor>(&mut self) -> Option<&mut P> {
        self.processors.iter_mut().find_map(|it| (&mut **it as &mut dyn Any).downcast_mut())
    }
}
