//! One JSON object a line on standard output.

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// Logs urlmeta's events, the Lambda runtime's errors and panics as JSON lines on standard output.
///
/// Call it once, before the settings are read, so that their warnings are logged.
pub fn init_logging() {
    // Libraries log host names and addresses, so only urlmeta's own events pass, and the Lambda runtime's. That shows
    // a request only at TRACE, and at INFO has just the span that gives its errors the request id.
    let events = Targets::new().with_target("urlmeta", Level::INFO).with_target("lambda_runtime", Level::INFO);
    let lines = tracing_subscriber::fmt::layer().json().flatten_event(true).with_span_list(false).with_target(false);
    tracing_subscriber::registry().with(lines.with_filter(events)).init();
    // A panic's message can quote a page or a URL; its place in the code cannot.
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(location = panic.location().map(ToString::to_string), "panicked");
    }));
}
