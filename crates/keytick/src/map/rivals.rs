//! Finds, for each binding that must `wait`, the bindings that could claim its press.

use alloc::vec::Vec;

use super::{Binding, CodeIndex, Form};

use crate::conditions::wait::{Claim, Rank, Windows};

/// The `together` and `taps` bindings on each control. It is empty for a map in which none waits.
#[derive(Default)]
pub(super) struct Rivals {
    by_control: CodeIndex,
    /// Each claim with its context, or with none if no context hides it.
    lists: Vec<Vec<(Option<usize>, Claim)>>,
}

impl Rivals {
    pub fn new(bindings: &[Binding]) -> Rivals {
        let mut rivals = Rivals::default();
        if bindings.iter().any(|binding| binding.options.wait == Some(true)) {
            bindings.iter().for_each(|binding| rivals.add(binding));
        }
        rivals
    }

    fn add(&mut self, binding: &Binding) {
        let Some(claim) = claim(binding) else { return };
        let context = (binding.options.always != Some(true)).then_some(binding.context);
        for control in &binding.form.buttons() {
            let at =
                self.by_control.insert(control.code(), self.lists.len()).unwrap_or_else(|| {
                    self.lists.push(Vec::new());
                    self.lists.len() - 1
                });
            match self.lists[at].iter_mut().find(|it| (it.0, it.1.rank) == (context, claim.rank)) {
                Some((_, known)) => known.window = known.window.max(claim.window),
                None => self.lists[at].push((context, claim)),
            }
        }
    }

    /// What a binding claims when it presses, if any binding may be waiting for that.
    pub fn claim_of(&self, binding: &Binding) -> Option<Claim> {
        claim(binding).filter(|_| !self.lists.is_empty())
    }

    pub fn windows_for(&self, binding: &Binding) -> Windows {
        let (mut windows, rank) = (Windows::default(), rank(binding));
        for at in
            binding.form.buttons().iter().filter_map(|control| self.by_control.get(control.code()))
        {
            for (context, claim) in &self.lists[at] {
                if context.is_none_or(|it| it == binding.context) && claim.rank.beats(rank) {
                    let Windows { together, taps } = &mut windows;
                    let window = if claim.rank.is_together { together } else { taps };
                    *window = claim.window.max(*window);
                }
            }
        }
        windows
    }
}

pub(super) fn rank(binding: &Binding) -> Rank {
    let controls: usize = binding.form.chords().map(|chord| chord.held.len() + 1).sum();
    let is_together = matches!(binding.form, Form::Together(_));
    Rank { controls: controls as u8, taps: binding.options.taps.unwrap_or(1), is_together }
}

fn claim(binding: &Binding) -> Option<Claim> {
    let rank = rank(binding);
    let window = binding.window().filter(|_| rank.is_together || rank.taps > 1)?;
    Some(Claim { rank, window })
}
