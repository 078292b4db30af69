//! From a point in the viewport to a point on the game's surface.

use crate::vocabulary::vector::length;

/// A rectangle in viewport pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub origin: [f64; 2],
    /// The width and the height.
    pub size: [f64; 2],
}

/// How a bitmap is sized inside its box, as CSS `object-fit` has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fit {
    /// Each axis stretches by itself.
    #[default]
    Fill,
    /// It is as large as fits whole, between bars.
    Contain,
    /// It is as small as leaves no bars.
    Cover,
    /// It keeps its own size.
    None,
    /// It keeps its own size if that fits, and is contained if not.
    ScaleDown,
}

/// What a page says about the element that shows the game. Pairs are x, then y.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layout {
    /// The border box as it shows, transforms included.
    pub bounds: Rect,
    /// The size of that box before transforms, if known.
    pub untransformed: Option<[f64; 2]>,
    /// Border and padding on the left and at the top, before transforms.
    pub before: [f64; 2],
    /// Border and padding on the right and at the bottom.
    pub after: [f64; 2],
    /// The size of the element's bitmap, if it has one.
    pub bitmap: Option<[f64; 2]>,
    /// How the bitmap is sized.
    pub fit: Fit,
    /// Where the bitmap sits: a share of the free space, plus pixels.
    pub anchor: [(f64, f64); 2],
    /// Where transforms take one pixel along the element's x, and one along its y, if known.
    pub axes: Option<[[f64; 2]; 2]>,
}

/// The picture that a game draws, and where it shows.
///
/// ```
/// use keytick::source::{Layout, Rect, Surface};
///
/// let bounds = Rect { origin: [10.0, 10.0], size: [400.0, 300.0] };
/// let layout = Layout { bounds, bitmap: Some([800.0, 600.0]), ..Layout::default() };
/// assert_eq!(Surface::new(&layout).unwrap().bitmap_point([110.0, 10.0]), [200.0, 0.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    /// Where the picture shows or, if it is turned, where it would show upright.
    pub shown: Rect,
    /// Its size in its own pixels.
    pub bitmap: [f64; 2],
    /// How it is rotated, mirrored or skewed, if it is.
    pub turn: Option<Turn>,
}

/// What undoes a rotation, a mirroring or a skew.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    /// The point of the viewport that stays in place.
    center: [f64; 2],
    /// The rows of the matrix from the viewport's axes to the picture's.
    undo: [[f64; 2]; 2],
}

impl Turn {
    /// The turn of a layout, and the bounds that it would have upright.
    fn of(layout: &Layout) -> Option<(Turn, Rect)> {
        let [[a, b], [c, d]] = layout.axes?;
        let ([width, height], Rect { origin, size }) = (layout.untransformed?, layout.bounds);
        let area = a * d - b * c;
        if area == 0.0 || (b == 0.0 && c == 0.0 && a > 0.0 && d > 0.0) {
            return None;
        }
        // The bounds also show scaling that is no transform, such as CSS zoom.
        let zoom = size[0] / (a.abs() * width + c.abs() * height);
        let along = |x: f64, y: f64| f64::from(length([x as f32, y as f32]));
        let (along_x, along_y) = (along(a, b), along(c, d));
        let undo =
            [[d * along_x / area, -c * along_x / area], [-b * along_y / area, a * along_y / area]];
        let center = pair(|axis| origin[axis] + size[axis] / 2.0);
        let size = [width * along_x * zoom, height * along_y * zoom];
        let origin = pair(|axis| center[axis] - size[axis] / 2.0);
        Some((Turn { center, undo }, Rect { origin, size }))
    }
}

impl Surface {
    /// The surface of this layout, or `None` if it has no area, as when it is hidden or detached.
    pub fn new(layout: &Layout) -> Option<Surface> {
        let (turn, upright) = Turn::of(layout).unzip();
        let bounds = upright.unwrap_or(layout.bounds);
        // The untransformed size is rounded, so a box within a pixel of it is taken not to be scaled.
        let is_scaled =
            |size: &[f64; 2]| (0..2).any(|at| (size[at] - bounds.size[at]).abs() >= 1.0);
        let outer = layout.untransformed.filter(is_scaled).unwrap_or(bounds.size);
        // Browsers count border and padding into the bounding rect, and draw inside both.
        // https://github.com/cykod/Quintus/pull/120
        let content = pair(|axis| outer[axis] - layout.before[axis] - layout.after[axis]);
        let bitmap = layout.bitmap.unwrap_or(content);
        // Under `object-fit` the bounding rect holds the bars as well as the picture.
        // https://github.com/pixijs/pixijs/issues/10946
        let [wide, tall] = pair(|axis| content[axis] / bitmap[axis]);
        let stretch = match layout.fit {
            Fit::Fill => [wide, tall],
            Fit::Contain => [wide.min(tall); 2],
            Fit::Cover => [wide.max(tall); 2],
            Fit::None => [1.0; 2],
            Fit::ScaleDown => [wide.min(tall).min(1.0); 2],
        };
        let mut shown = Rect::default();
        for axis in 0..2 {
            let zoom = bounds.size[axis] / outer[axis];
            let size =
                if layout.fit == Fit::Fill { content[axis] } else { bitmap[axis] * stretch[axis] };
            let (share, pixels) = layout.anchor[axis];
            let inset = layout.before[axis] + (content[axis] - size) * share + pixels;
            shown.origin[axis] = bounds.origin[axis] + inset * zoom;
            shown.size[axis] = size * zoom;
            if !(shown.size[axis] > 0.0 && (shown.origin[axis] + shown.size[axis]).is_finite()) {
                return None;
            }
        }
        Some(Surface { shown, bitmap, turn })
    }

    /// A point of the viewport, in CSS pixels from the picture's top left corner.
    pub fn css_point(&self, viewport: [f64; 2]) -> [f64; 2] {
        let center = self.turn.map_or([0.0; 2], |turn| turn.center);
        let from_center = self.css_vector(pair(|axis| viewport[axis] - center[axis]));
        pair(|axis| center[axis] + from_center[axis] - self.shown.origin[axis])
    }

    /// A movement in the viewport, along the picture's own axes.
    pub fn css_vector(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        self.turn
            .map_or([x, y], |turn| pair(|axis| turn.undo[axis][0] * x + turn.undo[axis][1] * y))
    }

    /// A point of the viewport, in the picture's own pixels.
    pub fn bitmap_point(&self, viewport: [f64; 2]) -> [f64; 2] {
        let css = self.css_point(viewport);
        pair(|axis| css[axis] * (self.bitmap[axis] / self.shown.size[axis]))
    }

    /// How much of the picture lies in the `margins` of a `viewport` of this size, as under a notch.
    /// Both are left and top, and then right and bottom; the picture's are along its own axes.
    pub fn insets(&self, viewport: [f64; 2], margins: [[f64; 2]; 2]) -> [[f64; 2]; 2] {
        let mut insets = [[0.0; 2]; 2];
        for (side, outward) in [(0, -1.0), (1, 1.0)] {
            let edge = pair(|axis| viewport[axis] * side as f64 - outward * margins[side][axis]);
            for (axis, margin) in margins[side].into_iter().enumerate() {
                let [x, y] = self.css_vector(pair(|at| if at == axis { outward } else { 0.0 }));
                let (own, is_end) = if x * x > y * y { (0, x > 0.0) } else { (1, y > 0.0) };
                let at = self.css_point(edge)[own];
                let covered = if is_end { self.shown.size[own] - at } else { at };
                // What is scrolled out of view is not under the notch.
                insets[usize::from(is_end)][own] = covered.min(margin).max(0.0);
            }
        }
        insets
    }

    /// Whether a point of the viewport is on the picture.
    pub fn contains(&self, viewport: [f64; 2]) -> bool {
        let css = self.css_point(viewport);
        (0..2).all(|axis| (0.0..=self.shown.size[axis]).contains(&css[axis]))
    }
}

fn pair(of_axis: impl Fn(usize) -> f64) -> [f64; 2] {
    [of_axis(0), of_axis(1)]
}
