//! Where the pointer is, in each space that a game may want.

use crate::{Control, Coord, Travel};

/// The mouse or pen. All of this is in screen space, y down. Its buttons are among the
/// [`Keys`](crate::Keys).
#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct Pointer {
    pub(crate) css: [Coord; 2],
    pub(crate) size: [Coord; 2],
    pub(crate) bitmap: [Coord; 2],
    pub(crate) origin: [Coord; 2],
    /// How far the safe area is from the left and top edges, and from the right and bottom ones.
    pub(crate) insets: [[Coord; 2]; 2],
    pub(crate) motion: [i64; 2],
    pub(crate) wheel: [i64; 2],
    pub(crate) over: bool,
    pub(crate) locked: bool,
    pub(crate) lock_lost: bool,
}

/// A recording compares two in every tick, and in wasm the derived way makes a call for each field.
impl PartialEq for Pointer {
    #[inline]
    fn eq(&self, other: &Pointer) -> bool {
        #[inline(always)]
        fn same<T: PartialEq>([a, b]: &[T; 2], [c, d]: &[T; 2]) -> bool {
            (a == c) & (b == d)
        }
        let Pointer { css, size, bitmap, origin, insets, motion, wheel, over, locked, lock_lost } =
            self;
        same(css, &other.css)
            & same(size, &other.size)
            & same(bitmap, &other.bitmap)
            & same(origin, &other.origin)
            & same(&insets[0], &other.insets[0])
            & same(&insets[1], &other.insets[1])
            & same(motion, &other.motion)
            & same(wheel, &other.wheel)
            & (*over == other.over)
            & (*locked == other.locked)
            & (*lock_lost == other.lock_lost)
    }
}

/// A 2D camera, for [`Pointer::world`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the world at the middle of the surface.
    pub position: [f32; 2],
    /// The camera's turn, in radians from x toward y.
    pub angle: f32,
    /// CSS pixels to one unit of the world.
    pub zoom: f32,
}

impl Default for Camera {
    fn default() -> Camera {
        Camera { position: [0.0; 2], angle: 0.0, zoom: 1.0 }
    }
}

impl Camera {
    /// The point of the world that is shown at `css` on a surface of `size`. A camera with no zoom,
    /// or an angle past 400 million, gives its own position.
    pub fn world(&self, css: [f32; 2], size: [f32; 2]) -> [f32; 2] {
        let [x, y] = [0, 1].map(|at| (css[at] - size[at] / 2.0) / self.zoom);
        // Such an angle is no longer exact to within a turn. Leaving it out, by the bits as libm does,
        // drops libm's long division by pi from the build.
        if self.angle.abs().to_bits() > 4e8f32.to_bits() {
            return self.position;
        }
        let (sin, cos) = libm::sincosf(self.angle);
        let world = [self.position[0] + cos * x - sin * y, self.position[1] + sin * x + cos * y];
        if world.iter().all(|part| part.is_finite()) { world } else { self.position }
    }
}

impl Pointer {
    /// The position in the pixels of the surface's bitmap, which are the ones that a game draws in.
    pub fn position(&self) -> [f32; 2] {
        [0, 1].map(|at| match (self.bitmap[at].0, self.size[at].0) {
            (bitmap @ 1.., size @ 1..) => {
                let steps = f64::from(self.css[at].0) * f64::from(bitmap) / f64::from(size);
                (steps / f64::from(Coord::ONE.0)) as f32
            }
            _ => self.css[at].get(),
        })
    }

    /// The position in CSS (logical) pixels from the surface's top left corner.
    pub fn css(&self) -> [f32; 2] {
        self.css.map(Coord::get)
    }

    /// The position in CSS pixels from the viewport's top left corner.
    pub fn client(&self) -> [f32; 2] {
        [0, 1].map(|at| Coord::total(i64::from(self.css[at].0) + i64::from(self.origin[at].0)))
    }

    /// The position in the world that `camera` shows.
    pub fn world(&self, camera: &Camera) -> [f32; 2] {
        camera.world(self.css(), self.surface_size())
    }

    /// The surface's size in CSS pixels, or zero until a source has told it.
    pub fn surface_size(&self) -> [f32; 2] {
        self.size.map(Coord::get)
    }

    /// The part of the surface that no notch or system bar covers, in CSS pixels: left, top, right,
    /// bottom. On-screen controls are placed in it. It is the whole surface until a source says less.
    pub fn safe_area(&self) -> [f32; 4] {
        let size = self.surface_size();
        // No margin takes more than half, so the area never turns inside out.
        let inset = |end: usize, at: usize| self.insets[end][at].get().min(size[at] / 2.0).max(0.0);
        [inset(0, 0), inset(0, 1), size[0] - inset(1, 0), size[1] - inset(1, 1)]
    }

    /// How far the mouse moved in this tick.
    pub fn motion(&self) -> [f32; 2] {
        self.motion.map(Travel::total)
    }

    /// How many notches the wheel turned in this tick.
    pub fn wheel(&self) -> [f32; 2] {
        self.wheel.map(Travel::total)
    }

    /// Whether it is over the surface.
    pub fn over(&self) -> bool {
        self.over
    }

    /// Whether it is locked.
    pub fn locked(&self) -> bool {
        self.locked
    }

    /// Whether a lock ended in this tick.
    pub fn lock_lost(&self) -> bool {
        self.lock_lost
    }

    /// The controls whose positions it keeps, each with its own.
    pub(crate) fn measures(&self) -> impl Iterator<Item = (Control, [Coord; 2])> {
        [
            (Control::SURFACE_SIZE, self.size),
            (Control::SURFACE_BITMAP, self.bitmap),
            (Control::SURFACE_ORIGIN, self.origin),
            (Control::SAFE_AREA_START, self.insets[0]),
            (Control::SAFE_AREA_END, self.insets[1]),
            (Control::POINTER, self.css),
        ]
        .into_iter()
    }

    #[inline]
    pub(crate) fn add_travel(sum: &mut [i64; 2], more: [i64; 2]) {
        *sum = [sum[0].wrapping_add(more[0]), sum[1].wrapping_add(more[1])];
    }
}
