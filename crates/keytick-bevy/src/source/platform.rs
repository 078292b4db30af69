//! What Bevy's events leave out, asked of the system itself.

use bevy_ecs::resource::Resource;
use keytick::source::{DisplayServer, Host, Os};
use keytick_native::num_lock;

/// The system that the game runs on. A test inserts its own, ahead of the plugin, to play another's
/// event sequences.
#[derive(Resource, Clone, Copy, Debug)]
pub struct Platform {
    /// The operating system, under a browser too.
    pub os: Os,
    /// Whether a browser stands in between.
    pub host: Host,
    /// What shows the windows. It is known once there is one.
    pub server: DisplayServer,
    /// Whether NumLock is on.
    pub num_lock: fn() -> bool,
    /// Whether a pointer lock that the game asks for is in force.
    pub grants_lock: fn() -> bool,
}

impl Default for Platform {
    #[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
    fn default() -> Platform {
        let (os, host, server) = (Os::TARGET, Host::Native, DisplayServer::Other);
        Platform { os, host, server, num_lock, grants_lock: || true }
    }

    #[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
    fn default() -> Platform {
        let name = web_sys::window().and_then(|window| window.navigator().platform().ok());
        let os = Os::from_browser_platform(&name.unwrap_or_default());
        // Esc ends a browser's lock, and Bevy's `grab_mode` stays as it was.
        let grants_lock =
            || web_sys::window().and_then(|it| it.document()?.pointer_lock_element()).is_some();
        Platform { os, host: Host::Browser, server: DisplayServer::Other, num_lock, grants_lock }
    }
}
