//! Each date and weekday of a sentence, beside the sources' dates and datelines.

use jiff::civil::Date;

use crate::draft::Kind;
use crate::draft::note::{Comparison, Note, Remark};
use crate::draft::period::split_years;
use crate::text::{Agreement, Cues, DateMention, MONTHS, dates, words};

const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
/// The ranker's logit, over which a line's date is that of the sentence's event.
const ON_THE_POINT: f32 = -2.0;
const NEARBY: f32 = -6.0;

/// A date that a line states or is dated.
struct Given {
    line: usize,
    words: String,
    date: DateMention,
    is_dateline: bool,
}

/// `hosts` are the lines that have the sentence's figures and quotations.
pub fn compare(comparison: Comparison, hosts: &[usize]) -> Vec<Note> {
    let Comparison { statement, lines, near, .. } = comparison;
    let text = &statement.text;
    let mut close: Vec<_> = hosts.iter().copied().chain(near.best(4, NEARBY)).collect();
    let neighbours = close.first().into_iter().flat_map(|&line| {
        let is_along = move |it: &usize| {
            lines.all.get(*it).is_some_and(|it| it.found.is(&lines.all[line].found))
        };
        [line + 1, line.wrapping_sub(1)].into_iter().filter(is_along)
    });
    close.extend(neighbours.collect::<Vec<_>>());
    let given: Vec<_> = close.iter().flat_map(|&line| given_by(comparison, line)).collect();
    let (claimed, years) = (dates(text), split_years(text));
    let cite = |note: Note, it: &Given| note.beside(&it.words).citing_line(lines, it.line);
    let is_on_the_point = |it: &&Given| {
        hosts.contains(&it.line) || near.best(1, ON_THE_POINT).any(|line| line == it.line)
    };
    let mut notes = Vec::new();
    for date in claimed.iter().filter(|it| !statement.is_quoted(it.span.start)) {
        let span = years
            .iter()
            .map(|(span, _)| span)
            .find(|it| it.contains(&date.span.start))
            .unwrap_or(&date.span);
        let note = |remark| Note::new(Kind::Date, remark, span.clone());
        let fits =
            |date: &DateMention, it: &Given| date.agreement_with(&it.date) <= Agreement::Fits;
        let is_rival = |it: &&Given| {
            let is_as_exact = (it.date.day.is_some() || date.day.is_none())
                && it.date.month.is_some() >= date.month.is_some();
            let is_stated = |given: &DateMention| date.agreement_with(given) == Agreement::Differs;
            !it.is_dateline
                && dates(&format!("in {}", it.words)).iter().any(is_stated)
                && is_as_exact
                && !claimed.iter().any(|other| fits(other, it))
        };
        let likeness = |it: &&Given| {
            usize::from(it.date.month == date.month)
                + usize::from(it.date.day == date.day)
                + usize::from(it.date.years == date.years)
        };
        let is_slip = |it: &&Given| {
            date.day.is_some() && (it.date.day == date.day || it.date.month == date.month)
        };
        let rival = given
            .iter()
            .filter(|it| is_on_the_point(it) || is_slip(it))
            .filter(is_rival)
            .rev()
            .max_by_key(likeness);
        let stated = given.iter().find(|it| !it.is_dateline && fits(date, it));
        let dated = given
            .iter()
            .find(|it| fits(date, it))
            .filter(|_| date.month.is_some() || rival.is_none());
        let elsewhere = || {
            let term =
                crate::text::stem(&date.month.map_or(text[date.span.clone()].to_owned(), |it| {
                    MONTHS[usize::from(it) - 1].to_owned()
                }));
            let all = comparison
                .index
                .lines_with(&term)
                .iter()
                .flat_map(|&line| given_by(comparison, line));
            all.filter(|it| fits(date, it))
                .max_by(|a, b| near.overlap(a.line).total_cmp(&near.overlap(b.line)))
        };
        let is_exact = date.day.is_some() || date.years.is_some();
        notes.push(match (stated.or(dated), rival.filter(|_| is_exact)) {
            (Some(found), _) => cite(note(Remark::Agrees), found),
            (None, Some(rival))
                if date.month.is_some() || claimed.len() == 1 || elsewhere().is_none() =>
            {
                cite(note(Remark::Differs), rival)
            }
            (None, _) => {
                // "The February meeting" is no date by itself.
                let month = &text[date.span.clone()];
                let naming =
                    close.iter().find(|&&line| !is_exact && lines.all[line].text.contains(month));
                let named =
                    naming.map(|&line| note(Remark::Agrees).beside(month).citing_line(lines, line));
                named
                    .or_else(|| Some(cite(note(Remark::Agrees), &elsewhere()?)))
                    .unwrap_or(note(Remark::NotFound))
            }
        });
    }
    for word in words(text).filter(|it| !statement.is_quoted(it.start)) {
        let Some(weekday) =
            WEEKDAYS.iter().position(|name| word.text.trim_end_matches("'s") == *name)
        else {
            continue;
        };
        let note = |remark| Note::new(Kind::Date, remark, word.span());
        if let Some(day) = claimed
            .iter()
            .find(|it| {
                it.day.is_some()
                    && text.get(word.span().end..it.span.start).is_some_and(|gap| gap.len() <= 2)
            })
            .and_then(|it| nearest_day(it, statement.as_of))
        {
            let right = WEEKDAYS[day.weekday().to_monday_zero_offset() as usize];
            notes.extend(
                (right != WEEKDAYS[weekday]).then(|| note(Remark::OtherWeekday).beside(right)),
            );
            continue;
        }
        let named = close
            .iter()
            .find(|&&line| Cues::of(&lines.all[line].text).any(&WEEKDAYS[weekday].to_lowercase()));
        let days =
            || given.iter().filter_map(|it| Some((it, day_near(&it.date, statement.as_of)?)));
        let weekday_of = |day: Date| day.weekday().to_monday_zero_offset() as usize;
        let spelt = |note: Note, (it, day): (&Given, Date)| {
            cite(note, it).beside(format!(
                "{}, {}",
                WEEKDAYS[weekday_of(day)],
                day.strftime("%-d %B %Y")
            ))
        };
        let is_any_sources = || {
            lines.days.iter().copied().any(|day| {
                weekday_of(day) == weekday && (day - statement.as_of).get_days().abs() <= 7
            })
        };
        notes.extend(match (named, days().find(|(_, day)| weekday_of(*day) == weekday)) {
            (Some(&line), _) => {
                Some(note(Remark::Agrees).beside(WEEKDAYS[weekday]).citing_line(lines, line))
            }
            (None, Some(found)) => Some(spelt(note(Remark::Agrees), found)),
            (None, None) if is_any_sources() => None,
            (None, None) => Some(
                days()
                    .next()
                    .map_or(note(Remark::NotFound), |rival| spelt(note(Remark::Differs), rival)),
            ),
        });
    }
    notes
}

/// A date without its year has the year that puts it nearest to its line's day.
fn given_by(Comparison { lines, .. }: Comparison, index: usize) -> Vec<Given> {
    let line = &lines.all[index];
    let of_day = |day: Date| DateMention {
        span: 0..0,
        years: Some((day.year().into(), day.year().into())),
        month: Some(day.month() as u8),
        day: Some(day.day() as u8),
    };
    let stated = dates(&line.text).into_iter().map(|date| Given {
        line: index,
        words: line.text[date.span.clone()].to_owned(),
        date: DateMention {
            years: date.years.or_else(|| of_day(nearest_day(&date, line.day?)?).years),
            ..date
        },
        is_dateline: false,
    });
    let cues = Cues::of(&line.text);
    let steps = [("yesterday|last night", -1), ("tomorrow", 1)]
        .into_iter()
        .filter(|(words, _)| cues.any(words));
    let days = steps
        .map(|(_, step)| step)
        .chain([0])
        .filter_map(|step| line.day?.checked_add(jiff::Span::new().days(step)).ok());
    let dated = days.map(|day| Given {
        line: index,
        words: day.strftime("%-d %B %Y").to_string(),
        date: of_day(day),
        is_dateline: true,
    });
    stated.chain(dated).collect()
}

fn nearest_day(date: &DateMention, to: Date) -> Option<Date> {
    let years =
        date.years.map_or(to.year() - 1..=to.year() + 1, |(year, _)| year as i16..=year as i16);
    let days = years
        .filter_map(|year| Date::new(year, date.month? as i8, date.day.unwrap_or(15) as i8).ok());
    days.min_by_key(|day| (*day - to).get_days().abs())
}

/// A story names only the days of the week before it and after it by their weekday.
fn day_near(date: &DateMention, as_of: Date) -> Option<Date> {
    nearest_day(date, as_of)
        .filter(|day| date.day.is_some() && (*day - as_of).get_days().abs() <= 7)
}
