//! A window's pixels as something that embedded-graphics can draw on.

use std::convert::Infallible;

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

/// Each of its points is a square of `zoom` pixels, so that a dense screen shows the same picture.
pub struct Canvas<'a> {
    pub pixels: &'a mut [u32],
    pub width: u32,
    pub zoom: u32,
}

impl OriginDimensions for Canvas<'_> {
    fn size(&self) -> Size {
        Size::new(self.width, self.pixels.len() as u32 / self.width) / self.zoom
    }
}

impl DrawTarget for Canvas<'_> {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        dots: I,
    ) -> Result<(), Infallible> {
        let dot = |Pixel(at, colour)| self.fill_solid(&Rectangle::new(at, Size::new(1, 1)), colour);
        dots.into_iter().try_for_each(dot)
    }

    fn fill_solid(&mut self, area: &Rectangle, colour: Rgb888) -> Result<(), Infallible> {
        let area = area.intersection(&self.bounding_box());
        if !area.is_zero_sized() {
            let (corner, size) = (area.top_left * self.zoom as i32, area.size * self.zoom);
            let rows = self.pixels.chunks_exact_mut(self.width as usize).skip(corner.y as usize);
            for row in rows.take(size.height as usize) {
                row[corner.x as usize..][..size.width as usize].fill(colour.into_storage());
            }
        }
        Ok(())
    }

    fn clear(&mut self, colour: Rgb888) -> Result<(), Infallible> {
        self.pixels.fill(colour.into_storage());
        Ok(())
    }
}
