//! Tells the hosts of development and staging, and placeholders, from public ones.

use url::{Host, Url};
use urlmeta_model::address;

const LOCAL_ENDINGS: [&str; 5] = [".local", ".test", ".internal", ".lan", ".localdomain"];
/// RFC 2606 keeps these for documentation, so no site is on one.
const RESERVED_DOMAINS: [&str; 5] = ["example.com", "example.org", "example.net", "example", "invalid"];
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

/// On these a name with `pr-` and a number is a pull request's.
const PULL_REQUEST_ENDINGS: [&str; 5] =
    [".amplifyapp.com", ".onrender.com", ".herokuapp.com", ".railway.app", ".fly.dev"];
/// Top-level domains in common use that begin with a shorter one, as `com` does with `co`.
const LONGER_DOMAINS: &str = "com community company computer codes coffee cool coop network net news organic org dev \
    design info ink media meet app art cloud club chat cafe care studio store site shop show tech tools team page pro \
    press live link life blog biz best social space systems run rocks fun games group plus today top";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leftover {
    Local,
    Staging,
    /// A name that stands in for the site's address until that is set.
    Placeholder,
}

/// What is wrong with naming `url` on `page`. The page's own host is never a fault: that is the site being checked.
pub fn leftover(url: &Url, page: &Url) -> Option<Leftover> {
    let host = url.host()?;
    // A saved file is on no host.
    let own = page.host().unwrap_or(Host::Domain(""));
    if host == own {
        None
    } else if is_foreign_local(&host, &own) {
        Some(Leftover::Local)
    } else if is_foreign_staging(&host, &own) {
        Some(Leftover::Staging)
    } else if is_foreign_placeholder(&host, &own) {
        Some(Leftover::Placeholder)
    } else {
        None
    }
}

/// The host of `page`, if the host of `url` is that with the start of a path run on to it.
pub(crate) fn run_on_host<'a>(url: &Url, page: &'a Url) -> Option<&'a str> {
    let own = page.domain()?.trim_start_matches("www.");
    let name = url.domain()?.trim_start_matches("www.");
    let run_on = name.strip_prefix(own)?;
    let (_, own_ending) = own.rsplit_once('.')?;
    let next_label = run_on.split('.').next().filter(|label| !label.is_empty())?;
    // One owner can have example.co and example.com, and a CDN can have example.com-assets.cdn.example.
    let ending = [own_ending, next_label].concat();
    let is_other_domain = LONGER_DOMAINS.split(' ').any(|known| known == ending) || run_on.starts_with('-');
    if is_other_domain { None } else { Some(own) }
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

/// Whether a page is surely not where its site is published: a saved file, a folder with no address, or a local, staging
/// or preview copy.
pub(crate) fn is_temporary(page: &Url) -> bool {
    let Some(own @ Host::Domain(name)) = page.host() else { return true };
    let is_on_hosting = HOSTING_ENDINGS.iter().any(|ending| name.ends_with(ending));
    let is_unnamed = name.ends_with(".invalid");
    is_unnamed || is_local(&own) || is_one_deployment(name) || is_unpublished(page) && !is_on_hosting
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

/// A site that is itself on such a name has its neighbours there too.
fn is_foreign_placeholder(host: &Host<&str>, own: &Host<&str>) -> bool {
    let Host::Domain(name) = *host else { return false };
    let own = own.to_string();
    if !name.trim_end_matches('.').contains('.') {
        let is_on_intranet = !own.is_empty() && !own.contains(['.', ':']) && !address::is_localhost(&own);
        return !is_on_intranet;
    }
    let is_under = |name: &str, domain: &str| {
        name.strip_suffix(domain).is_some_and(|start| start.is_empty() || start.ends_with('.'))
    };
    RESERVED_DOMAINS.iter().any(|domain| is_under(name, domain) && !is_under(&own, domain))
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
        || name.strip_suffix(".web.app").is_some_and(|label| label.contains("--"))
        || name.ends_with(".trycloudflare.com")
        || name.ends_with(".workers.dev") && starts_with_version(name)
        || name.ends_with(".azurestaticapps.net") && is_azure_environment(name)
        || PULL_REQUEST_ENDINGS.iter().any(|ending| name.ends_with(ending)) && names_pull_request(name)
}

/// As `0a1b2c3d-site.team.workers.dev` does.
fn starts_with_version(name: &str) -> bool {
    name.split_once('-').is_some_and(|(first, _)| first.len() == 8 && first.chars().all(|c| c.is_ascii_hexdigit()))
}

/// Production is `calm-sea-0a1b2c3d4`, and each other environment adds its name or number to that.
fn is_azure_environment(name: &str) -> bool {
    name.split('.').next().is_some_and(|label| label.split('-').count() > 3)
}

fn names_pull_request(name: &str) -> bool {
    let words: Vec<&str> = name.split(['.', '-']).collect();
    words.windows(2).any(|pair| pair[0] == "pr" && pair[1].parse::<u32>().is_ok())
}

fn has_word(name: &str, words: &[&str]) -> bool {
    name.split(['.', '-']).any(|word| words.contains(&word.trim_end_matches(|c: char| c.is_ascii_digit())))
}
