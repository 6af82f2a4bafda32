//! The `urlmeta` command.

mod files;
mod inspect;
mod network;
mod output;
mod platforms;
mod progress;
mod serve;

use std::io::{self, Write};

use clap::{Parser, Subcommand};
use urlmeta_model::text::printable;

/// See what a link looks like when it is shared, why, and how to fix it.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = "Exit status: 0 fine, 1 a URL failed, 2 bad usage.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Show the metadata of pages, where each value comes from, and what to fix
    Inspect(Box<inspect::Args>),
    /// Serve the HTTP API and the web app, with settings from the environment
    Serve(serve::Args),
}

#[tokio::main]
async fn main() {
    let outcome = match Cli::parse().command {
        Command::Inspect(args) => inspect::run(*args).await,
        Command::Serve(args) => serve::run(args).await,
    };
    let code = outcome.unwrap_or_else(|error| match error.downcast_ref::<io::Error>() {
        // The reader has what it wanted, as with `| head`.
        Some(error) if error.kind() == io::ErrorKind::BrokenPipe => 0,
        _ => {
            let style = output::style::ERROR;
            let _ = writeln!(anstream::stderr(), "{style}error:{style:#} {}", printable(&format!("{error:#}")));
            2
        }
    });
    // Returning would wait for any system DNS lookup that is still hanging.
    std::process::exit(code)
}
