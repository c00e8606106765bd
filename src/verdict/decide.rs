//! From the rulings on a case's exhibits to one conclusion.

use super::decision::Weighing;
use super::policy::probability;
use super::ruling::rule;
use super::{
    Case, Conclusion, Decider, Decision, Doubt, Exhibit, Objection, Opinion, Policy, Reason,
    Ruling, Stance, Standing, Step,
};

pub fn decide(case: &Case, policy: &Policy) -> Decision {
    let opinion = case.opinion.as_ref();
    let rulings = case.exhibits.iter().map(|exhibit| rule(exhibit, opinion, policy)).collect();
    let ruled = Ruled { case, policy, rulings };
    let mut decision = match opinion {
        Some(opinion) if opinion.standing == Standing::Good => ruled.by_llm(opinion),
        _ => ruled.by_judge(),
    };
    let is_fruitless = case.searched.as_ref().is_some_and(|searched| !searched.has_found);
    if is_fruitless && decision.conclusion.doubt().is_some() && decision.shown.is_empty() {
        decision = ruled.uncertain(Doubt::NothingFound, Reason::NothingFound, Decider::Code, &[]);
    }
    decision
}

struct Ruled<'a> {
    case: &'a Case,
    policy: &'a Policy,
    rulings: Vec<Ruling>,
}

/// An exhibit that holds, and how likely it makes its stance.
#[derive(Clone, Copy)]
struct Rated {
    index: usize,
    confidence: f64,
    /// It would stand if there were no other side, so it can corroborate or conflict.
    is_credible: bool,
}

impl Ruled<'_> {
    fn by_llm(&self, opinion: &Opinion) -> Decision {
        let own: Vec<_> = self.places(|index| self.case.exhibits[index].llm.is_some());
        let judged = self.by_judge();
        let (sound, failed): (Vec<usize>, Vec<usize>) =
            own.iter().partition(|&&it| self.rulings[it].holds());
        if let Some(&best) = sound.first() {
            let exhibit = &self.case.exhibits[best];
            let sureness =
                exhibit.llm.into_iter().chain(exhibit.critic.iter().map(|it| it.probability));
            let mut decision = self.verdict(&[best], sureness.fold(1.0, f64::min));
            if decision.conclusion.doubt().is_none() && !opinion.explanation.is_empty() {
                decision.reason = Reason::Explanation;
            }
            decision.shown.extend(failed);
            return decision;
        }
        // The exhibit that got furthest has the most telling objection.
        let furthest = failed
            .iter()
            .copied()
            .rev()
            .max_by_key(|&index| self.rulings[index].objection.as_ref().map(|(step, _)| *step));
        if let Some(index) = furthest {
            let doubt = self.doubt_from(index).unwrap_or(Doubt::Thin);
            return self.uncertain(doubt, Reason::Objection(index), self.rulings[index].by, &own);
        }
        let Some(doubt) = opinion.doubt else {
            return self.uncertain(Doubt::Thin, Reason::NoQuote, Decider::Code, &[]);
        };
        let reason =
            if opinion.explanation.is_empty() { Reason::Silence } else { Reason::Explanation };
        match judged.conclusion {
            Conclusion::Verdict { .. } => {
                let doubt = if doubt == Doubt::Thin { Doubt::ModelsDisagree } else { doubt };
                let reason =
                    if reason == Reason::Silence { Reason::ModelsDisagree } else { reason };
                self.uncertain(doubt, reason, Decider::Llm, &judged.shown).withdrawing(
                    &Objection::LlmDiffers { model: opinion.model.clone() },
                    Decider::Llm,
                )
            }
            Conclusion::Uncertain(judges) if judges == doubt && doubt != Doubt::Thin => {
                Decision { reason, by: Decider::Llm, ..judged }
            }
            Conclusion::Uncertain(_) => self.uncertain(doubt, reason, Decider::Llm, &[]),
        }
    }

    /// The judge calls a long claim neutral, although it can decide each part.
    fn by_judge(&self) -> Decision {
        let whole = self.on(None);
        // Parts are no way round other passages that lean against the whole.
        let is_opposed = |index: usize| {
            self.case.exhibits[index].part.is_none()
                && self.rate(index, &[]).is_some_and(|alone| alone.confidence >= self.policy.sure)
        };
        let by_parts = match whole.conclusion {
            Conclusion::Uncertain(Doubt::Thin) if self.places(is_opposed).is_empty() => {
                self.on_each_part()
            }
            _ => None,
        };
        by_parts.unwrap_or(whole)
    }

    /// The judge's conclusion on the whole claim, or on one part.
    fn on(&self, part: Option<usize>) -> Decision {
        let is_for_llm = self.case.opinion.as_ref().is_some_and(|it| it.standing == Standing::Good);
        let all = self.places(|index| {
            let exhibit = &self.case.exhibits[index];
            exhibit.part == part && !(is_for_llm && exhibit.llm.is_some())
        });
        let rated: Vec<_> = all.iter().filter_map(|&index| self.rate(index, &all)).collect();
        let credible: Vec<_> = rated.iter().filter(|it| it.is_credible).collect();
        let stands =
            |it: &&Rated| !credible.iter().any(|other| self.silences(other.index, it.index));
        let side = |stance| {
            let own =
                credible.iter().copied().filter(|it| self.case.exhibits[it.index].stance == stance);
            let mut side: Vec<_> = own.filter(stands).collect();
            side.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
            side
        };
        match (&side(Stance::Supports)[..], &side(Stance::Refutes)[..]) {
            ([for_it, ..], [against, ..]) => {
                let (reason, both) =
                    (Reason::Conflict(for_it.index, against.index), [for_it.index, against.index]);
                self.uncertain(Doubt::Conflicting, reason, Decider::Judge, &both)
            }
            (side @ [best, ..], []) | ([], side @ [best, ..])
                if best.confidence >= self.policy.sure =>
            {
                self.judges_verdict(
                    &side.iter().map(|it| it.index).collect::<Vec<_>>(),
                    &all,
                    best.confidence,
                )
            }
            _ => self.without_verdict(&all, &rated),
        }
    }

    /// Whether one exhibit leaves another of the opposite side no say. Within a work, a sentence
    /// that was read by itself yields to the closest ones, unless it has another figure.
    fn silences(&self, index: usize, other: usize) -> bool {
        let (exhibit, other) = (&self.case.exhibits[index], &self.case.exhibits[other]);
        let is_closest = |it: &Exhibit| it.judge.is_some_and(|it| it.is_closest);
        let is_aside = is_closest(exhibit)
            && !is_closest(other)
            && other.clash.is_none()
            && exhibit.origin() == other.origin()
            && !other.is_from_the_open_web();
        exhibit.stance != other.stance && (is_aside || exhibit.outranks(other))
    }

    fn rate(&self, index: usize, among: &[usize]) -> Option<Rated> {
        let (exhibit, policy) = (&self.case.exhibits[index], self.policy);
        let signals = exhibit.judge.as_ref().filter(|_| self.rulings[index].holds())?;
        let others = among.iter().filter(|&&other| other != index && !self.silences(index, other));
        let others = others.filter_map(|&other| self.case.exhibits[other].judge.as_ref());
        // A judge in doubt gives no verdict by itself.
        let agrees = probability(signals.for_and_against(exhibit.stance).0) > policy.judge_decides;
        let most = if agrees { 1.0 } else { policy.judge_agrees };
        let alone = policy.likelihood(exhibit.stance, signals, std::iter::empty()).min(most);
        let most = if self.is_secondary(index, among) { most.min(policy.credible) } else { most };
        let confidence = policy.likelihood(exhibit.stance, signals, others).min(most);
        Some(Rated { index, confidence, is_credible: alone >= policy.credible })
    }

    /// Of several passages about a subject, one will seem to contradict almost anything. So only the
    /// closest makes a FALSE, or one with a different figure for the very same thing, or a
    /// fact-check, or a page with which an independent one agrees.
    fn is_secondary(&self, index: usize, among: &[usize]) -> bool {
        let exhibit = &self.case.exhibits[index];
        let agrees = |&at: &usize| {
            let other = &self.case.exhibits[at];
            other.stance == Stance::Refutes
                && other.origin() != exhibit.origin()
                && self.rulings[at].holds()
        };
        exhibit.stance == Stance::Refutes
            && exhibit.judge.is_some_and(|it| !it.is_closest)
            && exhibit.clash.is_none()
            && !exhibit.is_fact_check()
            && !(exhibit.witnesses.iter().all(|it| it.is_on_the_web) && among.iter().any(agrees))
    }

    fn judges_verdict(&self, basis: &[usize], read: &[usize], confidence: f64) -> Decision {
        let [own, read] = [basis, read]
            .map(|all| all.iter().map(|&it| &self.case.exhibits[it]).collect::<Vec<_>>());
        if let Some(objection) = self.policy.too_few_sites(&own, &read) {
            let doubt =
                self.uncertain(Doubt::Thin, Reason::Objection(basis[0]), Decider::Code, basis);
            return doubt.withdrawing(&objection, Decider::Code);
        }
        let is_web = own.iter().all(|it| it.is_from_the_open_web());
        self.verdict(
            basis,
            if is_web { confidence.min(self.policy.open_web_ceiling) } else { confidence },
        )
    }

    /// The one place where a TRUE or a FALSE is made. Every exhibit of its basis holds.
    fn verdict(&self, basis: &[usize], confidence: f64) -> Decision {
        let (best, weighing) = (basis[0], self.weigh(basis));
        let exhibit = &self.case.exhibits[best];
        let Some(ceiling) = weighing.ceiling else {
            let (title, because) =
                (&exhibit.witnesses[0].title, &exhibit.witnesses[0].weighed_because);
            let objection = Objection::TooLight { title: title.clone(), because: because.clone() };
            let doubt = self.uncertain(Doubt::Thin, Reason::Objection(best), Decider::Code, basis);
            let doubt = doubt.withdrawing(&objection, Decider::Code);
            return Decision { weighings: vec![weighing], ..doubt };
        };
        Decision {
            conclusion: Conclusion::Verdict {
                stance: exhibit.stance,
                confidence: confidence.min(ceiling),
            },
            reason: Reason::Exhibit(best),
            by: self.rulings[best].by,
            shown: basis.to_vec(),
            rulings: self.rulings.clone(),
            weighings: vec![weighing],
        }
    }

    /// Of sources that are not independent, the weightiest counts. The judge reads one work at a time.
    fn weigh(&self, basis: &[usize]) -> Weighing {
        let mut all: Vec<(usize, usize, &super::Witness)> = Vec::new();
        for &index in basis {
            let exhibit = &self.case.exhibits[index];
            let works = if exhibit.llm.is_some() { usize::MAX } else { 1 };
            for (place, witness) in exhibit.witnesses.iter().enumerate().take(works) {
                if !all.iter().any(|known| (known.0, known.2) == (index, witness)) {
                    all.push((index, place, witness));
                }
            }
        }
        let counts = |at: usize| {
            let own = all[at].2;
            !all.iter().enumerate().any(|(other, (.., it))| {
                it.origin == own.origin
                    && (it.weight > own.weight || (it.weight == own.weight && other < at))
            })
        };
        let total = (0..all.len()).filter(|&at| counts(at)).map(|at| all[at].2.weight).sum();
        let ceiling = self.policy.ceilings.iter().find(|(least, _)| total >= *least);
        Weighing {
            witnesses: (0..all.len()).map(|at| (all[at].0, all[at].1, counts(at))).collect(),
            total,
            least: self.policy.least_weight,
            ceiling: ceiling.filter(|_| total >= self.policy.least_weight).map(|(_, most)| *most),
        }
    }

    /// The most telling objection becomes the reason.
    fn without_verdict(&self, all: &[usize], rated: &[Rated]) -> Decision {
        // An objection to evidence that is about something else tells the user nothing.
        let on_the_point = all.iter().copied().filter(|&index| {
            self.case.exhibits[index].judge.is_none_or(|it| it.relevance > self.policy.on_the_point)
        });
        let objections = on_the_point.filter_map(|index| Some((index, self.doubt_from(index)?)));
        if let Some((index, doubt)) = objections.min_by_key(|(_, doubt)| *doubt == Doubt::Thin) {
            return self.uncertain(doubt, Reason::Objection(index), Decider::Code, &[index]);
        }
        match rated.iter().find(|it| it.confidence >= self.policy.leaning) {
            Some(&Rated { index, .. }) => self
                .uncertain(Doubt::Thin, Reason::Objection(index), Decider::Judge, &[index])
                .withdrawing(&Objection::OnlyLeans, Decider::Judge),
            None => self.uncertain(Doubt::Thin, Reason::Silence, Decider::Judge, &[]),
        }
    }

    /// For an exhibit that is on the point but cannot settle it, for a reason that is worth telling.
    fn doubt_from(&self, index: usize) -> Option<Doubt> {
        use Objection::*;
        match self.rulings[index].objection()? {
            MayHaveChanged { .. } | Stale { .. } => Some(Doubt::ChangedSince),
            VoidSource { .. } | GivesOrders | Unticked | MayBeMisread { .. } => Some(Doubt::Thin),
            UnnamedSubject { .. } | Debunked | Hearsay => Some(Doubt::Thin),
            Misquoted { given: Some(_) } | CaptionsDiffer | OtherSpeaker { .. } => {
                Some(Doubt::Thin)
            }
            FigureNear { .. } | FigureUnlike { .. } | DoesNotRecompute { .. } => Some(Doubt::Thin),
            _ => None,
        }
    }

    /// A claim of several facts is FALSE if one is, and TRUE only if all are.
    fn on_each_part(&self) -> Option<Decision> {
        let parts: Vec<_> = (0..self.case.parts.len()).map(|part| self.on(Some(part))).collect();
        let stance_of = |part: &Decision| match part.conclusion {
            Conclusion::Verdict { stance, .. } => Some(stance),
            Conclusion::Uncertain(_) => None,
        };
        let with = |stance| parts.iter().position(|part| stance_of(part) == stance);
        let refuted = parts.iter().rev().filter(|part| stance_of(part) == Some(Stance::Refutes));
        if let Some(surest) =
            refuted.max_by(|a, b| a.conclusion.confidence().total_cmp(&b.conclusion.confidence()))
        {
            return Some(surest.clone());
        }
        let confirmed = with(Some(Stance::Supports))?;
        let sound = || parts.iter().filter(|part| stance_of(part).is_some());
        let basis: Vec<_> = sound().flat_map(|part| part.shown.clone()).collect();
        if let Some(open) = with(None) {
            let reason = Reason::OnlyPart { confirmed, open };
            let doubt = self.uncertain(Doubt::PartlySupported, reason, Decider::Judge, &basis);
            return Some(doubt.withdrawing(&Objection::OnlyPart, Decider::Judge));
        }
        let confidence = parts.iter().map(|part| part.conclusion.confidence()).product();
        (confidence >= self.policy.sure).then(|| Decision {
            conclusion: Conclusion::Verdict { stance: Stance::Supports, confidence },
            reason: Reason::EachPart,
            shown: basis,
            weighings: sound().flat_map(|part| part.weighings.clone()).collect(),
            ..parts[confirmed].clone()
        })
    }

    fn uncertain(&self, doubt: Doubt, reason: Reason, by: Decider, shown: &[usize]) -> Decision {
        Decision {
            conclusion: Conclusion::Uncertain(doubt),
            reason,
            by,
            shown: shown.to_vec(),
            rulings: self.rulings.clone(),
            weighings: Vec::new(),
        }
    }

    fn places(&self, is_wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        (0..self.case.exhibits.len()).filter(|&index| is_wanted(index)).collect()
    }
}

impl Decision {
    /// What is shown beside an UNCERTAIN must not look like its proof.
    fn withdrawing(mut self, objection: &Objection, by: Decider) -> Self {
        for &index in &self.shown {
            self.rulings[index] = Ruling::failed(by, Step::Meaning, objection.clone());
        }
        self
    }
}
