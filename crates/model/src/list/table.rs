//! Reads a list that is a table, taking only the column that holds the addresses.

use super::List;
use super::words::{self, is_address};

/// Header names of the address column, best first.
const HEADERS: [&str; 10] = ["url", "urls", "address", "loc", "link", "links", "page", "pages", "website", "domain"];
/// Rows that are looked at to tell a table from free text.
const SAMPLE_ROWS: usize = 200;

struct Row {
    line: usize,
    cells: Vec<String>,
}

/// `None` where `text` is not a table.
pub(super) fn read(text: &str) -> Option<List> {
    let (delimiter, layout) = (b"\t;,".iter())
        .filter_map(|&delimiter| {
            Some((delimiter, Layout::of(&rows(text, delimiter).take(SAMPLE_ROWS).collect::<Vec<_>>())?))
        })
        .max_by_key(|(_, layout)| (layout.first_row > 0, layout.width))?;
    let mut list = List::default();
    for (index, mut row) in rows(text, delimiter).enumerate() {
        if index >= layout.first_row && row.cells.len() != layout.width && !layout.fits_ragged(&row) {
            // An unquoted delimiter in a cell has shifted the columns, or this line is no part of the table.
            list.add_line(row.line, &row.cells.join(&char::from(delimiter).to_string()));
            continue;
        }
        let cell = row.cells.get_mut(layout.column).filter(|_| index >= layout.first_row).map(std::mem::take);
        let cell = cell.unwrap_or_default();
        let (urls, others) = words::split(&cell);
        if urls.len() == 1 && !others.is_empty() && is_address(&cell) && cell.contains('/') && !cell.contains('\n') {
            // A cell is one value, so a space in it belongs to the path.
            list.urls.push(cell);
        } else {
            list.urls.extend(urls);
            row.cells.push(others.join(" "));
        }
        row.cells.retain(|cell| !cell.is_empty());
        list.skip(row.line, &row.cells.join(", "));
    }
    Some(list)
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
        let (byte, line) =
            record.position().map_or((0, 1), |position| (position.byte() as usize, position.line() as usize));
        let blank_lines = text.as_bytes().iter().skip(byte).take_while(|&&byte| byte == b'\n').count();
        Row { line: line + blank_lines, cells: record.iter().map(str::to_owned).collect() }
    })
}

struct Layout {
    width: usize,
    column: usize,
    first_row: usize,
}

impl Layout {
    fn of(rows: &[Row]) -> Option<Self> {
        let holds_address = |cell: &String| {
            words::split(cell).0.len() == 1
                && cell.split_whitespace().next().is_some_and(|word| !words::split(word).0.is_empty())
        };
        let first_data = rows.iter().position(|row| row.cells.len() > 1 && row.cells.iter().any(holds_address))?;
        let is_header = |row: &Row| {
            row.cells.iter().filter(|cell| !cell.is_empty()).count() > 1
                && row.cells.iter().all(|cell| words::split(cell).0.is_empty())
        };
        let header = rows[..first_data].iter().rposition(is_header).or_else(|| {
            // A title row can name the site, and so look like data.
            rows.iter().position(|row| is_header(row) && row.cells.iter().any(|cell| rank(cell) < HEADERS.len()))
        });
        let first_row = header.map_or(0, |header| header + 1);
        let data: Vec<&Row> = rows[first_row..].iter().filter(|row| row.cells.iter().any(holds_address)).collect();
        let width = header.map(|header| &rows[header]).or(data.first().copied())?.cells.len();
        let full_rows = data.iter().filter(|row| row.cells.len() == width).count();
        let count = |column: usize| data.iter().filter(|row| row.cells.get(column).is_some_and(holds_address)).count();
        let columns: Vec<usize> =
            (0..width.min(MAX_COLUMNS)).filter(|&column| count(column) * 2 > data.len()).collect();
        let column = match header {
            Some(header) if full_rows * 2 >= data.len() => {
                let with_scheme = |column: usize| {
                    data.iter().any(|row| row.cells.get(column).is_some_and(|cell| cell.contains("://")))
                };
                let names = &rows[header].cells;
                let column =
                    columns.iter().copied().min_by_key(|&column| (rank(&names[column]), !with_scheme(column)))?;
                // Several columns of addresses under an unrelated line of prose are a plain list.
                (columns.len() < width || rank(&names[column]) <= HEADERS.len()).then_some(column)?
            }
            None if full_rows == data.len() && is_headless_table(&data, &columns) => columns[0],
            _ => return None,
        };
        Some(Self { width, column, first_row })
    }

    /// Spreadsheets drop a row's last empty cells.
    fn fits_ragged(&self, row: &Row) -> bool {
        let is_last_column = self.column + 1 == self.width;
        !is_last_column && row.cells.get(self.column).is_some_and(|cell| is_address(cell))
    }
}

/// Columns that are searched for addresses.
const MAX_COLUMNS: usize = 100;

/// Without a header, `a.example/x,2` may be one address or two cells, so a table needs more evidence.
fn is_headless_table(data: &[&Row], address_columns: &[usize]) -> bool {
    let &[column] = address_columns else { return false };
    let other_cells = |row: &&Row| {
        row.cells
            .iter()
            .enumerate()
            .filter(|&(index, _)| index != column)
            .map(|(_, cell)| cell.clone())
            .collect::<Vec<_>>()
    };
    let others: Vec<String> = data.iter().flat_map(other_cells).collect();
    let is_prose = |cell: &String| {
        cell.contains(' ') && !cell.contains(['/', '='])
            || cell.starts_with(char::is_uppercase) && cell.chars().all(char::is_alphabetic) && data.len() > 1
    };
    others.iter().all(|cell| words::split(cell).0.is_empty()) && others.iter().any(is_prose)
}

/// How well a header names the address column; lower is better.
fn rank(header: &str) -> usize {
    let header = header.to_lowercase();
    let mentions = || header.split(|c: char| !c.is_alphanumeric()).any(|word| HEADERS.contains(&word));
    HEADERS.iter().position(|name| *name == header).unwrap_or_else(|| HEADERS.len() + usize::from(!mentions()))
}
