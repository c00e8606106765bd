/// "1 day", "2 days".
pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// Such as "12,800.5", with no zeros at the end of its decimals.
pub fn with_separators(value: f64, most_decimals: usize) -> String {
    let plain = format!("{:.most_decimals$}", value.abs());
    let (whole, decimals) = plain.split_once('.').unwrap_or((&plain, ""));
    let groups: Vec<_> = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    let spelt = format!("{}.{}", groups.join(","), decimals.trim_end_matches('0'));
    spelt.trim_end_matches('.').to_owned()
}
