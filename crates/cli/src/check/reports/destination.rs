//! Where a report goes, and in which format.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::ReportFormat;
use crate::files;

const STDOUT_NAMES: [&str; 4] = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];
const STDERR_NAMES: [&str; 3] = ["/dev/stderr", "/dev/fd/2", "/proc/self/fd/2"];
const DESCRIPTOR_FOLDERS: [&str; 2] = ["/dev/fd", "/proc/self/fd"];

pub struct Destination {
    pub path: PathBuf,
    pub format: ReportFormat,
}

impl Destination {
    /// Of several files, each has the format of its ending, and `format` is for those whose ending names none.
    pub fn all(outputs: &[PathBuf], format: Option<ReportFormat>) -> Vec<Self> {
        let destination = |path: &Path| {
            let by_ending = ReportFormat::for_file(path);
            let format = if outputs.len() > 1 { by_ending.or(format) } else { format.or(by_ending) };
            Self { path: path.to_owned(), format: format.unwrap_or(ReportFormat::Text) }
        };
        if outputs.is_empty() {
            return vec![destination(Path::new("-"))];
        }
        outputs.iter().map(|path| destination(path)).collect()
    }

    pub fn is_stdout(&self) -> bool {
        self.is_one_of(&STDOUT_NAMES)
    }

    /// A stream is written where it stands, because it may lead to a log that must not be replaced.
    pub fn write(&self, report: &str) -> io::Result<()> {
        let plain = || anstream::adapter::strip_str(report).to_string();
        let written = if self.is_stdout() {
            anstream::stdout().write_all(report.as_bytes())
        } else if self.is_one_of(&STDERR_NAMES) {
            anstream::stderr().write_all(report.as_bytes())
        } else if DESCRIPTOR_FOLDERS.iter().any(|folder| self.path.starts_with(folder)) {
            OpenOptions::new().append(true).open(&self.path).and_then(|mut stream| stream.write_all(plain().as_bytes()))
        } else {
            files::write_whole(&self.path, plain().as_bytes())
        };
        match written {
            // A reader that leaves early, as `| head` does, has what it wanted. The check's own result still counts.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            other => other,
        }
    }

    fn is_one_of(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.path == Path::new(name))
    }
}
