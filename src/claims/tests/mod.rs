mod fuzz;
mod keyless;
mod with_llm;

use super::*;

const CONTEXT: Context = Context { title: "", before: "", as_of: jiff::civil::date(2026, 1, 15) };

fn texts(candidates: &[Candidate]) -> Vec<&str> {
    candidates.iter().map(|candidate| candidate.claim.text.as_str()).collect()
}

fn spanned(text: &str, candidate: &Candidate) -> String {
    let units: Vec<_> = text.encode_utf16().collect();
    String::from_utf16(&units[candidate.claim.start..candidate.claim.end]).unwrap()
}
