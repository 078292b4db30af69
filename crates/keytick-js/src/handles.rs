//! Where JavaScript's handles find their actions in memory.
//!
//! An input may show another snapshot after each tick or step, so the addresses of its buttons and
//! axes are published in one place. JavaScript moves its handles by as much as those move.

use keytick::{ActionKind, ActionMap, Axis, Axis2, Button, Snapshot};

use crate::base::*;

#[derive(Clone, Copy)]
pub(crate) enum AnyHandle {
    Button(Button),
    /// An axis is stored as an axis2 that uses only x.
    Axis(Axis),
    Axis2(Axis2),
}

impl AnyHandle {
    fn kind(self) -> ActionKind {
        match self {
            AnyHandle::Button(_) => ActionKind::Button,
            AnyHandle::Axis(_) => ActionKind::Axis,
            AnyHandle::Axis2(_) => ActionKind::Axis2,
        }
    }
}

/// Every action that an input's maps have had. JavaScript knows each by its place here.
pub(crate) struct Handles {
    all: Vec<(AnyHandle, String)>,
    /// The id of each button of `map`, by slot.
    button_ids: Vec<u32>,
    /// The map that was last adopted.
    map: ActionMap,
    /// Whether `map` lacks some of the actions. Those are at no steady offset.
    has_retired: bool,
    /// Whether JavaScript has yet to learn of `map`.
    is_stale: bool,
    /// The addresses of the shown buttons, axes and keys, in words: `ShownWord` in the layout.
    shown: [usize; 3],
}

fn word<T>(of: *const T) -> usize {
    of.addr() / 4
}

impl Handles {
    pub(crate) fn new(map: &ActionMap) -> Handles {
        let mut handles = Handles {
            all: Vec::new(),
            button_ids: Vec::new(),
            map: map.clone(),
            has_retired: false,
            is_stale: true,
            shown: [0; 3],
        };
        handles.adopt(map);
        handles
    }

    /// Gives an id to each action of `map` that has none.
    pub(crate) fn adopt(&mut self, map: &ActionMap) {
        const NONE: u32 = u32::MAX;
        let actions = map.actions();
        let (mut buttons, mut axes) = (vec![NONE; actions.len()], vec![NONE; actions.len()]);
        for (id, (handle, _)) in self.all.iter().enumerate() {
            let (action, ids) = match *handle {
                AnyHandle::Button(it) => (map.action_of(it), &mut buttons),
                AnyHandle::Axis(it) => (map.action_of(it), &mut axes),
                AnyHandle::Axis2(it) => (map.action_of(it), &mut axes),
            };
            if let Some(action) = action.filter(|action| action.kind() == handle.kind()) {
                ids[action.slot()] = id as u32;
            }
        }
        for action in actions {
            let ids = if action.kind() == ActionKind::Button { &mut buttons } else { &mut axes };
            let handle = (action.handle().map(AnyHandle::Button))
                .or(action.handle().map(AnyHandle::Axis))
                .or(action.handle().map(AnyHandle::Axis2));
            if let (Some(handle), NONE) = (handle, ids[action.slot()]) {
                ids[action.slot()] = self.all.len() as u32;
                self.all.push((handle, action.name().into()));
            }
        }
        self.has_retired = self.all.len() > actions.len();
        (self.button_ids, self.map, self.is_stale) = (buttons, map.clone(), true);
    }

    /// Publishes where `snapshot` is, and tells whether the offsets have changed as well.
    #[inline(always)]
    pub(crate) fn follow(&mut self, snapshot: &Snapshot) -> bool {
        let (shown, is_same_map) = keytick_js_hot::locate(snapshot, &self.map);
        if !is_same_map {
            self.adopt(snapshot.map());
        }
        let retired_moved = self.has_retired && self.shown != shown;
        self.shown = shown;
        core::mem::take(&mut self.is_stale) || retired_moved
    }

    /// The word at which the addresses are published. It never changes.
    pub(crate) fn shown_at(&self) -> usize {
        word(&self.shown)
    }

    /// The name and the type of each action, by id.
    pub(crate) fn actions(&self) -> impl Iterator<Item = (&str, ActionKind)> {
        self.all.iter().map(|(handle, name)| (name.as_str(), handle.kind()))
    }

    /// The word at which each action is in `snapshot`, by id.
    pub(crate) fn places(&self, snapshot: &Snapshot) -> impl Iterator<Item = usize> {
        self.all.iter().map(move |(handle, _)| match *handle {
            AnyHandle::Button(it) => word(&snapshot[it]),
            // An axis's x comes one word into its state.
            AnyHandle::Axis(it) => word(&snapshot[it]) - 1,
            AnyHandle::Axis2(it) => word(&snapshot[it]),
        })
    }

    /// A tape may have edges of actions that no map of this input has had.
    pub(crate) fn button_id(&self, button: Button) -> Option<u32> {
        let is_it =
            |known: &(AnyHandle, _)| matches!(known.0, AnyHandle::Button(it) if it == button);
        match self.map.action_of(button).filter(|action| action.kind() == ActionKind::Button) {
            Some(action) => Some(self.button_ids[action.slot()]),
            None => self.all.iter().position(is_it).map(|id| id as u32),
        }
    }

    pub(crate) fn get(&self, id: usize) -> Option<AnyHandle> {
        Some(self.all.get(id)?.0)
    }

    pub(crate) fn button(&self, id: usize) -> Option<Button> {
        if let AnyHandle::Button(button) = self.get(id)? { Some(button) } else { None }
    }
}
