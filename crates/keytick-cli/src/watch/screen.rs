//! The window, and the pixels behind it.

use std::num::NonZeroU32;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use softbuffer::{Context, SoftBufferError, Surface};
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::canvas::Canvas;
use super::panel::Panel;

pub struct Screen {
    pub window: Arc<Window>,
    surface: Surface<Arc<Window>, Arc<Window>>,
    /// As last drawn.
    status: &'static str,
}

impl Screen {
    pub fn open(event_loop: &ActiveEventLoop, panel: &Panel) -> Result<Screen> {
        let size = LogicalSize::new(panel.size().width, panel.size().height);
        let attributes = Window::default_attributes().with_title("keytick").with_inner_size(size);
        let window = Arc::new(event_loop.create_window(attributes)?);
        let context = Context::new(window.clone()).map_err(cannot_draw)?;
        let surface = Surface::new(&context, window.clone()).map_err(cannot_draw)?;
        Ok(Screen { window, surface, status: "" })
    }

    pub fn shows(&self, status: &str) -> bool {
        self.status == status
    }

    pub fn draw(&mut self, panel: &Panel, status: &'static str) -> Result<()> {
        self.status = status;
        let size = self.window.inner_size();
        let Some((width, height)) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height))
        else {
            return Ok(());
        };
        self.surface.resize(width, height).map_err(cannot_draw)?;
        let mut pixels = self.surface.buffer_mut().map_err(cannot_draw)?;
        let zoom = (self.window.scale_factor() as u32).max(1);
        panel.draw(status, &mut Canvas { pixels: &mut pixels, width: size.width, zoom });
        pixels.present().map_err(cannot_draw)
    }
}

fn cannot_draw(error: SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw in the window: {error}")
}
