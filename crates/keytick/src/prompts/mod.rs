//! What to tell a player to press, in the words and icons of their own devices.

mod labels;
mod prompt;

use alloc::{string::String, vec::Vec};

pub use labels::{Glyph, control_words};
pub use prompt::Prompt;

use crate::map::{Binding, Chord, Part, Rebinder};
use crate::resolver::Resolver;
use crate::vocabulary::KnownDevices;
use crate::{ActionMap, Device, DeviceKind, Live, Sampler};

/// Remembers what prompts were last drawn from, for
/// [`prompts_changed`](Sampler::prompts_changed).
#[derive(Clone, Debug, Default)]
pub struct PromptWatcher(Option<(ActionMap, KnownDevices, [Device; 2], u128)>);

/// All that prompts follow from.
struct Prompter<'a> {
    map: &'a ActionMap,
    resolver: &'a Resolver,
    known: &'a KnownDevices,
    /// The device last used.
    used: Device,
}

impl Prompter<'_> {
    /// The device last used, custom devices aside.
    fn built_in_device(&self) -> Device {
        let earlier = self.resolver.device_before_custom().unwrap_or(self.known.in_hand);
        let is_built_in = |device: &Device| DeviceKind::of(*device) != DeviceKind::Custom;
        [self.used, earlier].iter().copied().find(is_built_in).unwrap_or(Device::KEYBOARD)
    }

    fn prompt(&self, action: &str, part: Option<Part>, device: Option<Device>) -> Option<Prompt> {
        let (stack, contexts) = (self.resolver.stack(), self.resolver.map.contexts());
        let menu = stack.iter().rposition(|&at| contexts[usize::from(at)].exclusive).unwrap_or(0);
        let is_on = |binding: &Binding| {
            let lowest = if binding.options.always == Some(true) { 0 } else { menu };
            stack[lowest..].contains(&(binding.context as u8))
        };
        let on = |device| prompt::prompt(self.map, &is_on, self.known, (action, part), device);
        match on(device.unwrap_or(self.used)) {
            None if device.is_none() && DeviceKind::of(self.used) == DeviceKind::Custom => {
                on(self.built_in_device())
            }
            found => found,
        }
    }

    fn has_changed(&self, watcher: &mut PromptWatcher) -> bool {
        let devices = [self.used, self.built_in_device()];
        let contexts = self.resolver.stack().iter().fold(0, |set: u128, at| set | 1 << at);
        let is_same = watcher.0.as_ref().is_some_and(|seen| {
            seen.0.is_same(self.map) && (&seen.1, seen.2, seen.3) == (self.known, devices, contexts)
        });
        if !is_same {
            watcher.0 = Some((self.map.clone(), self.known.clone(), devices, contexts));
        }
        !is_same
    }
}

/// Declares the same methods on each way of reading.
macro_rules! prompts {
    ($input:ty) => {
        impl $input {
            fn prompter(&self) -> Prompter<'_> {
                let (known, used) = (self.known_devices(), self.prompt_device());
                Prompter { map: self.map(), resolver: self.resolver(), known, used }
            }

            /// What to press for an action on the device last used, if it is bound there. After a
            /// custom control, an action that has none keeps the prompt that it had.
            pub fn prompt(&self, action: &str) -> Option<Prompt> {
                self.prompt_for(action, None, None)
            }

            /// The device that prompts are for: the one last used, or else the one that the player has.
            pub fn prompt_device(&self) -> Device {
                self.last_device().unwrap_or(self.known_devices().in_hand)
            }

            /// The prompt for a device of the caller's choice. Keyboard and mouse count as one.
            pub fn prompt_on(&self, action: &str, device: Device) -> Option<Prompt> {
                self.prompt_for(action, None, Some(device))
            }

            /// The prompt for one part of an axis, such as `Up`, or for the whole with `None`; on a
            /// device, or with `None` on the one last used.
            pub fn prompt_for(
                &self,
                action: &str,
                part: Option<Part>,
                device: Option<Device>,
            ) -> Option<Prompt> {
                self.prompter().prompt(action, part, device)
            }

            /// Whether bindings, prompts or the device in hand may have changed since `watcher` last
            /// asked. The first answer is yes. It allocates nothing, so ask each frame, and draw
            /// prompts anew only then.
            pub fn prompts_changed(&self, watcher: &mut PromptWatcher) -> bool {
                self.prompter().has_changed(watcher)
            }

            /// How a pad's layout is known. Offer a calibration for one that is guessed.
            pub fn pad_layout(&self, pad: Device) -> crate::PadLayout {
                self.known_devices().pad_layout(pad)
            }

            /// What the player's own keyboard or pad calls a control, such as a slot's, in English.
            pub fn label(&self, control: &Chord) -> String {
                Glyph::join(&self.glyphs(control), &|_| None)
            }

            /// The same one control at a time, with icons, and for translation.
            pub fn glyphs(&self, control: &Chord) -> Vec<Glyph> {
                self.known_devices().glyphs(control, self.prompt_device())
            }

            /// Edits the player's map, counting the contexts that are on now among the conflicts.
            pub fn rebinder(&self) -> Rebinder<'_> {
                self.resolver().map.rebinder().with_contexts(self.active_contexts())
            }
        }
    };
}

prompts!(Sampler);
prompts!(Live);
