use core::fmt;

/// The type of an action, which follows from its bindings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionKind {
    /// Down or up, with presses and releases.
    Button,
    /// One number.
    Axis,
    /// Two numbers: x grows right and y grows up.
    Axis2,
}

impl ActionKind {
    /// In the order of their numbers, which tapes hold.
    pub(crate) const ALL: [ActionKind; 3] =
        [ActionKind::Button, ActionKind::Axis, ActionKind::Axis2];

    /// The word for it after `type` in a map.
    pub const fn name(self) -> &'static str {
        match self {
            ActionKind::Button => "button",
            ActionKind::Axis => "axis",
            ActionKind::Axis2 => "axis2",
        }
    }
}

/// The name with its article, for messages.
impl fmt::Display for ActionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", if *self == ActionKind::Button { "a" } else { "an" }, self.name())
    }
}
