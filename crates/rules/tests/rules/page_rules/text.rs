//! Placeholders, markup and garbled text.

use urlmeta_model::text::meta_tag;
use urlmeta_rules::page_rules::{locale_format, markup_in_text, placeholder_text, text_garbled};

use super::{assert_edge, message, message_at};

#[test]
fn an_empty_value_is_a_placeholder_where_it_stands_alone() {
    let faulty = [
        "undefined",
        "undefined | Quay Notes",
        "undefined - undefined",
        "Quay Notes – null",
        "Tides|undefined",
        "NaN",
        "None · Quay Notes",
        "nil",
        "Array",
        "undefined undefined",
        "undefinedQuay Notes",
        "Posts by undefined",
        "undefined's profile",
        "Profile: undefined",
        "Boots for $NaN",
        "Tides | NaN min read",
        "Hello, undefined!",
        "Buy undefined online",
        "Hotels in undefined | Quay Notes",
        "NaN results for boats",
    ];
    let sound = [
        "Why undefined is not null",
        "undefined behaviour in C",
        "Bitten by undefined behavior",
        "Null",
        "None of us",
        "Von null auf hundert",
        "Null Toleranz | Zeitung",
        "null: the costly mistake",
        "null - the costly mistake",
        "undefined - JavaScript | Manual",
        "JavaScript basics: undefined",
        "null vs. undefined",
        "An array of boats",
        "Cannot read properties of undefined",
        "Second to None",
        "Rovers win two-nil",
        "Risk: None",
        "Living with undefined goals",
        "The border was left undefined",
        "Overflow gives undefined results",
        "/dev/null",
    ];
    assert_edge(&placeholder_text::RULE, "og:title", &faulty, &sound);
}

#[test]
fn a_variable_is_a_placeholder_unless_the_text_speaks_of_it() {
    let faulty = [
        "[object Object]",
        "[object Object] | Why we sail",
        "Posts about [object Object]",
        "{{ title }}",
        "{{title}}",
        "{{ page.title | escape }}",
        "{% if x %}Tides{% endif %}",
        "Welcome to ${site}",
        "<%= title %>",
        "#{title}",
        "%%title%% %%sep%% %%sitename%%",
        "%VITE_APP_TITLE%",
        "%s | Quay Notes",
        "Plumbers in {city}",
        "__TITLE__",
        "<no value> | Quay Notes",
        "ZgotmplZ",
        "<?php echo $title; ?>",
        "[node:title] | Quay Notes",
        "$OG_TITLE",
    ];
    let sound = [
        "Fixing [object Object] in JavaScript",
        "Why do I see [object Object]?",
        "Using {{ }} in Vue",
        "Apple pie {vegan}",
        "What does ${name} mean?",
        "The `{{ title }}` trick",
        "Save 20% on boots and 30% on hats",
        "100%cotton%",
        "$5 meals",
        "The __init__ and __name__ names",
        "On $\\mathbb{R}^{n}$ and ${x}$",
        "[Video: tides] A walk",
        "C# {get; set;}",
        "How printf reads %s",
        "$SITE beats forecasts",
        "[site:example.com search tips]",
    ];
    assert_edge(&placeholder_text::RULE, "og:description", &faulty, &sound);
}

#[test]
fn an_address_can_hold_a_placeholder() {
    let faulty = [
        "undefined",
        "undefined/og.png",
        "https://example.com/undefined",
        "https://example.comundefined",
        "https://undefined/og.png",
        "https://example.com/og/null.png",
        "%PUBLIC_URL%/og.png",
        "%BASE_URL%/og.png",
        "https://example.com/%5Bobject%20Object%5D",
        "https://example.com/%7B%7B%20image%20%7D%7D",
        "#ZgotmplZ",
        "https://example.com/og?title=undefined",
        "https://example.com/${slug}.png",
    ];
    let sound = [
        "https://example.com/why-undefined-is-not-null.png",
        "https://example.com/undefined_behavior/og.png",
        "https://example.com/og.png?v=undefined",
        "https://example.com/og?title=Why+undefined+is+not+null",
        "https://null.example.com/og.png",
        "https://example.com/caf%C3%A9page%20one.png",
        "https://example.com/nullable.png",
    ];
    assert_edge(&placeholder_text::RULE, "og:image", &faulty, &sound);
}

#[test]
fn a_page_can_be_about_the_word_in_its_address() {
    let url = "https://example.com/terms/undefined";
    let page = |description| {
        meta_tag("og:title", "undefined | Terms") + &meta_tag("og:description", description) + &meta_tag("og:url", url)
    };
    assert_eq!(message_at(url, &placeholder_text::RULE, page("A name is undefined until it is set.")), None);
    assert!(message_at(url, &placeholder_text::RULE, page("Terms of the trade.")).is_some());
}

#[test]
fn leaked_markup_is_not_a_quoted_tag() {
    let faulty = [
        "<p>When the gate opens.</p>",
        "When the <em>gate</em> opens",
        "<p>An excerpt that was cut",
        "One<br>two",
        "One <br /> two",
        "Learn <b>HTML</b> today",
        "See <a href=\"/tides\">the tables",
        "It opens.</p>",
        "<P>Tides</P>",
        "Tides <img src=\"/a.png",
        "<![CDATA[Tides]]>",
        "<p> Spaced out </p>",
    ];
    let sound = [
        "The <dialog> element",
        "Vec<String> and Option<T>",
        "List<A> or List<B>",
        "<div> vs <span>",
        "Stop using <br> for space",
        "Why <a href=\"#\"> is bad",
        "<b></b> or <strong></strong>",
        "a < b and c > d",
        "I <3 boats",
        "<div>s are not buttons",
        "Close it with </p>",
        "Centre a <div> on the page",
        "Wrap it in <em>these</em> tags",
        "<p> and </p> explained",
    ];
    assert_edge(&markup_in_text::RULE, "og:description", &faulty, &sound);
}

#[test]
fn mojibake_is_not_sound_text_with_accents() {
    let faulty = [
        "CafÃ© on the quay",
        "Itâ€™s late",
        "Itâ\u{80}\u{99}s late",
        "Ãœber uns",
        "voilÃ  tout",
        "Â£5",
        "Caf\u{fffd}",
        "ÐŸÑ€Ð¸Ð²ÐµÑ‚",
        "РџСЂРёРІРµС‚",
        "æ—¥æœ¬",
        "Party ðŸŽ‰",
        "kĂ¶nnen",
        "It‚Äôs late",
        "said â€œyesâ€ twice",
        "NÃƒO",
        "Å‚Ã³dÅº",
    ];
    let sound = [
        "NÃO HÁ MARÉ",
        "“A IRMÃ” e AMANHÃ…",
        "A IRMÃ DELE",
        "São Paulo",
        "Âge d’or",
        "« Un café\u{a0}»",
        "„Gruß“ und Fuß…",
        "CAFÉ®",
        "Привет, Україно! Ні, Лілії",
        "日本の港",
        "PÄŤ ŁÓDŹ KÓŁ",
        "Đà Nẵng ĐÃ về",
        "Why UTF-8 shows as Ã©",
        "HYVÄ” PÅ»",
        "olé…”",
        "√2 ≈ 1.41",
    ];
    assert_edge(&text_garbled::RULE, "og:title", &faulty, &sound);
}

#[test]
fn a_wrong_charset_is_found_in_either_direction() {
    let said = message(&text_garbled::RULE, "<meta charset=latin1><title>Café</title>").unwrap();
    assert!(said.contains("\"Ã©\" stands for \"é\"") && said.contains("windows-1252"), "{said}");
    assert!(message(&text_garbled::RULE, b"<meta charset=utf-8><title>Caf\xE9</title>").is_some());
    assert_eq!(message(&text_garbled::RULE, b"<meta charset=latin1><title>Caf\xE9</title>"), None);
}

#[test]
fn a_locale_has_a_language_and_a_country() {
    assert_edge(&locale_format::RULE, "og:locale", &["English", "en_US.UTF-8"], &["en_GB", "es_LA", ""]);
    let corrections =
        [("en-gb", "en_GB"), ("de", "de_DE"), ("es_419", "es_LA"), ("zh_Hans_CN", "zh_CN"), ("fil_PH", "tl_PH")];
    for (written, corrected) in corrections {
        let said = message(&locale_format::RULE, meta_tag("og:locale", written)).unwrap();
        assert!(said.ends_with(&format!("Write {corrected}.")), "{said}");
    }
}
