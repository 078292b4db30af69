//! winit lets no one else make a key event, so keys go in as numbered mouse buttons. The crate
//! takes both by one path, less the typed text.

use winit::event::{DeviceEvent, DeviceId, ElementState, MouseButton, WindowEvent};
use winit_input_map::base_input_codes::{
    MouseMoveDown, MouseMoveLeft, MouseMoveRight, MouseMoveUp,
};
use winit_input_map::{InputCode, InputMap};

use crate::race::Pass;
use crate::workload::{Input, WASD, Workload, button_sum, direction_sum};

pub fn pass(workload: &Workload) -> Pass<'_> {
    let code = |key: usize| InputCode::from(MouseButton::Other(key as u16));
    let buttons = workload.buttons.iter().map(|keys| keys.map(|key| vec![code(key)]).to_vec());
    let directions: Vec<InputCode> = match (workload.wasd, workload.mouse) {
        (true, _) => (0..WASD).map(code).collect(),
        (_, true) => {
            [MouseMoveRight, MouseMoveLeft, MouseMoveUp, MouseMoveDown].map(Into::into).into()
        }
        _ => Vec::new(),
    };
    let binds = buttons.chain(directions.into_iter().map(|code| vec![vec![code]])).enumerate();
    let mut map = InputMap::new(&binds.collect());
    map.init();
    let (device_id, axis) = (DeviceId::dummy(), workload.buttons.len());
    Box::new(move || {
        let mut sum = 0;
        for events in &workload.ticks {
            for &event in events {
                match event {
                    Input::Key { key, down } => {
                        map.update_with_window_event(&WindowEvent::MouseInput {
                            device_id,
                            state: if down {
                                ElementState::Pressed
                            } else {
                                ElementState::Released
                            },
                            button: MouseButton::Other(key as u16),
                        })
                    }
                    Input::Motion { dx, dy } => map.update_with_device_event(
                        device_id,
                        &DeviceEvent::MouseMotion { delta: (dx.into(), dy.into()) },
                    ),
                }
            }
            for at in 0..axis {
                sum += button_sum(at, map.pressing(at), map.pressed(at), map.released(at));
            }
            if workload.wasd || workload.mouse {
                // It scales motion by the frame's time, which leaves dust where counts cancel.
                let dust = 1e-4 * map.value(axis).max(map.value(axis + 2));
                let value = [map.axis(axis, axis + 1), map.axis(axis + 2, axis + 3)];
                sum += direction_sum(value.map(|part| if part.abs() > dust { part } else { 0.0 }));
            }
            map.init();
        }
        sum
    })
}
