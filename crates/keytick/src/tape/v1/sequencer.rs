//! The sequencer's state as facts.

use alloc::vec::Vec;

use super::facts::{About, Field, List, Walk};
use crate::conditions::sequence::{History, Mark, Sequencer, Steps};
use crate::map::tables::Tables;

impl Field for Mark {
    fn walk(&mut self, walk: &mut Walk) {
        let Mark { token, alias, clock } = self;
        token.walk(walk);
        alias.walk(walk);
        clock.walk(walk);
    }
}

fn walk_history(history: &mut History, subject: u64, walk: &mut Walk) {
    let mut marks = Vec::new();
    walk.fact(About::History, subject, &mut [&mut List(&mut marks, Mark::default())]);
    *history = History::default();
    marks.into_iter().rev().for_each(|mark| history.push(mark));
}

impl Sequencer {
    /// Reads all but the facing.
    pub fn walk(&mut self, tables: &Tables, walk: &mut Walk) {
        let Sequencer { downs, presses, trails, unspent, facing: _, is_exact: _ } = self;
        walk_history(downs, 0, walk);
        walk_history(presses, 1, walk);
        for (slot, axis) in tables.axes.iter().enumerate() {
            let Some(trail) = axis.trail.map(|at| &mut trails[at as usize]) else { continue };
            walk_history(trail, 2 + slot as u64, walk);
            let is_direction = |mark: Mark| (1..=9).contains(&mark.token);
            walk.check(trail.count > 0 && trail.back_to(0).all(is_direction));
        }
        for (pattern, unspent) in tables.patterns.iter().zip(unspent) {
            let history = match pattern.steps {
                Steps::Controls(_) => &*downs,
                Steps::Actions(_) => &*presses,
                Steps::Motion { trail, .. } => &trails[trail as usize],
            };
            let mut usable = 0u64;
            let binding = tables.links[pattern.link as usize].binding;
            walk.fact(About::Pattern, binding.into(), &mut [&mut usable]);
            if walk.check(usable <= history.count) {
                *unspent = history.count - usable;
            }
        }
    }
}
