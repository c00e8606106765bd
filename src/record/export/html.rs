//! One file that loads nothing, runs nothing, and prints well.

use super::one_line;
use super::outline::{Block, Look, Piece};

const STYLE: &str = include_str!("report.css");

pub fn write(blocks: &[Block]) -> String {
    let title = match blocks.first() {
        Some(Block::Heading(_, words)) => plain(words),
        _ => "Report".to_owned(),
    };
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n<main>\n{}</main>\n\
         <footer>Made with Plumbline. A verdict can be wrong: read the quote before you print it.</footer>\n</html>\n",
        all(blocks)
    )
}

fn all(blocks: &[Block]) -> String {
    blocks.iter().map(|block| written(block) + "\n").collect()
}

fn written(block: &Block) -> String {
    match block {
        Block::Heading(level, words) => within(&format!("h{level}"), &plain(words)),
        Block::Paragraph(label, words) if label.is_empty() => within("p", &plain(words)),
        Block::Paragraph(label, words) => {
            format!("<p><b>{}:</b> {}</p>", plain(label), plain(words))
        }
        Block::Link(label, url) => {
            let shown = url.split('#').next().unwrap_or_default();
            format!(
                "<p class=\"link\">{label}: <a href=\"{}\" rel=\"noreferrer\">{}</a></p>",
                plain(url),
                plain(shown)
            )
        }
        Block::Quote([before, quote, after]) => {
            format!(
                "<blockquote>{}<mark>{}</mark>{}</blockquote>",
                plain(before),
                plain(quote),
                plain(after)
            )
        }
        Block::List(items) => within("ul", &each("li", items)),
        Block::Table(rows) => {
            let row = |(index, cells): (usize, &Vec<String>)| {
                within("tr", &each(if index == 0 { "th" } else { "td" }, cells))
            };
            within("table", &rows.iter().enumerate().map(row).collect::<String>())
        }
        Block::Marked(class, pieces) => {
            format!("<p class=\"{class}\">{}</p>", pieces.iter().map(piece).collect::<String>())
        }
        Block::Columns(columns) => {
            let columns: String =
                columns.iter().map(|column| within("div", &all(column))).collect();
            format!("<div class=\"columns\">{columns}</div>")
        }
    }
}

fn piece(Piece { text, look }: &Piece) -> String {
    match look {
        Look::Plain => plain(text),
        Look::Stressed => within("mark", &plain(text)),
        Look::Number => within("sup", &plain(text)),
        Look::Sentence(status, is_stressed) => {
            let words = if *is_stressed { within("b", &plain(text)) } else { plain(text) };
            format!("<span class=\"{}\">{words}</span>", format!("{status:?}").to_lowercase())
        }
    }
}

fn within(tag: &str, html: &str) -> String {
    format!("<{tag}>{html}</{tag}>")
}

fn each(tag: &str, texts: &[String]) -> String {
    texts.iter().map(|text| within(tag, &plain(text))).collect()
}

fn plain(text: &str) -> String {
    one_line(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
