//! Which keys lose their usual effect on the page.

use keytick::{Event, Key, Sink};

use crate::dom::Dom;

/// Which keys lose their usual effect on the page. Keys typed in a text field never do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Prevent {
    /// Those that the sink uses. Under Ctrl, Alt or Meta it must use that modifier too, so that
    /// binding R leaves Ctrl+R to the browser.
    #[default]
    Used,
    /// Those with these codes; or these meanings, if keys are reported by meaning.
    Listed(Vec<String>),
    /// Every key.
    All,
}

impl Prevent {
    pub(super) fn applies(&self, name: &str, used: bool, event: &Dom, sink: &dyn Sink) -> bool {
        match self {
            Prevent::Used => used && !is_left_to_browser(event, sink),
            Prevent::Listed(names) => names.iter().any(|listed| listed == name),
            Prevent::All => true,
        }
    }
}

// Browsers send their shortcuts as plain keys: Ctrl down, R down, and a reload unless prevented.
// https://github.com/godotengine/godot/pull/97950
fn is_left_to_browser(event: &Dom, sink: &dyn Sink) -> bool {
    let unused =
        |keys: [Key; 2]| !keys.iter().any(|&key| sink.uses(Event::key_down(event.time(), key)));
    let shortcut = event.ctrl_key() == Some(true) && unused([Key::ControlLeft, Key::ControlRight])
        || event.meta_key() == Some(true) && unused([Key::MetaLeft, Key::MetaRight])
        || event.alt_key() == Some(true) && unused([Key::AltLeft, Key::AltRight]);
    shortcut && !event.has_modifier("AltGraph")
}
