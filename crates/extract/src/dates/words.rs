//! The names of months and time zones.

/// English, German, French, Spanish, Italian, Portuguese, Dutch, Swedish, Polish and Russian, with usual short forms.
const MONTHS: [&str; 12] = [
    "january jan januar jänner janvier janv enero ene gennaio janeiro januari stycznia января",
    "february feb februar février fevrier févr fév febrero febbraio fevereiro fev februari lutego февраля",
    "march mar märz maerz mär mrz mars marzo março maart mrt marca марта",
    "april apr avril avr abril abr aprile kwietnia апреля",
    "may mai mayo maggio maio mei maj maja мая",
    "june jun juni juin junio giugno junho czerwca июня",
    "july jul juli juillet juil julio luglio julho lipca июля",
    "august aug août aout agosto ago augustus augusti sierpnia августа",
    "september sep sept septembre septiembre settembre setembro września сентября",
    "october oct oktober okt octobre octubre ottobre outubro października октября",
    "november nov novembre noviembre novembro listopada ноября",
    "december dec dezember dez décembre decembre déc diciembre dic dicembre dezembro grudnia декабря",
];

static BY_NAME: std::sync::LazyLock<std::collections::HashMap<&str, i8>> = std::sync::LazyLock::new(|| {
    MONTHS.iter().zip(1..).flat_map(|(names, month)| names.split(' ').map(move |name| (name, month))).collect()
});

pub(super) fn month(word: &str) -> Option<i8> {
    BY_NAME.get(word.to_lowercase().as_str()).copied()
}

/// The zones of RFC 2822, and others whose abbreviation means one offset only.
pub(super) fn zone(word: &str) -> Option<&'static str> {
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
