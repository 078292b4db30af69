use crate::{Sampler, Time};

/// A fixed-step clock. Each edge shows in exactly one step, and also in exactly one frame, however
/// many steps a frame runs.
///
/// ```
/// # use keytick::{ActionMap, Event, FixedStep, Key, Sampler, Time};
/// let mut input = Sampler::new(ActionMap::builder().action("jump", "Space").build()?);
/// let mut clock = FixedStep::new(60.0);
/// input.push(Event::key_down(Time::from_millis(3), Key::Space));
///
/// let (mut in_steps, mut in_frames) = (0, 0);
/// for now in [7, 14, 21, 70].map(Time::from_millis) {
///     while clock.step(&mut input, now) {
///         in_steps += u32::from(input.pressed("jump")); // the step's reads
///     }
///     in_frames += u32::from(input.pressed("jump")); // the frame's reads
/// }
/// assert_eq!((in_steps, in_frames), (1, 1));
/// # Ok::<(), keytick::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FixedStep {
    hertz: f64,
    /// The time at which step 0 began.
    origin: Option<Time>,
    next: u64,
}

impl FixedStep {
    /// How far behind the steps may fall, in seconds. Time past this is skipped, so that a stall
    /// does not snowball; its events are not.
    pub const MAX_LAG: f64 = 0.25;

    /// A clock of this many steps a second.
    ///
    /// # Panics
    /// If `hertz` is not between 0.001 and 1,000,000.
    #[track_caller]
    pub fn new(hertz: f64) -> FixedStep {
        assert!((1e-3..=1e6).contains(&hertz), "a fixed step runs at 0.001 to 1000000 Hz");
        FixedStep { hertz, origin: None, next: 0 }
    }

    /// The length of a step in seconds.
    pub fn seconds(&self) -> f32 {
        (1.0 / self.hertz) as f32
    }

    /// Runs the next step that is due by `now` and returns true, or else closes the frame and
    /// returns false. Either way `input` then reads as what was run.
    pub fn step(&mut self, input: &mut Sampler, now: Time) -> bool {
        if input.is_on_tape() {
            // The tape says which steps each frame has, and afterwards the clock starts anew.
            (self.origin, self.next) = (None, 0);
            return input.follow_tape(now);
        }
        input.start_steps();
        let origin = *self.origin.get_or_insert(input.end());
        let oldest = Time::from_secs(now.secs() - FixedStep::MAX_LAG);
        if self.start_of(self.next + 2) < oldest {
            self.next = (oldest.micros_since(origin) as f64 * self.hertz / 1e6) as u64;
        }
        let end = self.start_of(self.next + 1);
        if end > now || end == Time::MAX {
            input.tick(now);
            return false;
        }
        self.next += 1;
        input.run_step(end, self.start_of(self.next + 1) > now);
        true
    }

    /// How far `now` is past the last step, as a share of a step, for drawing between two states.
    pub fn overstep(&self, now: Time) -> f32 {
        (now.micros_since(self.start_of(self.next)) as f64 * self.hertz / 1e6).min(1.0) as f32
    }

    fn start_of(&self, step: u64) -> Time {
        self.origin.unwrap_or_default().after(libm::ceil(step as f64 * 1e6 / self.hertz) as u64)
    }
}
