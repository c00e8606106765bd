use super::one_line;
use super::outline::{Block, with_its_row};
use super::plain::as_text;

pub fn write(blocks: &[Block]) -> String {
    blocks.iter().map(written).collect::<Vec<_>>().join("\n\n") + "\n"
}

fn written(block: &Block) -> String {
    let row = |cells: &Vec<String>| {
        format!("| {} |", cells.iter().map(|cell| plain(cell)).collect::<Vec<_>>().join(" | "))
    };
    match block {
        Block::Heading(level, words) => format!("{} {}", "#".repeat(*level), plain(words)),
        Block::Paragraph(label, words) if label.is_empty() => plain(words),
        Block::Paragraph(label, words) => format!("**{}:** {}", plain(label), plain(words)),
        // A parsed address holds no space and no angle bracket.
        Block::Link(label, url) => format!("{label}: <{url}>"),
        Block::Quote(words) => format!("> {}", plain(&with_its_row(words))),
        Block::List(items) => {
            items.iter().map(|item| format!("- {}", plain(item))).collect::<Vec<_>>().join("\n")
        }
        Block::Table(rows) => {
            let mut lines: Vec<_> = rows.iter().map(row).collect();
            lines.insert(1, format!("|{}", "---|".repeat(rows[0].len())));
            lines.join("\n")
        }
        Block::Marked(_, pieces) => plain(&as_text(pieces)),
        Block::Columns(columns) => columns
            .iter()
            .map(|column| write(column))
            .collect::<Vec<_>>()
            .join("\n")
            .trim_end()
            .to_owned(),
    }
}

/// Escapes whatever could start markup or a link, in CommonMark or on GitHub.
fn plain(text: &str) -> String {
    let line = one_line(text);
    let line = line.trim();
    let mut escaped = String::with_capacity(line.len());
    let opening_digits = line.bytes().take_while(u8::is_ascii_digit).count();
    for (offset, c) in line.char_indices() {
        let is_markup = match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '#' | '|' | '~' | '&' | '$' | '@' => {
                true
            }
            '-' | '+' | '=' => offset == 0,
            ')' => offset == opening_digits,
            '.' => {
                offset == opening_digits
                    || line
                        .get(offset.saturating_sub(3)..offset)
                        .is_some_and(|it| it.eq_ignore_ascii_case("www"))
            }
            ':' => line[offset..].starts_with("://"),
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\'));
        escaped.push(c);
    }
    escaped
}
