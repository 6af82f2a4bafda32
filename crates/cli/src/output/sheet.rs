//! Styled text, wrapped to a terminal's width.

use std::io::{self, Write};

use anstyle::Style;
use urlmeta_model::runners;
use urlmeta_model::text::printable;

const WIDTH_WITHOUT_TERMINAL: usize = 100;

/// Text that is collected, and then printed in one piece.
pub struct Sheet {
    pub width: usize,
    pub text: String,
}

impl Sheet {
    pub fn for_stdout() -> Self {
        let columns = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| usize::from(width.0));
        Self { width: columns.unwrap_or(WIDTH_WITHOUT_TERMINAL).clamp(50, 120), text: String::new() }
    }

    /// Writes `lead`, which is `indent` columns wide, and then `text` wrapped beside it.
    pub fn wrapped(&mut self, lead: &str, indent: usize, style: Style, text: &str) {
        // An address stays in one piece, so that it can be clicked or copied.
        let options = textwrap::Options::new(self.width - indent)
            .break_words(!text.contains("://"))
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let margin = " ".repeat(indent);
        for (index, line) in textwrap::wrap(&printable(text), options).iter().enumerate() {
            let before = if index == 0 { lead } else { &margin };
            self.line(format!("{before}{style}{line}{style:#}"));
        }
    }

    pub fn line(&mut self, line: impl AsRef<str>) {
        self.text += &runners::defuse(line.as_ref(), runners::spaced);
        self.text.push('\n');
    }

    /// Sends what has been written to standard output.
    pub fn print(&mut self) -> io::Result<()> {
        anstream::stdout().write_all(std::mem::take(&mut self.text).as_bytes())
    }
}
