//! A trace in OpenTelemetry's JSON form, with the attributes that Langfuse and Grafana read.

use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use url::Url;

use super::Trace;
use crate::host::{Failure, FailureKind, Network, Request, Result, Secret, Span, SpanKind};
use crate::privacy::Gate;

const ROUTE: &str = "/v1/traces";
/// A job's result waits for its export.
const TIMEOUT: Duration = Duration::from_secs(5);
const INTERNAL: u8 = 1;
const CLIENT: u8 = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct OtlpSettings {
    /// The collector's address, with or without `/v1/traces`.
    pub url: String,
    /// Langfuse's public key, or Grafana's instance id. Without it the key is a bearer token.
    pub user: Option<String>,
    pub key: Option<Secret>,
    /// Also send claims, queries, prompts, replies and the wording of errors.
    pub include_text: Option<bool>,
}

pub struct OtlpExporter<'a> {
    settings: &'a OtlpSettings,
    url: Url,
}

impl<'a> OtlpExporter<'a> {
    pub fn new(settings: &'a OtlpSettings) -> Result<Self> {
        let is_plain =
            |url: &Url| matches!(url.scheme(), "http" | "https") && !url.authority().contains('@');
        let mut url = Url::parse(settings.url.trim()).ok().filter(is_plain).ok_or_else(|| {
            Failure::new(
                FailureKind::Settings,
                "The address for traces is not a plain http:// or https:// address.",
                "Enter one such as http://localhost:4318.",
            )
        })?;
        let base = url.path().trim_end_matches('/').trim_end_matches(ROUTE).to_owned();
        url.set_path(&format!("{base}{ROUTE}"));
        Ok(Self { settings, url })
    }

    pub async fn send(&self, trace: &Trace, network: &Network, gate: &Gate) -> Result<()> {
        let body = self.body(trace, gate).await?;
        let mut request =
            Request { timeout: TIMEOUT, ..Request::post_json(self.url.clone(), &body) };
        if let Some(authorization) = self.authorization() {
            request = request.header("authorization", authorization);
        }
        if self.url.path().contains("/api/public/otel") {
            request = request.header("x-langfuse-ingestion-version", "4");
        }
        let failure = |kind, cause: String, next_step| {
            let origin = self.url.origin().ascii_serialization();
            Failure::new(kind, format!("The trace collector at {origin} {cause}."), next_step)
        };
        let check_address = "Check its address in the settings.";
        let response = network.send(request).await;
        match response
            .map_err(|error| failure(FailureKind::Network, error.to_string(), check_address))?
            .status
        {
            200..=299 => Ok(()),
            401 | 403 => Err(failure(FailureKind::Key, "refused the key".into(), "Check the key.")),
            status => {
                Err(failure(FailureKind::Service, format!("answered {status}"), check_address))
            }
        }
    }

    fn authorization(&self) -> Option<String> {
        let key = self.settings.key.as_ref().filter(|key| !key.is_empty())?.expose();
        Some(match self.settings.user.as_deref().map(str::trim).filter(|user| !user.is_empty()) {
            Some(user) => format!("Basic {}", STANDARD.encode(format!("{user}:{key}"))),
            None => format!("Bearer {key}"),
        })
    }

    async fn body(&self, trace: &Trace, gate: &Gate) -> Result<Value> {
        let job = &trace.job;
        let root = Span {
            kind: SpanKind::Stage,
            name: job.task.clone(),
            // A subject that was cut short could end in half a name, which the gate would miss.
            subject: None,
            started: job.started,
            milliseconds: job.totals.milliseconds,
            failure: job.failure.clone(),
            exchange: None,
        };
        let span_id = |number: usize| format!("{}{number:04x}", &job.id[..12]);
        let mut spans = Vec::new();
        for (span, number) in [&root].into_iter().chain(&trace.spans).zip(1..) {
            let mut attributes = attributes(span);
            attributes.push(("langfuse.trace.name", json!(job.task)));
            let mut cause = span.failure.as_ref().map(|failure| json!(failure.kind));
            if self.settings.include_text == Some(true) {
                attributes.extend(texts(span, gate).await?);
                if let Some(failure) = &span.failure {
                    cause = Some(json!(gate.outbound(&failure.message).await?.as_str()));
                }
            }
            spans.push(json!({
                "traceId": job.id,
                "spanId": span_id(number),
                "parentSpanId": if number == 1 { String::new() } else { span_id(1) },
                "name": if span.exchange.is_some() { format!("chat {}", span.name) } else { span.name.clone() },
                "kind": if matches!(span.kind, SpanKind::Llm | SpanKind::Search | SpanKind::SearchCall) { CLIENT } else { INTERNAL },
                "startTimeUnixNano": nanoseconds(span.started, 0),
                "endTimeUnixNano": nanoseconds(span.started, span.milliseconds),
                "attributes": encoded(attributes),
                "status": cause.map_or(json!({"code": 1}), |cause| json!({"code": 2, "message": cause})),
            }));
        }
        Ok(json!({"resourceSpans": [{
            "resource": {"attributes": encoded(vec![("service.name", json!("plumbline"))])},
            "scopeSpans": [{"scope": {"name": "plumbline"}, "spans": spans}],
        }]}))
    }
}

type Attributes = Vec<(&'static str, Value)>;

fn attributes(span: &Span) -> Attributes {
    let mut attributes = vec![("plumbline.kind", json!(span.kind))];
    if span.kind == SpanKind::Search {
        attributes.push(("gen_ai.operation.name", json!("retrieval")));
    }
    if let Some(exchange) = &span.exchange {
        attributes.extend([
            ("langfuse.observation.type", json!("generation")),
            ("gen_ai.operation.name", json!("chat")),
            ("gen_ai.provider.name", json!(exchange.provider)),
            ("gen_ai.request.model", json!(span.name)),
            ("gen_ai.usage.input_tokens", json!(exchange.input_tokens)),
            ("gen_ai.usage.output_tokens", json!(exchange.output_tokens)),
        ]);
    }
    attributes
}

async fn texts(span: &Span, gate: &Gate) -> Result<Attributes> {
    let Some(exchange) = &span.exchange else {
        let Some(subject) = &span.subject else { return Ok(Vec::new()) };
        let subject = json!(gate.outbound(subject).await?.as_str());
        return Ok(vec![
            ("plumbline.subject", subject.clone()),
            ("langfuse.observation.input", subject),
        ]);
    };
    // These have passed the gate already, on their way to the LLM.
    let parts = |text: &str| json!([{"type": "text", "content": text}]);
    let message = |role, text| json!(json!([{"role": role, "parts": parts(text)}]).to_string());
    Ok(vec![
        ("gen_ai.system_instructions", json!(parts(&exchange.system).to_string())),
        ("gen_ai.input.messages", message("user", &exchange.prompt)),
        ("gen_ai.output.messages", message("assistant", &exchange.reply)),
    ])
}

fn encoded(attributes: Attributes) -> Value {
    let encode = |(key, value): (&str, Value)| match value {
        Value::Null => None,
        Value::Number(number) => {
            Some(json!({"key": key, "value": {"intValue": number.to_string()}}))
        }
        text => Some(json!({"key": key, "value": {"stringValue": text}})),
    };
    attributes.into_iter().filter_map(encode).collect()
}

fn nanoseconds(start: Timestamp, milliseconds_later: u64) -> String {
    (start.as_nanosecond() + i128::from(milliseconds_later) * 1_000_000).to_string()
}
