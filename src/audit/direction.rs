//! Whether it is the statement's own subject that the source says rose or fell.

use crate::text::{Cues, sentences, terms, words};

pub const RISING: &str = "rose|rise|rises|risen|rising|up|increas*|grew|grow|grows|grown|growth|gain|gains|gained|jump*|climb*|surge|surged|surges|surging|soar*|higher|raise|raised|raises|expand*|widen*|uplift*";
pub const FALLING: &str = "fell|fall|falls|fallen|falling|down|decreas*|declin*|drop|drops|dropped|slip*|slid|slump*|shrank|shrunk|shrink*|dip|dipped|plung*|tumbl*|lower|lowered|cut|cuts|reduc*|contracted|narrow*|fewer";

/// The statement's word of direction, if the source uses one only in sentences on something else.
/// The judge is apt to lend one sentence's "up" to the subject of the next.
pub(super) fn borrowed<'a>(statement: &'a str, source: &str) -> Option<&'a str> {
    let (word, way) = words(statement).find_map(|word| {
        Some((word, [RISING, FALLING].into_iter().find(|way| Cues::of(word.text).any(way))?))
    })?;
    let subject = terms(&statement[..word.start]).last()?;
    let all = sentences(source).into_iter().map(|span| &source[span]);
    let (own, others): (Vec<_>, Vec<_>) = all.partition(|it| terms(it).any(|term| term == subject));
    let says_so = |sentence: &&str| Cues::of(sentence).any(way);
    let has_figure = |sentence: &&str| sentence.contains(|c: char| c.is_ascii_digit());
    (own.iter().any(has_figure)
        && !own.iter().any(says_so)
        && others.iter().any(|it| says_so(it) && has_figure(it)))
    .then_some(word.text)
}
