//! Reads the manual's tables, so that tests can hold them to the code.

/// The rows of the first table after `heading` in `docs/{page}`, without the header row and backticks.
pub fn table_after(page: &str, heading: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(format!("{}/../../docs/{page}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let section =
        text.lines().skip_while(|line| !line.starts_with('#') || line.trim_start_matches(['#', ' ']) != heading);
    let rows = section.skip_while(|line| !line.starts_with('|')).take_while(|line| line.starts_with('|')).skip(2);
    let cells = |row: &str| row.trim_matches('|').split('|').map(|cell| cell.trim().replace('`', "")).collect();
    let table: Vec<Vec<String>> = rows.map(cells).collect();
    assert!(!table.is_empty(), "docs/{page} has no table under {heading}");
    table
}
