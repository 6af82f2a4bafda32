//! Finds what the thing on a page costs.

use std::ops::Range;

use crate::body::holds;
use crate::declarations::Declarations;
use crate::jsonld::Graph;
use crate::scan::{Kinds, Outline, Parts};

/// A longer text is more than a price.
const MAX_BYTES: usize = 40;
const TAG_ROOTS: [&str; 3] = ["product:sale_price", "product:price", "og:price"];
/// Only signs that stand for one currency.
const SIGNS: [(char, &str); 3] = [('€', "EUR"), ('£', "GBP"), ('₹', "INR")];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    /// Digits, perhaps with a decimal point.
    pub amount: String,
    /// Three capital letters, or none.
    pub currency: String,
}

/// From JSON-LD, or else from the product tags.
pub(crate) fn declared(graph: &Graph<'_>, declarations: &Declarations<'_>) -> Option<Offer> {
    let tag = |root: &str, name: &str| Some(&declarations.metas(&format!("{root}:{name}")).next()?.tag.value);
    let in_tags = |root: &&str| offer(tag(root, "amount")?, tag(root, "currency").map_or("", String::as_str), true);
    let in_json_ld = graph.price().and_then(|(amount, currency)| offer(amount, currency, true));
    in_json_ld.or_else(|| TAG_ROOTS.iter().find_map(in_tags))
}

/// The microdata product that the page is about: the one around its headline, or its only one. A list has none, and
/// the only one beside an article is an advertisement.
pub(crate) fn own_product(parts: &Parts, headline: Option<Range<usize>>, is_article: bool) -> Option<usize> {
    let products = || parts.all.iter().enumerate().filter(|(_, part)| part.kinds.contains(Kinds::PRODUCT));
    let around = headline.and_then(|headline| products().find(|(_, part)| holds(&part.range, &headline)));
    let only = products().next().filter(|_| !is_article && products().count() == 1);
    around.or(only).map(|(index, _)| index)
}

pub(crate) fn in_microdata(parts: &Parts, outline: &Outline, product: usize) -> Option<Offer> {
    // Whether the nearest product around each part is this one, and not an accessory within it.
    let mut is_own = vec![false; parts.all.len()];
    is_own[product] = true;
    for (index, part) in parts.all.iter().enumerate().skip(product + 1) {
        is_own[index] =
            !part.kinds.contains(Kinds::PRODUCT) && part.parent.is_some_and(|parent| is_own[parent as usize]);
    }
    let value = |kind: Kinds| {
        let index = (product..parts.all.len()).find(|&index| is_own[index] && parts.all[index].kinds.contains(kind))?;
        Some(match parts.values.iter().find(|(holder, _)| *holder == index) {
            Some((_, content)) => (content.as_str(), true),
            None => (outline.slice(parts.all[index].range.clone()), false),
        })
    };
    let (amount, is_for_machines) = value(Kinds::PRICE)?;
    offer(amount, value(Kinds::CURRENCY).map_or("", |(currency, _)| currency), is_for_machines)
}

fn offer(written: &str, currency: &str, is_for_machines: bool) -> Option<Offer> {
    let amount = amount(written, is_for_machines)?;
    let code = currency.trim();
    let currency = if code.len() == 3 && code.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        code.to_ascii_uppercase()
    } else {
        let signed = SIGNS.iter().find(|(sign, _)| written.contains(*sign) || code.starts_with(*sign));
        signed.map(|(_, code)| (*code).to_owned()).unwrap_or_default()
    };
    Some(Offer { amount, currency })
}

/// `1299.00` from `$1,299.00` or `1.299,00 €`. In a value for machines, a lone point is always the decimal one.
fn amount(written: &str, is_for_machines: bool) -> Option<String> {
    if written.len() > MAX_BYTES || written.trim_start().starts_with('-') {
        return None;
    }
    let number = written.trim_matches(|c: char| !c.is_ascii_digit());
    let is_grouping = |c: char| c.is_whitespace() || c.is_control() || ".,'’".contains(c);
    if number.is_empty() || !number.chars().all(|c| c.is_ascii_digit() || is_grouping(c)) {
        return None;
    }
    let digits = |text: &str| text.replace(is_grouping, "");
    let Some((whole, fraction)) = number.rsplit_once(['.', ',']) else {
        let is_fraction = written.trim_start().starts_with('.');
        return Some(if is_fraction { format!("0.{}", digits(number)) } else { digits(number) });
    };
    let is_plain = is_for_machines && number.matches(['.', ',']).eq(["."]);
    let is_thousands = fraction.len() == 3 && !is_plain;
    Some(if is_thousands { digits(number) } else { format!("{}.{}", digits(whole), digits(fraction)) })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("19.90", true, Some("19.90"))]
    #[case("19,90", true, Some("19.90"))]
    #[case("1.250", true, Some("1.250"))]
    #[case("1.250 €", false, Some("1250"))]
    #[case("$1,299.00", false, Some("1299.00"))]
    #[case("1 299,00 kr", false, Some("1299.00"))]
    #[case("1,299", true, Some("1299"))]
    #[case(".99", true, Some("0.99"))]
    #[case("0", true, Some("0"))]
    #[case("10 - 20", false, None)]
    #[case("-5", true, None)]
    #[case("{{ price }}", true, None)]
    fn an_amount_is_a_plain_decimal(#[case] written: &str, #[case] is_plain: bool, #[case] expected: Option<&str>) {
        assert_eq!(super::amount(written, is_plain).as_deref(), expected);
    }
}
