/// Tavily refuses 400.
const LONGEST_QUERY_CHARS: usize = 380;

/// A whole sentence for a search engine that reads prose, less `site:`, `-word`, quotes and `OR`.
pub fn plain_query(text: &str) -> String {
    let is_sign = |c: char| c.is_whitespace() || "\"“”:*|()[]{}<>~^\\".contains(c);
    let words =
        text.split(is_sign).map(|word| match word.trim_start_matches(['-', '+', '!', '@', '#']) {
            operator @ ("AND" | "OR" | "NOT") => operator.to_lowercase(),
            word => word.to_owned(),
        });
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join(" ").chars().take(LONGEST_QUERY_CHARS).collect()
}
