//! Sample bodies.

use std::io::Read;

use flate2::Compression;
use flate2::read::{DeflateEncoder, GzEncoder, ZlibEncoder};

/// A PNG's header and end, with no pixels, padded to `bytes`.
pub fn png(width: u32, height: u32, bytes: usize) -> Vec<u8> {
    let header = [&width.to_be_bytes()[..], &height.to_be_bytes(), b"\x08\0\0\0\0"].concat();
    let mut file = [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], &header, b"\0\0\0\0\0\0\0\0IEND\xAE\x42\x60\x82"].concat();
    file.resize(bytes.max(file.len()), 0);
    file
}

/// A PDF of three pages. `information` is the inside of its information dictionary, and `others` more objects.
pub fn pdf(information: &str, others: &str) -> Vec<u8> {
    let file = format!(
        "%PDF-1.4\n1 0 obj\n<< /Type /Catalog /Pages 2 0 R >>\nendobj\n\
         2 0 obj\n<< /Type /Pages /Kids [4 0 R 5 0 R 6 0 R] /Count 3 >>\nendobj\n{others}\n\
         3 0 obj\n<< {information} >>\nendobj\ntrailer\n<< /Root 1 0 R /Info 3 0 R >>\n%%EOF\n"
    );
    file.into_bytes()
}

/// `encoding` is a Content-Encoding, or `raw-deflate` for deflate without its zlib header. Windows are the largest allowed.
pub fn compress(encoding: &str, body: impl Read) -> Vec<u8> {
    let mut encoder: Box<dyn Read> = match encoding {
        "gzip" => Box::new(GzEncoder::new(body, Compression::fast())),
        "deflate" => Box::new(ZlibEncoder::new(body, Compression::fast())),
        "raw-deflate" => Box::new(DeflateEncoder::new(body, Compression::fast())),
        "br" => Box::new(brotli::CompressorReader::new(body, 1 << 16, 2, 24)),
        "zstd" => {
            let mut encoder = zstd::stream::read::Encoder::new(body, 1).unwrap();
            encoder.window_log(23).unwrap();
            Box::new(encoder)
        }
        other => panic!("no encoder for {other}"),
    };
    let mut packed = Vec::new();
    encoder.read_to_end(&mut packed).unwrap();
    packed
}

/// A page that fills every field to its limit with the characters that JSON escapes the most.
pub fn largest_page() -> crate::Reply {
    let meta = |key: &str, content: &str| format!("<meta name={key} content='{content}'>");
    let (text, address) = ("\\".repeat(4000), format!("/?{}", "\\".repeat(8100)));
    let texts =
        ["og:title", "og:description", "og:image:alt", "og:site_name", "og:type", "og:locale", "theme-color", "date"];
    let mut html = texts.map(|key| meta(key, &text)).concat() + &meta("robots", "none") + &meta("og:image", &address);
    html += &format!(
        "{}<link rel=icon href='{address}'><meta http-equiv=refresh content='0;{text}'>",
        meta("og:url", &address)
    );
    for number in 0..50 {
        html += &(meta("article:tag", &format!("{number}{}", &text[..99]))
            + &meta("dc.creator", &format!("a{number}{}", &text[..99])));
        html += &format!(
            r#"<script type=application/ld+json>{{"@type": "{text}"}}</script><script type=application/ld+json>["{text}"{text}</script>"#
        );
    }
    crate::Reply::html(html)
}
