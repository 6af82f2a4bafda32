//! Reads the entries of a PDF dictionary. Nothing here recurses, and each byte is passed once.

/// The value of an entry. Those that no card needs are `Other`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PdfValue<'a> {
    Number(u32),
    /// The number of another object.
    Reference(u32),
    /// Without its slash. A list of one name is that name.
    Name(&'a [u8]),
    /// What stands between its brackets.
    Literal(&'a [u8]),
    Hexadecimal(&'a [u8]),
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PdfToken<'a> {
    PdfValue(PdfValue<'a>),
    /// The `R` that ends a reference.
    R,
    /// Of a dictionary or a list.
    Open,
    Close,
    /// A keyword that stands only between objects, so a damaged one ends here.
    Boundary,
}

#[derive(Clone)]
pub(super) struct PdfReader<'a> {
    pub rest: &'a [u8],
}

impl<'a> PdfReader<'a> {
    /// Passes a dictionary, and gives each entry to `take`. False where something else stands here.
    pub fn dictionary(&mut self, mut take: impl FnMut(&'a [u8], PdfValue<'a>)) -> bool {
        self.skip_space();
        let Some(inside) = self.rest.strip_prefix(b"<<") else { return false };
        self.rest = inside;
        while let Some(PdfToken::PdfValue(PdfValue::Name(key))) = self.token() {
            let Some(value) = self.value() else { break };
            take(key, value);
        }
        true
    }

    pub fn value(&mut self) -> Option<PdfValue<'a>> {
        match self.token()? {
            PdfToken::PdfValue(PdfValue::Number(number)) => Some(self.number_or_reference(number)),
            PdfToken::PdfValue(value) => Some(value),
            PdfToken::Open => self.pass_nested(),
            PdfToken::R | PdfToken::Close | PdfToken::Boundary => None,
        }
    }

    pub fn number(&mut self) -> Option<u32> {
        if let PdfToken::PdfValue(PdfValue::Number(number)) = self.token()? { Some(number) } else { None }
    }

    pub fn skip_space(&mut self) {
        loop {
            self.take_while(is_space);
            if !self.rest.starts_with(b"%") {
                return;
            }
            self.take_while(|byte| byte != b'\n' && byte != b'\r');
        }
    }

    fn number_or_reference(&mut self, number: u32) -> PdfValue<'a> {
        self.skip_space();
        if !self.rest.first().is_some_and(u8::is_ascii_digit) {
            return PdfValue::Number(number);
        }
        let mut ahead = self.clone();
        if ahead.number().is_some() && ahead.token() == Some(PdfToken::R) {
            *self = ahead;
            return PdfValue::Reference(number);
        }
        PdfValue::Number(number)
    }

    fn pass_nested(&mut self) -> Option<PdfValue<'a>> {
        let mut depth = 1_usize;
        let mut only = None;
        while depth > 0 {
            match self.token()? {
                PdfToken::Open => depth += 1,
                PdfToken::Close => depth -= 1,
                PdfToken::PdfValue(name @ PdfValue::Name(_)) if only.is_none() => only = Some(name),
                PdfToken::Boundary => return None,
                _ => only = Some(PdfValue::Other),
            }
        }
        Some(only.unwrap_or(PdfValue::Other))
    }

    fn token(&mut self) -> Option<PdfToken<'a>> {
        self.skip_space();
        let (token, length) = match self.rest {
            [] => return None,
            [b'<', b'<', ..] => (PdfToken::Open, 2),
            [b'>', b'>', ..] => (PdfToken::Close, 2),
            [b'[', ..] => (PdfToken::Open, 1),
            [b']', ..] => (PdfToken::Close, 1),
            [b'(', inside @ ..] => {
                let length = literal_length(inside);
                (
                    PdfToken::PdfValue(length.map_or(PdfValue::Other, |end| PdfValue::Literal(&inside[..end]))),
                    length.unwrap_or(inside.len()) + 2,
                )
            }
            [b'<', inside @ ..] => {
                let length = inside.iter().take_while(|&&byte| byte.is_ascii_hexdigit() || is_space(byte)).count();
                (PdfToken::PdfValue(PdfValue::Hexadecimal(&inside[..length])), length + 2)
            }
            [b'/', name @ ..] => {
                let length = word_length(name);
                (PdfToken::PdfValue(PdfValue::Name(&name[..length])), length + 1)
            }
            rest => {
                let length = word_length(rest).max(1);
                (word(&rest[..length]), length)
            }
        };
        self.rest = self.rest.get(length..).unwrap_or_default();
        Some(token)
    }

    fn take_while(&mut self, is_wanted: impl Fn(u8) -> bool) {
        let length = self.rest.iter().take_while(|&&byte| is_wanted(byte)).count();
        self.rest = &self.rest[length..];
    }
}

pub(super) fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0
}

fn word_length(bytes: &[u8]) -> usize {
    let is_delimiter = |byte: u8| matches!(byte, b'(' | b')' | b'<' | b'>' | b'[' | b']' | b'/' | b'%');
    bytes.iter().take_while(|&&byte| !is_space(byte) && !is_delimiter(byte)).count()
}

fn word(word: &[u8]) -> PdfToken<'_> {
    match word {
        b"R" => PdfToken::R,
        b"obj" | b"endobj" | b"stream" => PdfToken::Boundary,
        _ => PdfToken::PdfValue(whole_number(word).map_or(PdfValue::Other, PdfValue::Number)),
    }
}

pub(super) fn whole_number(digits: &[u8]) -> Option<u32> {
    let add = |number: u32, &digit: &u8| number.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?);
    digits.iter().try_fold(0, add).filter(|_| !digits.is_empty())
}

/// Up to the bracket that closes a string. Brackets in it are balanced or escaped.
fn literal_length(inside: &[u8]) -> Option<usize> {
    let mut depth = 0_usize;
    let mut bytes = inside.iter().enumerate();
    while let Some((index, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'(' => depth += 1,
            b')' if depth == 0 => return Some(index),
            b')' => depth -= 1,
            _ => {}
        }
    }
    None
}
