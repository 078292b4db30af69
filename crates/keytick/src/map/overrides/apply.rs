//! Gives a map the bindings that its `rebinds` section asks for.

use alloc::{vec, vec::Vec};

use super::conflicts::Layers;
use super::entry::{Edit, Entry, Rebind};
use super::places::{all_places, assemble, with_steps};
use super::table::{Row, Table};
use super::{Overrides, Part, entries_of};
use crate::document::{Error, Node};
use crate::lists::{CollectVec, defaults, retain};
use crate::map::options::sort;
use crate::map::{Binding, Form, Options, Spec};

const MOUSE_COUNTS_PER_SECOND: f32 = 1000.0;

/// An entry that could be read, on its way to the bindings.
struct Pending<'a> {
    entry: Entry,
    node: Node<'a>,
    adds: bool,
}

/// What does not fit is noted, and the rest applies.
pub(super) fn apply(spec: &mut Spec, section: &Node) -> Result<(), Error> {
    let mut overrides = Overrides {
        section: section.place().route.first().copied(),
        written: entries_of(section)?.into(),
        defaults: defaults(spec.actions.len()),
        ..Overrides::default()
    };
    for binding in core::mem::take(&mut spec.bindings) {
        overrides.defaults[binding.action].push(binding);
    }
    let mut by_action: Vec<Vec<Pending>> = defaults(spec.actions.len());
    for (index, node) in section.items().enumerate() {
        match Edit::read(spec, &node) {
            Ok(edit @ (Edit::Control(Rebind { action, .. }) | Edit::Tune(action, ..))) => {
                by_action[action].push(Pending { entry: Entry { index, edit }, node, adds: false });
            }
            Ok(edit) => overrides.fitting.push(Entry { index, edit }),
            Err(misfit) => overrides.misfits.push(misfit),
        }
    }

    let mut table = Table::default();
    for (action, (entries, defaults)) in by_action.iter_mut().zip(&overrides.defaults).enumerate() {
        defaults.iter().for_each(|binding| table.add_defaults(spec, binding));
        retain(entries, |Pending { entry, node, adds }| {
            let Edit::Control(rebind) = &mut entry.edit else { return true };
            let outcome = table.lay(spec, rebind, entry.index, defaults);
            outcome
                .map(|it| *adds = it)
                .map_err(|why| overrides.misfits.push(node.error(&why)))
                .is_ok()
        });
        if defaults.is_empty() {
            table.add_first_slot(spec, action);
        }
    }
    displace_new_defaults(spec, &mut table, &by_action, overrides.written.len());

    for (action, entries) in by_action.iter_mut().enumerate() {
        let mut bindings = rebound(spec, &table, &overrides.defaults[action], entries);
        for Pending { entry, node, .. } in core::mem::take(entries) {
            if let Edit::Tune(_, device, tuning) = &entry.edit
                && let Err(why) = tuning.apply(*device, &mut bindings)
            {
                overrides.misfits.push(node.error(why));
            }
            overrides.fitting.push(entry);
        }
        spec.actions[action].bindings.clear();
        for binding in bindings {
            spec.add_binding(binding)?;
        }
    }
    overrides.table = Some(table);
    spec.overrides = overrides;
    spec.bind_togethers()?;
    spec.apply_accessibility();
    Ok(())
}

/// Empties each default that holds a control which the player chose for something else before the
/// default came. One that could not be filled again, or not be empty, stays, and so does one that an
/// old save may have meant to share. Those clashes are only noted.
fn displace_new_defaults(spec: &Spec, table: &mut Table, entries: &[Vec<Pending>], count: usize) {
    let mut agreed = vec![None; count];
    for Pending { entry, .. } in entries.iter().flatten() {
        if let Edit::Control(rebind) = &entry.edit {
            agreed[entry.index] = rebind.shared_with.as_ref();
        }
    }
    // For each row: whether it gives way, and whether it clashes.
    let mut outcomes = vec![(false, false); table.rows.len()];
    table.defaults_in_the_way(&Layers::at_start(&spec.contexts), &mut |chosen, at| {
        let (row, agreed) = (&table.rows[at], table.rows[chosen].entry.and_then(|it| agreed[it]));
        let name = spec.actions[row.action].name();
        let own = &table.rows[chosen];
        match agreed {
            // The update has made the player's choice the default.
            _ if (own.action, own.part) == (row.action, row.part) => {}
            Some(agreed) if agreed.iter().any(|it| it == name) => {}
            _ if row.fixed => outcomes[chosen].1 = true,
            Some(_) if !row.part.is_some_and(Part::is_required) => outcomes[at].0 = true,
            _ => outcomes[at].1 = true,
        }
    });
    for (row, (gives_way, clashes)) in table.rows.iter_mut().zip(outcomes) {
        (row.displaced, row.clashes) = (gives_way, clashes);
        row.control.take_if(|_| gives_way);
    }
}

/// One action's bindings: its defaults with what their slots hold now, and then the added ones.
fn rebound(spec: &Spec, table: &Table, defaults: &[Binding], entries: &[Pending]) -> Vec<Binding> {
    let mut bindings = Vec::new();
    for default in defaults {
        let Binding { action, context, .. } = *default;
        let (mut kept, mut is_changed) = (Vec::new(), false);
        for (part, chord) in all_places(spec, default) {
            let mut wanted = Row::new(action, context, part, None);
            wanted.default = Some(chord);
            let row = table.find(&wanted).map(|at| &table.rows[at]);
            let changed = row.filter(|row| row.entry.is_some() || row.displaced);
            is_changed |= changed.is_some();
            if let Some(chord) = changed.map_or(&wanted.default, |row| &row.control) {
                kept.push((part, chord.clone()));
            }
        }
        let form = match kept.first() {
            _ if !is_changed => Some(default.form.clone()),
            Some((Some(Part::Step), _)) => {
                Some(with_steps(&default.form, kept.iter().map(|it| it.1.clone()).collect_vec()))
            }
            _ => assemble(spec.actions[action].kind(), &kept),
        };
        if let Some(form) = form {
            let mut binding = default.clone();
            binding.options = options_for(&form, context, Some(default), defaults);
            binding.form = form;
            bindings.push(binding);
        }
    }
    for Pending { entry, node, .. } in entries.iter().filter(|entry| entry.adds) {
        if let Edit::Control(Rebind { action, context, part, to: Some(to), .. }) = &entry.edit
            && let Some(form) = assemble(spec.actions[*action].kind(), &[(*part, to.clone())])
        {
            let options = options_for(&form, *context, None, defaults);
            bindings.push(Binding::new(*action, *context, form, options, node.place()));
        }
    }
    bindings
}

/// A new control keeps the options of the one that it replaces. One that is added, or is a stick in
/// place of a mouse, takes those of the default that is most like it: a mouse's scale means nothing
/// to a stick.
fn options_for(
    form: &Form,
    context: usize,
    own: Option<&Binding>,
    defaults: &[Binding],
) -> Options {
    let sorts = form.sorts(Options::NONE);
    let start = |context: usize| defaults.partition_point(|it| it.context < context);
    let beside = &defaults[start(context)..start(context + 1)];
    let is_among = |other: &Binding, among| other.form.sorts(&other.options) & among != 0;
    let family = if sorts & sort::LEVEL == 0 { sorts } else { sort::LEVEL };
    let like = (own.filter(|own| is_among(own, family)))
        .or_else(|| beside.iter().find(|other| is_among(other, sorts & !sort::PLANE)))
        .or_else(|| beside.iter().find(|other| is_among(other, family)));
    let mut options = like.map_or(Options::NONE, |like| &like.options).clone();
    // With no such default, a stick at its rim counts as a mouse at a usual speed.
    for other in beside.iter().filter(|_| like.is_none()) {
        match other.options.per_second {
            None if family == sort::LEVEL && is_among(other, sort::MOUSE) => {
                options.per_second = Some(MOUSE_COUNTS_PER_SECOND);
                options.scale = other.options.scale;
            }
            Some(rate) if sorts & sort::MOUSE != 0 => {
                options.scale = Some([rate / MOUSE_COUNTS_PER_SECOND; 2]);
            }
            _ => {}
        }
    }
    options.keep_fitting(form.sorts(&options));
    options
}
