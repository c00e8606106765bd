//! The check of a draft.

use std::rc::Rc;

use super::request::DraftRequest;
use crate::claims::Claim;
use crate::draft::{DraftChecker, DraftReport, Sentence, Story, sentence_spans};
use crate::engine::checks::request::CheckRequest;
use crate::engine::jobs::table::tasks;
use crate::engine::limits::publication_date;
use crate::engine::{Engine, Events, JobEvent, Settings};
use crate::host::{Result, SpanKind};
use crate::record::story_tag;
use crate::retrieve::{Page, Retriever};
use crate::text::utf16_len;

const TRACED_CHARACTERS: usize = 80;

tasks! {
    DraftTasks, run_drafting:
    /// A `claims` event has the sentences, and a `sentence` event follows for each.
    draft(DraftRequest) -> DraftReport;
}

impl Engine {
    async fn draft(&self, request: DraftRequest, events: Events<'_>) -> Result<DraftReport> {
        let tell = |on| events(JobEvent::Waiting { on });
        let start: String = request.text.trim().chars().take(TRACED_CHARACTERS).collect();
        // By this, deleting a story finds the traces of all its versions.
        let stage = |story: &str| {
            let subject = format!("{start} {}", story_tag(story));
            self.network.begin(SpanKind::Stage, "draft", Some(&subject))
        };
        let known = request.previous.as_ref().map(|previous| stage(&previous.story));
        let report = self.network.waits.watch(self.check_draft(request, events), tell).await;
        match known.or_else(|| Some(stage(&report.as_ref().ok()?.story))) {
            Some(stage) => stage.end(report),
            None => report,
        }
    }

    async fn check_draft(&self, request: DraftRequest, events: Events<'_>) -> Result<DraftReport> {
        let settings = self.settings_for(&request)?;
        request.validate(settings.use_library || !settings.sources.is_empty())?;
        let date = publication_date(request.date.as_deref())?;
        events(JobEvent::Claims { claims: sentences_of(&request.text) });
        let retriever = self.under(&settings).retriever_for_draft(&request, &settings).await?;
        let story = Story {
            as_of: date.unwrap_or(retriever.today()),
            text: request.text,
            sources: request.sources.into_iter().map(Rc::new).collect(),
            previous: request.previous,
        };
        let on_sentence = &|index, sentence: &Sentence| {
            events(JobEvent::Sentence { index, sentence: Box::new(sentence.clone()) });
        };
        let llm = self.llm()?.filter(|_| settings.llm.is_some());
        DraftChecker { retriever, llm, use_judge: settings.needs_judge(), on_sentence }
            .check(story)
            .await
    }

    /// Nothing of a story leaves the device but by her choice for that story.
    fn settings_for(&self, request: &DraftRequest) -> Result<Settings> {
        let mut settings = Settings::clone(&self.settings());
        settings.use_library = request.use_library == Some(true);
        if request.use_remote_sources != Some(true) {
            (settings.sources, settings.crossref) = (Vec::new(), None);
        }
        let is_local = self.llm()?.is_some_and(|it| it.llm.is_on_this_device());
        settings.llm.take_if(|_| !request.use_llm.unwrap_or(is_local));
        Ok(settings)
    }

    async fn retriever_for_draft(
        &self,
        draft: &DraftRequest,
        settings: &Settings,
    ) -> Result<Retriever> {
        let request = CheckRequest {
            date: draft.date.clone(),
            collections: draft.collections.clone(),
            is_private: draft.is_private,
            ..CheckRequest::default()
        };
        let has_library = match self.library.as_ref().filter(|_| settings.use_library) {
            Some(library) => library.is_empty().await != Ok(true),
            None => false,
        };
        let retriever = if has_library || !settings.sources.is_empty() || draft.sources.is_empty() {
            self.retriever_for(&request, settings).await?
        } else {
            self.retriever_on_page(&request).await?
        };
        Ok(Retriever { page: Page::whole(None, &draft.text), ..retriever })
    }
}

fn sentences_of(text: &str) -> Vec<Claim> {
    let (mut bytes, mut units) = (0, 0);
    let claim = |span: std::ops::Range<usize>| {
        let start = units + utf16_len(&text[bytes..span.start]);
        (bytes, units) = (span.end, start + utf16_len(&text[span.clone()]));
        Claim { text: text[span].to_owned(), start, end: units }
    };
    sentence_spans(text).into_iter().map(claim).collect()
}
