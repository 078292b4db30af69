//! The little of WebGL that the game needs.

use js_sys::Float32Array;
use wasm_bindgen::JsValue;
use web_sys::{WebGl2RenderingContext as Gl, WebGlBuffer, WebGlProgram, WebGlVertexArrayObject};

/// Three `vec4`s, whose meaning is the shader's.
pub type Instance = [[f32; 4]; 3];
/// A position and a colour.
pub type Vertex = [[f32; 4]; 2];

/// Fails as WebGL does when it has lost its context.
pub fn made<T>(object: Option<T>) -> Result<T, JsValue> {
    object.ok_or_else(|| "WebGL has stopped".into())
}

/// Compiles one source twice: with `VERTEX` defined, and without.
pub fn program(gl: &Gl, source: &str) -> Result<WebGlProgram, JsValue> {
    let program = made(gl.create_program())?;
    let common = include_str!("shaders/common.glsl");
    let mut log = String::new();
    for (kind, define) in [(Gl::VERTEX_SHADER, "VERTEX"), (Gl::FRAGMENT_SHADER, "FRAGMENT")] {
        let shader = made(gl.create_shader(kind))?;
        gl.shader_source(&shader, &format!("#version 300 es\n#define {define}\n{common}{source}"));
        gl.compile_shader(&shader);
        log.extend(gl.get_shader_info_log(&shader));
        gl.attach_shader(&program, &shader);
    }
    gl.link_program(&program);
    if gl.get_program_parameter(&program, Gl::LINK_STATUS).is_falsy() {
        log.extend(gl.get_program_info_log(&program));
        return Err(log.into());
    }
    Ok(program)
}

/// Triangles that are drawn once for each instance.
pub struct Batch {
    layout: WebGlVertexArrayObject,
    instances: WebGlBuffer,
    corners: i32,
}

impl Batch {
    pub fn new(gl: &Gl, vertices: &[Vertex]) -> Result<Batch, JsValue> {
        let layout = made(gl.create_vertex_array())?;
        gl.bind_vertex_array(Some(&layout));
        let attributes = |first: u32, count: u32, divisor: u32| {
            let buffer = made(gl.create_buffer())?;
            gl.bind_buffer(Gl::ARRAY_BUFFER, Some(&buffer));
            for at in 0..count {
                let (slot, stride, offset) = (first + at, 16 * count as i32, 16 * at as i32);
                gl.enable_vertex_attrib_array(slot);
                gl.vertex_attrib_pointer_with_i32(slot, 4, Gl::FLOAT, false, stride, offset);
                gl.vertex_attrib_divisor(slot, divisor);
            }
            Ok::<_, JsValue>(buffer)
        };
        attributes(0, 2, 0)?;
        upload(gl, vertices.as_flattened(), Gl::STATIC_DRAW);
        Ok(Batch { layout, instances: attributes(2, 3, 1)?, corners: vertices.len() as i32 })
    }

    pub fn draw(&self, gl: &Gl, instances: &[Instance]) {
        gl.bind_vertex_array(Some(&self.layout));
        gl.bind_buffer(Gl::ARRAY_BUFFER, Some(&self.instances));
        upload(gl, instances.as_flattened(), Gl::STREAM_DRAW);
        gl.draw_arrays_instanced(Gl::TRIANGLES, 0, self.corners, instances.len() as i32);
    }
}

fn upload(gl: &Gl, vectors: &[[f32; 4]], usage: u32) {
    let numbers = Float32Array::from(vectors.as_flattened());
    gl.buffer_data_with_array_buffer_view(Gl::ARRAY_BUFFER, &numbers, usage);
}
