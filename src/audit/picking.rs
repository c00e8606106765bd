//! Picks the few sentences that bear on a statement. The judge reads them far better than a page.

use std::collections::{HashMap, HashSet};
use std::iter::repeat;

use super::evidence::{is_completed_by, sentences_of};
use super::{Auditor, Evidence, Quote, calendar};
use crate::host::Result;
use crate::library::Passage;
use crate::retrieve::Found;
use crate::text::{Language, words};

/// Of more sentences than this, the ranker reads those that share most with the statement.
const MOST_RANKED: usize = 20;
const UNRANKED: f32 = -12.0;
/// After so many, a sentence is picked only for the words that are still missing.
const BY_THE_RANKER: usize = 4;
const TERMS_A_SENTENCE: usize = 4;
/// The judge reads 512 tokens.
const LONGEST_EVIDENCE: usize = 1500;
/// What a word of the statement that no earlier pick has is worth, on the ranker's scale.
const NEW_WORD: f32 = 0.3;
const MISSING_WORD: f32 = 3.0;
/// A sentence that the ranker puts so far below the first must bring words that are still wanted.
const RELEVANCE_GAP: f32 = 5.0;

pub struct Picks {
    sentences: Vec<Quote>,
    /// Places among the sentences, best first, each with how many of the statement's words it adds.
    order: Vec<(usize, usize)>,
}

impl Auditor<'_> {
    /// The first pick comes from the first passage.
    pub async fn pick(&self, statement: &str, passages: &[&Found]) -> Result<Picks> {
        let of_passage = |&found: &&Found| {
            let found = found.clone();
            sentences_of(&found).into_iter().map(move |span| Quote { found: found.clone(), span })
        };
        let sentences: Vec<_> = passages.iter().flat_map(of_passage).collect();
        let Some(first) = passages.first() else { return Ok(Picks { sentences, order: vec![] }) };
        let mut wanted = Wanted::of((statement, self.language), first.language, &sentences);
        let is_first = |at: usize| sentences[at].found.is(first);
        let mut places: Vec<_> = (0..sentences.len()).collect();
        places.sort_by(|&a, &b| wanted.worth(b).total_cmp(&wanted.worth(a)));
        let lead = places.iter().position(|&at| is_first(at)).unwrap_or(0);
        let ranked = places.iter().take(MOST_RANKED.max(lead + 1)).map(|&at| &sentences[at]);
        let scores = self.rank(statement, &ranked.collect::<Vec<_>>()).await?;
        let mut open: Vec<_> =
            places.into_iter().zip(scores.into_iter().chain(repeat(UNRANKED))).collect();

        let most = BY_THE_RANKER + wanted.terms.len() / TERMS_A_SENTENCE;
        wanted.strike(&first.passage.document.title);
        let (mut order, mut length, mut least) = (Vec::new(), 0, f32::MIN);
        while order.len() < most && length < LONGEST_EVIDENCE {
            let is_near = |&(at, relevance): &(usize, f32)| match order.len() {
                0 => is_first(at),
                count => count < BY_THE_RANKER && relevance > least,
            };
            let best = |is_open: &dyn Fn(&(usize, f32)) -> bool, new_word: f32| {
                let merit =
                    |&(at, relevance): &(usize, f32)| relevance + new_word * wanted.worth(at);
                open.iter()
                    .copied()
                    .filter(is_open)
                    .rev()
                    .max_by(|a, b| merit(a).total_cmp(&merit(b)))
            };
            let fills_a_gap = || best(&|&(at, _)| wanted.is_gap_filled_by(at), MISSING_WORD);
            let Some((at, relevance)) = best(&is_near, NEW_WORD).or_else(fills_a_gap) else {
                break;
            };
            if order.is_empty() {
                least = relevance - RELEVANCE_GAP;
            }
            order.push((at, wanted.count(at)));
            length += sentences[at].span.len();
            wanted.strike(sentences[at].text());
            open.retain(|it| it.0 != at);
        }
        Ok(Picks { sentences, order })
    }

    /// A sentence that is a whole passage has been ranked by the search.
    async fn rank(&self, statement: &str, quotes: &[&Quote]) -> Result<Vec<f32>> {
        let is_new = |quote: &Quote| quotes.len() > 1 && quote.span != quote.found.passage.span;
        let titled = |quote: &&Quote| {
            let text =
                Passage { span: quote.span.clone(), ..quote.found.passage.clone() }.titled_text();
            calendar::spell_out(&text, statement, None)
        };
        let texts: Vec<_> = quotes.iter().filter(|it| is_new(it)).map(titled).collect();
        let models = self.retriever.models_for(self.language, quotes.iter().map(|it| &it.found));
        let mut scores =
            models.unwrap_or(&self.retriever.models).rank(statement, &texts).await?.into_iter();
        let score = |quote: &&Quote| is_new(quote).then(|| scores.next()).flatten();
        Ok(quotes
            .iter()
            .map(score)
            .zip(quotes)
            .map(|(new, it)| new.unwrap_or(it.found.relevance))
            .collect())
    }
}

impl Picks {
    /// The best sentence, and the next if it has more of the statement. Often that settles it.
    pub fn fewest(&self) -> Evidence {
        let adds = self.order.get(1).is_some_and(|(_, words)| *words > 0);
        self.first(1 + usize::from(adds))
    }

    pub fn all(&self) -> Evidence {
        self.first(usize::MAX)
    }

    /// In the order of their texts, with neighbours joined into one quote.
    fn first(&self, count: usize) -> Evidence {
        let sentences = &self.sentences;
        let follows =
            |at: usize| sentences.get(at + 1).filter(|it| it.found.is(&sentences[at].found));
        let mut chosen: Vec<_> = self.order.iter().take(count).map(|(at, _)| *at).collect();
        let is_unfinished = |&at: &usize| {
            follows(at).is_some_and(|it| is_completed_by(sentences[at].text(), it.text()))
        };
        chosen.extend(chosen.first().copied().filter(is_unfinished).map(|at| at + 1));
        chosen.sort();
        chosen.dedup();
        let runs = chosen.chunk_by(|&a, &b| a + 1 == b && follows(a).is_some());
        let quote = |run: &[usize]| {
            let (first, last) = (&sentences[run[0]], &sentences[run[run.len() - 1]]);
            Quote { found: first.found.clone(), span: first.span.start..last.span.end }
        };
        Evidence { quotes: runs.map(quote).collect() }
    }
}

/// The statement's words that no pick has yet.
struct Wanted {
    /// The statement's, and the source's.
    languages: [Language; 2],
    terms: HashSet<String>,
    /// Those of its names and numbers.
    specific: HashSet<String>,
    /// For each sentence, those of the statement's words that it has. Rare ones are worth more.
    shared: Vec<Vec<(String, f32)>>,
}

impl Wanted {
    fn of((statement, ours): (&str, Language), theirs: Language, sentences: &[Quote]) -> Self {
        let wanted: HashSet<_> = ours.terms_beside(theirs, statement).into_iter().collect();
        let own = |quote: &Quote| {
            let mut own =
                theirs.terms_beside(ours, &calendar::spell_out(quote.text(), statement, None));
            own.retain(|it| wanted.contains(it));
            own.sort();
            own.dedup();
            own
        };
        let shared: Vec<_> = sentences.iter().map(own).collect();
        let mut uses: HashMap<&str, f32> = HashMap::new();
        shared.iter().flatten().for_each(|term| *uses.entry(term).or_default() += 1.0);
        let weighed = |term: &String| {
            (term.clone(), (1.0 + sentences.len() as f32 / uses[term.as_str()]).ln())
        };
        let shared = shared.iter().map(|own| own.iter().map(weighed).collect()).collect();
        let specific =
            words(statement).skip(1).filter(|it| !it.text.starts_with(char::is_lowercase));
        let specific = specific.flat_map(|it| ours.terms_beside(theirs, it.text)).collect();
        Self { languages: [ours, theirs], terms: wanted, specific, shared }
    }

    fn in_sentence(&self, at: usize) -> impl Iterator<Item = f32> {
        self.shared[at].iter().filter(|(term, _)| self.terms.contains(term)).map(|it| it.1)
    }

    fn count(&self, at: usize) -> usize {
        self.in_sentence(at).count()
    }

    /// One common word more does not make a sentence worth quoting.
    fn is_gap_filled_by(&self, at: usize) -> bool {
        let is_specific =
            |(term, _): &(String, f32)| self.terms.contains(term) && self.specific.contains(term);
        self.count(at) > 1 || self.shared[at].iter().any(is_specific)
    }

    fn worth(&self, at: usize) -> f32 {
        self.in_sentence(at).sum()
    }

    fn strike(&mut self, found: &str) {
        let [ours, theirs] = self.languages;
        for term in theirs.terms_beside(ours, found) {
            self.terms.remove(&term);
        }
    }
}
