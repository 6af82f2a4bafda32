//! A start or end tag, with the attributes that are read. Values stay as written until they are asked for, as most never are.

use std::borrow::Cow;
use std::ops::Range;

use htmlize::Context;

use super::search::lower_case_start;

/// Four bytes for each character of the longest usable address, and one character more to tell that it is too long.
const MAX_VALUE_BYTES: usize = 4 * (urlmeta_model::address::MAX_CHARS + 1);
/// `&#x1F600;` is nine bytes for four.
const MAX_WRITTEN_BYTES: usize = 3 * MAX_VALUE_BYTES;
const MAX_NAME_BYTES: usize = 64;
/// Nearly every name fits in this many bytes, which are put in lower case at once.
const SHORT_NAME_BYTES: usize = 8;

macro_rules! attributes {
    ($($variant:ident = $name:literal),+ $(,)?) => {
        /// The attributes that are read.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Attribute { $($variant),+ }

        /// The names of the attributes that are read.
        pub const READ_ATTRIBUTES: &[&str] = &[$($name),+];

        impl Attribute {
            /// `start` is that of `name`, in lower case.
            #[inline]
            fn from_name(name: &[u8], start: [u8; SHORT_NAME_BYTES]) -> Option<Self> {
                let is = |known: &[u8]| match start.get(..known.len()) {
                    Some(start) => start == known,
                    None => name.eq_ignore_ascii_case(known),
                };
                $(if name.len() == $name.len() && is($name.as_bytes()) {
                    return Some(Self::$variant);
                })+
                None
            }
        }
    };
}

attributes! {
    Class = "class", Href = "href", Id = "id", Src = "src", Type = "type", Title = "title", Rel = "rel",
    Content = "content", Name = "name", Property = "property", Role = "role", Lang = "lang", Charset = "charset",
    HttpEquiv = "http-equiv", Datetime = "datetime", Pubdate = "pubdate", TestId = "data-testid",
    Itemprop = "itemprop", Itemscope = "itemscope", Itemtype = "itemtype", Sizes = "sizes",
    Width = "width", Height = "height", ViewBox = "viewbox", Value = "value",
}

#[derive(Default)]
pub(crate) struct TagToken<'a> {
    /// In lower case.
    pub name: Vec<u8>,
    pub is_self_closing: bool,
    /// Its bytes in the page.
    pub span: Range<usize>,
    present: u32,
    written: [&'a [u8]; READ_ATTRIBUTES.len()],
}

impl<'a> TagToken<'a> {
    #[inline]
    pub(super) fn begin(&mut self, page: &[u8], name: Range<usize>) {
        self.name.clear();
        if name.len() <= SHORT_NAME_BYTES {
            self.name.extend_from_slice(&lower_case_start(&page[name.start..]));
            self.name.truncate(name.len());
        } else {
            self.name.extend(page[name].iter().take(MAX_NAME_BYTES).map(u8::to_ascii_lowercase));
        }
        self.present = 0;
        self.is_self_closing = false;
    }

    /// Of a repeated attribute the first counts.
    #[inline]
    pub(super) fn add(&mut self, page: &'a [u8], name: Range<usize>, value: Range<usize>) {
        let start = lower_case_start(&page[name.start..]);
        if let Some(attribute) = Attribute::from_name(&page[name], start)
            && !self.has(attribute)
        {
            let value = &page[value];
            self.present |= 1 << attribute as u32;
            self.written[attribute as usize] = &value[..value.len().min(MAX_WRITTEN_BYTES)];
        }
    }

    pub fn has(&self, attribute: Attribute) -> bool {
        self.present & 1 << attribute as u32 != 0
    }

    pub fn has_any(&self) -> bool {
        self.present != 0
    }

    /// The start of a value with its references still in it, for a key to remember it by.
    #[inline]
    pub fn written_start(&self, attribute: Attribute, max_bytes: usize) -> Option<&'a [u8]> {
        let written = self.has(attribute).then(|| self.written[attribute as usize])?;
        Some(&written[..written.len().min(max_bytes)])
    }

    /// The start of a value, for a search that a long one need not delay.
    #[inline]
    pub fn start_of(&self, attribute: Attribute, max_bytes: usize) -> Option<Cow<'a, [u8]>> {
        self.written_start(attribute, max_bytes).map(without_references)
    }

    #[inline]
    pub fn get(&self, attribute: Attribute) -> Option<Cow<'a, str>> {
        self.has(attribute).then(|| value_as_text(self.written[attribute as usize]))
    }

    /// Where a value stands in `markup`, which is the tag's own or the page's.
    pub fn place_of(&self, attribute: Attribute, markup: &str) -> Option<Range<usize>> {
        let written = self.has(attribute).then(|| self.written[attribute as usize])?;
        let start = written.as_ptr().addr().checked_sub(markup.as_ptr().addr())?;
        // An attribute without a value has no place.
        (start > 0).then_some(start..start + written.len())
    }

    /// Whether a space-separated attribute holds `word`, in any letter case.
    #[inline]
    pub fn has_word(&self, attribute: Attribute, word: &str) -> bool {
        self.start_of(attribute, MAX_VALUE_BYTES).is_some_and(|words| {
            words.split(u8::is_ascii_whitespace).any(|candidate| candidate.eq_ignore_ascii_case(word.as_bytes()))
        })
    }
}

fn value_as_text(written: &[u8]) -> Cow<'_, str> {
    match decoded(written, Some(Context::Attribute)) {
        Cow::Borrowed(bytes) => as_text(&bytes[..bytes.len().min(MAX_VALUE_BYTES)]),
        Cow::Owned(bytes) => as_text(&bytes[..bytes.len().min(MAX_VALUE_BYTES)]).into_owned().into(),
    }
}

pub(super) fn without_references(value: &[u8]) -> Cow<'_, [u8]> {
    if memchr::memchr(b'&', value).is_some() { decoded(value, Some(Context::Attribute)) } else { value.into() }
}

/// Text with its line ends and nulls as the standard has them, and with references decoded where there is a `context`.
pub(super) fn decoded(written: &[u8], context: Option<Context>) -> Cow<'_, [u8]> {
    let mut text = Cow::Borrowed(written);
    if memchr::memchr3(b'\r', 0, b'&', written).is_none() {
        return text;
    }
    if memchr::memchr2(b'\r', 0, written).is_some() {
        let mut mended = Vec::with_capacity(written.len());
        for (index, &byte) in written.iter().enumerate() {
            match byte {
                b'\r' if written.get(index + 1) == Some(&b'\n') => {}
                b'\r' => mended.push(b'\n'),
                0 => mended.extend_from_slice("\u{fffd}".as_bytes()),
                _ => mended.push(byte),
            }
        }
        text = mended.into();
    }
    match context {
        Some(context) if memchr::memchr(b'&', written).is_some() => htmlize::unescape_bytes_in(text, context),
        _ => text,
    }
}

/// The lossy conversion alone is several times slower on valid text.
pub(super) fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}
