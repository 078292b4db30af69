//! What the window shows: a row for each action, with its state now and over the last seconds.

use std::collections::VecDeque;

use embedded_graphics::mono_font::iso_8859_1::{FONT_7X13, FONT_9X15};
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle, Rectangle};
use embedded_graphics::text::{Baseline, Text};
use keytick::ActionMap;
use keytick::map::Action;

use super::canvas::Canvas;
use crate::report::Reading;
use crate::text::count;

const BACKGROUND: Rgb888 = Rgb888::new(0x14, 0x17, 0x1f);
const WELL: Rgb888 = Rgb888::new(0x24, 0x29, 0x36);
const DIM: Rgb888 = Rgb888::new(0x8a, 0x93, 0xa8);
const BRIGHT: Rgb888 = Rgb888::new(0xee, 0xf1, 0xf7);
const GREEN: Rgb888 = Rgb888::new(0x4a, 0xde, 0x80);
const AMBER: Rgb888 = Rgb888::new(0xfb, 0xbf, 0x24);
const CYAN: Rgb888 = Rgb888::new(0x38, 0xbd, 0xf8);
const AMBER_AND_CYAN: Rgb888 = Rgb888::new(0xb8, 0xcf, 0xa8);
const RED: Rgb888 = Rgb888::new(0xf8, 0x71, 0x71);

/// Ticks of history in a row, at a point each.
const HISTORY: usize = 240;
const NAME_CHARS: usize = 16;
const MARGIN: i32 = 20;
const HEADER: i32 = 48;
const ROW: Size = Size::new(560, 36);
/// Half the height of a row's gauge and history.
const REACH: i32 = 14;
const ROWS_IN_A_COLUMN: u32 = 20;

struct Row {
    name: String,
    now: Reading,
    presses: u64,
    /// The newest first.
    history: VecDeque<Reading>,
}

pub struct Panel {
    rows: Vec<Row>,
    /// The first tick that is not yet history.
    tick: u64,
    /// The tick from which every row's history is flat, and drawing again would change nothing.
    moves_until: u64,
}

impl Panel {
    pub fn new(map: &ActionMap) -> Panel {
        let row = |(action, now): (&Action, Reading)| Row {
            name: console::truncate_str(action.name(), NAME_CHARS, "..").into(),
            now,
            presses: 0,
            history: VecDeque::new(),
        };
        let rows = map.actions().iter().zip(Reading::at_rest(map)).map(row).collect();
        Panel { rows, tick: 0, moves_until: 0 }
    }

    /// The size that shows every row, or two full columns of them.
    pub fn size(&self) -> Size {
        let rows = (self.rows.len() as u32).max(1);
        let columns = rows.div_ceil(ROWS_IN_A_COLUMN).min(2);
        let rows = rows.div_ceil(columns).min(ROWS_IN_A_COLUMN);
        Size::new(columns * ROW.width, rows * ROW.height + HEADER as u32)
            + Size::new_equal(MARGIN as u32)
    }

    pub fn record(&mut self, tick: u64, changes: &[(usize, Reading)]) {
        self.scroll_to(tick);
        self.moves_until = tick + HISTORY as u64 + 1;
        for &(action, reading) in changes {
            let row = &mut self.rows[action];
            row.now = reading;
            if let Reading::Button { presses, .. } = reading {
                row.presses += u64::from(presses);
            }
        }
    }

    /// Moves the ticks before `tick` into the history, and tells whether the picture changes.
    pub fn scroll_to(&mut self, tick: u64) -> bool {
        let steps = tick.min(self.moves_until).saturating_sub(self.tick);
        self.tick = tick;
        for row in &mut self.rows {
            for _ in 0..steps {
                row.history.truncate(HISTORY - 1);
                row.history.push_front(row.now);
                row.now = row.now.without_edges();
            }
        }
        steps > 0
    }

    pub fn draw(&self, status: &str, canvas: &mut Canvas<'_>) {
        let Ok(()) = canvas.clear(BACKGROUND);
        let size = canvas.size();
        let in_a_column = (size.height.saturating_sub(HEADER as u32) / ROW.height).max(1);
        let in_a_column = in_a_column.min(self.rows.len().max(1) as u32);
        let shown = (in_a_column * (size.width / ROW.width).max(1)) as usize;
        let status = match self.rows.len().saturating_sub(shown) {
            0 => status.to_owned(),
            hidden => format!("{status}  {hidden} more need a larger window."),
        };
        text(canvas, &status, Point::new(MARGIN, HEADER / 2), &FONT_7X13, DIM);
        for (index, row) in (0..).zip(self.rows.iter().take(shown)) {
            let corner = Size::new(index / in_a_column, index % in_a_column).component_mul(ROW);
            row.draw(Point::new(MARGIN, HEADER + ROW.height as i32 / 2) + corner, canvas);
        }
    }
}

impl Row {
    /// Draws the row to the right of `left`, which is on its middle line.
    fn draw(&self, left: Point, canvas: &mut Canvas<'_>) {
        let at = |x: i32| left + Point::new(x, 0);
        // Motion has no fixed range, so the row is scaled to the largest value that it shows.
        let values = self.history.iter().flat_map(|reading| reading.value());
        let scale = REACH as f32 / values.fold(1f32, |most, value| most.max(value.abs()));
        let reach = |reading: Reading| reading.value().map(|value| (value * scale).round() as i32);

        // A tap lasts a tick, so its lamp stays lit for long enough to be seen.
        let tapped = self.history.iter().take(6).any(|reading| reading.pressed());
        let lit = tapped || self.now.value() != [0.0; 2];
        text(canvas, &self.name, left, &FONT_9X15, if lit { BRIGHT } else { DIM });

        let (gauge, [x, y]) = (at(168), reach(self.now));
        disc(canvas, gauge, REACH, WELL);
        let (colour, label) = match self.now {
            Reading::Button { .. } => (GREEN, count(self.presses, "press", "presses")),
            Reading::Axis(value) => (AMBER, format!("{value:+.2}")),
            Reading::Axis2([x, y]) => (CYAN, format!("{x:+.2} {y:+.2}")),
        };
        match self.now {
            Reading::Button { .. } if lit => disc(canvas, gauge, REACH - 3, colour),
            Reading::Button { .. } => {}
            _ => disc(canvas, gauge + Point::new(x, -y) * 3 / 4, 4, if lit { colour } else { DIM }),
        }
        text(canvas, &label, at(196), &FONT_7X13, if lit { colour } else { DIM });

        let newest = at(300 + HISTORY as i32 - 1);
        bar(canvas, at(300) - Point::new(0, REACH), newest + Point::new(0, REACH), WELL);
        for (age, &reading) in (0..).zip(&self.history) {
            let mut stroke = |from: i32, to: i32, colour: Rgb888| {
                if from != to {
                    bar(
                        canvas,
                        newest - Point::new(age, from),
                        newest - Point::new(age, to),
                        colour,
                    );
                }
            };
            let [x, y] = reach(reading);
            match reading {
                Reading::Button { cancels: 1.., .. } => stroke(-REACH, REACH, RED),
                _ if reading.pressed() => stroke(-REACH, REACH, BRIGHT),
                Reading::Button { .. } => stroke(-x / 2, x / 2, GREEN),
                _ => {
                    stroke(0, x, AMBER);
                    stroke(0, y, CYAN);
                    stroke(0, x.clamp(y.min(0), y.max(0)), AMBER_AND_CYAN);
                }
            }
        }
    }
}

fn text(canvas: &mut Canvas<'_>, text: &str, left: Point, font: &MonoFont<'_>, colour: Rgb888) {
    let style = MonoTextStyle::new(font, colour);
    let Ok(_) = Text::with_baseline(text, left, style, Baseline::Middle).draw(canvas);
}

fn disc(canvas: &mut Canvas<'_>, centre: Point, radius: i32, colour: Rgb888) {
    let circle = Circle::with_center(centre, 2 * radius as u32 + 1);
    let Ok(()) = circle.into_styled(PrimitiveStyle::with_fill(colour)).draw(canvas);
}

fn bar(canvas: &mut Canvas<'_>, corner: Point, opposite: Point, colour: Rgb888) {
    let Ok(()) = canvas.fill_solid(&Rectangle::with_corners(corner, opposite), colour);
}
