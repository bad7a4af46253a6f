//! `solve`: searches a file's levels for solutions, several levels at a time.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use coinop_assets::{File, printable};
use serde_json::json;

use super::{Failure, args, console};
use crate::{Cabinet, Solution};

pub(super) fn solve(args: &args::Solve, cabinets: &[Cabinet]) -> Result<(), Failure> {
    let file = File::open(&args.file)?;
    let cabinet = cabinets.iter().find(|cabinet| cabinet.recognises(&file));
    let levels =
        cabinet.ok_or_else(|| file.error("there are no puzzles in it"))?.open(Some(&file))?;
    let mut jobs = Vec::new();
    for level in args.level.map_or(1..=levels.count(), |level| level..=level) {
        match levels.solver(level) {
            Ok(Some(job)) => jobs.push((level, job)),
            Ok(None) => return Err(file.error("its game has no solver").into()),
            Err(error) if args.level.is_some() => return Err(error.in_file(file.name()).into()),
            Err(error) => console::message("warning", error),
        }
    }
    let threads = args
        .threads
        .or(thread::available_parallelism().ok())
        .map_or(1, NonZero::get)
        .min(jobs.len());
    let queue = Mutex::new(jobs.into_iter().enumerate());
    let next_job = || queue.lock().ok()?.next();
    let (sender, results) = mpsc::channel();
    thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, threads) {
            scope.spawn(move || {
                while let Some((place, (level, job))) = next_job() {
                    let began = Instant::now();
                    let solution = job(&|| began.elapsed() < args.seconds);
                    // The receiver outlives every thread.
                    let _ = sender.send((place, (level, solution, began.elapsed())));
                }
            });
        }
        // Results arrive in any order, and are printed in the file's.
        let (mut early, mut printed, mut solved) = (BTreeMap::new(), 0, 0);
        for (place, result) in results {
            early.insert(place, result);
            while let Some((level, solution, time)) = early.remove(&printed) {
                print(level, &levels.title(level), &solution, time, args.json);
                printed += 1;
                solved += u32::from(matches!(solution, Solution::Solved { .. }));
            }
        }
        if !args.json {
            console::result(format_args!("solved {solved} of {printed}"));
        }
    });
    Ok(())
}

fn print(level: u32, title: &str, solution: &Solution, time: Duration, as_json: bool) {
    let (status, found) = match solution {
        Solution::Solved { letters, pushes } => ("solved", Some((letters, pushes))),
        Solution::Unsolvable => ("unsolvable", None),
        Solution::Timeout => ("timeout", None),
    };
    let seconds = time.as_millis() as f64 / 1000.0;
    if as_json {
        let (lurd, pushes) = found.unzip();
        return console::result(json!({
            "level": level, "title": title, "status": status,
            "moves": lurd.map(String::len), "pushes": pushes, "lurd": lurd, "seconds": seconds,
        }));
    }
    let found =
        found.map(|(lurd, pushes)| format!(", moves {}, pushes {pushes}: {lurd}", lurd.len()));
    let title = printable(title);
    console::result(format_args!(
        "{level} \"{title}\": {status} after {seconds} s{}",
        found.unwrap_or_default()
    ));
}
