//! Shortcuts for the plainest bindings, which are most of any map and nearly all of its events.

use alloc::vec::Vec;

use super::{ContextSet, Feed, Role, Tables, span};
use crate::lists::CollectVec;
use crate::processors::composite::{Contest, Opposite};
use crate::vocabulary::vector::Vec2;
use crate::{Control, ControlKind, Key};

#[derive(Debug, Default)]
pub(crate) struct Plain {
    /// By key: the key and its links, if they are all plain.
    pub keys: Vec<Option<(Key, Vec<PlainLink>)>>,
    /// Whether what a key types can matter.
    pub has_characters: bool,
}

/// A link that is on while its key is down and it is live: no chord or sequence competes for the key.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlainLink {
    pub hiders: ContextSet,
    pub index: u32,
    pub context: u8,
    pub target: Target,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    /// A button action with no conditions, which nothing follows.
    Button {
        slot: u32,
    },
    Axis {
        slot: u32,
    },
    /// Any other button action.
    Buttons,
}

/// An axis such as `WASD`, whose value follows from which of its four directions are held.
#[derive(Clone, Debug)]
pub(crate) struct PlainAxis {
    /// The link of each button, and the bit of its direction.
    pub parts: Vec<(u32, u32)>,
    /// By those bits: where the buttons point.
    pub directions: [Vec2; 16],
    pub gains: Vec2,
}

impl Tables {
    /// This is the last step of compiling.
    pub(in crate::map) fn find_plain(&mut self) {
        let mut plain = Plain::default();
        for route in &self.routes[..256] {
            let (mut links, mut is_plain) = (Vec::new(), !route.contested);
            for (index, link) in self.links_in(&route.links) {
                let target = match link.role {
                    Role::Button { slot } if !self.buttons[slot as usize].followed => {
                        Target::Button { slot }
                    }
                    Role::Part { slot } => Target::Axis { slot },
                    Role::Button { .. } | Role::Chain { .. } => Target::Buttons,
                    _ => {
                        is_plain = false;
                        break;
                    }
                };
                let (hiders, context) = (link.hiders, link.context);
                links.push(PlainLink { hiders, index: index as u32, context, target });
            }
            let key = route.control.as_key().filter(|_| is_plain);
            plain.keys.push(key.map(|key| (key, links)));
        }
        let mut sparse = self.routes[Control::DENSE..].iter();
        plain.has_characters =
            sparse.any(|route| matches!(route.control.kind(), ControlKind::Char(_)));
        self.plain = plain;
        (0..self.axes.len()).for_each(|slot| self.axes[slot].plain = self.plain_axis(slot));
    }

    fn plain_axis(&self, slot: usize) -> Option<PlainAxis> {
        let axis = &self.axes[slot];
        let [term] = &self.terms[span(&axis.terms)] else { return None };
        let (Feed::Buttons(composite), Some(gains)) = (term.feed, term.even_gains) else {
            return None;
        };
        let is_plain = term.pipeline.is_empty()
            && !term.shape.per_second
            && axis.processed_deltas.is_empty()
            && !composite
                .opposite
                .iter()
                .any(|rule| matches!(rule, Opposite::First | Opposite::Last));
        let direction = |bits: usize| {
            let levels = [0, 1, 2, 3].map(|direction| (bits >> direction & 1) as f32);
            composite.compose(levels, &mut Contest::default())
        };
        let parts = term.parts.iter().map(|part| (part.link, 1 << part.direction));
        is_plain.then(|| PlainAxis {
            parts: parts.collect_vec(),
            directions: core::array::from_fn(direction),
            gains,
        })
    }
}
