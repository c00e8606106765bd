//! Times of day, which are written on either clock.

use super::words;

/// The text with each "9:40 p.m." or "9pm" on the 24-hour clock, so that two texts compare.
pub fn on_one_clock(text: &str) -> String {
    let (mut spelt, mut done) = (String::new(), 0);
    for word in words(text).filter(|word| !text[..word.start].ends_with(':')) {
        if let Some((time, length)) = time_at(&text[word.start..]).filter(|_| word.start >= done) {
            spelt.extend([&text[done..word.start], &time]);
            done = word.start + length;
        }
    }
    spelt + &text[done..]
}

/// With its length in bytes.
fn time_at(text: &str) -> Option<(String, usize)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':' || c == '.');
    let digits = &text[..text.len() - rest.len()];
    let (hour, minutes) = digits.split_once([':', '.']).unwrap_or((digits, "00"));
    let hour = hour.parse::<u8>().ok().filter(|hour| (1..=12).contains(hour))?;
    let rest = rest.strip_prefix(' ').unwrap_or(rest);
    let (half, after) = ["a.m", "am", "p.m", "pm"].into_iter().find_map(|half| {
        Some((
            half,
            rest.get(half.len()..).filter(|_| rest[..half.len()].eq_ignore_ascii_case(half))?,
        ))
    })?;
    // The last dot of "p.m." may end the sentence too.
    let goes_on =
        |rest: &&str| rest.trim_start().starts_with(|c: char| c.is_lowercase() || c == ',');
    let after =
        after.strip_prefix('.').filter(|_| half.contains('.')).filter(goes_on).unwrap_or(after);
    let hour = hour % 12 + if half.starts_with('p') { 12 } else { 0 };
    (minutes.len() == 2 && !after.starts_with(char::is_alphanumeric))
        .then(|| (format!("{hour}:{minutes}"), text.len() - after.len()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_times_change() {
        let text =
            "At 9:40 p.m. on Monday, 12am and 6.30PM, 5 amps ran until 11 a.m. It was 21:40.";
        let expected = "At 21:40 on Monday, 0:00 and 18:30, 5 amps ran until 11:00. It was 21:40.";
        assert_eq!(super::on_one_clock(text), expected);
    }
}
