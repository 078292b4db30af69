//! What a game tells its input.

use js_sys::Array;
use keytick::Facing;
use keytick::map::Named;
use wasm_bindgen::prelude::*;

use crate::input::{Input, either};
use crate::js::thrown;

#[wasm_bindgen]
impl Input {
    /// Switches a context on or off.
    #[wasm_bindgen(js_name = setContext)]
    pub fn set_context(&self, name: &str, active: bool) -> Result<(), JsError> {
        let mut result = Ok(());
        self.change(&mut |to| result = either!(&mut to.engine, it => it.set_context(name, active)));
        result.map_err(thrown)
    }

    /// The names of the contexts that are on, from the lowest up.
    pub fn contexts(&self) -> Array {
        either!(&self.0.borrow().engine, it => it.active_contexts().map(JsValue::from).collect())
    }

    /// Why an action is as it is, in words.
    pub fn explain(&self, name: &str) -> Result<String, JsError> {
        let explanation = either!(&self.0.borrow().engine, it => it.explain(name));
        Ok(explanation.map_err(thrown)?.to_string())
    }

    /// Stops or restarts the timers.
    #[wasm_bindgen(js_name = setFrozen)]
    pub fn set_frozen(&self, frozen: bool) {
        self.change(&mut |to| either!(&mut to.engine, it => it.set_frozen(frozen)));
    }

    /// Whether the timers are stopped.
    pub fn frozen(&self) -> bool {
        either!(&self.0.borrow().engine, it => it.frozen())
    }

    /// Tells motions which way is forward.
    #[wasm_bindgen(js_name = setFacesLeft)]
    pub fn set_faces_left(&self, left: bool) {
        let facing = if left { Facing::Left } else { Facing::Right };
        self.change(&mut |to| either!(&mut to.engine, it => it.set_facing(facing)));
    }

    /// Whether forward is to the left.
    #[wasm_bindgen(js_name = facesLeft)]
    pub fn faces_left(&self) -> bool {
        either!(&self.0.borrow().engine, it => it.facing()) == Facing::Left
    }
}

/// The button that a map calls `name`, as a number for [`Input::send`].
#[wasm_bindgen(js_name = namedControl)]
pub fn named_control(name: &str) -> Result<u32, JsError> {
    let named = Named::parse(name).map_err(|cause| JsError::new(&cause))?;
    let control = named.buttons().first().map(|control| control.code());
    control.ok_or_else(|| JsError::new(&[name, " is not a button or a custom control"].concat()))
}
