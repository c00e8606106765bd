//! A person's name, apart from her title.

use std::ops::Range;

use crate::audit::name_words;
use crate::text::{Cues, words};

pub(super) const ROLES: &str = "director|officer|executive|chief|chair|chairman|chairwoman|president|leader|secretary|manager|minister|mayor|head|superintendent|commissioner|treasurer|professor|spokesman|spokeswoman|spokesperson|inspector|investigator|sheriff|judge|justice|counsel|attorney|solicitor|barrister|lawyer|governor|member|trustee|nurse|engineer|administrator|coordinator|controller|captain|lieutenant|sergeant|principal|dean|partner|owner|founder|analyst|economist|clerk|organiser|organizer|ceo|cfo|coo";

/// One of these makes another job of the same title.
pub(super) const GRADES: &str = "deputy|vice|assistant|associate|acting|interim|former";

pub fn is_title_word(word: &str) -> bool {
    Cues::of(word).any(ROLES) || Cues::of(word).any(GRADES)
}

/// The name without a title that was run into it, as in "Chief Executive Ada Reck".
pub fn bare_name(text: &str, name: &Range<usize>) -> Range<usize> {
    let own: Vec<_> = words(&text[name.clone()]).collect();
    let first = own
        .iter()
        .rposition(|it| is_title_word(it.text) || name_words(it.text).is_empty())
        .map_or(0, |at| at + 1);
    own.get(first.max(own.len().saturating_sub(3)))
        .map_or(name.clone(), |it| name.start + it.start..name.end)
}
