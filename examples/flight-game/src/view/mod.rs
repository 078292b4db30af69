//! Draws a flight with WebGL 2.

mod camera;
mod gl;
mod models;
mod stage;

pub use camera::Camera;
use gl::{Batch, Instance, made};
use stage::{ROCK_SHAPES, Stage};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext as Gl, WebGlProgram};

use crate::{Course, Game, Timeline};

const ONCE: &[Instance] = &[[[0.0; 4]; 3]];
/// The most pixels that are drawn. A larger canvas is stretched.
const MOST_PIXELS: f64 = 2560.0 * 1440.0;

pub struct View {
    canvas: HtmlCanvasElement,
    gl: Gl,
    sky: WebGlProgram,
    solid: WebGlProgram,
    glow: WebGlProgram,
    square: Batch,
    rocks: Vec<Batch>,
    ring: Batch,
    halo: Batch,
    ship: Batch,
}

impl View {
    pub fn new(canvas: HtmlCanvasElement) -> Result<View, JsValue> {
        let context = canvas.get_context("webgl2")?.ok_or("this browser has no WebGL 2")?;
        let gl: Gl = context.unchecked_into();
        let rock = |shape: usize| models::rock(shape as u64, if shape == 0 { 3 } else { 2 });
        let rocks = (0..ROCK_SHAPES).map(|shape| Batch::new(&gl, &rock(shape)));
        let view = View {
            sky: gl::program(&gl, include_str!("shaders/sky.glsl"))?,
            solid: gl::program(&gl, include_str!("shaders/solid.glsl"))?,
            glow: gl::program(&gl, include_str!("shaders/glow.glsl"))?,
            square: Batch::new(&gl, &models::square())?,
            rocks: rocks.collect::<Result<_, _>>()?,
            ring: Batch::new(&gl, &models::ring())?,
            halo: Batch::new(&gl, &models::halo())?,
            ship: Batch::new(&gl, &models::ship())?,
            canvas,
            gl,
        };
        view.paint_nebula()?;
        Ok(view)
    }

    /// Paints the nebula once, into a cube map that stays bound.
    fn paint_nebula(&self) -> Result<(), JsValue> {
        const SIZE: i32 = 384;
        let gl = &self.gl;
        let program = gl::program(gl, include_str!("shaders/nebula.glsl"))?;
        let texture = made(gl.create_texture())?;
        gl.bind_texture(Gl::TEXTURE_CUBE_MAP, Some(&texture));
        gl.tex_storage_2d(Gl::TEXTURE_CUBE_MAP, 1, Gl::RGBA8, SIZE, SIZE);
        gl.tex_parameteri(Gl::TEXTURE_CUBE_MAP, Gl::TEXTURE_MIN_FILTER, Gl::LINEAR as i32);
        gl.bind_framebuffer(Gl::FRAMEBUFFER, gl.create_framebuffer().as_ref());
        gl.viewport(0, 0, SIZE, SIZE);
        gl.use_program(Some(&program));
        for face in 0..6 {
            let (slot, target) = (Gl::COLOR_ATTACHMENT0, Gl::TEXTURE_CUBE_MAP_POSITIVE_X + face);
            gl.framebuffer_texture_2d(Gl::FRAMEBUFFER, slot, target, Some(&texture), 0);
            gl.uniform1ui(gl.get_uniform_location(&program, "face").as_ref(), face);
            self.square.draw(gl, ONCE);
        }
        gl.bind_framebuffer(Gl::FRAMEBUFFER, None);
        Ok(())
    }

    /// Draws `game`, a moment of `timeline`, at `density` pixels to a CSS pixel. Returns the camera.
    pub fn draw(&self, course: &Course, timeline: &Timeline, game: &Game, density: f64) -> Camera {
        let [width, height] = self.fit(density);
        let camera = Camera::chasing(game, f64::from(width) / f64::from(height));
        let stage = Stage::new(course, timeline, game, camera);
        let gl = &self.gl;
        let start = |program: &WebGlProgram| {
            let lens = [camera.zoom.x as f32, camera.zoom.y as f32, width as f32, height as f32];
            gl.use_program(Some(program));
            for (name, value) in [("eye", camera.rotation.as_quat().to_array()), ("lens", lens)] {
                let location = gl.get_uniform_location(program, name);
                gl.uniform4fv_with_f32_array(location.as_ref(), &value);
            }
        };
        gl.viewport(0, 0, width as i32, height as i32);
        gl.enable(Gl::DEPTH_TEST);
        gl.disable(Gl::BLEND);
        gl.depth_mask(true);
        gl.clear(Gl::DEPTH_BUFFER_BIT);

        start(&self.solid);
        self.ship.draw(gl, &stage.ship);
        self.ring.draw(gl, &stage.rings);
        self.rocks.iter().zip(&stage.rocks).for_each(|(batch, rocks)| batch.draw(gl, rocks));

        gl.depth_mask(false);
        start(&self.sky);
        self.square.draw(gl, ONCE);

        gl.enable(Gl::BLEND);
        gl.blend_func(Gl::ONE, Gl::ONE_MINUS_SRC_COLOR);
        start(&self.solid);
        self.halo.draw(gl, &stage.halos);
        start(&self.glow);
        self.square.draw(gl, &stage.glows);
        camera
    }

    /// Gives the canvas as many pixels as it covers.
    fn fit(&self, density: f64) -> [u32; 2] {
        let canvas = &self.canvas;
        let css = [canvas.client_width(), canvas.client_height()].map(|side| side.max(1) as f64);
        let density = density.min(2.0).min((MOST_PIXELS / (css[0] * css[1])).sqrt());
        let size = css.map(|side| (side * density).ceil() as u32);
        if size != [canvas.width(), canvas.height()] {
            canvas.set_width(size[0]);
            canvas.set_height(size[1]);
        }
        size
    }
}
