//! One inspection of a list or a site, and the form in which it is stored.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use urlmeta_model::{Page, UrlResult};

use crate::changes::ResultChanges;

const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Run {
    /// When its first results came, in milliseconds since 1970.
    pub id: u64,
    pub site: Option<CheckedSite>,
    pub urls: Vec<String>,
    /// One for each of `urls`, once it has come.
    pub results: Vec<Option<Rc<Inspected>>>,
    /// The same, from the run that this one replaced. It is not stored.
    pub earlier: Vec<Option<Rc<Inspected>>>,
}

/// Where a run's links came from, if not from a person's list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CheckedSite {
    pub url: String,
    pub has_sitemap: bool,
    pub is_partial: bool,
}

#[derive(Debug)]
pub struct Inspected {
    pub result: UrlResult,
    /// As the API sent it.
    pub json: Box<RawValue>,
    /// In milliseconds since 1970.
    pub time: u64,
    /// `None` where there was nothing to compare it with.
    pub changes: Option<ResultChanges>,
}

/// Results never change, and comparing 500 of them on every key would be slow.
impl PartialEq for Inspected {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Inspected {
    pub fn new(json: Box<RawValue>, time: u64) -> Option<Self> {
        Some(Self { result: serde_json::from_str(json.get()).ok()?, json, time, changes: None })
    }

    pub fn page(&self) -> Option<&Page> {
        match &self.result {
            UrlResult::Page(page) => Some(page),
            UrlResult::Failure(_) => None,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    version: u32,
    site: Option<CheckedSite>,
    #[serde(borrow)]
    links: Vec<StoredLink<'a>>,
}

#[derive(Serialize, Deserialize)]
struct StoredLink<'a> {
    url: String,
    time: u64,
    changes: Option<ResultChanges>,
    #[serde(borrow)]
    result: Option<&'a RawValue>,
}

impl Run {
    pub fn new(urls: Vec<String>, site: Option<CheckedSite>) -> Self {
        Self { results: vec![None; urls.len()], urls, site, ..Self::default() }
    }

    /// Those that have come, each with its place in `urls`.
    pub fn arrived(&self) -> impl Iterator<Item = (usize, &Rc<Inspected>)> {
        self.results.iter().enumerate().filter_map(|(index, result)| Some((index, result.as_ref()?)))
    }

    pub fn missing(&self) -> impl Iterator<Item = usize> {
        (0..self.urls.len()).filter(|&index| self.results[index].is_none())
    }

    pub fn is_finished(&self) -> bool {
        self.missing().next().is_none()
    }

    /// `3 read, 1 failed`.
    pub fn tally(&self) -> String {
        let read = self.arrived().filter(|(_, inspected)| inspected.page().is_some()).count();
        match self.arrived().count() - read {
            0 => format!("{read} read"),
            failed => format!("{read} read, {failed} failed"),
        }
    }

    pub fn follow(&mut self, before: &Self) {
        let result_for = |url: &String| before.results[before.urls.iter().position(|known| known == url)?].clone();
        self.earlier = self.urls.iter().map(result_for).collect();
    }

    pub fn put(&mut self, index: usize, mut inspected: Inspected) {
        let before = self.results[index].as_ref().or(self.earlier.get(index).and_then(Option::as_ref));
        inspected.changes = before.and_then(|before| ResultChanges::between(&before.result, &inspected.result));
        self.results[index] = Some(Rc::new(inspected));
    }

    pub fn to_json(&self) -> String {
        let links = self.urls.iter().zip(&self.results).map(|(url, result)| StoredLink {
            url: url.clone(),
            time: result.as_ref().map_or(0, |result| result.time),
            changes: result.as_ref().and_then(|result| result.changes.clone()),
            result: result.as_ref().map(|result| &*result.json),
        });
        let stored = Stored { version: FORMAT_VERSION, site: self.site.clone(), links: links.collect() };
        serde_json::to_string(&stored).unwrap_or_default()
    }

    /// A result that cannot be read counts as one that has not come.
    pub fn from_json(id: u64, text: &str) -> Option<Self> {
        let stored = serde_json::from_str::<Stored<'_>>(text).ok().filter(|stored| stored.version == FORMAT_VERSION)?;
        let mut run = Self { id, site: stored.site, ..Self::default() };
        for StoredLink { url, time, changes, result } in stored.links {
            let inspected = result.and_then(|json| Inspected::new(json.to_owned(), time));
            run.urls.push(url);
            run.results.push(inspected.map(|inspected| Rc::new(Inspected { changes, ..inspected })));
        }
        Some(run)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn format_1_opens_whole_and_is_what_is_written() {
        let text = concat!(
            r#"{"version":1,"site":{"url":"a.example","hasSitemap":true,"isPartial":false},"links":["#,
            r#"{"url":"a.example/1","time":7,"changes":{"fixed":[],"new":["Gone"]},"result":"#,
            r#"{"url":"a.example/1","ok":false,"elapsedMs":1,"error":{"code":"TIMEOUT","message":"Slow."}}},"#,
            r#"{"url":"a.example/2","time":0,"changes":null,"result":null}]}"#
        );
        let run = Run::from_json(7, text).unwrap();
        assert_eq!((run.missing().collect::<Vec<_>>(), run.to_json().as_str()), (vec![1], text));
        assert_eq!(Run::from_json(7, &text.replace("\"version\":1", "\"version\":2")), None);
    }
}
