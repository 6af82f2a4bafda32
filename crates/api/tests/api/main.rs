//! The settings, and the routes that fetch nothing.

mod routes;
mod settings;
