//! Resolves the image addresses that a page writes, each once however many platforms read it.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use url::Url;
use urlmeta_model::address;

/// An address that a crawler could request.
pub(super) struct Address<'a> {
    pub written: &'a str,
    pub url: Url,
    pub is_relative: bool,
}

pub(super) struct Addresses<'a> {
    written_base: &'a str,
    base: OnceCell<Option<Url>>,
    /// A list will do: most pages have one entry, and `details` keeps at most 50 tags for a key.
    known: RefCell<Vec<(&'a str, Option<Rc<Address<'a>>>)>>,
}

impl<'a> Addresses<'a> {
    pub fn new(base_url: &'a str) -> Self {
        Self { written_base: base_url, base: OnceCell::new(), known: RefCell::default() }
    }

    pub fn resolve(&self, written: &'a str) -> Option<Rc<Address<'a>>> {
        let mut known = self.known.borrow_mut();
        if let Some((_, address)) = known.iter().find(|(text, _)| *text == written) {
            return address.clone();
        }
        let address = self.parse(written).map(Rc::new);
        known.push((written, address.clone()));
        address
    }

    fn parse(&self, written: &'a str) -> Option<Address<'a>> {
        if written.trim().is_empty() {
            return None;
        }
        let base = self.base.get_or_init(|| Url::parse(self.written_base).ok());
        let url = Url::options().base_url(base.as_ref()).parse(written).ok()?;
        if !matches!(url.scheme(), "http" | "https") || url.as_str().len() > address::MAX_CHARS {
            return None;
        }
        let is_relative = url.as_str() != written && Url::parse(written).is_err();
        Some(Address { written, url, is_relative })
    }
}
