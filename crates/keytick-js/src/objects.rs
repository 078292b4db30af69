//! The objects that JavaScript holds by number. `js/src/owned.ts` frees them.

use core::any::Any;

use crate::base::*;

/// The number of an object. None has 0.
pub type Id = u32;

/// A mutable static. The module has one thread, and `no_std` has no `thread_local!`.
pub struct Global<T>(pub RefCell<T>);

// SAFETY: this crate only ever runs as wasm without shared memory, where there is one thread.
#[cfg(not(target_feature = "atomics"))]
unsafe impl<T> Sync for Global<T> {}

/// Objects by [`Id`]. Each call takes its own `Rc`, so a handler may free an object that is in use.
pub struct Table<T: ?Sized> {
    slots: Vec<Option<Rc<T>>>,
    vacant: Vec<Id>,
}

impl<T: ?Sized> Global<Table<T>> {
    pub(crate) const fn empty() -> Self {
        Global(RefCell::new(Table { slots: Vec::new(), vacant: Vec::new() }))
    }

    pub(crate) fn add(&self, object: Rc<T>) -> Id {
        let table = &mut *self.0.borrow_mut();
        let id = table.vacant.pop().unwrap_or_else(|| {
            table.slots.push(None);
            table.slots.len() as Id
        });
        table.slots[id as usize - 1] = Some(object);
        id
    }

    #[inline(always)]
    pub(crate) fn get(&self, id: Id) -> Rc<T> {
        // Built for size, each of `borrow`, indexing and `expect` would be a call.
        match self.0.try_borrow().as_deref().map(|table| table.slots.get(id as usize - 1)) {
            Ok(Some(Some(object))) => object.clone(),
            _ => unreachable!("JavaScript uses no freed id"),
        }
    }

    /// The caller drops the object, which may run handlers, once the table is no longer borrowed.
    pub(crate) fn remove(&self, id: Id) -> Option<Rc<T>> {
        let mut table = self.0.borrow_mut();
        table.vacant.push(id);
        table.slots[id as usize - 1].take()
    }
}

/// All but the inputs, which are used too often to pay for a check of their type.
static OBJECTS: Global<Table<dyn Any>> = Global::empty();

/// Hands `object` to JavaScript.
pub fn add<T: 'static>(object: T) -> Id {
    OBJECTS.add(Rc::new(RefCell::new(object)))
}

/// The object that [`add`] gave this id.
pub fn get<T: 'static>(id: Id) -> Rc<RefCell<T>> {
    any(id).downcast().unwrap_or_else(|_| unreachable!())
}

#[inline(never)]
fn any(id: Id) -> Rc<dyn Any> {
    OBJECTS.get(id)
}

/// Frees an object.
#[wasm_bindgen]
pub fn free(id: Id) {
    OBJECTS.remove(id);
}
