//! The units of the wheel, and a filter for mouse motion.

/// What a platform measures a scroll in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WheelUnit {
    /// CSS (logical) pixels: 100 make a notch.
    Pixels,
    /// Lines of text: 3 make a notch.
    Lines,
    /// Pages: each is a notch.
    Pages,
}

impl WheelUnit {
    /// A distance in this unit, as notches.
    pub const fn notches(self, distance: f64) -> f64 {
        match self {
            WheelUnit::Pixels => distance / 100.0,
            WheelUnit::Lines => distance / 3.0,
            WheelUnit::Pages => distance,
        }
    }
}

/// Drops a lone move that is far larger than the one before it. It guesses, so it is opt-in.
///
/// ```
/// use keytick::source::SpikeFilter;
///
/// let mut filter = SpikeFilter::default();
/// assert_eq!([4.0, 5.0, 400.0, 4.0].map(|x| filter.admits([x, 0.0])), [true, true, false, true]);
/// assert_eq!([40.0, 150.0, 400.0, 300.0].map(|x| filter.admits([x, 0.0])), [true; 4]);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct SpikeFilter {
    previous: Option<f64>,
}

impl SpikeFilter {
    /// Whether this move looks real. The first always does, and so does the second of two large ones.
    pub fn admits(&mut self, [x, y]: [f64; 2]) -> bool {
        // Chromium on Windows, with a fast-polling mouse: movementX 4, 5, 400, 4.
        // https://github.com/aframevr/aframe/issues/5177
        let size = x.abs().max(y.abs());
        self.previous.replace(size).is_none_or(|previous| size <= 200.0 || size <= 8.0 * previous)
    }
}
