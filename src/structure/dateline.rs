//! The day that opens a news story or a release: "DALBY, March 4, 2025 -- ".

use jiff::civil::Date;

use crate::text::{dates, words};

/// In bytes: a headline and a few points of summary may come first.
const OPENING: usize = 1000;
const LONGEST_PLACE: usize = 5;

pub fn dateline(text: &str) -> Option<Date> {
    text[..text.floor_char_boundary(OPENING)].lines().find_map(|line| {
        let town = words(line).next().filter(|it| it.start == 0 && it.text.len() > 2)?;
        town.text.chars().all(char::is_uppercase).then_some(())?;
        let (lead, _) =
            ["--", "—", " – ", " - "].iter().filter_map(|it| line.split_once(it)).min()?;
        let date = dates(lead).pop()?;
        let (place, agency) = (lead[..date.span.start].trim_end(), lead[date.span.end..].trim());
        let is_whole = place.ends_with(',')
            && words(place).count() <= LONGEST_PLACE
            && (agency.is_empty() || agency.starts_with(['(', '/']));
        let year = date.years.filter(|_| is_whole)?.0;
        Date::new(year.try_into().ok()?, date.month? as i8, date.day? as i8).ok()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_place_a_whole_date_and_a_dash_date_a_text() {
        let day = Some(jiff::civil::date(2025, 3, 4));
        assert_eq!(dateline("Pier opens\n\nOSK, Tavia, March 4, 2025 /Wire/ -- It opened."), day);
        assert_eq!(dateline("NEW DALBY, 4 March 2025—It opened."), day);
        assert_eq!(dateline("NASA launched it on March 4, 2025 -- a year late."), None);
        assert_eq!(dateline("OSK, March 4 (Wire) - It opened."), None);
    }
}
