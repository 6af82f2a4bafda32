//! Tells a consent, sign-in or bot page from the page that was asked for.
//!
//! An article can be about signing in, and many pages have a sign-in form or a cookie notice. So one sign is never
//! enough.

use url::Url;
use urlmeta_model::address;
use urlmeta_model::unfurl::Wall;

use crate::document::Document;

/// A wall explains itself briefly; an article that shares its title or address goes on.
const SHORT_TEXT_BYTES: usize = 3000;
/// So little text is no more than a form's labels.
const FORM_TEXT_BYTES: usize = 400;
/// A title that only begins as a wall's does may have this many more words, as in "Sign in to Quay Notes".
const MAX_MORE_WORDS: usize = 5;

struct Signs {
    wall: Wall,
    /// Parts of a path or a host, without their hyphens and underscores.
    segments: &'static str,
    /// How a part of the title begins, in lower case.
    titles: &'static str,
}

const SIGNS: [Signs; 2] = [
    Signs {
        wall: Wall::Consent,
        segments: "consent cookieconsent collectconsent consentwall cookiewall cookies privacygate privacywall gdpr \
            guce myprivacy zustimmung",
        titles: "before you continue|bevor sie zu|bevor du zu|avant de continuer|avant d'accéder|antes de continuar|\
            antes de ir a|prima di continuare|voordat je verdergaat|cookie consent|cookie settings|cookiewall|consent|\
            we value your privacy|we use cookies|your privacy choices|privacy settings|datenschutzeinstellungen",
    },
    Signs {
        wall: Wall::Login,
        segments: "login logon signin sso auth authorize authwall wplogin servicelogin password anmelden anmeldung connexion",
        titles: "sign in|sign-in|signin|log in|log into|log-in|login|please sign in|please log in|\
            authentication required|anmelden|anmeldung|einloggen|connexion|se connecter|iniciar sesión|inicia sesión|\
            accedi|inloggen|entrar|войти|вход|ログイン|登录|登入|로그인",
    },
];

/// `link` led to the page at `url`.
pub(crate) fn find(document: &Document, link: &Url, url: &Url) -> Option<Wall> {
    if document.is_bot_challenge() {
        return Some(Wall::Bot);
    }
    let content = &document.content;
    let seen = &content.observations;
    let is_short = seen.text_bytes < SHORT_TEXT_BYTES;
    let is_moved = link.host() != url.host() || link.path().trim_end_matches('/') != url.path().trim_end_matches('/');
    let is_article = content.card.is_article || content.metadata.r#type == "article";
    let title = content.metadata.title.to_lowercase().replace(" - ", "|");
    let says_nothing_else = !seen.has_preview_tags && content.metadata.description.is_empty();

    let found = SIGNS.iter().find(|signs| {
        let has_form = signs.wall == Wall::Login && seen.has_password_field;
        let has_address = signs.is_in_address(url);
        let was_sent_there = has_address && !signs.is_in_address(link);
        let more_words = signs.words_after_title(&title);
        let has_title = more_words.is_some_and(|count| count <= MAX_MORE_WORDS);
        let is_bare = is_short && !seen.has_preview_tags && !content.card.has_article_element;
        if is_article && !is_short {
            return false;
        }
        let is_detour = was_sent_there && (has_title || has_form || is_bare || names_the_link(url, link));
        let is_only_its_title = is_bare && (is_moved || signs.is_whole(more_words));
        let is_titled_as_one = has_title && is_short && (has_form || has_address || is_only_its_title);
        let is_only_a_form = says_nothing_else && seen.text_bytes < FORM_TEXT_BYTES;
        is_detour || is_titled_as_one || has_form && (has_address && is_short || is_only_a_form)
    });
    found.map(|signs| signs.wall)
}

/// The sign-in or consent page that a link to some other page was redirected to.
pub(crate) fn detour(document: &Document) -> Option<Wall> {
    let link: Url = document.delivery.redirects.first()?.url.parse().ok()?;
    let url = &document.content.url;
    let is_same_place = link.path().trim_end_matches('/') == url.path().trim_end_matches('/');
    let is_moved = !is_same_place || !address::is_same_site(&link, url);
    let wall = find(document, &link, url).filter(|wall| is_moved && *wall != Wall::Bot)?;
    let was_asked_for = SIGNS.iter().any(|signs| signs.wall == wall && signs.is_in_address(&link));
    (!was_asked_for).then_some(wall)
}

impl Signs {
    fn is_in_address(&self, url: &Url) -> bool {
        let subdomain = url.domain().filter(|domain| domain.matches('.').count() > 1);
        let mut parts = subdomain.into_iter().chain(url.path().split('/'));
        parts.any(|part| {
            let stem = part.split(['.', ';']).next().unwrap_or_default().replace(['-', '_'], "");
            self.segments.split(' ').any(|segment| segment.eq_ignore_ascii_case(&stem))
        })
    }

    /// How many words follow the wall's own in the part of the title that begins with them.
    fn words_after_title(&self, title: &str) -> Option<usize> {
        let parts = title.split(['|', '–', '—', '·', '•', ':', '‹']).map(str::trim);
        let rests = parts.flat_map(|part| self.titles.split('|').filter_map(move |start| part.strip_prefix(start)));
        let after_whole_words = rests.filter(|rest| !rest.starts_with(char::is_alphanumeric));
        after_whole_words.map(|rest| rest.split_whitespace().count()).min()
    }

    /// "Login forms" is a topic, but "Before you continue to Quay Notes" is nothing else.
    fn is_whole(&self, more_words: Option<usize>) -> bool {
        more_words == Some(0) || self.wall == Wall::Consent
    }
}

/// A wall keeps the address to go on to.
fn names_the_link(url: &Url, link: &Url) -> bool {
    link.path().len() > 1 && url.query_pairs().any(|(_, value)| value.contains(link.path()))
}
