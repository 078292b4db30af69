//! Each action's whole run as one row of characters, in memory that does not grow with the run.

use super::Reading;

/// A run is kept in at most this many cells. When it outgrows them, neighbours merge.
const CELLS: u64 = 512;

/// What an action did over some ticks.
#[derive(Clone, Copy, Default)]
pub struct Cell {
    /// The ticks that ended with it down, or off rest.
    pub active: u64,
    pub presses: u64,
    pub cancels: u64,
    /// Its values, summed over the ticks.
    sum: [f64; 2],
}

impl Cell {
    fn merge(cells: &[Cell]) -> Cell {
        cells.iter().fold(Cell::default(), |all, cell| Cell {
            active: all.active + cell.active,
            presses: all.presses + cell.presses,
            cancels: all.cancels + cell.cancels,
            sum: [all.sum[0] + cell.sum[0], all.sum[1] + cell.sum[1]],
        })
    }

    /// A bar as high as the share of `ticks` that a button was down, or the way that an axis leant.
    fn glyph(&self, kind: Reading, ticks: u64) -> char {
        const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
        const ARROWS: [char; 8] = ['→', '↗', '↑', '↖', '←', '↙', '↓', '↘'];
        let [x, y] = self.sum;
        match kind {
            _ if self.cancels > 0 => '×',
            _ if self.active == 0 && self.presses == 0 => '·',
            Reading::Button { .. } => BARS[(self.active * 7 / ticks.max(1)).min(7) as usize],
            _ if self.sum == [0.0; 2] => '~',
            Reading::Axis(_) if x < 0.0 => '-',
            Reading::Axis(_) => '+',
            Reading::Axis2(_) => {
                let eighths = (y.atan2(x) / std::f64::consts::FRAC_PI_4).round() as i32;
                ARROWS[eighths.rem_euclid(8) as usize]
            }
        }
    }
}

pub struct Lane {
    cells: Vec<Cell>,
    /// How the action has stood since the tick `since`, from which the cells are yet to be filled.
    pub reading: Reading,
    since: u64,
    /// The lowest and the highest x and y.
    pub range: [[f32; 2]; 2],
}

impl Lane {
    fn cell(&mut self, index: u64) -> &mut Cell {
        let index = index as usize;
        if index >= self.cells.len() {
            self.cells.resize(index + 1, Cell::default());
        }
        &mut self.cells[index]
    }

    fn fill_until(&mut self, tick: u64, cell_ticks: u64) {
        let value = self.reading.value();
        while self.since < tick && value != [0.0; 2] {
            let index = self.since / cell_ticks;
            let ticks = tick.min((index + 1) * cell_ticks) - self.since;
            let cell = self.cell(index);
            cell.active += ticks;
            cell.sum = [0, 1].map(|at| cell.sum[at] + f64::from(value[at]) * ticks as f64);
            self.since += ticks;
        }
        self.since = tick;
    }

    /// The whole run as one cell.
    pub fn total(&self) -> Cell {
        Cell::merge(&self.cells)
    }
}

pub struct Timeline {
    pub lanes: Vec<Lane>,
    cell_ticks: u64,
    ticks: u64,
}

impl Timeline {
    pub fn new(at_rest: impl Iterator<Item = Reading>) -> Timeline {
        let lane = |reading| Lane { cells: Vec::new(), reading, since: 0, range: [[0.0; 2]; 2] };
        Timeline { lanes: at_rest.map(lane).collect(), cell_ticks: 1, ticks: 0 }
    }

    pub fn record(&mut self, tick: u64, action: usize, reading: Reading) {
        self.grow(tick + 1);
        let lane = &mut self.lanes[action];
        lane.fill_until(tick, self.cell_ticks);
        lane.reading = reading;
        for ([low, high], value) in lane.range.iter_mut().zip(reading.value()) {
            (*low, *high) = (low.min(value), high.max(value));
        }
        if let Reading::Button { presses, cancels, .. } = reading {
            let cell = lane.cell(tick / self.cell_ticks);
            cell.presses += u64::from(presses);
            cell.cancels += u64::from(cancels);
        }
    }

    /// Ends the run after this many ticks.
    pub fn end(&mut self, ticks: u64) {
        self.grow(ticks);
        self.lanes.iter_mut().for_each(|lane| lane.fill_until(self.ticks, self.cell_ticks));
    }

    fn grow(&mut self, ticks: u64) {
        self.ticks = self.ticks.max(ticks);
        while self.ticks > CELLS * self.cell_ticks {
            self.cell_ticks *= 2;
            for lane in &mut self.lanes {
                lane.cells = lane.cells.chunks(2).map(Cell::merge).collect();
            }
        }
    }

    /// One lane in `columns` characters. A short run is stretched to fill them.
    pub fn row(&self, lane: &Lane, columns: usize) -> String {
        let cells = self.ticks.div_ceil(self.cell_ticks) as usize;
        let glyph = |column: usize| {
            let first = column * cells / columns;
            let end = ((column + 1) * cells / columns).max(first + 1);
            let ticks =
                self.ticks.min(end as u64 * self.cell_ticks) - first as u64 * self.cell_ticks;
            let filled = lane.cells.len();
            Cell::merge(&lane.cells[first.min(filled)..end.min(filled)]).glyph(lane.reading, ticks)
        };
        (0..columns).map(glyph).collect()
    }
}
