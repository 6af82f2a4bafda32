//! A start or end tag, with the attributes that are read. Values stay as written until they are asked for, as most never are.

use std::borrow::Cow;
use std::ops::Range;

use htmlize::Context;

/// Four bytes for each character of the longest usable address, and one character more to tell that it is too long.
const MAX_VALUE_BYTES: usize = 4 * (urlmeta_model::address::MAX_CHARS + 1);
/// `&#x1F600;` is nine bytes for four.
const MAX_WRITTEN_BYTES: usize = 3 * MAX_VALUE_BYTES;
const MAX_NAME_BYTES: usize = 64;

macro_rules! attributes {
    ($($variant:ident = $name:literal),+ $(,)?) => {
        /// The attributes that are read.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Attribute { $($variant),+ }

        /// The names of the attributes that are read.
        pub const READ_ATTRIBUTES: &[&str] = &[$($name),+];

        impl Attribute {
            fn from_name(name: &[u8]) -> Option<Self> {
                $(if name.len() == $name.len() && name.eq_ignore_ascii_case($name.as_bytes()) {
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
    pub(super) fn begin(&mut self, name: &[u8]) {
        self.name.clear();
        self.name.extend(name.iter().take(MAX_NAME_BYTES).map(u8::to_ascii_lowercase));
        self.present = 0;
        self.is_self_closing = false;
    }

    /// Of a repeated attribute the first counts.
    pub(super) fn add(&mut self, name: &[u8], value: &'a [u8]) {
        if let Some(attribute) = Attribute::from_name(name).filter(|&attribute| !self.has(attribute)) {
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

    /// The start of a value, for a search that a long one need not delay.
    pub fn start_of(&self, attribute: Attribute, max_bytes: usize) -> Option<Cow<'a, [u8]>> {
        let written = self.has(attribute).then(|| self.written[attribute as usize])?;
        let written = &written[..written.len().min(max_bytes)];
        Some(if memchr::memchr(b'&', written).is_some() {
            decoded(written, Some(Context::Attribute))
        } else {
            written.into()
        })
    }

    pub fn get(&self, attribute: Attribute) -> Option<Cow<'a, str>> {
        let written = self.has(attribute).then(|| self.written[attribute as usize])?;
        Some(match decoded(written, Some(Context::Attribute)) {
            Cow::Borrowed(bytes) => as_text(&bytes[..bytes.len().min(MAX_VALUE_BYTES)]),
            Cow::Owned(bytes) => as_text(&bytes[..bytes.len().min(MAX_VALUE_BYTES)]).into_owned().into(),
        })
    }

    /// Where a value stands in `markup`, which is the tag's own or the page's.
    pub fn place_of(&self, attribute: Attribute, markup: &str) -> Option<Range<usize>> {
        let written = self.has(attribute).then(|| self.written[attribute as usize])?;
        let start = written.as_ptr().addr().checked_sub(markup.as_ptr().addr())?;
        // An attribute without a value has no place.
        (start > 0).then_some(start..start + written.len())
    }

    /// Whether a space-separated attribute holds `word`, in any letter case.
    pub fn has_word(&self, attribute: Attribute, word: &str) -> bool {
        self.start_of(attribute, MAX_VALUE_BYTES).is_some_and(|words| {
            words.split(u8::is_ascii_whitespace).any(|candidate| candidate.eq_ignore_ascii_case(word.as_bytes()))
        })
    }
}

/// Text with its line ends and nulls as the standard has them, and with references decoded where there is a `context`.
pub(super) fn decoded(written: &[u8], context: Option<Context>) -> Cow<'_, [u8]> {
    let mut text = Cow::Borrowed(written);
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
