//! The terms in which a framework is defined.

pub struct Framework {
    pub name: &'static str,
    /// Any one of them is enough.
    pub signs: &'static [Sign],
    /// Whose files are published as they are, with its last slash. `None` where pictures are uploaded.
    pub public_folder: Option<&'static str>,
    /// The first that mends a fault is given.
    pub guides: &'static [Guide],
}

/// Something that a framework writes into its pages, and that no page writes in order to talk about it.
#[derive(Clone, Copy)]
pub enum Sign {
    /// A generator tag has this name, alone or before a version.
    Generator(&'static str),
    /// A `<meta>` has this name.
    Meta(&'static str),
    /// One of [`urlmeta_extract::Observations::markers`] starts with this.
    Marker(&'static str),
    /// The path of a script, style sheet or preloaded file holds this.
    Asset(&'static str),
    /// The path of a script does.
    Script(&'static str),
}

/// The faults whose remedy depends on the framework.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    NoSiteAddress,
    RelativeImage,
    NoImage,
    NoImageSize,
    /// Neither og:title nor og:image is there.
    NoTags,
    /// Some other tag than the image is missing.
    MissingTag,
    InheritedTitle,
    /// The page gives another page's address as its own.
    InheritedAddress,
    /// Only scripts write the tags.
    TagsInBrowser,
    /// Every route is sent with the same tags.
    SharedShell,
    /// The tags are sent after the head.
    StreamedTags,
    Locale,
    StarterText,
}

pub struct Guide {
    pub mends: &'static [Fault],
    /// Follows "In Hugo, ". It names the file and the setting, as its lines may be left out.
    pub words: &'static str,
    pub pastes: &'static [Paste],
    pub docs: &'static str,
}

/// Lines for one place in one file.
pub struct Paste {
    /// The file, and after a comma where in it.
    pub place: &'static str,
    pub syntax: Syntax,
    /// Each with the tags that it writes. It is shown if one of those is at fault, or if it has none.
    ///
    /// A name between two `@` stands for one of the [`Project`](super::Project)'s values, and a text must stand between
    /// double quotation marks. A line whose value is unknown is left out, so the others must hold without it.
    pub lines: &'static [(&'static [&'static str], &'static str)],
}

#[derive(Clone, Copy)]
pub enum Syntax {
    JavaScript,
    /// TOML or YAML.
    Settings,
    /// HTML, or a template for it.
    Markup,
    Jsx,
}
