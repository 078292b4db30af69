//! Which actions are packed, where, and which the simulation works out for itself.

use alloc::{format, vec, vec::Vec};

use super::axis::{Limit, PackedAxis};
use super::button::{self, PackedButton};
use super::order::{Direction, Order};
use super::packed::Fields;
use crate::conditions::sequence::{Pattern, Steps};
use crate::document::quote;
use crate::map::{Action, Binding, Form};
use crate::{ActionKind, ActionMap, Button, Error};

#[derive(Debug)]
pub(super) struct Plan {
    pub map: ActionMap,
    pub rate: u32,
    pub buttons: Vec<PackedButton>,
    pub axes: Vec<PackedAxis>,
    /// By button slot: its place in `buttons`, if it is packed.
    pub places: Vec<Option<u32>>,
    /// The patterns that the simulation matches.
    pub combos: Vec<u32>,
    pub order: Order,
    pub bits: u32,
}

/// What a game has asked of a layout, by each action's place in its map.
#[derive(Debug)]
pub(super) struct Choices {
    pub is_packed: Vec<bool>,
    pub limits: Vec<Option<Limit>>,
}

pub(super) fn binding_of<'a>(map: &'a ActionMap, pattern: &Pattern) -> &'a Binding {
    &map.bindings()[map.tables().links[pattern.link as usize].binding as usize]
}

impl Plan {
    pub fn new(map: &ActionMap, rate: u32, choices: &Choices) -> Result<Plan, Error> {
        let tables = map.tables();
        let combos = find_combos(map, choices)?;
        // By slot: whether it is a combo, and whether combos go by its times.
        let mut is_combo = vec![false; tables.buttons.len()];
        let (mut is_step, mut has_motion) = (is_combo.clone(), vec![false; tables.trails as usize]);
        let (mut gates, mut gate_names) = (vec![], vec![]);
        for pattern in combos.iter().map(|&at| &tables.patterns[at as usize]) {
            let Binding { options, context, .. } = binding_of(map, pattern);
            gate_names.extend(options.blocked_by.iter().flatten().map(|name| name.as_str()));
            gate_names.extend(map.contexts()[*context].holder.map(|at| map.actions()[at].name()));
            is_combo[pattern.slot as usize] = true;
            pattern.steps.actions().iter().for_each(|&slot| is_step[slot as usize] = true);
            if let Steps::Motion { trail, .. } = pattern.steps {
                has_motion[trail as usize] = true;
            }
        }

        let (mut buttons, mut axes, mut fields) = (vec![], vec![], Fields::AFTER_HEADER);
        let (mut places, mut timed, mut aimed) = (vec![None; is_combo.len()], vec![], vec![]);
        for (at, action) in map.actions().iter().enumerate().filter(|it| choices.is_packed[it.0]) {
            if action.kind() != ActionKind::Button {
                let trail = tables.axes[action.slot()].trail;
                aimed.extend(trail.filter(|&it| has_motion[it as usize]).map(|_| axes.len()));
                axes.push(PackedAxis::new(map, action, rate, choices.limits[at], &mut fields));
            } else if !is_combo[action.slot()] {
                let mut button = pack_button(map, action, &mut fields);
                let is_gate = gate_names.contains(&action.name());
                gates.extend(is_gate.then_some(buttons.len()));
                if is_gate || is_step[action.slot()] || button.buffers.iter().any(Option::is_some) {
                    button.timed_at = Some(timed.len());
                    timed.push(buttons.len());
                }
                places[action.slot()] = Some(buttons.len() as u32);
                buttons.push(button);
            }
        }
        let directions = aimed.into_iter().map(|axis| Direction::new(axis, &mut fields)).collect();
        let order = Order::new(directions, [timed, gates], !combos.is_empty(), &mut fields);
        Ok(Plan { map: map.clone(), rate, buttons, axes, places, combos, order, bits: fields.bits })
    }

    /// The place in `buttons` of an action, under any map that has it.
    #[inline]
    pub fn place_of(&self, action: Button) -> Option<usize> {
        let own = self.places.get(action.slot as usize).copied().flatten().map(|at| at as usize);
        own.filter(|&at| self.buttons[at].action == action).or_else(|| self.find_place(action))
    }

    /// The same for a handle of another map, or of an action that is not packed.
    fn find_place(&self, action: Button) -> Option<usize> {
        let action: Button = self.map.action_of(action)?.handle()?;
        self.places[action.slot as usize].map(|at| at as usize)
    }
}

fn pack_button(map: &ActionMap, action: &Action, fields: &mut Fields) -> PackedButton {
    let mut buffers = Vec::new();
    for Binding { options, .. } in map.bindings_of(action) {
        // In order, so that the order of the bindings does not matter.
        if let Err(at) = buffers.binary_search(&options.buffer) {
            buffers.insert(at, options.buffer);
        }
    }
    buffers.extend(buffers.is_empty().then_some(None));
    PackedButton {
        action: Button { slot: action.slot, tag: action.tag },
        code: fields.holding(1 << button::BITS),
        buffer: fields.holding(buffers.len() as u32),
        buffers,
        timed_at: None,
    }
}

/// The patterns that are made of actions and press a packed action. The error is for one that the
/// simulation could not run.
fn find_combos(map: &ActionMap, choices: &Choices) -> Result<Vec<u32>, Error> {
    let (tables, mut combos) = (map.tables(), Vec::new());
    let mut is_combo = vec![false; map.bindings().len()];
    let mut has_combo = vec![false; map.actions().len()];
    for (at, pattern) in (0..).zip(&tables.patterns) {
        let action = binding_of(map, pattern).action;
        if choices.is_packed[action] && !matches!(pattern.steps, Steps::Controls(_)) {
            combos.push(at);
            is_combo[tables.links[pattern.link as usize].binding as usize] = true;
            has_combo[action] = true;
        }
    }
    let is_packed = |name: &str| map.spec().position(name).is_some_and(|at| choices.is_packed[at]);
    for (binding, is_combo) in map.bindings().iter().zip(is_combo) {
        if has_combo[binding.action] {
            check_combo(binding, is_combo, &is_packed)?;
        }
    }
    Ok(combos)
}

fn check_combo(
    Binding { form, place, options, .. }: &Binding,
    is_combo: bool,
    is_packed: &dyn Fn(&str) -> bool,
) -> Result<(), Error> {
    let refuse = |why: &str| Err(Error::at(place.clone(), why));
    // The sampler does not tell which binding pressed, so its own match would be sent along.
    if !is_combo {
        return refuse(
            "a packed combo cannot also have controls; give them an action of their own",
        );
    }
    // These go by the times of releases, which are not packed.
    if options.tap.or(options.hold).is_some()
        || options.repeat.flatten().is_some()
        || options.toggle == Some(true)
        || options.conditions.is_some()
    {
        return refuse("a packed combo cannot have tap, hold, repeat, toggle or conditions");
    }
    let (steps, over) = match form {
        Form::Motion { over, button, .. } => (button.as_slice(), Some(over)),
        Form::Sequence(steps) => (&steps[..], None),
        _ => (&[][..], None),
    };
    let blockers = options.blocked_by.iter().flatten();
    match steps.iter().chain(over).chain(blockers).find(|name| !is_packed(name)) {
        Some(name) => refuse(&format!("this needs {}, which is not packed", quote(name))),
        None => Ok(()),
    }
}
