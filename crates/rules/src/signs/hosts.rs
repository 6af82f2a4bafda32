//! Tells the hosts of development and staging from public ones.

use url::{Host, Url};
use urlmeta_model::address;

const LOCAL_ENDINGS: [&str; 5] = [".local", ".test", ".internal", ".lan", ".localdomain"];
const STAGING_WORDS: [&str; 5] = ["staging", "stg", "preprod", "uat", "ngrok"];
/// Public services use these too, so they count only under the site's own name.
const OWN_STAGING_WORDS: [&str; 5] = ["dev", "test", "qa", "stage", "preview"];
/// Hosting services give these to a site that has, or will have, a name of its own.
const HOSTING_ENDINGS: [&str; 11] = [
    ".vercel.app",
    ".netlify.app",
    ".pages.dev",
    ".workers.dev",
    ".web.app",
    ".amplifyapp.com",
    ".azurestaticapps.net",
    ".herokuapp.com",
    ".onrender.com",
    ".fly.dev",
    ".trycloudflare.com",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leftover {
    Local,
    Staging,
}

/// What is wrong with naming `url` on `page`. The page's own host is never a fault: that is the site being checked.
pub(crate) fn leftover(url: &Url, page: &Url) -> Option<Leftover> {
    let host = url.host()?;
    // A saved file is on no host.
    let own = page.host().unwrap_or(Host::Domain(""));
    if host == own {
        None
    } else if is_foreign_local(&host, &own) {
        Some(Leftover::Local)
    } else if is_foreign_staging(&host, &own) {
        Some(Leftover::Staging)
    } else {
        None
    }
}

/// Whether `page` looks like a copy under development, and `url` like the published site, which may be behind it.
pub(crate) fn is_copy_naming_production(page: &Url, url: &Url) -> bool {
    url.host().is_some_and(|host| !is_local(&host)) && url.host() != page.host() && is_unpublished(page)
}

/// Whether a page looks like a saved file, or a copy under development.
pub(crate) fn is_unpublished(page: &Url) -> bool {
    let Some(own @ Host::Domain(name)) = page.host() else { return true };
    let (subdomains, _) = name.rsplit_once('.').and_then(|(rest, _)| rest.rsplit_once('.')).unwrap_or_default();
    is_local(&own)
        || has_word(name, &STAGING_WORDS)
        || has_word(subdomains, &OWN_STAGING_WORDS)
        || HOSTING_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

fn is_local(host: &Host<&str>) -> bool {
    match host {
        Host::Domain(name) => address::is_localhost(name) || LOCAL_ENDINGS.iter().any(|ending| name.ends_with(ending)),
        Host::Ipv4(ip) => ip.is_loopback() || ip.is_private() || ip.is_unspecified() || ip.is_link_local(),
        Host::Ipv6(ip) => ip.is_loopback() || ip.is_unique_local() || ip.is_unspecified(),
    }
}

fn is_foreign_local(host: &Host<&str>, own: &Host<&str>) -> bool {
    let is_neighbour = match (host, own) {
        (Host::Domain(name), Host::Domain(own)) => {
            LOCAL_ENDINGS.iter().any(|ending| name.ends_with(ending) && own.ends_with(ending))
        }
        (Host::Domain(_), _) | (_, Host::Domain(_)) => false,
        // A site that is itself at a bare address has its neighbours at such addresses too.
        _ => true,
    };
    is_local(host) && !is_neighbour
}

fn is_foreign_staging(host: &Host<&str>, own: &Host<&str>) -> bool {
    let Host::Domain(name) = host else { return false };
    let own = own.to_string();
    if has_word(&own, &STAGING_WORDS) || is_one_deployment(&own) {
        return false;
    }
    let under_own_name = name.strip_suffix(own.trim_start_matches("www.")).filter(|start| start.ends_with('.'));
    has_word(name, &STAGING_WORDS)
        || is_one_deployment(name)
        || under_own_name.is_some_and(|start| has_word(start, &OWN_STAGING_WORDS))
}

/// Whether a hosting service made the name for one build or branch.
fn is_one_deployment(name: &str) -> bool {
    if let Some(label) = name.strip_suffix(".vercel.app") {
        // As in `site-a1b2c3d4e-team`. A name that only ends in a number has its digits in one place.
        let is_hash = |word: &str| {
            word.len() == 9
                && word.trim_end_matches(|c: char| c.is_ascii_digit()).contains(|c: char| c.is_ascii_digit())
        };
        let (without_team, _) = label.rsplit_once('-').unwrap_or_default();
        return label.contains("-git-") || without_team.split('-').skip(1).any(is_hash);
    }
    name.starts_with("deploy-preview-")
        || name.strip_suffix(".netlify.app").is_some_and(|label| label.contains("--"))
        || name.strip_suffix(".pages.dev").is_some_and(|labels| labels.contains('.'))
}

fn has_word(name: &str, words: &[&str]) -> bool {
    name.split(['.', '-']).any(|word| words.contains(&word.trim_end_matches(|c: char| c.is_ascii_digit())))
}
