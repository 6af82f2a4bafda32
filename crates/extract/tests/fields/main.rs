//! Authors, dates and tags, read from whole pages.

mod authors;
mod dates;
mod tags;
