//! Describes each kind of source, so that a host can draw its form without knowing the kind.

use super::SourceInfo;
use super::description::SourceField;
use super::endpoints::{Chroma, Dialect, Elastic, JsonEndpoint, Postgrest};
use super::live::{EuropePmc, FactCheck, Guardian, Perplexity, ProviderSearch, Tavily};
use super::wikipedia;

/// Every kind of source, in the order in which a settings screen lists them.
pub fn kinds() -> Vec<SourceInfo> {
    let wikipedia = SourceInfo {
        kind: "wikipedia",
        name: wikipedia::NAME,
        about: "General knowledge, with no key.",
        receives: "Wikipedia is sent the names and keywords of each claim that you check.",
        origin: Some("https://*.wikipedia.org"),
        fields: vec![
            SourceField::url("The api.php of another MediaWiki.").advanced(),
            SourceField::text("contact", "Your e-mail or web site")
                .hint("Sent with each request. Outside a browser, Wikipedia is slow without it.")
                .advanced(),
        ],
        ..SourceInfo::default()
    };
    vec![
        wikipedia,
        ProviderSearch::info(&ProviderSearch::ANTHROPIC),
        ProviderSearch::info(&ProviderSearch::OPENAI),
        ProviderSearch::info(&ProviderSearch::OPENROUTER),
        Tavily::trial_info(),
        Tavily::info(),
        Perplexity::info(),
        FactCheck::info(),
        EuropePmc::info(),
        Guardian::info(),
        Elastic::info(Dialect::Elasticsearch),
        Elastic::info(Dialect::OpenSearch),
        Chroma::info(),
        Postgrest::info(),
        JsonEndpoint::info(),
    ]
}
