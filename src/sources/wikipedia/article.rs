//! An article's HTML as plain text: what a reader sees of its prose, lists, infoboxes and tables.

use super::line::{Line, tables};
use super::{inline, table};
use crate::sources::html::{self, Element, Node};
use crate::structure::Block;
use crate::text::utf16_len;

const UNWANTED_ELEMENTS: &[&str] =
    &["audio", "del", "figure", "math", "nav", "noscript", "rt", "s", "script", "style", "video"];
#[rustfmt::skip]
const UNWANTED_CLASSES: &[&str] = &[
    "ambox", "authority-control", "catlinks", "dablink", "error", "gallery", "geo-multi-punct",
    "geo-nondefault", "hatnote", "infobox-caption", "infobox-image", "metadata", "mw-editsection",
    "mw-ref", "mw-references-wrap", "navbar", "navbox", "navigation-not-searchable", "noprint",
    "refbegin", "reference", "references", "reflist", "shortdescription", "side-box", "sidebar",
    "sistersitebox", "sortkey", "thumb", "toc", "vertical-navbox",
];
/// Sections that list other texts and state nothing.
#[rustfmt::skip]
const UNWANTED_SECTIONS: &[&str] = &[
    "citations", "external links", "footnotes", "further reading", "references", "see also",
    "works cited",
];

pub fn read(title: &str, html: &str) -> (String, Vec<Block>) {
    let mut writer = Writer { title, ..Writer::default() };
    writer.blocks(&html::parse(html, is_unwanted));
    (writer.text, writer.tables)
}

fn is_unwanted(element: &Element) -> bool {
    let style = element.attribute("style").to_lowercase().replace(' ', "");
    UNWANTED_ELEMENTS.contains(&element.name.as_str())
        || element.classes().any(|class| UNWANTED_CLASSES.contains(&class))
        || element.attribute("role") == "navigation"
        || element.has_attribute("hidden")
        || style.contains("display:none")
        || style.contains("visibility:hidden")
}

struct Heading {
    level: usize,
    text: String,
    is_written: bool,
}

#[derive(Default)]
struct Writer<'a> {
    title: &'a str,
    text: String,
    /// Of `text`, in UTF-16 units.
    length: usize,
    tables: Vec<Block>,
    /// Those above the present place. Each is written only once some text stands under it.
    headings: Vec<Heading>,
}

impl Writer<'_> {
    fn blocks(&mut self, parent: &Element) {
        let mut run_start = 0;
        for (index, node) in parent.children.iter().enumerate() {
            let Node::Element(element) = node else { continue };
            if !inline::is_block(element) {
                continue;
            }
            self.paragraph(&inline::line(&parent.children[run_start..index], " "));
            run_start = index + 1;
            match element.name.as_bytes() {
                [b'h', level @ b'1'..=b'6'] => self.heading(usize::from(level - b'0'), element),
                b"table" => self.table(element),
                _ => self.blocks(element),
            }
        }
        self.paragraph(&inline::line(&parent.children[run_start..], " "));
    }

    fn heading(&mut self, level: usize, element: &Element) {
        self.headings.retain(|heading| heading.level < level);
        let text = inline::line(&element.children, " ");
        self.headings.push(Heading { level, text, is_written: false });
    }

    fn table(&mut self, element: &Element) {
        if table::is_layout(element) {
            for row in table::rows(element) {
                self.blocks(row);
            }
            return;
        }
        let section = self.headings.last().map_or("", |heading| &heading.text);
        let lines = table::lines(element, self.title, section);
        let placed: Vec<(usize, Line)> = lines
            .into_iter()
            .filter_map(|line| Some((self.paragraph(&line.text)?, line)))
            .collect();
        self.tables.extend(tables(&placed));
        self.tables_within(element);
    }

    fn tables_within(&mut self, parent: &Element) {
        for element in parent.elements() {
            if element.name == "table" { self.table(element) } else { self.tables_within(element) }
        }
    }

    /// Gives where it starts, if it is kept.
    fn paragraph(&mut self, text: &str) -> Option<usize> {
        let is_unwanted =
            |heading: &Heading| UNWANTED_SECTIONS.contains(&heading.text.to_lowercase().as_str());
        if !text.contains(char::is_alphanumeric) || self.headings.iter().any(is_unwanted) {
            return None;
        }
        for index in 0..self.headings.len() {
            let Heading { level, text, is_written } = &mut self.headings[index];
            if !std::mem::replace(is_written, true) {
                let line = format!("{} {text}", "#".repeat(*level));
                self.write(&line);
            }
        }
        Some(self.write(text))
    }

    fn write(&mut self, paragraph: &str) -> usize {
        let gap = if self.text.is_empty() { "" } else { "\n\n" };
        let start = self.length + gap.len();
        self.text.extend([gap, paragraph]);
        self.length = start + utf16_len(paragraph);
        start
    }
}
