//! The check task: from a request to a report.

use std::rc::Rc;

use futures::StreamExt;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use url::Url;

use super::requests::CheckRequest;
use super::{Engine, Events, JobEvent};
use crate::check::{Checker, ClaimResult, Outcome, REPORT_VERSION, Report};
use crate::claims::{Claim, extract};
use crate::host::{Failure, FailureKind, Result};
use crate::library::Filter;
use crate::retrieve::Hunter;

const LONGEST_TEXT: usize = 500_000;
/// A selection is checked while the user waits, and every sentence may cost her an LLM call.
const LONGEST_SELECTION: usize = 10_000;
/// The judge reads 512 tokens, and needs room for the evidence.
const LONGEST_CLAIM: usize = 1_000;
/// Enough to keep both model workers and the network busy.
const CLAIMS_AT_ONCE: usize = 3;

impl Engine {
    pub(super) async fn check(&self, request: CheckRequest, events: Events<'_>) -> Result<Report> {
        let claims = claims_of(&request)?;
        let checker = &self.checker(request).await?;
        events(JobEvent::Claims { claims: claims.clone() });
        let checks = claims.into_iter().enumerate().map(|(index, claim)| async move {
            let on_nearest = |passages| events(JobEvent::Nearest { index, passages });
            let checked = async {
                within_limit(
                    "The claim",
                    &claim.text,
                    LONGEST_CLAIM,
                    "Split it into shorter statements.",
                )?;
                checker.check(&claim.text, &on_nearest).await
            };
            let outcome = match checked.await {
                Ok(finding) => Outcome::Checked(Box::new(finding)),
                Err(failure) => Outcome::Failed { failure },
            };
            let result = ClaimResult { claim, outcome };
            events(JobEvent::Result { index, result: result.clone() });
            result
        });
        let claims = futures::stream::iter(checks).buffered(CLAIMS_AT_ONCE).collect().await;
        Ok(Report { version: REPORT_VERSION, claims })
    }

    async fn checker(&self, request: CheckRequest) -> Result<Checker> {
        let settings = self.settings();
        let mut hunter = Hunter {
            library: None,
            given: Vec::new(),
            remote: Vec::new(),
            filter: Filter { exclude: request.exclude.unwrap_or_default(), ..Filter::default() },
            page: request.url.as_deref().map(page_url).transpose()?,
            models: self.turns.models(request.urgent.unwrap_or(false)),
            gate: Rc::default(),
            clock: self.network.clock.clone(),
        };
        if let Some(evidence) = request.evidence {
            hunter.given = evidence.into_iter().map(Rc::new).collect();
        } else {
            hunter.remote = settings
                .sources
                .iter()
                .map(|source| source.open(&self.network))
                .collect::<Result<_>>()?;
            if let Some(library) = self.library.as_ref().filter(|_| settings.use_library) {
                // A library that cannot be opened stays in, so that each result names the fault.
                hunter.library = (library.is_empty().await != Ok(true)).then(|| library.clone());
            }
            if hunter.library.is_none() && hunter.remote.is_empty() {
                let message = "There is nothing to check against: the library is empty, and no other source is on.";
                return Err(Failure::new(
                    FailureKind::Settings,
                    message,
                    "Add documents to the library, or switch on a source.",
                ));
            }
        }
        let date = request.date.as_deref().map(publication_date).transpose()?;
        let as_of = date.unwrap_or_else(|| self.network.clock.now().to_zoned(TimeZone::UTC).date());
        Ok(Checker { hunter, as_of, llm: self.llm()?, use_judge: settings.needs_judge() })
    }
}

fn claims_of(request: &CheckRequest) -> Result<Vec<Claim>> {
    let text = &request.text;
    if request.urgent == Some(true) {
        within_limit(
            "The selection",
            text,
            LONGEST_SELECTION,
            "Select a sentence or a few paragraphs.",
        )?;
    }
    within_limit("The text", text, LONGEST_TEXT, "Check it in parts.")?;
    let claims =
        if request.one_claim == Some(true) { vec![Claim::whole(text)] } else { extract(text) };
    if claims.is_empty() || !text.contains(char::is_alphanumeric) {
        return Err(Failure::new(
            FailureKind::Input,
            "There is no sentence to check: the text is empty.",
            "Choose a sentence that states a fact.",
        ));
    }
    Ok(claims)
}

fn within_limit(what: &str, text: &str, limit: usize, next_step: &str) -> Result<()> {
    match text.chars().count() {
        length if length <= limit => Ok(()),
        length => Err(Failure::new(
            FailureKind::Input,
            format!("{what} is too long: it has {length} characters, and the limit is {limit}."),
            next_step,
        )),
    }
}

fn page_url(url: &str) -> Result<Url> {
    Url::parse(url).map_err(|_| {
        Failure::new(
            FailureKind::Input,
            format!("\"{url}\" is not a web address."),
            "Give it in full, starting with https://.",
        )
    })
}

fn publication_date(date: &str) -> Result<Date> {
    date.get(..10).and_then(|day| day.parse().ok()).ok_or_else(|| {
        Failure::new(
            FailureKind::Input,
            format!("\"{date}\" is not a date."),
            "Write it as YYYY-MM-DD.",
        )
    })
}
