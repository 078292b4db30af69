//! Typed handles. Each holds its action's place and the hash of its name: the place makes a read one
//! array index, and the hash keeps the handle right under any other map that has the action.

use crate::ActionKind;

/// A [`Button`], an [`Axis`] or an [`Axis2`].
pub trait Handle: Copy + sealed::Parts {
    /// The type of action that it reads.
    const KIND: ActionKind;
}

pub(crate) mod sealed {
    pub trait Parts {
        fn new(slot: u32, tag: u32) -> Self;
        fn tag(self) -> u32;
    }
}

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Eq)]
        pub struct $name {
            pub(crate) slot: u32,
            pub(crate) tag: u32,
        }

        impl Handle for $name {
            const KIND: ActionKind = ActionKind::$name;
        }

        impl sealed::Parts for $name {
            fn new(slot: u32, tag: u32) -> $name {
                $name { slot, tag }
            }

            fn tag(self) -> u32 {
                self.tag
            }
        }

        impl PartialEq for $name {
            #[inline]
            fn eq(&self, other: &$name) -> bool {
                self.tag == other.tag
            }
        }

        impl core::hash::Hash for $name {
            fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
                self.tag.hash(state);
            }
        }
    };
}

handle! {
    /// A button action: `input[jump]` is its [`ButtonState`](crate::ButtonState).
    Button
}
handle! {
    /// An axis action: `input[zoom]` is its [`AxisState`](crate::AxisState).
    Axis
}
handle! {
    /// An axis2 action: `input[walk]` is its [`Axis2State`](crate::Axis2State).
    Axis2
}
