//! The lines that bear on a sentence.

use std::collections::HashMap;

use super::lines::Lines;
use super::statement::Statement;
use crate::host::Result;
use crate::models::Models;
use crate::text::terms;

/// Beyond so many lines, embedding them all would take longer than the check. Words and figures find them.
const MOST_EMBEDDED: usize = 3000;
const RANKED: usize = 7;
/// The usual constant of reciprocal rank fusion is for longer lists than these.
const FUSION: f32 = 4.0;
/// For a line that the ranker has not read.
pub const UNRANKED: f32 = -12.0;

pub struct Index<'a> {
    pub lines: &'a Lines,
    postings: HashMap<&'a str, Vec<usize>>,
    vectors: Vec<Vec<f32>>,
    /// The facts, from the smallest amount to the largest.
    by_size: Vec<usize>,
}

/// How close each line is to one sentence.
pub struct Nearness {
    /// Best first, with the ranker's logit.
    pub ranked: Vec<(usize, f32)>,
    /// The share of the sentence's terms that each line has, with rare ones counting more.
    overlap: HashMap<usize, f32>,
}

impl Nearness {
    pub fn relevance(&self, line: usize) -> f32 {
        self.ranked.iter().find(|(it, _)| *it == line).map_or(UNRANKED, |(_, logit)| *logit)
    }

    pub fn overlap(&self, line: usize) -> f32 {
        self.overlap.get(&line).copied().unwrap_or_default()
    }

    /// The best so many lines, of those over this logit.
    pub fn best(&self, count: usize, least: f32) -> impl Iterator<Item = usize> + Clone {
        self.ranked
            .iter()
            .take(count)
            .filter(move |(_, logit)| *logit > least)
            .map(|(line, _)| *line)
    }
}

impl<'a> Index<'a> {
    pub async fn of(lines: &'a Lines, models: &dyn Models) -> Result<Self> {
        let texts: Vec<_> = lines.all.iter().map(|line| line.text.clone()).collect();
        let mut vectors = Vec::new();
        // In parts, so that other jobs get their turn.
        for part in texts.chunks(32).filter(|_| texts.len() <= MOST_EMBEDDED) {
            vectors.extend(models.embed(part).await?);
        }
        let mut by_size: Vec<_> = (0..lines.facts.len()).collect();
        let size = |fact: &usize| lines.facts[*fact].amount.size();
        by_size.sort_by(|a, b| size(a).total_cmp(&size(b)));
        Ok(Self { lines, postings: lines.postings(), vectors, by_size })
    }

    /// The facts whose amounts are within a half of this one.
    pub fn facts_near(&self, size: f64) -> &[usize] {
        let place = |limit: f64| {
            self.by_size.partition_point(|&it| self.lines.facts[it].amount.size() < limit)
        };
        &self.by_size[place(size / 1.51)..place(size * 1.51 + f64::MIN_POSITIVE)]
    }

    pub fn has_term(&self, term: &str) -> bool {
        self.postings.contains_key(term)
    }

    pub fn lines_with(&self, term: &str) -> &[usize] {
        self.postings.get(term).map_or(&[], Vec::as_slice)
    }

    pub async fn near(&self, statement: &Statement, models: &dyn Models) -> Result<Nearness> {
        let query = &statement.substance;
        let rarity = |count: usize| (1.0 + self.lines.all.len() as f32 / count.max(1) as f32).ln();
        let wanted: std::collections::BTreeSet<_> = terms(query).collect();
        let whole: f32 = wanted.iter().map(|term| rarity(self.lines_with(term).len())).sum();
        let mut overlap: HashMap<usize, f32> = HashMap::new();
        for lines in wanted.iter().map(|term| self.lines_with(term)) {
            lines
                .iter()
                .for_each(|&line| *overlap.entry(line).or_default() += rarity(lines.len()) / whole);
        }
        let mut by_figure: HashMap<usize, f32> = HashMap::new();
        for mention in &statement.mentions {
            let facts =
                self.facts_near(mention.amount.size()).iter().map(|&it| &self.lines.facts[it]);
            let lines: Vec<_> =
                facts.filter(|it| mention.amount.prints(&it.amount)).map(|it| it.line).collect();
            for line in &lines {
                *by_figure
                    .entry(*line)
                    .or_insert(overlap.get(line).copied().unwrap_or_default()) +=
                    1.0 / lines.len() as f32;
            }
        }
        let mut by_meaning = Vec::new();
        if !self.vectors.is_empty() {
            let own = models.embed(std::slice::from_ref(query)).await?.concat();
            let likeness =
                |other: &Vec<f32>| own.iter().zip(other).map(|(a, b)| a * b).sum::<f32>();
            by_meaning.extend(self.vectors.iter().map(likeness).enumerate());
        }
        let mut fused: HashMap<usize, f32> = HashMap::new();
        for list in
            [overlap.clone().into_iter().collect(), by_figure.into_iter().collect(), by_meaning]
        {
            for (rank, (line, _)) in best_first(list).into_iter().take(2 * RANKED).enumerate() {
                *fused.entry(line).or_default() += 1.0 / (FUSION + rank as f32);
            }
        }
        let mut chosen = best_first(fused.into_iter().collect());
        chosen.truncate(RANKED);
        let texts: Vec<_> =
            chosen.iter().map(|(line, _)| self.lines.all[*line].text.clone()).collect();
        let logits = if texts.is_empty() { Vec::new() } else { models.rank(query, &texts).await? };
        let ranked = best_first(chosen.iter().map(|(line, _)| *line).zip(logits).collect());
        Ok(Nearness { ranked, overlap })
    }
}

/// Of equals, the earlier line.
fn best_first(mut scored: Vec<(usize, f32)>) -> Vec<(usize, f32)> {
    scored.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    scored
}
