use super::Rate;
use super::ticker::MAX_LAG;
use crate::{Sampler, Time};

/// A fixed-step clock. Each edge shows in exactly one step, and also in exactly one frame, however
/// many steps a frame runs. It follows the sampler's [pause](Sampler::set_paused) and
/// [time scale](Sampler::set_time_scale).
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
    /// A step's game time, in microseconds.
    length: u64,
    grid: Option<Grid>,
    /// Whether the time up to the next call is a pause.
    restarts: bool,
    /// Of several samplers, the one whose time the grid follows.
    lead: usize,
}

/// Calls its argument with each of several samplers, and its number.
pub(crate) type EachSampler<'a> = dyn FnMut(&mut dyn FnMut(usize, &mut Sampler)) + 'a;

/// The tick that comes next.
#[derive(Clone, Copy)]
enum Due {
    Step {
        end: Time,
        is_last: bool,
    },
    Frame,
    /// One from a tape, which has already run.
    Played(Rate),
}

/// Where steps fall in real time, for as long as their speed stays the same.
#[derive(Clone, Copy, Debug)]
struct Grid {
    origin: Time,
    /// How much of step 0 had passed at `origin`.
    head_start: f64,
    /// Steps in a real second.
    rate: f64,
    next: u64,
    /// How long after `origin` that step ends.
    next_end: u64,
    /// The sampler's time spent paused, as far as `origin` has been moved for it.
    paused_for: u64,
}

impl Grid {
    fn new(origin: Time, head_start: f64, rate: f64, paused_for: u64) -> Grid {
        let mut grid = Grid { origin, head_start, rate, next: 0, next_end: 0, paused_for };
        grid.go_to(0);
        grid
    }

    fn go_to(&mut self, step: u64) {
        (self.next, self.next_end) = (step, self.end_of(step));
    }

    fn end_of(&self, step: u64) -> u64 {
        libm::ceil(((step + 1) as f64 - self.head_start) * 1e6 / self.rate) as u64
    }

    #[inline]
    fn end(&self) -> Time {
        self.origin.after(self.next_end)
    }

    /// How many steps have passed at `time`.
    fn steps_at(&self, time: Time) -> f64 {
        self.head_start + time.micros_since(self.origin) as f64 * self.rate / 1e6
    }
}

impl FixedStep {
    /// How far behind the steps may fall, in seconds. Time past this is skipped, so that a stall
    /// does not snowball; its presses are not.
    pub const MAX_LAG: f64 = 0.25;

    /// A clock of this many steps a second.
    ///
    /// # Panics
    /// If `hertz` is not between 0.001 and 1,000,000.
    #[track_caller]
    pub fn new(hertz: f64) -> FixedStep {
        assert!((1e-3..=1e6).contains(&hertz), "a fixed step runs at 0.001 to 1000000 Hz");
        let length = libm::round(1e6 / hertz) as u64;
        FixedStep { hertz, length, grid: None, restarts: false, lead: 0 }
    }

    /// The length of a step in seconds.
    pub fn seconds(&self) -> f32 {
        (1.0 / self.hertz) as f32
    }

    /// Makes the time up to the next call of [`step`](FixedStep::step) a pause, for a game loop that
    /// was stopped and starts again. Neither steps nor frames see what was pressed meanwhile.
    pub fn restart(&mut self) {
        self.restarts = true;
    }

    /// Runs the next step that is due by `now` and returns true, or else closes the frame and
    /// returns false. Either way `input` then reads as what was run.
    #[inline]
    pub fn step(&mut self, input: &mut Sampler, now: Time) -> bool {
        let now = input.finite(now);
        let due = self.advance(input, now);
        self.run(due, input, now)
    }

    /// The same for several samplers, which must all run the same ticks. They go at the pace of the
    /// slowest, and the first that is live, or else the first of all, says what is due.
    pub(crate) fn step_together(&mut self, each: &mut EachSampler, mut now: Time) -> bool {
        let (mut lead, mut slowest) = (None, f64::MAX);
        each(&mut |at, input| {
            lead = lead.or((!input.has_stand_in()).then_some(at));
            slowest = slowest.min(input.game_time.own_speed());
        });
        let lead = lead.unwrap_or(0);
        self.grid.take_if(|_| self.lead != lead);
        self.lead = lead;
        let (restarts, mut due, mut stepped) = (self.restarts, Due::Frame, false);
        each(&mut |at, input| {
            input.keep_pace(slowest);
            if at == lead {
                now = input.finite(now);
                due = self.advance(input, now);
                stepped = self.run(due, input, now);
            }
        });
        let (rate, due) = match due {
            _ if !stepped => (Rate::Frame, Due::Frame),
            Due::Played(rate) => (rate, Due::Step { end: now, is_last: true }),
            due => (Rate::Step, due),
        };
        each(&mut |at, input| {
            input.start_steps();
            if at != lead && !(input.has_stand_in() && input.tick_attached(rate, now, true)) {
                follow_pauses(input, self.length, now, restarts);
                self.run(due, input, now);
            }
        });
        stepped
    }

    #[inline]
    fn run(&self, due: Due, input: &mut Sampler, now: Time) -> bool {
        match due {
            Due::Played(rate) => rate == Rate::Step,
            Due::Frame => {
                input.tick(now);
                false
            }
            Due::Step { end, is_last } => {
                input.run_step(end, self.length, is_last.then_some(now));
                true
            }
        }
    }

    /// Moves the clock past the next step, if that is due by `now`.
    fn advance(&mut self, input: &mut Sampler, now: Time) -> Due {
        input.start_steps();
        if input.has_stand_in() {
            // A tape says which steps each frame has, and afterwards the clock starts anew.
            (self.grid, self.restarts) = (None, false);
            let rate = input.stand_in.as_mut().and_then(|tape| tape.next_rate());
            let rate = rate.unwrap_or(Rate::Frame);
            if input.tick_attached(rate, now, true) {
                return Due::Played(rate);
            }
        }
        let restarts = core::mem::take(&mut self.restarts);
        self.grid.take_if(|_| restarts);
        follow_pauses(input, self.length, now, restarts);
        if input.is_game_paused() {
            return Due::Frame;
        }
        let grid = self.follow(input, now);
        let oldest = Time::from_micros(now.micros().saturating_sub(MAX_LAG));
        if grid.end() < oldest && grid.origin.after(grid.end_of(grid.next + 1)) < oldest {
            grid.go_to(grid.steps_at(oldest) as u64);
        }
        let end = grid.end();
        if end > now || end == Time::MAX {
            return Due::Frame;
        }
        grid.go_to(grid.next + 1);
        Due::Step { end, is_last: grid.end() > now }
    }

    /// Brings the grid in line with the sampler's pauses and speed.
    fn follow(&mut self, input: &Sampler, now: Time) -> &mut Grid {
        let (present, rate) = (input.ticker.present(), self.hertz * input.ticker.speed());
        let steps = input.ticker.steps.as_deref();
        let paused_for = steps.map_or(0, |steps| steps.paused_for);
        let is_set_back = now.after(MAX_LAG) < present;
        self.grid.take_if(|grid| is_set_back || grid.paused_for > paused_for);
        let grid = self.grid.get_or_insert_with(|| {
            // A clock that is new has no lost time to make up for.
            let origin = match steps.map_or(present, |steps| steps.start()) {
                start if !is_set_back && now.micros_since(start) <= MAX_LAG => start,
                _ => Time::from_micros(now.micros().saturating_sub(libm::ceil(1e6 / rate) as u64)),
            };
            Grid::new(origin, 0.0, rate, paused_for)
        });
        grid.origin = grid.origin.after(paused_for - grid.paused_for);
        grid.paused_for = paused_for;
        if grid.rate != rate {
            let head_start = grid.steps_at(present) - grid.next as f64;
            *grid = Grid::new(present, head_start, rate, paused_for);
        }
        grid
    }

    /// How far `now` is past the last step, as a share of a step, for drawing between two states.
    pub fn overstep(&self, now: Time) -> f32 {
        self.grid.map_or(1.0, |grid| (grid.steps_at(now) - grid.next as f64).clamp(0.0, 1.0) as f32)
    }
}

/// Begins or ends a pause of the steps, as the game has asked. They are `length` long.
#[inline]
fn follow_pauses(input: &mut Sampler, length: u64, now: Time, restarts: bool) {
    input.expect_step(length);
    if restarts {
        input.skip_to(now);
    }
    if !input.is_game_paused() {
        input.end_pause(now, false);
    } else if !input.ticker.is_paused() {
        input.pause_steps();
    }
}
