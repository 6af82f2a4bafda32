//! Colours. They are dropped where the output is not a terminal, or `NO_COLOR` is set.

use anstyle::{AnsiColor, Style};
use urlmeta_model::Impact;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const ERROR: Style = AnsiColor::Red.on_default().bold();
pub const NOTE: Style = AnsiColor::Cyan.on_default();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const PLAIN: Style = Style::new();

pub fn for_impact(impact: Impact) -> Style {
    match impact {
        Impact::Broken => ERROR,
        Impact::Cosmetic => NOTE,
        _ => WARNING,
    }
}
