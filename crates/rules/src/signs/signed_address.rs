//! Reads when a signed address stops working.

use std::borrow::Cow;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use jiff::{SignedDuration, Timestamp};
use url::form_urlencoded;

use super::is_one_of;

const MAX_PARAMETERS: usize = 40;
/// S3 and its copies, Google Cloud Storage and Alibaba: each has a `-date` and an `-expires` in seconds.
const VERSION_4_PREFIXES: [&str; 3] = ["x-amz", "x-goog", "x-oss"];
/// In seconds or milliseconds since 1970.
const EXPIRY_NAMES: &str = "expires expire expiry exp x-expires expirationtimestamp";
/// Without one, an expiry may only be there to get past caches.
const SIGNATURE_NAMES: &str = "signature sig x-signature token hmac md5 hash s";
/// The time and signature of Discord's and Meta's hosts, which write the time in hexadecimal.
const HEXADECIMAL_PAIRS: [(&str, &str); 2] = [("ex", "hm"), ("oe", "oh")];
/// September 2001. A smaller number is a duration or something else.
const EARLIEST_SECONDS: i64 = 1_000_000_000;

struct Query<'a>(Vec<(Cow<'a, str>, Cow<'a, str>)>);

/// Also of an address that an image service is given to fetch, as in `/_next/image?url=…`.
pub fn expiry(address: &str) -> Option<Timestamp> {
    let query = Query::parse(address)?;
    query.expiry().or_else(|| Query::parse(query.get("url")?)?.expiry())
}

impl<'a> Query<'a> {
    fn parse(address: &'a str) -> Option<Self> {
        let (_, query) = address.split('#').next()?.split_once('?')?;
        Some(Self(form_urlencoded::parse(query.as_bytes()).take(MAX_PARAMETERS).collect()))
    }

    /// The value of the first parameter with one of `names`. One that was escaped twice starts with `amp;`.
    fn get(&self, names: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| is_one_of(name.trim_start_matches("amp;"), names)).map(|(_, value)| &**value)
    }

    /// The value under `names`, if the address has a signature under `signatures` too.
    fn signed(&self, names: &str, signatures: &str) -> Option<&str> {
        self.get(signatures)?;
        self.get(names)
    }

    fn expiry(&self) -> Option<Timestamp> {
        let hexadecimal = |&(time, signature)| since_1970(i64::from_str_radix(self.signed(time, signature)?, 16).ok()?);
        VERSION_4_PREFIXES
            .iter()
            .find_map(|prefix| self.version_4(prefix))
            .or_else(|| leading_time(self.signed(EXPIRY_NAMES, SIGNATURE_NAMES)?))
            .or_else(|| HEXADECIMAL_PAIRS.iter().find_map(hexadecimal))
            .or_else(|| self.azure())
            .or_else(|| self.cloudfront_policy())
            .or_else(|| self.json_web_token())
            .or_else(|| self.akamai())
            .or_else(|| self.linkedin())
    }

    fn version_4(&self, prefix: &str) -> Option<Timestamp> {
        let seconds = self.get(&format!("{prefix}-expires"))?.parse().ok()?;
        let signed_at: Timestamp = self.get(&format!("{prefix}-date"))?.parse().ok()?;
        signed_at.checked_add(SignedDuration::from_secs(seconds)).ok()
    }

    fn azure(&self) -> Option<Timestamp> {
        let time = self.signed("se", "sig")?;
        // A date alone means its first moment.
        time.parse().or_else(|_| format!("{time}T00:00:00Z").parse()).ok()
    }

    /// CloudFront has a base64 alphabet of its own.
    fn cloudfront_policy(&self) -> Option<Timestamp> {
        let policy = self.signed("policy", "key-pair-id")?.trim_end_matches('_').replace('~', "_");
        let text = decode(&policy)?;
        let (_, condition) = text.split_once("DateLessThan")?;
        leading_time(condition.trim_start_matches(|c: char| !c.is_ascii_digit()))
    }

    /// As Supabase and GitHub use. Firebase's `token` is no such thing, and lasts.
    fn json_web_token(&self) -> Option<Timestamp> {
        let claims = decode(self.get("token jwt")?.split('.').nth(1)?)?;
        let (_, time) = claims.split_once("\"exp\":")?;
        leading_time(time.trim_start())
    }

    fn akamai(&self) -> Option<Timestamp> {
        leading_time(self.get("hdnts __token__")?.split('~').find_map(|field| field.strip_prefix("exp="))?)
    }

    fn linkedin(&self) -> Option<Timestamp> {
        leading_time(self.signed("e", "t")?)
    }
}

fn decode(base64: &str) -> Option<String> {
    String::from_utf8(URL_SAFE_NO_PAD.decode(base64).ok()?).ok()
}

fn leading_time(text: &str) -> Option<Timestamp> {
    since_1970(text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?)
}

fn since_1970(number: i64) -> Option<Timestamp> {
    let seconds = if number >= 1000 * EARLIEST_SECONDS { number / 1000 } else { number };
    if seconds < EARLIEST_SECONDS { None } else { Timestamp::from_second(seconds).ok() }
}
