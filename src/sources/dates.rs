//! Dates as services write them.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde_json::Value;

use crate::text::MONTHS;

/// `YYYY`, `YYYY-MM` or `YYYY-MM-DD`: as much as is certain. `03/04/2020` gives only its year.
pub fn normal_date(value: &Value) -> Option<String> {
    let text = match value {
        Value::Number(number) => (number.as_f64()? as i64).to_string(),
        other => other.as_str()?.trim().to_lowercase(),
    };
    match (text.parse::<i64>(), text.len()) {
        (Ok(_), 8) => written(&format!("{}-{}-{}", &text[..4], &text[4..6], &text[6..])),
        (Ok(seconds), 9..=10) => Some(day_of(Timestamp::from_second(seconds).ok()?)),
        (Ok(millis), 11..) => Some(day_of(Timestamp::from_millisecond(millis).ok()?)),
        _ => written(&text),
    }
}

fn day_of(time: Timestamp) -> String {
    TimeZone::UTC.to_datetime(time).date().to_string()
}

fn written(text: &str) -> Option<String> {
    // The time of day is cut off, with its hour.
    let text = text.split_once(':').map_or(text, |(day, _)| day.trim_end_matches(char::is_numeric));
    let numbers: Vec<&str> =
        text.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()).collect();
    let year_at =
        numbers.iter().position(|part| part.len() == 4 && part.starts_with(['1', '2']))?;
    let year: i16 = numbers[year_at].parse().ok()?;
    let short = numbers.iter().filter(|part| part.len() <= 2);
    let short: Vec<i8> = short.filter_map(|part| part.parse().ok()).collect();
    let named =
        text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() >= 3).find_map(|word| {
            (1..)
                .zip(MONTHS)
                .find_map(|(month, name)| name.to_lowercase().starts_with(word).then_some(month))
        });
    let (month, day) = match (named, year_at, short.as_slice()) {
        (Some(month), _, days) => (month, days.first().copied()),
        (None, 0, [month, days @ ..]) => (*month, days.first().copied()),
        (None, _, &[day @ 13..=31, month] | &[month, day @ 13..=31]) => (month, Some(day)),
        _ => (0, None),
    };
    Some(match day.and_then(|day| Date::new(year, month, day).ok()) {
        Some(date) => date.to_string(),
        None if (1..=12).contains(&month) => format!("{year}-{month:02}"),
        None => year.to_string(),
    })
}
