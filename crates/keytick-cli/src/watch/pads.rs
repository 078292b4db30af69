//! Gamepads, in the builds that have them.

#[cfg(any(feature = "gilrs", windows, target_os = "macos"))]
mod build {
    pub use keytick_native::GilrsSource as Pads;
}

#[cfg(not(any(feature = "gilrs", windows, target_os = "macos")))]
mod build {
    pub enum Pads {}

    impl Pads {
        pub fn new() -> Result<Pads, &'static str> {
            Err("on Linux they need libudev-dev, and a build with `--features gilrs`")
        }

        pub fn poll(&mut self, _: keytick_native::Focus, _: &mut dyn keytick::Sink) {
            match *self {}
        }
    }
}

pub use build::Pads;
