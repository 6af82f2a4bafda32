//! The names of time zones.

/// The zones of RFC 2822, and others whose abbreviation means one offset only.
pub(crate) fn zone(word: &str) -> Option<&'static str> {
    Some(match word.to_ascii_uppercase().as_str() {
        "Z" | "UT" | "UTC" | "GMT" => "Z",
        "EDT" => "-04:00",
        "EST" | "CDT" => "-05:00",
        "CST" | "MDT" => "-06:00",
        "MST" | "PDT" => "-07:00",
        "PST" => "-08:00",
        "CET" | "MEZ" => "+01:00",
        "CEST" | "MESZ" | "EET" => "+02:00",
        "EEST" => "+03:00",
        "JST" | "KST" => "+09:00",
        _ => return None,
    })
}
