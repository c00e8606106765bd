//! What a cell's number means. Its unit and scale stand in a header or the caption, and not in it.

use super::{Row, Table};
use crate::text::{Cues, Dimension, quantities, with_separators, words};

const CURRENCIES: [(&str, &str); 4] =
    [("£", "gbp|sterling"), ("$", "usd|dollars"), ("€", "eur|euros"), ("¥", "jpy|yen")];
const SCALES: [(f64, &str); 3] = [
    (1e3, "000|000s|k|thousand|thousands"),
    (1e6, "m|mn|million|millions"),
    (1e9, "bn|billion|billions"),
];
const SHARES: &str = "percent|per cent|percentage|pct";
/// A caption's "dollars in millions" does not reach these.
const UNSCALED: &str = "per|eps|average|median";
/// With these, a minus or brackets say nothing that the words do not.
const OUTGOING: &str = "loss|losses|deficit|cost|costs|expense*|expenditure|spending";
const COUNTED: &str = "number|no|count|headcount|employees|fte|ratio|rank";
const DATED: &str = "open*|complet*|start*|due|built|founded|since|deadline";
const LABELS: &str = "year|date|ref|id|code";

#[derive(Clone, Debug, Default, PartialEq)]
struct Measure {
    sign: &'static str,
    scale: Option<f64>,
    unit: String,
}

impl Measure {
    fn of(header: &str) -> Option<Self> {
        let cues = Cues::of(header);
        let is_its = |(sign, names): &&(&str, &str)| header.contains(sign) || cues.any(names);
        let sign = CURRENCIES.iter().find(is_its).map_or("", |(sign, _)| sign);
        // Elsewhere "m" is as likely metres, and "%" part of a name such as "1% levy".
        let aside = header.rsplit_once(['(', '[']).map_or("", |(_, rest)| rest);
        let aside = aside.split([')', ']']).next().unwrap_or_default().trim();
        let scaled = if sign.is_empty() { aside } else { header };
        let scaled = Cues::of(&scaled.replace(['\'', '’'], " "));
        let scale = SCALES.iter().find(|(_, names)| scaled.any(names)).map(|(scale, _)| *scale);
        let scale = scale.filter(|_| aside != "m" || !sign.is_empty());
        let scale = scale.or(cues.any("in thousands").then_some(1e3));
        let scale = scale.or(cues.any("in millions").then_some(1e6));
        let has_percent_sign = (header.match_indices('%'))
            .any(|(at, _)| !header[..at].ends_with(|c: char| c.is_ascii_digit()));
        let unit = if sign.is_empty() && (has_percent_sign || cues.any(SHARES)) {
            "%".to_owned()
        } else {
            let is_unit = |word: &&str| {
                let amount = quantities(&format!("2 {word}")).pop();
                amount.is_some_and(|it| it.unit.dimension != Dimension::Count)
            };
            let whole = scale.is_none().then_some(aside);
            let named = whole.into_iter().chain(words(aside).map(|word| word.text)).find(is_unit);
            named
                .filter(|_| sign.is_empty() && (scale.is_none() || aside.contains(' ')))
                .map_or(String::new(), |it| format!(" {it}"))
        };
        let measure = Self { sign, scale, unit };
        (measure != Self::default()).then_some(measure)
    }

    fn spell(&self, number: &str) -> String {
        let Self { sign, scale, unit } = self;
        let Ok(value) = number.replace(',', "").parse::<f64>() else { return number.to_owned() };
        let digits = match scale.map(|scale| value * scale) {
            Some(value) if value >= 1e9 => format!("{} billion", with_separators(value / 1e9, 9)),
            Some(value) if value >= 1e6 => format!("{} million", with_separators(value / 1e6, 6)),
            Some(value) => with_separators(value, 3),
            None if value >= 1e3 => with_separators(value, 6),
            None => number.to_owned(),
        };
        format!("{sign}{digits}{unit}")
    }
}

impl Table {
    /// A cell as prose would write it: "£12.8 million" for 12,800 under "£000". `label` is the
    /// words that name its row.
    pub fn spell(&self, row: &Row, label: &str, column: usize, value: &str) -> String {
        let header = self.columns.get(column).map_or("", String::as_str);
        let own = Cues::of(&format!("{header} {label}"));
        let value = value.trim();
        let is_bracketed = value.starts_with('(') && value.ends_with(')');
        let bare = if is_bracketed { &value[1..value.len() - 1] } else { value };
        let says_so = Cues::of(&format!("{label} {}", row.section.as_deref().unwrap_or_default()))
            .any(OUTGOING);
        let is_negative = (is_bracketed || bare.starts_with(['-', '−'])) && !says_so;
        let bare = bare.trim_start_matches(['-', '−', '+']);
        let sign = CURRENCIES.iter().map(|(sign, _)| *sign).find(|sign| bare.starts_with(sign));
        let bare = bare.trim_start_matches(sign.unwrap_or("")).trim_start();
        let is_number = |text: &str| {
            text.starts_with(|c: char| c.is_ascii_digit())
                && text.chars().all(|c| c.is_ascii_digit() || matches!(c, ',' | '.'))
        };
        let wider = [
            row.section.as_deref(),
            self.columns.first().map(String::as_str),
            self.caption.as_deref(),
        ];
        if let Some((count, share)) = bare.strip_suffix(')').and_then(|it| it.split_once(" (")) {
            let mut headers = [Some(header), Some(label)].into_iter().chain(wider).flatten();
            let has_shares = headers.any(|it| Measure::of(it).is_some_and(|it| it.unit == "%"));
            if has_shares && is_number(count) && is_number(share) {
                return format!("{} ({share}%)", Measure::default().spell(count));
            }
        }
        let is_label = words(header).count() <= 2
            && Cues::of(header).any(LABELS)
            && !header.contains(|c: char| c.is_ascii_digit());
        if !is_number(bare) || is_label {
            return value.to_owned();
        }
        let near = [header, label].map(Measure::of);
        let near = near.iter().flatten().find(|it| it.unit == "%").or(near.iter().flatten().next());
        let far = wider.into_iter().flatten().find_map(Measure::of).map(|far| match far {
            _ if own.any(COUNTED) && !far.sign.is_empty() => Measure::default(),
            _ if own.any(UNSCALED) => Measure { scale: None, ..far },
            _ => far,
        });
        let mut measure = near.cloned().or(far).unwrap_or_default();
        let is_year = bare.parse::<u16>().is_ok_and(|year| (1900..2100).contains(&year));
        if is_year && sign.is_none() && Cues::of(header).any(DATED) {
            return value.to_owned();
        }
        if let Some(sign) = sign {
            measure = Measure { sign, unit: String::new(), ..measure };
        }
        format!("{}{}", if is_negative { "-" } else { "" }, measure.spell(bare))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_takes_its_unit_from_the_nearest_header_that_has_one() {
        let in_millions = "Results (dollars in millions, except per share amounts)";
        let cases = [
            ("Spending (£000)", "2025/26", "Roads", "12,800", "£12.8 million"),
            ("", "Saving (£'000)", "Roads", "620", "£620,000"),
            ("Spending (£000)", "Change (%)", "Roads", "4.5", "4.5%"),
            ("Spending (£000)", "2024", "Number of staff", "1650", "1,650"),
            (in_millions, "2025", "Sales", "1,182.3", "$1.1823 billion"),
            (in_millions, "2025", "Sales", "$ 612.4", "$612.4 million"),
            (in_millions, "2025", "Diluted EPS", "0.84", "$0.84"),
            ("Accounts, £m", "2024", "Result", "(18.4)", "-£18.4 million"),
            ("Accounts, £m", "2024", "Loss", "(18.4)", "£18.4 million"),
            ("Patients, number (percent)", "Placebo", "Deaths", "189 (9.0)", "189 (9.0%)"),
            ("", "Depth (m)", "North quay", "12", "12 m"),
            ("", "Cargo (thousand tonnes)", "Grain", "410", "410,000 tonnes"),
            ("Spending (£000)", "Year", "Roads", "2019", "2019"),
        ];
        for (caption, header, label, value, expected) in cases {
            let columns = vec![String::new(), header.to_owned()];
            let table = Table { caption: Some(caption.to_owned()), columns, ..Table::default() };
            assert_eq!(table.spell(&Row::default(), label, 1, value), expected);
        }
    }
}
