//! An article's HTML as plain text: what a reader sees of its prose, lists, infoboxes and tables.

use super::{inline, table};
use crate::sources::html::{self, Element, Node};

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

pub fn text(title: &str, html: &str) -> String {
    let mut writer = Writer { title, paragraphs: Vec::new(), headings: Vec::new() };
    writer.blocks(&html::parse(html, is_unwanted));
    writer.paragraphs.join("\n\n")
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

struct Writer<'a> {
    title: &'a str,
    paragraphs: Vec<String>,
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
            self.paragraph(inline::line(&parent.children[run_start..index], " "));
            run_start = index + 1;
            match element.name.as_bytes() {
                [b'h', level @ b'1'..=b'6'] => self.heading(usize::from(level - b'0'), element),
                b"table" => self.table(element),
                _ => self.blocks(element),
            }
        }
        self.paragraph(inline::line(&parent.children[run_start..], " "));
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
        for line in table::lines(element, self.title, section) {
            self.paragraph(line);
        }
        self.tables_within(element);
    }

    fn tables_within(&mut self, parent: &Element) {
        for element in parent.elements() {
            if element.name == "table" { self.table(element) } else { self.tables_within(element) }
        }
    }

    fn paragraph(&mut self, text: String) {
        let is_unwanted =
            |heading: &Heading| UNWANTED_SECTIONS.contains(&heading.text.to_lowercase().as_str());
        if !text.contains(char::is_alphanumeric) || self.headings.iter().any(is_unwanted) {
            return;
        }
        for heading in self.headings.iter_mut().filter(|heading| !heading.is_written) {
            self.paragraphs.push(format!("{} {}", "#".repeat(heading.level), heading.text));
            heading.is_written = true;
        }
        self.paragraphs.push(text);
    }
}
