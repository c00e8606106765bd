//! The optional download that reads other languages.

use std::cell::Cell;
use std::rc::Rc;

use super::Found;
use crate::host::{Failure, FailureKind, Remedy, Result};
use crate::models::{Judge, Models};
use crate::text::Language;

/// The multilingual models, as one job may use them. By default it may not.
#[derive(Default)]
pub struct LanguagePack {
    models: Option<Rc<dyn Models>>,
    is_stored: Cell<bool>,
    has_failed: Cell<bool>,
}

impl LanguagePack {
    pub fn new(models: Rc<dyn Models>, is_stored: bool) -> Self {
        Self { models: Some(models), is_stored: Cell::new(is_stored), has_failed: Cell::new(false) }
    }

    /// Only once they are on the device.
    pub fn models(&self) -> Option<&Rc<dyn Models>> {
        self.models.as_ref().filter(|_| self.is_stored.get())
    }

    pub fn may_be_fetched(&self) -> bool {
        self.models.is_some() && !self.is_stored.get()
    }

    /// It is fetched for a text of her own, and never for a page that a search turned up. An English
    /// statement can be checked without it, so for one a failure is a warning, and is given once.
    pub async fn fetch_for(
        &self,
        statement: Language,
        sources: impl IntoIterator<Item = Language>,
    ) -> Result<Option<Failure>> {
        let Some(models) = self.models.as_ref().filter(|_| self.may_be_fetched()) else {
            return Ok(None);
        };
        let is_needed = match statement.is_english() {
            true => !self.has_failed.get() && sources.into_iter().any(Language::is_other),
            false => statement.is_supported(),
        };
        if !is_needed {
            return Ok(None);
        }
        for role in Judge::Multilingual.roles() {
            if let Err(failure) = models.prepare(role).await {
                self.has_failed.set(true);
                return if statement.is_english() { Ok(Some(failure)) } else { Err(failure) };
            }
        }
        self.is_stored.set(true);
        Ok(None)
    }

    /// Whether it reads this passage for a statement in that language.
    pub fn reads(&self, statement: Language, found: &Found) -> bool {
        self.models().is_some() && statement.is_supported() && found.language.is_supported()
    }

    /// Why a statement in this language cannot be judged on the device.
    pub fn refusal(&self, language: Language) -> Option<Failure> {
        let is_read = language.is_english() || (language.is_supported() && self.models.is_some());
        (!is_read).then(|| unsupported("this text", language))
    }
}

/// `what` is such as "this text".
pub fn unsupported(what: &str, language: Language) -> Failure {
    let name = language.name();
    if !language.is_supported() {
        let message = format!(
            "Language not supported: {what} seems to be in {name}, which the on-device models do not read."
        );
        return Failure::new(FailureKind::Input, message, "An LLM can check it.");
    }
    let message = format!("Language not supported yet: {what} is in {name}.");
    Failure::new(
        FailureKind::Input,
        message,
        "Add the download for other languages, or use an LLM.",
    )
    .with_remedy(Remedy::AddLanguages)
}
