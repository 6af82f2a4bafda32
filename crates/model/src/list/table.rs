//! Reads a list that is a table, taking only the column that holds the addresses.

use super::List;
use super::words::{self, is_address};

/// Header names of the address column, best first.
const HEADERS: [&str; 10] = ["url", "urls", "address", "loc", "link", "links", "page", "pages", "website", "domain"];
/// Rows that are looked at to tell a table from free text.
const SAMPLE_ROWS: usize = 200;
/// Columns that are searched for addresses.
const MAX_COLUMNS: usize = 100;

struct Row {
    line: usize,
    cells: Vec<String>,
}

/// `None` where `text` is not a table.
pub(super) fn read(text: &str) -> Option<List> {
    let (delimiter, layout) = best_layout(text)?;
    let mut list = List::default();
    for (index, mut row) in rows(text, delimiter).enumerate() {
        if index >= layout.first_row {
            if row.cells.len() != layout.width && !layout.fits_ragged(&row) {
                // An unquoted delimiter in a cell has shifted the columns, or this line is no part of the table.
                list.add_line(row.line, &row.cells.join(&char::from(delimiter).to_string()));
                continue;
            }
            list.urls.extend(take_addresses(&mut row, layout.column));
        }
        row.cells.retain(|cell| !cell.is_empty());
        list.skip(row.line, &row.cells.join(", "));
    }
    Some(list)
}

/// Tries each delimiter. One that finds a header wins, and then the one that finds the most columns.
fn best_layout(text: &str) -> Option<(u8, Layout)> {
    let mut candidates = Vec::new();
    for delimiter in [b'\t', b';', b','] {
        let sample: Vec<Row> = rows(text, delimiter).take(SAMPLE_ROWS).collect();
        if let Some(layout) = Layout::of(&sample) {
            candidates.push((delimiter, layout));
        }
    }
    candidates.into_iter().max_by_key(|(_, layout)| (layout.first_row > 0, layout.width))
}

/// Takes the addresses out of a cell. Its other words move to the end of the row.
fn take_addresses(row: &mut Row, column: usize) -> Vec<String> {
    let cell = row.cells.get_mut(column).map(std::mem::take).unwrap_or_default();
    let (urls, others) = words::split(&cell);
    // A cell is one value, so a space in it belongs to the path.
    let is_one_address_with_spaces =
        urls.len() == 1 && !others.is_empty() && is_address(&cell) && cell.contains('/') && !cell.contains('\n');
    if is_one_address_with_spaces {
        return vec![cell];
    }
    row.cells.push(others.join(" "));
    urls
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    reader.into_records().map_while(Result::ok).map(move |record| {
        // A record's position is before the blank lines that precede it.
        let byte = record.position().map_or(0, |position| position.byte() as usize);
        let line = record.position().map_or(1, |position| position.line() as usize);
        let blank_lines = text.as_bytes().iter().skip(byte).take_while(|&&byte| byte == b'\n').count();
        Row { line: line + blank_lines, cells: record.iter().map(str::to_owned).collect() }
    })
}

/// Where a table's addresses are.
struct Layout {
    /// The number of columns.
    width: usize,
    column: usize,
    /// The index of the first row under the header.
    first_row: usize,
}

impl Layout {
    fn of(rows: &[Row]) -> Option<Self> {
        let first_data = rows.iter().position(|row| row.cells.len() > 1 && row.has_address())?;
        let header = header_index(rows, first_data);
        let first_row = header.map_or(0, |header| header + 1);
        let data: Vec<&Row> = rows[first_row..].iter().filter(|row| row.has_address()).collect();
        let width = match header {
            Some(header) => rows[header].cells.len(),
            None => data.first()?.cells.len(),
        };
        let full_rows = data.iter().filter(|row| row.cells.len() == width).count();
        let columns = address_columns(&data, width);
        let column = match header {
            Some(header) if full_rows * 2 >= data.len() => best_named_column(&rows[header].cells, &data, &columns)?,
            None if full_rows == data.len() && is_headless_table(&data, &columns) => columns[0],
            _ => return None,
        };
        Some(Self { width, column, first_row })
    }

    /// Spreadsheets drop a row's last empty cells.
    fn fits_ragged(&self, row: &Row) -> bool {
        let is_last_column = self.column + 1 == self.width;
        !is_last_column && is_address(row.cell(self.column))
    }
}

impl Row {
    /// Empty beyond the row's end.
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn has_address(&self) -> bool {
        self.cells.iter().any(|cell| holds_one_address(cell))
    }

    fn could_be_header(&self) -> bool {
        let filled_cells = self.cells.iter().filter(|cell| !cell.is_empty()).count();
        filled_cells > 1 && self.cells.iter().all(|cell| count_addresses(cell) == 0)
    }
}

fn count_addresses(text: &str) -> usize {
    let (urls, _) = words::split(text);
    urls.len()
}

/// Whether a cell starts with an address and has no other.
fn holds_one_address(cell: &str) -> bool {
    count_addresses(cell) == 1 && cell.split_whitespace().next().is_some_and(|word| count_addresses(word) > 0)
}

fn header_index(rows: &[Row], first_data: usize) -> Option<usize> {
    if let Some(index) = rows[..first_data].iter().rposition(Row::could_be_header) {
        return Some(index);
    }
    // A title row can name the site, and so look like data.
    rows.iter().position(|row| row.could_be_header() && row.cells.iter().any(|cell| rank(cell) < HEADERS.len()))
}

/// The columns in which most rows hold an address.
fn address_columns(data: &[&Row], width: usize) -> Vec<usize> {
    let count = |column| data.iter().filter(|row| holds_one_address(row.cell(column))).count();
    (0..width.min(MAX_COLUMNS)).filter(|&column| count(column) * 2 > data.len()).collect()
}

/// Chooses by the header's names, and between equal names takes a column of full addresses.
fn best_named_column(names: &[String], data: &[&Row], columns: &[usize]) -> Option<usize> {
    let has_scheme = |column| data.iter().any(|row| row.cell(column).contains("://"));
    let column = columns.iter().copied().min_by_key(|&column| (rank(&names[column]), !has_scheme(column)))?;
    // Several columns of addresses under an unrelated line of prose are a plain list.
    let is_unrelated = rank(&names[column]) > HEADERS.len();
    if is_unrelated && columns.len() == names.len() {
        return None;
    }
    Some(column)
}

/// Without a header, `a.example/x,2` may be one address or two cells, so a table needs more evidence.
fn is_headless_table(data: &[&Row], address_columns: &[usize]) -> bool {
    let &[address_column] = address_columns else { return false };
    let mut has_prose = false;
    for row in data {
        for (column, cell) in row.cells.iter().enumerate() {
            if column == address_column {
                continue;
            }
            if count_addresses(cell) > 0 {
                return false;
            }
            let is_phrase = cell.contains(' ') && !cell.contains(['/', '=']);
            let is_name = cell.starts_with(char::is_uppercase) && cell.chars().all(char::is_alphabetic);
            has_prose |= is_phrase || (is_name && data.len() > 1);
        }
    }
    has_prose
}

/// How well a header names the address column; lower is better.
///
/// After the places in `HEADERS` comes a header that has one of them among its words, and then any other.
fn rank(header: &str) -> usize {
    let header = header.to_lowercase();
    if let Some(place) = HEADERS.iter().position(|name| *name == header) {
        return place;
    }
    let mentions_one = header.split(|c: char| !c.is_alphanumeric()).any(|word| HEADERS.contains(&word));
    if mentions_one { HEADERS.len() } else { HEADERS.len() + 1 }
}
