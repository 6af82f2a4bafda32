//! Turns a written date into ISO 8601.

mod calendar;
mod cldr;
mod cursor;
mod locale;
mod zones;

use jiff::Timestamp;
use jiff::civil::Date;

pub(super) use self::calendar::find_all;
pub(super) use self::cldr::{DateOrder, is_month, is_short_weekday, is_weekday};
use self::cursor::Cursor;
pub(super) use self::locale::Locale;
pub(super) use self::zones::zone;

const MAX_BYTES: usize = 100;

/// RFC 3339 stays as written, a date stays a date, and other timestamps gain seconds and keep their offset.
pub fn normalise(written: &str) -> Option<String> {
    normalise_in(written, "")
}

/// As [`normalise`], on a page in `language`.
pub(crate) fn normalise_in(written: &str, language: &str) -> Option<String> {
    let written = written.trim();
    if written.len() > MAX_BYTES {
        return None;
    }
    let text = expand(written).unwrap_or_else(|| written.to_owned());
    let (date, range) = find_all(&text, Locale { language, order: DateOrder::Unknown }).next()?;
    // Systems print their zero date where none was set.
    if date.year() < 1000 || date == Date::constant(1970, 1, 1) {
        return None;
    }
    let Some(time) = time(Cursor(&text[range.end..])) else { return Some(date.to_string()) };
    let normal = format!("{date}T{time}");
    Some(if normal.eq_ignore_ascii_case(written) { written.to_owned() } else { normal })
}

/// Rewrites the forms in which the date does not stand out: Unix time, ISO 8601's basic format and C's `ctime`.
fn expand(text: &str) -> Option<String> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let (number, rest) = text.split_at(digits);
    let date = || format!("{}-{}-{}", &number[..4], &number[4..6], &number[6..8]);
    let clock = |time: &str| Some(format!("{}:{}:{}", time.get(..2)?, time.get(2..4)?, time.get(4..)?));
    match (digits, text.split_whitespace().collect::<Vec<_>>().as_slice()) {
        (10 | 13, _) if rest.is_empty() && number.starts_with('1') => {
            Some(Timestamp::from_second(number[..10].parse().ok()?).ok()?.to_string())
        }
        (8, _) => Some(format!(
            "{}T{}",
            date(),
            rest.strip_prefix('T')
                .and_then(|time| if time.contains(':') { Some(time.to_owned()) } else { clock(time) })
                .unwrap_or_default()
        )),
        (14, _) => Some(format!("{}T{}{rest}", date(), clock(&number[8..])?)),
        (0, [_weekday, month, day, time, zone @ .., year]) if time.contains(':') => {
            Some(format!("{month} {day} {year} {time} {}", zone.join(" ")))
        }
        _ => None,
    }
}

fn time(mut cursor: Cursor<'_>) -> Option<String> {
    cursor.skip("Tt,-–|@·").skip_word(&["at", "um", "à"]).skip("");
    let hour: u8 = cursor.number(1..=2)?;
    cursor.mark(":")?;
    let minute = cursor.number::<u8>(2..=2).filter(|&minute| minute < 60)?;
    let second = cursor.attempt(|cursor| cursor.mark(":").and_then(|_| cursor.number::<u8>(2..=2))).unwrap_or(0);
    let fraction = cursor.attempt(|cursor| cursor.mark(".").and_then(|_| cursor.digits(1..=12)));
    let hour = match cursor.attempt(afternoon) {
        Some(is_afternoon) if hour <= 12 => hour % 12 + if is_afternoon { 12 } else { 0 },
        _ => hour,
    };
    let fraction = fraction.map(|digits| format!(".{digits}")).unwrap_or_default();
    let zone = cursor.skip("").skip_word(&["uhr"]).skip("(").attempt(|cursor| zone(cursor.word()));
    let offset = offset(cursor.skip("")).or(zone.map(str::to_owned)).unwrap_or_default();
    (hour < 24 && second <= 60).then(|| format!("{hour:02}:{minute:02}:{second:02}{fraction}{offset}"))
}

/// Reads `am`, `PM` or `p.m.`.
fn afternoon(cursor: &mut Cursor<'_>) -> Option<bool> {
    let half = cursor.skip("").mark("aApP")?;
    cursor.mark(".");
    cursor.word().eq_ignore_ascii_case("m").then(|| {
        cursor.mark(".");
        half.eq_ignore_ascii_case(&'p')
    })
}

/// Reads `+01:00`, `+0100` or `+1`.
fn offset(cursor: &mut Cursor<'_>) -> Option<String> {
    let sign = cursor.mark("+-")?;
    let digits = cursor.digits(1..=4)?;
    let (hours, minutes) = match digits.len() {
        3 | 4 => digits.split_at(digits.len() - 2),
        _ => (digits, cursor.mark(":").and_then(|_| cursor.digits(2..=2)).unwrap_or("0")),
    };
    let (hours, minutes): (u8, u8) = (hours.parse().ok()?, minutes.parse().ok()?);
    (hours < 24 && minutes < 60).then(|| format!("{sign}{hours:02}:{minutes:02}"))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::normalise;

    #[rstest]
    fn stays_as_written(
        #[values(
            "2024-02-29",
            "2024-03-14T08:05:09Z",
            "2024-03-14t08:05:09z",
            "2024-03-14T08:05:09.120+00:00",
            "2016-12-31T23:59:60-08:00"
        )]
        date: &str,
    ) {
        assert_eq!(normalise(date).as_deref(), Some(date));
    }

    #[rstest]
    #[case("Thu, 14 Mar 2024 08:05:09 GMT", "2024-03-14T08:05:09Z")]
    #[case("14 Mar 2024 08:05 -0500", "2024-03-14T08:05:00-05:00")]
    #[case("Thu Mar 14 2024 08:05:09 GMT+0100 (Central European Time)", "2024-03-14T08:05:09+01:00")]
    #[case("Thu Mar 14 08:05:09 UTC 2024", "2024-03-14T08:05:09Z")]
    #[case("2024-03-14 08:05:09 UTC", "2024-03-14T08:05:09Z")]
    #[case("2024-03-14T08:05+0530", "2024-03-14T08:05:00+05:30")]
    #[case("2024-03-14 8:05", "2024-03-14T08:05:00")]
    #[case("March 14th, 2024 at 12:05 a.m. EST", "2024-03-14T00:05:00-05:00")]
    #[case("3/14/2024 8:05:09 PM", "2024-03-14T20:05:09")]
    #[case("14.03.2024, 08:05 Uhr", "2024-03-14T08:05:00")]
    #[case("20240314T080509Z", "2024-03-14T08:05:09Z")]
    #[case("1710403509", "2024-03-14T08:05:09Z")]
    #[case("20240314", "2024-03-14")]
    #[case("2024/3/14", "2024-03-14")]
    #[case("14. März 2024", "2024-03-14")]
    #[case("1er avril 2024", "2024-04-01")]
    #[case("14 de marzo de 2024", "2024-03-14")]
    #[case("2024年3月14日", "2024-03-14")]
    #[case("14. maaliskuuta 2024", "2024-03-14")]
    #[case("2024. március 14.", "2024-03-14")]
    #[case("14 Ağustos 2024", "2024-08-14")]
    #[case("14 березня 2024", "2024-03-14")]
    #[case("14 Μαρτίου 2024", "2024-03-14")]
    #[case("14 मार्च 2024", "2024-03-14")]
    #[case("14 مارس 2024", "2024-03-14")]
    #[case("14 במרץ 2024", "2024-03-14")]
    fn becomes_iso_8601(#[case] written: &str, #[case] expected: &str) {
        assert_eq!(normalise(written).as_deref(), Some(expected));
    }

    #[rstest]
    fn is_not_guessed(
        #[values(
            "",
            "yesterday",
            "2023-02-29",
            "2024-13-01",
            "03/04/2024",
            "1.2.10",
            "0001-01-01T00:00:00",
            "1970-01-01T00:00:00Z",
            "2024"
        )]
        written: &str,
    ) {
        assert_eq!(normalise(written), None);
    }
}
