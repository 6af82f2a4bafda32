//! Fits each image in a process of its own. No decoder can be stopped, and one that runs out of memory or stack ends
//! its process, which must not be the one that repairs the site.

use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::encode::CardFormat;
use super::error::{MAX_MEMORY_BYTES, MAX_TIME, PictureError};
use super::fit::{Fitted, fit_here};

/// The first argument of such a process. The file and the ending of any format follow.
const ARGUMENT: &str = "--fit-one-image";
const WATCH_INTERVAL: Duration = Duration::from_millis(10);

/// What the process prints, as JSON.
type Answer = Result<Fitted, String>;

/// Without a `format`, it is a PNG where that is light enough, and otherwise a JPEG.
///
/// It starts this program again, whose `main` must begin with [`fit_and_exit_if_asked`].
pub fn fit_file(path: &Path, format: Option<CardFormat>) -> Result<Fitted, PictureError> {
    let run = |program: PathBuf| {
        Command::new(program)
            .arg(ARGUMENT)
            .arg(path)
            .args(format.map(CardFormat::ending))
            .stderr(Stdio::null())
            .output()
    };
    let output = env::current_exe().and_then(run).map_err(|error| PictureError::NoProcess(error.kind()))?;
    let answer: Answer = serde_json::from_slice(&output.stdout).map_err(|_| PictureError::DecoderFailed)?;
    answer.map_err(PictureError::Reported)
}

/// Returns unless [`fit_file`] started this process.
pub fn fit_and_exit_if_asked() {
    let mut arguments = env::args_os().skip(1);
    if arguments.next().is_none_or(|first| first != ARGUMENT) {
        return;
    }
    let path = PathBuf::from(arguments.next().unwrap_or_default());
    let ending = arguments.next().unwrap_or_default();
    let format = [CardFormat::Png, CardFormat::Jpeg].into_iter().find(|format| ending == format.ending());
    let answer: Answer =
        watched(move || fit_here(&path, format), MAX_TIME, MAX_MEMORY_BYTES).map_err(|error| error.to_string());
    let mut output = io::stdout();
    let printed = serde_json::to_writer(&mut output, &answer).is_ok() && output.flush().is_ok();
    std::process::exit(i32::from(!printed));
}

/// Work that passes a limit goes on until the process ends.
fn watched<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, PictureError> + Send + 'static,
    max_time: Duration,
    max_memory: usize,
) -> Result<T, PictureError> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(work()).is_ok());
    let start = Instant::now();
    while start.elapsed() < max_time {
        match receiver.recv_timeout(WATCH_INTERVAL) {
            Ok(outcome) => return outcome,
            Err(RecvTimeoutError::Disconnected) => return Err(PictureError::DecoderFailed),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if memory_stats::memory_stats().is_some_and(|used| used.physical_mem > max_memory) {
            return Err(PictureError::TooMuchMemory);
        }
    }
    Err(PictureError::TooSlow)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn endless() -> Result<(), PictureError> {
        loop {
            std::thread::park();
        }
    }

    #[test]
    fn work_is_given_up_at_either_limit() {
        assert!(matches!(watched(endless, WATCH_INTERVAL, usize::MAX), Err(PictureError::TooSlow)));
        assert!(matches!(watched(endless, MAX_TIME, 1), Err(PictureError::TooMuchMemory)));
    }
}
