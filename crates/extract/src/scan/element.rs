//! What the HTML standard's tree construction needs to know about an element.

/// The content of an element that holds no markup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RawText {
    Script,
    /// With character references.
    Escapable,
    Raw,
    /// To the end of the page.
    Plain,
}

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    pub(super) struct TreeRules: u8 {
        /// Has no content and no end tag.
        const VOID = 1;
        /// Starts a new line and ends an open paragraph.
        const BLOCK = 1 << 1;
        /// Its text is not part of what a person reads on the page.
        const UNREAD = 1 << 2;
        /// Ends any SVG or MathML that is still open.
        const LEAVES_FOREIGN = 1 << 3;
        /// Another of its family ends it.
        const ENDS_SIBLING = 1 << 4;
        /// Its children never end an element outside it.
        const CONTAINS_SIBLINGS = 1 << 5;
    }
}

pub(super) fn traits(name: &[u8]) -> TreeRules {
    const COMMON_BLOCK: TreeRules = TreeRules::BLOCK.union(TreeRules::LEAVES_FOREIGN);
    match name {
        b"div" | b"p" | b"h1" | b"h2" | b"h3" | b"h4" | b"h5" | b"h6" | b"pre" | b"center" | b"body" | b"listing" => {
            COMMON_BLOCK
        }
        b"ul" | b"ol" | b"dl" | b"menu" | b"table" | b"blockquote" => COMMON_BLOCK | TreeRules::CONTAINS_SIBLINGS,
        b"li" | b"dd" | b"dt" => COMMON_BLOCK | TreeRules::ENDS_SIBLING,
        b"hr" => COMMON_BLOCK | TreeRules::VOID,
        b"td" | b"th" | b"tr" => TreeRules::BLOCK | TreeRules::ENDS_SIBLING,
        b"article" | b"aside" | b"section" | b"nav" | b"header" | b"footer" | b"main" | b"figure" | b"figcaption"
        | b"address" | b"details" | b"dialog" | b"fieldset" | b"form" | b"hgroup" | b"summary" | b"tbody"
        | b"thead" | b"tfoot" | b"caption" => TreeRules::BLOCK,
        b"span" | b"b" | b"i" | b"u" | b"s" | b"em" | b"strong" | b"small" | b"big" | b"code" | b"sub" | b"sup"
        | b"tt" | b"var" | b"nobr" | b"ruby" | b"strike" | b"head" => TreeRules::LEAVES_FOREIGN,
        b"meta" | b"img" | b"br" | b"embed" => TreeRules::VOID | TreeRules::LEAVES_FOREIGN,
        b"link" | b"base" | b"input" | b"area" | b"col" | b"source" | b"track" | b"wbr" | b"param" | b"frame" => {
            TreeRules::VOID
        }
        b"script" | b"style" | b"title" | b"textarea" | b"iframe" | b"noembed" | b"noframes" | b"noscript"
        | b"template" | b"select" | b"svg" | b"math" => TreeRules::UNREAD,
        _ => TreeRules::empty(),
    }
}

/// Whether the element sets its text apart from the text before it.
pub(crate) fn breaks_line(name: &[u8]) -> bool {
    name == b"br" || traits(name).contains(TreeRules::BLOCK)
}

/// Whether a person reads none of the element's text on the page.
pub(crate) fn is_unread(name: &[u8]) -> bool {
    traits(name).contains(TreeRules::UNREAD)
}

/// How the content is tokenized where it is not markup. `<noscript>` holds markup, as crawlers run no scripts.
pub(super) fn raw_text(name: &[u8]) -> Option<RawText> {
    match name {
        b"script" => Some(RawText::Script),
        b"title" | b"textarea" => Some(RawText::Escapable),
        b"style" | b"iframe" | b"xmp" | b"noembed" | b"noframes" => Some(RawText::Raw),
        b"plaintext" => Some(RawText::Plain),
        _ => None,
    }
}

/// Whether this SVG or MathML element holds HTML again.
pub(super) fn is_integration_point(name: &[u8]) -> bool {
    matches!(name, b"foreignobject" | b"desc" | b"title" | b"mi" | b"mo" | b"mn" | b"ms" | b"mtext")
}

/// A number that is equal for elements that end one another.
pub(super) const fn family(name: &[u8]) -> u64 {
    let name: &[u8] = match name {
        [b'h', b'1'..=b'6'] => b"h1",
        b"dt" => b"dd",
        b"th" => b"td",
        other => other,
    };
    // FNV-1a.
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    let mut index = 0;
    while index < name.len() {
        hash = (hash ^ name[index] as u64).wrapping_mul(0x100_0000_01b3);
        index += 1;
    }
    hash
}
