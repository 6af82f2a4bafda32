//! What a check looked at, and how far that got.

use serde::Serialize;
use url::Url;

use crate::site::Site;

pub struct Extent<'a> {
    pub target: String,
    /// The folder that a start URL kept the check to, unless that is the whole site.
    pub scope: Option<Url>,
    pub stopped_by: Option<Stop>,
    /// Whether a page at an address would have been checked.
    pub admits: &'a dyn Fn(&Url) -> bool,
    /// The file of a build folder that is served at an address.
    pub file_of: &'a dyn Fn(&str) -> Option<String>,
}

impl Extent<'_> {
    /// Whether it saw enough of the site to pass, or to update a baseline.
    pub fn was_finished(&self, site: &Site) -> bool {
        matches!(self.stopped_by, None | Some(Stop::MaxPages)) && site.pages > site.failed.len()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stop {
    MaxPages,
    SiteDown,
    Interrupt,
}
