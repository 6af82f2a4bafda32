//! This machine's fonts, for the text in an SVG.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use resvg::usvg::fontdb::{Database, Family, Query};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, FontdbResolver};

const USUAL_SANS_SERIF: [&str; 5] = ["Arial", "Helvetica", "Liberation Sans", "Noto Sans", "DejaVu Sans"];
const USUAL_SERIF: [&str; 5] = ["Times New Roman", "Times", "Liberation Serif", "Noto Serif", "DejaVu Serif"];

static SYSTEM: LazyLock<FontdbResolver> = LazyLock::new(|| FontdbResolver::new(installed));

/// The library takes a generic family for one name, which a build server often lacks. Serif is its last resort.
fn installed() -> Database {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    let first_of = |names: &[&'static str]| {
        let is_installed =
            |name: &&str| fonts.query(&Query { families: &[Family::Name(name)], ..Query::default() }).is_some();
        names.iter().copied().find(is_installed)
    };
    let sans_serif = first_of(&USUAL_SANS_SERIF);
    let serif = first_of(&USUAL_SERIF).or(sans_serif);
    if let Some(name) = sans_serif {
        fonts.set_sans_serif_family(name);
    }
    if let Some(name) = serif {
        fonts.set_serif_family(name);
    }
    fonts
}

/// Notes when it lacks a font, because the library then leaves the text out without a word.
pub(super) struct Fonts<'a> {
    installed: &'a FontdbResolver,
    lacks_one: AtomicBool,
}

impl<'a> Fonts<'a> {
    pub fn system() -> Self {
        Self::of(&SYSTEM)
    }

    pub fn of(installed: &'a FontdbResolver) -> Self {
        Self { installed, lacks_one: AtomicBool::new(false) }
    }

    pub fn lacks_one(&self) -> bool {
        self.lacks_one.load(Ordering::Relaxed)
    }

    fn noted(&self, key: Option<FontKey>) -> Option<FontKey> {
        self.lacks_one.fetch_or(key.is_none(), Ordering::Relaxed);
        key
    }
}

impl FontResolver for Fonts<'_> {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        self.noted(self.installed.select_font(font))
    }

    fn select_fallback(&self, c: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        self.noted(self.installed.select_fallback(c, font, used))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        self.installed.load(key)
    }
}
