use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

use crate::library::Document;
use crate::sources::wikipedia::article;
use crate::structure::{Block, Span};

fn lines(html: &str) -> Vec<String> {
    article::read("Norland", html).0.split("\n\n").map(str::to_owned).collect()
}

#[test]
fn a_real_wikis_html_reads_as_a_reader_sees_it() {
    let recorded = include_str!("../../../../tests/fixtures/wiki/replies.json");
    let replies: serde_json::Map<String, Value> = serde_json::from_str(recorded).unwrap();
    let page = replies.values().find(|reply| reply["parse"]["title"] == "Harwick Bridge").unwrap();
    let (text, _) = article::read("Harwick Bridge", page["parse"]["text"].as_str().unwrap());
    let expected = [
        "Harwick Bridge, Crosses: River Selm.",
        "Harwick Bridge, Characteristics, Total length: 412 metres.",
        "Harwick Bridge, Characteristics, Material: Steel, Granite.",
        "Harwick Bridge, History, Designer: Maren Okafor.",
        "Harwick Bridge, History, Opened: 4 May 1931.",
        "Harwick Bridge is a road bridge over the River Selm in Norland. It was designed by Maren Okafor and opened in 1931.",
        "The deck has an area of 6,200 m². Tolls did not rise after the repairs of 1988.",
        "## Traffic",
        "Harwick Bridge, Daily crossings: Year: 1990; Vehicles Cars: 5,200; Vehicles Lorries: 640; Toll: 40p.",
        "Harwick Bridge, Daily crossings: Year: 2000; Vehicles Cars: 8,900; Vehicles Lorries: 910; Toll: 40p.",
        "Harwick Bridge, Daily crossings: Year: 2010; Vehicles Cars: 11,300; Toll: £1.",
        "## In culture",
        "### Films",
        "Low Water (1954) ends on the bridge.",
        "The Toll Keeper (1979) was filmed in its gatehouse.",
    ];
    assert_eq!(text.split("\n\n").collect::<Vec<_>>(), expected);
}

#[test]
fn tables_and_infoboxes_give_blocks() {
    let html = "<table class=infobox><tr><th colspan=2>Osk</th></tr><tr><th colspan=2>Size</th></tr>\
        <tr><th>Area</th><td>5 km²</td></tr></table><h2>🚋 Trams</h2>\
        <table><caption>Riders (000s)</caption>\
        <tr><th rowspan=2>Line</th><th colspan=2>Year</th></tr><tr><th>2019</th><th>2020</th></tr>\
        <tr><th colspan=3>North</th></tr><tr><td>Quay</td><td></td><td>20</td></tr>\
        <tr><th>Total</th><th>20</th><th>20</th></tr></table>";
    let (text, blocks) = article::read("Norland", html);
    let units: Vec<u16> = text.encode_utf16().collect();
    let at = |Span { start, end }| String::from_utf16_lossy(&units[start as usize..end as usize]);
    let mut shown = Vec::new();
    for block in blocks {
        let Block::Table(table) = block else { panic!("{block:?} is no table") };
        shown.push(format!("{}: {}", table.caption.unwrap(), table.columns.join("|")));
        for row in table.rows {
            let cells = row.cells.iter().map(|cell| format!(" {}={}", cell.column, at(cell.span)));
            shown.push(row.section.unwrap_or_default() + &cells.collect::<String>());
        }
    }
    let expected = [
        "Osk: |",
        "Size 0=Area 1=5 km²",
        "Riders (000s): Line|Year, 2019|Year, 2020",
        "North 0=Quay 2=20",
        " 0=Total 1=20 2=20",
    ];
    assert_eq!(shown, expected);
}

#[test]
fn figures_never_run_together() {
    let html = "<ul><li>Up 5</li><li>20 shut<ul><li>3 sold</li></ul></li></ul>\
        <p>10<sup>6</sup> by the 4<sup>th</sup>, 7<br>8 &amp; <s>9</s></p>";
    assert_eq!(lines(html), ["Up 5", "20 shut", "3 sold", "10⁶ by the 4th, 7 8 &"]);
}

#[test]
fn styles_edit_links_and_empty_sections_are_left_out() {
    let html = r#"<style>a<b{}</style><h2>Empty</h2><div class="mw-heading"><h2>Kept</h2>
        <span class="mw-editsection">[edit]</span></div><p>Text<!-- note --><i hidden>no</i>.</p>"#;
    assert_eq!(lines(html), ["## Kept", "Text."]);
}

#[test]
fn bulleted_infobox_rows_belong_to_the_row_above_and_later_rows_do_not() {
    let html = r#"<table class="infobox ib-country"><tr><th colspan=2>Norland</th></tr>
        <tr><th colspan=2>Area</th></tr>
        <tr><th>•&#160;Total</th><td>90 km<sup>2</sup></td></tr>
        <tr><th>GDP</th><td>2020 estimate</td></tr><tr><th>• Total</th><td>$4 billion</td></tr>
        <tr><th>Currency</th><td>Mark<br>(NM)<br>Euro</td></tr></table>"#;
    let expected = [
        "Norland, Area, Total: 90 km².",
        "Norland, GDP: 2020 estimate.",
        "Norland, GDP 2020 estimate, Total: $4 billion.",
        "Norland, Currency: Mark (NM), Euro.",
    ];
    assert_eq!(lines(html), expected);
}

#[test]
fn groups_totals_notes_and_new_headers_are_told_apart() {
    let html =
        "<h2>Ports</h2><table><tr><th colspan=2>Trade</th></tr><tr><th>Port</th><th>Ships</th></tr>
        <tr><th colspan=2>North</th></tr><tr><td>Eastby</td><td>40</td></tr>
        <tr><th>Total</th><th>40</th></tr><tr><td colspan=2>Source: the harbour board</td></tr>
        <tr><th>Port</th><th>2020</th></tr><tr><td>Aldwick</td><td>7</td></tr></table>";
    let expected = [
        "## Ports",
        "Norland, Ports, Trade, North: Port: Eastby; Ships: 40.",
        "Norland, Ports, Trade: Port: Total; Ships: 40.",
        "Norland, Ports, Trade: Source: the harbour board.",
        "Norland, Ports, Trade: Port: Aldwick; 2020: 7.",
    ];
    assert_eq!(lines(html), expected);
}

#[test]
fn tables_inside_tables_get_their_own_lines() {
    let inner = "<table><tr><th>Rain</th><td>900 mm</td></tr></table>";
    for outer in ["<table>", "<table role=presentation>"] {
        let html = format!("{outer}<tr><td>{inner}</td></tr></table>");
        assert_eq!(lines(&html), ["Norland: Rain: 900 mm."]);
    }
}

#[test]
fn very_deep_markup_is_still_read() {
    assert_eq!(lines(&format!("{}Deep.", "<div><b>".repeat(20_000))), ["Deep."]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn broken_tables_leave_no_markup(
        html in "(<table>|<table class=infobox>|</?tr>|</t[dh]>|<t[dh] (row|col)span=[0-9]{0,3}>|</table>|é|•){0,60}"
    ) {
        let (text, blocks) = article::read("Norland", &html);
        prop_assert!(!text.contains('<'));
        prop_assert_eq!(Document { text, blocks: Some(blocks), ..Document::default() }.validate_blocks(), Ok(()));
    }
}
