//! Accessibility settings. Each rewrites the options of bindings, so the game has nothing to do.

use super::entry::Edit;
use crate::document::{Error, Node};
use crate::lists::defaults;
use crate::map::{ActionKind, ActionMap, Binding, Form, Options, Repeat, Spec, Value};

/// What holding a button does to its action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PressMode {
    /// The action is down while the button is held.
    Hold,
    /// One press turns the action on, and the next turns it off.
    Toggle,
    /// Holding the button takes the place of pressing it again and again, or of a double tap.
    Repeat,
}

impl PressMode {
    /// Every mode.
    pub const ALL: [PressMode; 3] = [PressMode::Hold, PressMode::Toggle, PressMode::Repeat];

    const NAMES: [&str; 3] = ["hold", "toggle", "repeat"];

    /// The word for it in saved rebinds.
    pub const fn name(self) -> &'static str {
        PressMode::NAMES[self as usize]
    }

    fn of<'a>(mut bindings: impl Iterator<Item = &'a Binding>) -> Option<PressMode> {
        let options = &bindings.find(|binding| has_press_mode(binding))?.options;
        Some(match (options.toggle, options.repeat.flatten()) {
            (Some(true), _) => PressMode::Toggle,
            (_, Some(_)) => PressMode::Repeat,
            _ => PressMode::Hold,
        })
    }

    fn apply(self, options: &mut Options) {
        let repeat = options.repeat.take().flatten();
        options.toggle = (self == PressMode::Toggle).then_some(true);
        match self {
            PressMode::Repeat if options.taps.is_some_and(|taps| taps > 1) => {
                (options.taps, options.hold) = (None, Some(Repeat::DEFAULT.delay));
            }
            PressMode::Repeat => options.repeat = Some(repeat.or(Some(Repeat::DEFAULT))),
            _ => {}
        }
    }
}

/// A tap lasts no time, and a sequence is over when it fires, so neither can be held.
fn has_press_mode(binding: &Binding) -> bool {
    matches!(binding.form, Form::Chord(_) | Form::Together(_))
        && binding.form.kind() == ActionKind::Button
        && binding.options.tap.is_none()
}

/// The player's settings for the timing of all actions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Accessibility {
    /// Multiplies the time for taps, holds, double taps and combos, and the wait before a repeat:
    /// from 0.5 to 5.
    pub more_time: f64,
    /// Seconds after a press of an action in which another press of it is ignored: from 0 to 5.
    pub debounce: f64,
}

impl Accessibility {
    fn stretch(self, micros: u32) -> u32 {
        (f64::from(micros) * self.more_time) as u32
    }
}

/// Changes nothing.
impl Default for Accessibility {
    fn default() -> Accessibility {
        Accessibility { more_time: 1.0, debounce: 0.0 }
    }
}

/// One saved setting. Each has an entry of its own, so that two tabs can change one each.
#[derive(Clone, Copy, Debug)]
pub(super) enum Setting {
    PressMode(usize, PressMode),
    MoreTime(f64),
    Debounce(f64),
}

impl Setting {
    const NAMES: [&str; 3] = ["press_mode", "more_time", "debounce"];

    pub fn read(action: Option<usize>, name: &Node, value: &Node) -> Result<Setting, Error> {
        Ok(match (name.choice(&Setting::NAMES)?, action) {
            (0, Some(action)) => {
                let mode = value.choice(&PressMode::NAMES)?;
                Setting::PressMode(action, PressMode::ALL[mode])
            }
            (1, None) => Setting::MoreTime(value.number(0.5..=5.0, "a factor from 0.5 to 5")?),
            (2, None) => Setting::Debounce(value.number(0.0..=5.0, "seconds from 0 to 5")?),
            _ => return Err(name.error("only \"press_mode\" names an action, and it must")),
        })
    }
}

impl Spec {
    fn settings(&self) -> impl Iterator<Item = Setting> {
        self.overrides.fitting.iter().filter_map(|entry| match entry.edit {
            Edit::Setting(setting) => Some(setting),
            _ => None,
        })
    }

    /// A span of the game's, in microseconds, as long as the player wants it.
    pub(in crate::map) fn with_more_time(&self, micros: u32) -> u32 {
        self.overrides.accessibility.stretch(micros)
    }

    /// The last step of reading a map, when every binding is there.
    pub(super) fn apply_accessibility(&mut self) {
        if self.settings().next().is_none() {
            return;
        }
        let (mut modes, mut all) =
            (defaults::<Option<PressMode>>(self.actions.len()), Accessibility::default());
        for setting in self.settings() {
            match setting {
                Setting::PressMode(action, mode) => modes[action] = Some(mode),
                Setting::MoreTime(factor) => all.more_time = factor,
                Setting::Debounce(seconds) => all.debounce = seconds,
            }
        }
        self.overrides.accessibility = all;
        let Accessibility { more_time, debounce } = all;
        for binding in &mut self.bindings {
            if let Some(mode) = modes[binding.action].filter(|_| has_press_mode(binding)) {
                mode.apply(&mut binding.options);
                binding.options.keep_fitting(binding.form.sorts(&binding.options));
            }
            let window = binding.window().or(binding.options.within);
            let Binding { form, options, .. } = binding;
            if more_time != 1.0 {
                options.within = window;
                let stretch = |span: &mut u32| *span = all.stretch(*span);
                for span in
                    [&mut options.tap, &mut options.hold, &mut options.within, &mut options.flick]
                {
                    span.as_mut().map(stretch);
                }
                if let Some(Some(repeat)) = &mut options.repeat {
                    stretch(&mut repeat.delay);
                }
            }
            if debounce > 0.0 && form.kind() == ActionKind::Button {
                options.cooldown = options.cooldown.max(Some((debounce * 1e6) as u32));
            }
        }
    }
}

impl ActionMap {
    /// The player's settings for the timing of all actions.
    pub fn accessibility(&self) -> Accessibility {
        self.overrides().accessibility
    }

    /// This map with these settings. They are saved with the rebinds.
    pub fn with_accessibility(&self, settings: Accessibility) -> Result<ActionMap, Error> {
        let usual = Accessibility::default();
        let entry = |name: &str, value: f64, usual: f64| {
            (value != usual)
                .then(|| Value::table([("setting", name.into()), ("value", value.into())]))
        };
        self.with_setting(entry("more_time", settings.more_time, usual.more_time), &|edit| {
            matches!(edit, Edit::Setting(Setting::MoreTime(_)))
        })?
        .with_setting(entry("debounce", settings.debounce, usual.debounce), &|edit| {
            matches!(edit, Edit::Setting(Setting::Debounce(_)))
        })
    }

    /// What holding a button does to this action now. It is `None` for an action that cannot be
    /// held: an axis, a tap or a sequence.
    pub fn press_mode(&self, action: &str) -> Option<PressMode> {
        let at = self.spec().position(action)?;
        let chosen = self.spec().settings().fold(None, |last, setting| match setting {
            Setting::PressMode(action, mode) if action == at => Some(mode),
            _ => last,
        });
        self.usual_press_mode(at).map(|usual| chosen.unwrap_or(usual))
    }

    /// This map with the player's choice of mode for an action. It is saved with the rebinds.
    pub fn with_press_mode(&self, action: &str, mode: PressMode) -> Result<ActionMap, Error> {
        let at = self.find(action)?;
        let usual =
            self.usual_press_mode(at).ok_or_else(|| Error::new("this action cannot be held"))?;
        let entry = (mode != usual).then(|| {
            Value::table([
                ("action", action.into()),
                ("setting", "press_mode".into()),
                ("value", mode.name().into()),
            ])
        });
        self.with_setting(
            entry,
            &|edit| matches!(*edit, Edit::Setting(Setting::PressMode(action, _)) if action == at),
        )
    }

    /// The game's own mode. An action with no default has that of a plain button, once it is bound.
    fn usual_press_mode(&self, action: usize) -> Option<PressMode> {
        let togethers = self.spec().togethers.iter().filter(|it| it.action == action);
        let mut defaults = self.defaults_of(action).chain(togethers).peekable();
        match defaults.peek() {
            None => self
                .bindings_of(&self.actions()[action])
                .any(has_press_mode)
                .then_some(PressMode::Hold),
            Some(_) => PressMode::of(defaults),
        }
    }
}
