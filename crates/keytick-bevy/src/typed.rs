//! Actions as types of the game's own.

use bevy_ecs::prelude::*;
use keytick::{ActionMap, Handle, HandleOrName};

/// A type whose values stand for actions, so that a typo is a compile error. Derive it on an enum or
/// a unit struct, and register it with [`add_actions`](crate::KeytickApp::add_actions).
///
/// The action's name is the variant's in snake case, unless `#[action(name = "...")]` gives another.
/// Actions are buttons, unless the type has `#[action(axis)]` or `#[action(axis2)]`.
///
/// ```
/// use keytick_bevy::prelude::*;
///
/// #[derive(TypedAction, Clone, Copy)]
/// enum Hero {
///     Jump,
///     #[action(name = "use")]
///     Interact,
///     OpenBag,
/// }
///
/// #[derive(TypedAction, Clone, Copy)]
/// #[action(axis2)]
/// struct Move;
///
/// fn is_busy(input: &Input) -> bool {
///     input.down(Hero::Jump) || input.vec2(Move).length() > 0.0
/// }
/// assert_eq!(Hero::ALL.iter().map(|it| it.name()).collect::<Vec<_>>(), ["jump", "use", "open_bag"]);
/// ```
///
/// A read of the wrong type does not compile either:
///
/// ```compile_fail,E0277
/// # use keytick_bevy::prelude::*;
/// # #[derive(TypedAction, Clone, Copy)]
/// # #[action(axis2)]
/// # struct Move;
/// fn is_busy(input: &Input) -> bool {
///     input.down(Move)
/// }
/// ```
pub trait TypedAction: HandleOrName<Self::Handle> + Copy + Send + Sync + 'static {
    /// The type of its actions: [`keytick::Button`], [`keytick::Axis`] or [`keytick::Axis2`].
    type Handle: Handle;
    /// Every value of the type.
    const ALL: &'static [Self];

    /// The action's name in the map.
    fn name(self) -> &'static str;
}

/// The types that [`add_actions`](crate::KeytickApp::add_actions) was given.
#[derive(Resource, Default)]
pub(crate) struct Declared(Vec<Declaration>);

struct Declaration {
    id: std::any::TypeId,
    check: fn(&ActionMap) -> Result<(), String>,
}

impl Declared {
    /// Makes sure that `map` has each declared action, and of the right type.
    pub fn check(&self, map: &ActionMap) -> Result<(), String> {
        self.0.iter().try_for_each(|it| (it.check)(map))
    }

    /// Tells whether the type is new.
    pub fn add<A: TypedAction>(&mut self) -> bool {
        let id = std::any::TypeId::of::<A>();
        let is_new = self.0.iter().all(|it| it.id != id);
        self.0.extend(is_new.then_some(Declaration { id, check: check::<A> }));
        is_new
    }
}

fn check<A: TypedAction>(map: &ActionMap) -> Result<(), String> {
    let found = A::ALL.iter().try_for_each(|it| map.handle::<A::Handle>(it.name()).map(drop));
    found.map_err(|error| format!("`{}` does not fit the map: {error}", std::any::type_name::<A>()))
}
