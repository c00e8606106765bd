//! What a host needs to draw the form for a kind of source.

use serde::Serialize;

use crate::llm::Provider;

/// What a settings screen shows of a kind of source.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct SourceInfo {
    pub kind: &'static str,
    pub name: &'static str,
    pub group: SourceGroup,
    /// What it is good for, as a whole sentence.
    pub about: &'static str,
    /// What the service is sent, as a whole sentence.
    pub receives: &'static str,
    /// What to know before switching it on.
    pub terms: Option<&'static str>,
    pub terms_url: Option<&'static str>,
    /// Whether it searches the whole web, so that first run should offer it.
    pub is_web_search: bool,
    /// Where it is called unless its `url` field is set. A `*` stands for any subdomain.
    pub origin: Option<&'static str>,
    /// Whether searches are billed, at least beyond a free allowance.
    pub costs_money: bool,
    /// What a search costs, as a whole sentence.
    pub price: Option<&'static str>,
    /// It searches through this provider of LLMs, whose settings fill in those that it lacks. It
    /// then fetches the pages that were found.
    pub provider: Option<Provider>,
    pub fields: Vec<SourceField>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum SourceGroup {
    /// A public service. It can be on once.
    #[default]
    Live,
    /// The user's own server. There may be several of a kind.
    Endpoint,
}

/// One string in a source's settings.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct SourceField {
    pub name: &'static str,
    pub label: &'static str,
    pub r#type: SourceFieldType,
    pub required: bool,
    /// What applies while the field is blank.
    pub default: Option<&'static str>,
    pub advanced: bool,
    pub hint: Option<&'static str>,
}

impl SourceField {
    pub(super) fn text(name: &'static str, label: &'static str) -> Self {
        let r#type = SourceFieldType::Text;
        Self { name, label, r#type, required: false, default: None, advanced: false, hint: None }
    }

    pub(super) fn secret(name: &'static str, label: &'static str) -> Self {
        Self { r#type: SourceFieldType::Secret, ..Self::text(name, label) }
    }

    pub(super) fn url(hint: &'static str) -> Self {
        Self { r#type: SourceFieldType::Url, ..Self::text("url", "Address") }.hint(hint)
    }

    pub(super) fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub(super) fn advanced(self) -> Self {
        Self { advanced: true, ..self }
    }

    pub(super) fn or(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }

    pub(super) fn hint(self, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum SourceFieldType {
    Url,
    Secret,
    Text,
}
