//! What a survey reports as it goes.

use std::sync::Arc;

use url::Url;
use urlmeta_model::UrlError;
use urlmeta_rules::{Analysis, Diagnosis, Leftover};

use super::scope::SiteFolder;

pub enum Event {
    /// The folder that a start URL limits the survey to.
    Scope(SiteFolder),
    /// The folder that holds all the pages. It comes before the first of them.
    Home(Url),
    /// How many pages are known to be waiting or under way.
    Pending(usize),
    Page {
        page: SurveyedPage,
        /// Whether a sitemap lists it, or the survey was started at it.
        is_listed: bool,
    },
    Failed(Url, UrlError, Option<FoundIn>),
    /// A listed page that was not requested, because robots.txt closes it to urlmeta and to some of the platforms.
    Closed(Url, Box<Diagnosis>, Option<FoundIn>),
    /// An address that a build folder has no file for, and the sitemap that lists it.
    NoFile(Url, Arc<str>),
    /// A part of a build folder, and a sentence on why it cannot be read.
    Unreadable(Url, String),
    Skipped(Skip),
    /// A sitemap's name, and what is wrong with it. Some of the site may have been missed.
    BadSitemap(String, String),
    /// A sitemap, or robots.txt, lists addresses of development or staging, or placeholders. They are not requested.
    Leftovers {
        sitemap: String,
        kind: Leftover,
        count: usize,
        first: Url,
    },
    /// One or more sentences.
    Note(String),
}

pub struct SurveyedPage {
    pub analysis: Box<Analysis>,
    /// Whether a preview sent it with `noindex` in a header. It is judged without that.
    pub had_noindex_header: bool,
}

/// The name of what led to a page.
#[derive(Clone)]
pub enum FoundIn {
    Link(Arc<str>),
    Sitemap(Arc<str>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skip {
    Excluded,
    Robots,
    NotAPage,
    /// It redirects out of the scope, or to a page that is checked already.
    Elsewhere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Complete,
    PageLimit,
    SiteDown,
}
