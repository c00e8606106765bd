mod fuzz;
mod keyless;
mod with_llm;

use super::*;

const CONTEXT: Context =
    Context { title: "", before: "", as_of: Written::on(jiff::civil::date(2026, 1, 15)) };

fn texts(candidates: &[Candidate]) -> Vec<&str> {
    candidates.iter().map(|candidate| candidate.claim.text.as_str()).collect()
}

fn spanned(text: &str, candidate: &Candidate) -> String {
    let units: Vec<_> = text.encode_utf16().collect();
    String::from_utf16(&units[candidate.claim.start..candidate.claim.end]).unwrap()
}

#[test]
fn a_date_resolves_only_what_it_is_exact_enough_for() {
    let text = "The pier shut yesterday. Fares rose 4% last month. Rents fell 2% last year.";
    for (date, day, month) in [
        ("2025", "yesterday", "last month"),
        ("2025-01", "yesterday", "in December 2024"),
        ("2025-01-01", "on 31 December 2024", "in December 2024"),
    ] {
        let as_of = Written::parse(date).unwrap();
        assert_eq!(as_of.iso(), date);
        assert_eq!(
            texts(&find(text, &Context { as_of, ..CONTEXT }, Scope::Selection)).join(" "),
            format!("The pier shut {day}. Fares rose 4% {month}. Rents fell 2% in 2024.")
        );
    }
}
