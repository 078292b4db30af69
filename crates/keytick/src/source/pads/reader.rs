//! One pad from end to end: raw values in, events in the standard layout out.

use alloc::{boxed::Box, string::String};

use super::layout::Layout;
use super::query::Saved;
use super::raw::{ONE, RawPad};
use super::tracker::{AT_REST, Levels, axis_slot, button_slot, level};
use super::{Calibration, PadDescription, PadMappings, PadQuery, PadTracker};
use crate::source::{Host, Os, Sink};
use crate::{Device, DeviceInfo, Event, Level, PadAxis, PadButton, PadLayout, Rumble, Time};

/// Reads one pad of any layout. Every pad source has one for each of its pads.
///
/// Set values by the device's own numbers, and [`flush`](PadReader::flush) at each poll. The first
/// flush announces the pad. A pad that is not standard reports each control twice: by its standard
/// name, and then by its raw one.
///
/// ```
/// use keytick::source::{Host, Os, PadDescription, PadMappings, PadReader};
/// use keytick::{ActionMap, Device, PadLayout, Sampler, Time};
///
/// let mut input = Sampler::new(ActionMap::builder().action("jump", "Pad.South").build()?);
/// let mappings = PadMappings::new("03000000830500006020000000000000,Retro pad,a:b1,b:b0,");
/// let description = PadDescription::new("0583-2060-Retro pad", 8, 2, Os::TARGET, Host::Native);
/// let mut pad = PadReader::new(Device::PAD, description, &mappings);
///
/// pad.set_button(1, 1.0);
/// pad.flush(Time::ZERO, &mut input);
/// input.tick(Time::from_millis(16));
/// assert!(input.pressed("jump"));
/// assert_eq!(pad.layout(), PadLayout::Mapped);
/// # Ok::<(), keytick::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct PadReader {
    description: PadDescription,
    guid: [u8; 32],
    mappings: PadMappings,
    /// The player's calibration, as the sink last gave it, or empty.
    saved: String,
    layout: Layout,
    /// The values that are being set, and those of the last flush.
    raw: RawPad,
    flushed: RawPad,
    /// The standard controls, where the source reports them itself.
    named: Levels,
    changed: bool,
    changed_axes: u16,
    tracker: PadTracker,
    announced: bool,
    layout_is_stale: bool,
    focused: bool,
    calibration: Option<Box<Calibration>>,
    /// Set by the first calibration, so that a program which starts none links none of that code.
    follow_calibration: Option<fn(&mut PadReader, Time, &mut dyn Sink)>,
    /// Whether a calibration keeps the pad from the game.
    muted: bool,
    /// Who had the pad at the last flush.
    players: u32,
    rumbling: bool,
    must_stop_rumble: bool,
}

impl PadReader {
    /// A reader for a pad that has just connected, in a game that has focus.
    pub fn new(device: Device, description: PadDescription, mappings: &PadMappings) -> PadReader {
        // Where axes go by their HID usage the tenth is the hat, even while it still reads 0.
        let by_usage = description.host == Host::Browser && description.os != Os::Other;
        let raw = RawPad::new((by_usage && description.axis_count() == 10).then_some(9));
        PadReader {
            guid: description.guid().digits(),
            description,
            mappings: mappings.clone(),
            saved: String::new(),
            layout: Layout::default(),
            flushed: raw.clone(),
            raw,
            named: AT_REST,
            changed: true,
            changed_axes: 0,
            tracker: PadTracker::new(device),
            announced: false,
            layout_is_stale: true,
            focused: true,
            calibration: None,
            follow_calibration: None,
            muted: false,
            players: 0,
            rumbling: false,
            must_stop_rumble: false,
        }
    }

    /// The device that this pad's events carry.
    pub const fn device(&self) -> Device {
        self.tracker.device()
    }

    /// What the source said of the pad.
    pub const fn description(&self) -> &PadDescription {
        &self.description
    }

    /// How the layout is known, as of the last flush.
    pub const fn layout(&self) -> PadLayout {
        self.layout.origin
    }

    /// The pad's GUID as 32 digits, which its mapping lines start with.
    pub fn guid(&self) -> &str {
        str::from_utf8(&self.guid).unwrap_or_default()
    }

    /// Whether the game is to hear the pad: it has focus, and no calibration is under way.
    pub const fn is_live(&self) -> bool {
        self.focused && !self.muted
    }

    /// Takes other mappings of the game's, from the next flush on.
    pub fn set_mappings(&mut self, mappings: &PadMappings) {
        (self.mappings, self.layout_is_stale) = (mappings.clone(), true);
    }

    /// Sets a button, from 0 to 1. NaN and the infinities read as rest.
    #[inline]
    pub fn set_button(&mut self, index: usize, value: f64) {
        if let Some(button) = self.raw.buttons.get_mut(index) {
            let steps = level(value, 0).0 as i16;
            self.changed |= core::mem::replace(button, steps) != steps;
        }
    }

    /// Sets an axis, from -1 to 1 and y down. Leave a value past that range as it is: a hat rests there.
    #[inline]
    pub fn set_axis(&mut self, index: usize, value: f64) {
        if let Some(axis) = self.raw.axes.get_mut(index) {
            let steps = Level::new(value).0;
            let changed = core::mem::replace(&mut axis.value, steps) != steps;
            self.changed_axes |= u16::from(changed) << index;
        }
    }

    /// Sets a hat to the sum of its directions: 1 up, 2 right, 4 down and 8 left.
    pub fn set_hat(&mut self, index: usize, directions: u8) {
        if let Some(hat) = self.raw.hats.get_mut(index) {
            (*hat, self.changed) = (directions & 15, true);
        }
    }

    /// Sets a button that the platform has named. A mapping or a calibration overrides it.
    pub fn set_standard_button(&mut self, button: PadButton, value: f64) {
        (self.named[button_slot(button)], self.changed) = (level(value, 0), true);
    }

    /// Sets an axis that the platform has named, y down. A mapping or a calibration overrides it.
    pub fn set_standard_axis(&mut self, axis: PadAxis, value: f64) {
        (self.named[axis_slot(axis)], self.changed) = (level(value, -ONE), true);
    }

    /// Says whether the game has focus. Without it nothing is sent, and a rumble must stop. The
    /// first flush after it returns tells the sink where everything is, and presses nothing.
    pub fn set_focused(&mut self, focused: bool) {
        self.focused = focused;
        self.tracker.set_focused(self.is_live());
        self.must_stop_rumble |= !focused;
    }

    /// Sends what has changed since the last flush. Call it at every poll, even if nothing has.
    pub fn flush(&mut self, now: Time, sink: &mut dyn Sink) {
        if !self.announced {
            self.raw.start();
            (self.flushed, self.changed_axes) = (self.raw.clone(), 0);
        }
        self.consult(sink);
        if self.layout_is_stale {
            self.change_layout(now, sink);
        }
        self.raw.observe(self.changed_axes, now);
        if let Some(follow_calibration) = self.follow_calibration {
            follow_calibration(self, now, sink);
        }
        let changed =
            core::mem::take(&mut self.changed) | (core::mem::take(&mut self.changed_axes) != 0);
        if changed {
            self.flushed.clone_from(&self.raw);
            self.apply_layout();
        }
        self.tracker.flush_if(changed, now, sink);
        // The pad may just have taken a seat.
        if changed && self.players == 0 {
            self.consult(sink);
        }
    }

    /// Tells a sink that has joined late of the pad and where it is. It presses nothing.
    pub fn announce(&self, now: Time, sink: &mut dyn Sink) {
        sink.learn(self.info());
        sink.push(Event::connect(now, self.device()));
        let mut tracker = self.tracker.clone();
        tracker.set_focused(false);
        tracker.set_focused(self.is_live());
        tracker.flush(now, sink);
    }

    /// Announces that the pad has left, which cancels what it held.
    pub fn disconnect(self, now: Time, sink: &mut dyn Sink) {
        if self.announced {
            self.tracker.disconnect(now, sink);
        }
    }

    /// Starts a calibration, in place of any other. Until its last step the pad drives no action.
    pub fn calibrate(&mut self) -> &mut Calibration {
        self.follow_calibration = Some(PadReader::follow_calibration);
        self.calibration.insert(Box::new(Calibration::new(self.description.clone())))
    }

    /// The calibration that is under way, or has finished and not been ended.
    pub fn calibration(&mut self) -> Option<&mut Calibration> {
        self.calibration.as_deref_mut()
    }

    /// Ends a calibration, and returns its [mapping](Calibration::mapping) if it had finished.
    /// Save that in the player's map, and every source uses it from then on.
    pub fn end_calibration(&mut self) -> Option<String> {
        self.calibration.take()?.mapping()
    }

    /// Takes note of a burst that the game asks for, and returns the one to play. Without focus
    /// that is [`Rumble::STOP`].
    pub fn start_rumble(&mut self, rumble: Rumble) -> Rumble {
        (self.rumbling, self.must_stop_rumble) = (self.focused && !rumble.is_stop(), false);
        if self.rumbling { rumble } else { Rumble::STOP }
    }

    /// Whether the source is to stop the motors now, because the game has lost focus or the pad has
    /// left its player. Ask after each flush and each loss of focus.
    pub fn take_rumble_stop(&mut self) -> bool {
        core::mem::take(&mut self.must_stop_rumble) && core::mem::take(&mut self.rumbling)
    }

    fn info(&self) -> DeviceInfo {
        let mut info = DeviceInfo::pad(self.device(), &self.description.id);
        if let DeviceInfo::Pad { layout, .. } = &mut info {
            *layout = self.layout.origin;
        }
        info
    }

    /// Asks the sink who has the pad, and for their calibration of it.
    #[inline]
    fn consult(&mut self, sink: &dyn Sink) {
        let mut query = PadQuery {
            device: self.device(),
            guid: &self.guid,
            current: &self.saved,
            answer: Saved::Nothing,
            players: 0,
        };
        sink.describe_pad(&mut query);
        let PadQuery { answer, players, .. } = query;
        match answer {
            Saved::Unknown => return,
            Saved::New(line) => (self.saved, self.layout_is_stale) = (line, true),
            Saved::Nothing if !self.saved.is_empty() => {
                (self.saved, self.layout_is_stale) = (String::new(), true);
            }
            _ => {}
        }
        self.must_stop_rumble |= core::mem::replace(&mut self.players, players) & !players != 0;
    }

    #[cold]
    fn change_layout(&mut self, now: Time, sink: &mut dyn Sink) {
        self.layout = Layout::choose(&self.description, &self.flushed, &self.saved, &self.mappings);
        self.layout_is_stale = false;
        sink.learn(self.info());
        if core::mem::replace(&mut self.announced, true) {
            // What was held means something else now, and must neither complete nor press.
            self.apply_layout();
            self.cancel_holds(now, sink);
            self.tracker.flush(now, sink);
        } else {
            sink.push(Event::connect(now, self.device()));
            self.excuse_standard_sticks();
        }
    }

    /// A browser shows a pad only once it is used, so a standard stick may well be pushed from the
    /// start. But no round gate lets it reach a corner: that is a device that is no pad.
    fn excuse_standard_sticks(&mut self) {
        let sticks = self.raw.axes[..4].chunks_mut(2);
        for stick in sticks.filter(|_| self.layout.origin == PadLayout::Standard) {
            let is_in_corner = stick.iter().all(|axis| axis.first.saturating_abs() > ONE * 49 / 50);
            stick.iter_mut().for_each(|axis| axis.moved = !is_in_corner);
        }
    }

    fn apply_layout(&mut self) {
        let keeps_names = matches!(self.layout.origin, PadLayout::Standard | PadLayout::Guessed);
        self.tracker.levels = if keeps_names { self.named } else { AT_REST };
        self.layout.apply(&self.flushed, &mut self.tracker.levels);
    }

    fn follow_calibration(&mut self, now: Time, sink: &mut dyn Sink) {
        let running = self.calibration.as_mut().filter(|it| it.step().is_some());
        let was_muted = core::mem::replace(&mut self.muted, running.is_some());
        if let Some(calibration) = running.filter(|_| self.focused) {
            calibration.update(&self.flushed, &self.raw, now);
        }
        if self.muted && !was_muted {
            self.cancel_holds(now, sink);
        }
        self.tracker.set_focused(self.is_live());
    }

    /// Ends the pad's holds. Those that go on are resumed by the next flush that sends anything.
    fn cancel_holds(&mut self, now: Time, sink: &mut dyn Sink) {
        sink.push(Event::cancel(now, self.device()));
        self.tracker.set_focused(false);
        self.tracker.set_focused(self.is_live());
    }
}
