//! Authors and dates, read from whole pages.

mod authors;
mod dates;
