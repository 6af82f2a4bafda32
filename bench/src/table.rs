//! The results, as a Markdown table.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

/// The highest value so far, and the case that had it.
#[derive(Default)]
pub struct Worst {
    pub name: String,
    pub value: f64,
}

impl Worst {
    pub fn note(&mut self, name: &str, value: f64) {
        if value > self.value {
            *self = Self { name: name.to_owned(), value };
        }
    }
}

pub struct Table {
    missed: usize,
}

impl Table {
    pub fn start() -> Self {
        println!("| Measure | Result | Target |\n|---|---|---|");
        Self { missed: 0 }
    }

    pub fn fact(&self, measure: &str, result: String) {
        println!("| {measure} | {result} | |");
    }

    pub fn goal(&mut self, measure: &str, value: f64, unit: &str, target: Target) {
        let (is_met, bound) = match target {
            Target::AtLeast(least) => (value >= least, format!("at least {least}")),
            Target::AtMost(most) => (value <= most, format!("at most {most}")),
        };
        self.missed += usize::from(!is_met);
        println!(
            "| {measure} | {}{unit} | {bound}{unit}{} |",
            rounded(value),
            if is_met { "" } else { ": **missed**" }
        );
    }

    /// A goal that every one of several cases must meet.
    pub fn worst(&mut self, measure: &str, worst: &Worst, unit: &str, target: Target) {
        self.goal(&format!("{measure} ({})", worst.name), worst.value, unit, target);
    }

    pub fn finish(self) -> Result<()> {
        ensure!(self.missed == 0, "{} of the targets were missed", self.missed);
        Ok(())
    }
}

/// To about three figures.
pub fn rounded(value: f64) -> String {
    let decimals = match value {
        _ if value.fract() == 0.0 => 0,
        100.0.. => 0,
        10.0.. => 1,
        _ => 2,
    };
    format!("{value:.decimals$}")
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

/// The milliseconds of the quickest run. Other work on the machine only ever adds to a run.
pub fn timed(runs: usize, mut work: impl FnMut()) -> f64 {
    let once = |_| {
        let start = Instant::now();
        work();
        millis(start.elapsed())
    };
    (0..runs).map(once).fold(f64::MAX, f64::min)
}
