//! Byte-order mark, header, `<meta>`, then detection.

use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};
use rstest::rstest;
use urlmeta_testkit::Reply;

use crate::{read, served};

const RUSSIAN: &str = "Расписание паромов на следующую неделю";

#[rstest]
#[case::http_equiv("", "<meta http-equiv=Content-Type content='text/html;charset=shift_jis'>{}", SHIFT_JIS, "灯台")]
#[case::header_beats_meta("; Charset=\"ISO-8859-1\"", "<meta charset=utf-8>{}", WINDOWS_1252, "“Crème” à 6 €")]
#[case::mark_beats_header("; charset=latin1", "\u{feff}{}", UTF_8, "Crème")]
#[case::unknown_header_label("; charset=nonsense", "<meta charset=cp1251>{}", WINDOWS_1251, "Я")]
#[case::meta_after_the_tags("", "{}<script>{pad}</script><meta charset=windows-1251>", WINDOWS_1251, "Я")]
#[case::meta_in_a_comment("", "<!-- <meta charset=koi8-r> --><meta charset=utf-8>{}", UTF_8, "Я")]
#[case::meta_claims_utf16("", "<meta charset=utf-16>{}", UTF_8, "Crème")]
#[case::xml_declaration("", "<?xml version='1.0' encoding='windows-1251'?>{}", WINDOWS_1251, "Я")]
#[case::detected_utf8("", "{pad}{}", UTF_8, "Crème")]
#[case::detected_legacy("", "{pad}{}", WINDOWS_1251, RUSSIAN)]
#[tokio::test]
async fn decodes(
    #[case] parameter: &str,
    #[case] html: &str,
    #[case] encoding: &'static Encoding,
    #[case] title: &str,
) {
    let html = html.replace("{}", &format!("<title>{title}</title>")).replace("{pad}", &" ".repeat(100_000));
    let page = served(Reply::of(&format!("text/html{parameter}"), encoding.encode(&html).0)).await.unwrap();
    assert_eq!(page.metadata.title, title);
}

#[rstest]
fn reads_utf16_files(#[values(u16::to_le_bytes, u16::to_be_bytes)] order: fn(u16) -> [u8; 2]) {
    let html = format!("\u{feff}<meta charset=utf-8><title>{RUSSIAN}</title>");
    assert_eq!(read(html.encode_utf16().flat_map(order).collect::<Vec<u8>>()).metadata.title, RUSSIAN);
}
