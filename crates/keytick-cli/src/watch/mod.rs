//! `keytick watch`: live input in a window.

mod canvas;
mod pads;
mod panel;
mod screen;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use console::style;
use keytick::ActionMap;
use keytick::map::Named;
use keytick_native::{MotionFrom, WinitSource, now};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, ElementState, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::NamedKey;
use winit::window::WindowId;

use crate::map_file::{Custom, MapFile};
use crate::rate::Rate;
use crate::report::{Format, Listing, Reading, Report, Totals};
use crate::session::Session;
use crate::streams::Output;
use crate::tape::record::Record;
use crate::text::tell;
use pads::Pads;
use panel::Panel;
use screen::Screen;

const RATE: Rate = Rate::DEFAULT;

#[derive(clap::Args)]
pub struct Args {
    /// The action map, in TOML or JSON
    map: PathBuf,
    /// Switch a context on; repeat this to stack several
    #[arg(long, value_name = "NAME")]
    context: Vec<String>,
    /// Take mouse motion from the cursor, for a virtual machine, a remote desktop or a tablet
    #[arg(long)]
    cursor_motion: bool,
    #[command(flatten)]
    custom: Custom,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    record: Record,
}

pub fn watch(args: &Args) -> Result<()> {
    let (map, out) = (MapFile::read(&args.map, &args.custom)?.compile()?, Output::new());
    let mut session = Session::new(map.clone(), RATE);
    for name in &args.context {
        session.switch(name, true, keytick::Time::ZERO)?;
    }
    let event_loop = EventLoop::new().context("cannot open a window")?;
    args.record.start(session.seats(), RATE, &[&args.map])?;
    let no_pads = |why| tell(style("note").cyan(), format_args!("no gamepads: {why}"));
    let report = args.format.report(&map, RATE, Listing::AsTheyHappen, &out);
    let mut app = App {
        session,
        view: View { panel: Panel::new(&map), report },
        out,
        pads: Pads::new().map_err(no_pads).ok(),
        looks: binds_look(&map),
        motion_from: if args.cursor_motion { MotionFrom::Cursor } else { MotionFrom::Device },
        window: None,
        result: Ok(()),
    };
    event_loop.run_app(&mut app)?;
    app.result?;
    let ticks = app.session.tick() + 1;
    app.session.run_until(ticks, &mut app.view)?;
    let recorded = Record::finish(app.session.seats(), None);
    app.view.finish(Totals { ticks, events: None })?;
    recorded
}

fn binds_look(map: &ActionMap) -> bool {
    let mut chords = map.bindings().iter().flat_map(|binding| binding.form.chords());
    chords.any(|chord| matches!(chord.last, Named::Look(_)))
}

/// Shows each change both in the window and on standard output.
struct View {
    panel: Panel,
    report: Box<dyn Report>,
}

impl Report for View {
    fn tick(&mut self, tick: u64, changes: &[(usize, Reading)]) -> io::Result<()> {
        self.panel.record(tick, changes);
        self.report.tick(tick, changes)
    }

    fn finish(&mut self, totals: Totals) -> io::Result<()> {
        self.report.finish(totals)
    }
}

struct App {
    session: Session,
    view: View,
    out: Output,
    pads: Option<Pads>,
    /// Whether the map binds `Mouse.Look`, so that a click should lock the pointer.
    looks: bool,
    motion_from: MotionFrom,
    window: Option<(Screen, WinitSource)>,
    result: Result<()>,
}

impl App {
    /// Runs the ticks that are over, so that the next event falls in the tick of its time.
    fn catch_up(&mut self) -> Result<()> {
        Ok(self.session.advance_to(now(), &mut self.view)?)
    }

    fn on_window_event(&mut self, event: &WindowEvent) -> Result<()> {
        self.catch_up()?;
        let Some((screen, source)) = &mut self.window else { return Ok(()) };
        let sink = self.session.sink();
        source.window_event(event, sink);
        match event {
            WindowEvent::RedrawRequested => {
                screen.draw(&self.view.panel, status(source, self.looks))?
            }
            WindowEvent::MouseInput { state: ElementState::Pressed, .. } if self.looks => {
                if let Err(why) = source.lock_pointer(screen.window.clone(), sink) {
                    tell(style("note").cyan(), format_args!("cannot lock the pointer: {why}"));
                }
            }
            WindowEvent::KeyboardInput { event, .. } if event.logical_key == NamedKey::Escape => {
                source.unlock_pointer(sink);
            }
            _ => {}
        }
        Ok(())
    }

    fn on_idle(&mut self) -> Result<()> {
        self.catch_up()?;
        if let Some((screen, source)) = &self.window {
            if let Some(pads) = &mut self.pads {
                pads.poll(source.focus(), self.session.sink());
            }
            if self.view.panel.scroll_to(self.session.tick())
                || !screen.shows(status(source, self.looks))
            {
                screen.window.request_redraw();
            }
        }
        Ok(self.out.flush()?)
    }

    fn stop_on_error(&mut self, result: Result<()>, event_loop: &ActiveEventLoop) {
        if result.is_err() && self.result.is_ok() {
            self.result = result;
            event_loop.exit();
        }
    }
}

fn status(source: &WinitSource, looks: bool) -> &'static str {
    match (source.focus().is_focused(), source.is_pointer_locked(), looks) {
        (false, ..) => "No focus, so no input. Click here.",
        (true, true, _) => "The pointer is locked. Escape frees it.",
        (true, false, true) => "Listening. A click locks the pointer, for Mouse.Look.",
        (true, false, false) => "Listening. Close the window to stop.",
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let opened = Screen::open(event_loop, &self.view.panel).map(|screen| {
            let mut source = WinitSource::new(&screen.window, self.session.sink());
            source.set_motion_from(self.motion_from);
            self.window = Some((screen, source));
        });
        self.stop_on_error(opened.context("cannot open a window"), event_loop);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let result = self.on_window_event(&event);
        self.stop_on_error(result, event_loop);
        if matches!(event, WindowEvent::CloseRequested | WindowEvent::Destroyed) {
            if let Some((_screen, source)) = self.window.take() {
                source.detach(self.session.sink());
            }
            event_loop.exit();
        }
    }

    fn device_event(&mut self, event_loop: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        let result = self.catch_up();
        self.stop_on_error(result, event_loop);
        if let Some((_, source)) = &mut self.window {
            source.device_event(&event, self.session.sink());
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let result = self.on_idle();
        self.stop_on_error(result, event_loop);
        let wait = RATE.start_of(self.session.tick() + 1).micros_since(now());
        event_loop.set_control_flow(ControlFlow::wait_duration(Duration::from_micros(wait)));
    }
}
