//! Works out how a page writes its dates.

use super::cldr::{self, DateOrder};

/// Countries' domains that are sold to all the world.
const WORLDWIDE_DOMAINS: [&str; 14] =
    ["ai", "cc", "co", "fm", "gg", "im", "io", "is", "ly", "me", "sh", "so", "to", "tv"];

#[derive(Clone, Copy)]
pub(crate) struct Locale<'a> {
    /// Without its region. Empty where it is not known.
    pub language: &'a str,
    pub order: DateOrder,
}

impl From<DateOrder> for Locale<'_> {
    fn from(order: DateOrder) -> Self {
        Self { language: "", order }
    }
}

impl<'a> Locale<'a> {
    /// `tags` are the page's language tags in lower case, the likeliest first.
    pub fn from_tags(tags: &[&'a str], host: &str) -> Self {
        let tags = tags.iter().filter(|tag| !tag.is_empty()).map(|tag| parts(tag));
        // Templates say English, or American English, until somebody changes them.
        let is_default = |tag: &(&str, Option<&str>)| matches!(tag, ("en", None | Some("us")));
        if let Some((language, region)) = tags.clone().find(|tag| !is_default(tag)) {
            let tag = region.map_or_else(|| language.to_owned(), |region| format!("{language}-{region}"));
            let language = if matches!(language, "nb" | "nn") { "no" } else { language };
            return Self { language, order: cldr::order(&tag) };
        }
        let domain = host.rsplit('.').next().unwrap_or_default();
        let is_country = domain.len() == 2 && domain.bytes().all(|byte| byte.is_ascii_lowercase());
        let order = if is_country && !WORLDWIDE_DOMAINS.contains(&domain) {
            cldr::order(&format!("und-{domain}"))
        } else if tags.clone().any(|(_, region)| region.is_some()) {
            DateOrder::MonthFirst
        } else {
            DateOrder::Unknown
        };
        order.into()
    }
}

/// The language and the region in `zh-hant-tw` or `de_at`.
fn parts(tag: &str) -> (&str, Option<&str>) {
    let mut parts = tag.trim().split(['-', '_']);
    (parts.next().unwrap_or_default(), parts.find(|part| part.len() == 2))
}
