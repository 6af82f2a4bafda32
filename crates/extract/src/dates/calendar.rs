//! Finds calendar dates in text, in the forms that people and programs write.

use std::ops::Range;

use jiff::civil::Date;

use super::cldr::{self, DateOrder};
use super::cursor::Cursor;
use super::locale::Locale;

/// A day and a year. Few lines have as many, and the others are not searched.
const MIN_DIGITS: usize = 5;

/// Every date in `text`, with its place.
pub(crate) fn find_all<'a>(text: &'a str, locale: impl Into<Locale<'a>>) -> impl Iterator<Item = (Date, Range<usize>)> {
    let Locale { language, order } = locale.into();
    let mut previous = ' ';
    let mut resume_at = 0;
    let has_enough_digits = text.bytes().filter(u8::is_ascii_digit).count() >= MIN_DIGITS;
    let searched = if has_enough_digits { text } else { "" };
    searched.char_indices().filter_map(move |(start, c)| {
        let before = std::mem::replace(&mut previous, c);
        let starts_number = c.is_ascii_digit() && !before.is_ascii_digit();
        if start < resume_at || !(starts_number || c.is_alphabetic() && !before.is_alphabetic()) {
            return None;
        }
        let mut cursor = Cursor(&text[start..]);
        let date = if starts_number {
            // After a dot, the numbers are the end of a version or an address.
            let numbers = |cursor: &mut Cursor<'_>| if before == '.' { None } else { all_numbers(cursor, order) };
            cursor
                .attempt(|cursor| year_first(cursor, language))
                .or_else(|| cursor.attempt(|cursor| day_and_month_name(cursor, language)))
                .or_else(|| cursor.attempt(numbers))?
        } else {
            month_name_first(&mut cursor, language)?
        };
        resume_at = text.len() - cursor.0.len();
        Some((date, start..resume_at))
    })
}

/// `2024-03-14`, `2024/3/14`, `2024年3月14日`.
fn year_first(cursor: &mut Cursor<'_>, language: &str) -> Option<Date> {
    let year = cursor.number(4..=4)?;
    cursor.skip("").mark("-/.年년")?;
    let numbered = cursor.skip("").attempt(|cursor| cursor.number(1..=2));
    let month = numbered.or_else(|| cldr::month(cursor.word(), language))?;
    if cursor.skip("").mark("-/.月월").is_none() && numbered.is_some() {
        return None;
    }
    let day = cursor.skip("").number(1..=2)?;
    cursor.mark("日일");
    Date::new(year, month, day).ok()
}

/// `14 March 2024`, `14. März 2024`, `14th of March, 2024`, `14 de marzo de 2024`, `14-Mar-2024`.
fn day_and_month_name(cursor: &mut Cursor<'_>, language: &str) -> Option<Date> {
    let day = day(cursor)?;
    let word = cursor.skip(".-/").skip_word(&["of", "de"]).skip("").word();
    let year = cursor.skip(".,-/").skip_word(&["de", "del"]).skip("").number(4..=4)?;
    Date::new(year, cldr::month(word, language)?, day).ok()
}

/// `March 14, 2024`, `Mar. 14th 2024`.
fn month_name_first(cursor: &mut Cursor<'_>, language: &str) -> Option<Date> {
    let word = cursor.word();
    let day = day(cursor.skip(".-/"))?;
    let year = cursor.skip(".,-/").number(4..=4)?;
    Date::new(year, cldr::month(word, language)?, day).ok()
}

/// `14.03.2024`, `14.03.24`, `3/14/2024`.
fn all_numbers(cursor: &mut Cursor<'_>, order: DateOrder) -> Option<Date> {
    let first_digits = cursor.digits(1..=2)?;
    let separator = cursor.mark("./-")?;
    let second_digits = cursor.skip("").digits(1..=2)?;
    cursor.mark("./-").filter(|&again| again == separator)?;
    // With a short year, only a padded date can be told from a version number.
    let is_padded = first_digits.len() == 2 && second_digits.len() == 2 && separator != '-';
    let short_year = |cursor: &mut Cursor<'_>| cursor.number::<i16>(2..=2).filter(|&year| is_padded && year < 50);
    let long_year = cursor.attempt(|cursor| cursor.skip("").number(4..=4));
    let year = long_year.or_else(|| Some(2000 + short_year(cursor)?))?;
    let first: i8 = first_digits.parse().ok()?;
    let second: i8 = second_digits.parse().ok()?;
    match order {
        DateOrder::YearFirst if long_year.is_none() => {
            Date::new(2000 + i16::from(first), second, (year % 100) as i8).ok()
        }
        // No large locale writes the month first with dots.
        _ if separator == '.' && second <= 12 || first > 12 || first == second => Date::new(year, second, first).ok(),
        _ if second > 12 => Date::new(year, first, second).ok(),
        DateOrder::DayFirst => Date::new(year, second, first).ok(),
        DateOrder::MonthFirst => Date::new(year, first, second).ok(),
        DateOrder::YearFirst | DateOrder::Unknown => None,
    }
}

fn day(cursor: &mut Cursor<'_>) -> Option<i8> {
    let day = cursor.number(1..=2)?;
    cursor.skip_word(&["st", "nd", "rd", "th", "er", "º"]);
    Some(day)
}
