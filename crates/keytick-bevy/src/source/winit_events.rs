//! What Bevy drops of winit's events, and what it adds to them.
//! <https://docs.rs/crate/bevy_winit/0.20.1/source/src/state.rs>

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_window::{RawHandleWrapper, RequestRedraw};
use bevy_winit::{RawWinitWindowEvent, UpdateMode, WinitSettings};
use keytick::KeySet;
use keytick::source::DisplayServer;
use raw_window_handle::RawWindowHandle;
use winit::event::WindowEvent;
use winit::keyboard::{KeyCode, PhysicalKey};

use super::Platform;
use super::keys::RawKeys;

pub(super) fn register(app: &mut App) {
    app.add_message::<RawWinitWindowEvent>().add_message::<RequestRedraw>();
    app.add_observer(find_display_server);
}

fn find_display_server(
    added: On<Add<RawHandleWrapper>>,
    handles: Query<&RawHandleWrapper>,
    mut platform: ResMut<Platform>,
) {
    platform.server = match handles.get(added.entity).map(|it| it.get_window_handle()) {
        Ok(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)) => DisplayServer::X11,
        Ok(RawWindowHandle::Wayland(_)) => DisplayServer::Wayland,
        _ => DisplayServer::Other,
    };
}

#[derive(SystemParam)]
pub(super) struct Winit<'w, 's> {
    events: MessageReader<'w, 's, RawWinitWindowEvent>,
    settings: Option<Res<'w, WinitSettings>>,
    redraws: MessageWriter<'w, RequestRedraw>,
}

impl Winit<'_, '_> {
    pub fn is_reactive(&self) -> bool {
        self.settings.as_ref().is_some_and(|it| it.focused_mode != UpdateMode::Continuous)
    }

    pub fn ask_for_frame(&mut self) {
        self.redraws.write(RequestRedraw);
    }

    pub fn read(&mut self, raw: &mut RawKeys) {
        raw.clear();
        for RawWinitWindowEvent { event, .. } in self.events.read() {
            match event {
                WindowEvent::Focused(true) => raw.found_down.push_back(KeySet::EMPTY),
                WindowEvent::ModifiersChanged(_) => raw.modifiers_changed = true,
                WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                    let PhysicalKey::Code(code) = event.physical_key else { continue };
                    let Some(key) = keytick::winit_key!(KeyCode, code) else { continue };
                    match (is_synthetic, raw.found_down.back_mut()) {
                        (true, Some(keys)) if event.state.is_pressed() => _ = keys.insert(key),
                        (false, _) if key.is_modifier() => raw.real_modifiers += 1,
                        _ => {}
                    }
                }
                _ => {}
            }
        }
    }
}
