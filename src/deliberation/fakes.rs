//! A deliberation over a few documents, with models that go by shared words and an LLM that follows a script.

use std::cell::RefCell;
use std::collections::HashSet;
use std::net::IpAddr;
use std::rc::Rc;

use async_trait::async_trait;
use serde_json::{Value, json};
use url::Url;

use super::{Deliberation, Llms, list};
use crate::check::Examiner;
use crate::host::fakes::{FakeServer, MemoryStorage, reply};
use crate::host::{NetworkError, Response, Result};
use crate::library::{Document, Filter};
use crate::llm::{Llm, LlmSettings, Provider};
use crate::models::{Entailment, Models, Pair, Role};
use crate::retrieve::{Page, Retriever};
use crate::sources::{FileContents, LinkHost, LinkReader};
use crate::structure::{Block, Cell, Row, Span, Table};
use crate::text::{Cues, Word, is_stop_word, terms, utf16_len, words};

fn share_found(wanted: &str, given: &str) -> f32 {
    let is_telling = |term: &String| term != "not";
    let wanted: HashSet<_> = terms(wanted).filter(is_telling).collect();
    wanted.intersection(&terms(given).collect()).count() as f32 / wanted.len().max(1) as f32
}

struct ByWords;

#[async_trait(?Send)]
impl Models for ByWords {
    async fn prepare(&self, _: Role) -> Result<()> {
        Ok(())
    }

    async fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>> {
        Ok(vec![vec![0.0]; texts.len()])
    }

    async fn rank(&self, query: &str, passages: &[String]) -> Result<Vec<f32>> {
        let score = |share: f32| if share > 0.0 { 5.0 + 4.0 * share } else { -10.0 };
        Ok(passages.iter().map(|passage| score(share_found(query, passage))).collect())
    }

    async fn judge(&self, pairs: &[Pair]) -> Result<Vec<Entailment>> {
        let judge = |Pair { evidence, statement }: &Pair| {
            let agrees = Cues::of(evidence).is_negative() == Cues::of(statement).is_negative();
            let (entails, contradicts) = match (share_found(statement, evidence) > 0.99, agrees) {
                (true, true) => (0.99, 0.001),
                (true, false) => (0.001, 0.99),
                (false, _) => (0.05, 0.001),
            };
            Entailment { entails, contradicts, neutral: 1.0 - entails - contradicts }
        };
        Ok(pairs.iter().map(judge).collect())
    }
}

struct NoWeb;

#[async_trait(?Send)]
impl LinkHost for NoWeb {
    async fn resolve(&self, _: &str) -> Result<Vec<IpAddr>, NetworkError> {
        Err(NetworkError::Unreachable)
    }

    async fn get(&self, _: &Url, _: &[IpAddr], _: usize) -> Result<Response, NetworkError> {
        Err(NetworkError::Unreachable)
    }

    async fn read(&self, _: &str, _: &Url, _: &Response) -> Result<FileContents> {
        Ok(FileContents::default())
    }
}

/// Its id is a file's name, which no LLM may see.
pub fn document(title: &str, date: &str, text: &str) -> Rc<Document> {
    Rc::new(Document {
        id: format!("/home/reporter/{title}.pdf"),
        title: title.into(),
        date: Some(date.into()),
        text: text.into(),
        ..Document::default()
    })
}

/// A document in which each run of lines that start with "- " is a table, under the caption before it.
pub fn with_tables(title: &str, text: &str) -> Rc<Document> {
    let span = |part: &str| {
        let start = utf16_len(&text[..part.as_ptr().addr() - text.as_ptr().addr()]) as u32;
        Span { start, end: start + utf16_len(part) as u32 }
    };
    let cells = |line| str::split(line, "; ").map(|cell| cell.split_once(": ").unwrap());
    let paragraphs: Vec<_> = text.split("\n\n").collect();
    let tables = paragraphs.windows(2).filter(|pair| pair[1].starts_with("- ")).map(|pair| {
        let lines: Vec<_> = pair[1].lines().map(|line| &line[2..]).collect();
        let rows = lines.iter().map(|&line| {
            let own =
                cells(line).zip(0..).map(|((_, value), column)| Cell { span: span(value), column });
            Row { span: span(line), cells: own.collect(), ..Row::default() }
        });
        Block::Table(Table {
            caption: Some(pair[0].to_owned()),
            columns: cells(lines[0]).map(|(header, _)| header.to_owned()).collect(),
            rows: rows.collect(),
            sheet: None,
        })
    });
    let plain = Document::clone(&document(title, "2025", text));
    Rc::new(Document { blocks: Some(tables.collect()), ..plain })
}

/// A point that cites each quote by the tag under which the question shows it.
pub fn point(question: &Value, statement: &str, quotes: &[&str]) -> Value {
    fn source_of<'a>(value: &'a Value, quote: &str) -> Option<&'a Value> {
        let holds = |field: &str| value[field].as_str().is_some_and(|text| text.contains(quote));
        let fields = value.as_object().into_iter().flat_map(|fields| fields.values());
        let own = (holds("text") || holds("quote")).then(|| &value["source"]);
        own.or_else(|| fields.chain(list(value)).find_map(|inner| source_of(inner, quote)))
    }
    let unknown = json!("[Source: A study | doc_id=d98 | chunk_id=c99 | year=2020]");
    let cite = |quote: &&str| json!({"source": source_of(question, quote).unwrap_or(&unknown), "quote": quote});
    let citations: Value = quotes.iter().map(cite).collect();
    json!({"statement": statement, "citations": citations, "relevance": "", "confidence": "high"})
}

pub struct Stage {
    pub server: Rc<FakeServer>,
    /// Each call's first schema field, its model and its question.
    pub asked: Rc<RefCell<Vec<(String, String, Value)>>>,
    pub use_judge: bool,
}

impl Stage {
    /// The script gets the schema's first field and the question. A number is an HTTP status. On
    /// `None` the model passes its exam, searches for the topic, and upholds what it reviews
    /// unless that has a name or a number which its evidence lacks.
    pub fn new(script: impl Fn(&str, &Value) -> Option<Value> + 'static) -> Self {
        let asked = Rc::new(RefCell::new(Vec::new()));
        let log = asked.clone();
        let server = FakeServer::new(move |request| {
            let body: Value = serde_json::from_str(request.body.as_deref().unwrap()).unwrap();
            let role =
                body["response_format"]["json_schema"]["schema"]["required"][0].as_str().unwrap();
            let user = body["messages"][1]["content"].as_str().unwrap();
            let question: Value = serde_json::from_str(user).unwrap_or_default();
            let answer = script(role, &question).unwrap_or_else(|| by_default(role, &question));
            log.borrow_mut().push((
                role.to_owned(),
                body["model"].as_str().unwrap().into(),
                question,
            ));
            let message = json!({"content": answer.to_string()});
            Ok(match answer.as_u64() {
                Some(status) => reply(status as u16, json!({"error": {"message": "Refused."}})),
                None => {
                    reply(200, json!({"choices": [{"message": message, "finish_reason": "stop"}]}))
                }
            })
        });
        Self { server, asked, use_judge: true }
    }

    pub fn questions(&self, role: &str) -> Vec<Value> {
        self.asked
            .borrow()
            .iter()
            .filter(|call| call.0 == role)
            .map(|call| call.2.clone())
            .collect()
    }

    pub fn examiner(&self, model: &str) -> Rc<Examiner> {
        let url = Some("http://localhost:1234".to_owned());
        let provider = Provider::OpenaiCompatible;
        let settings =
            LlmSettings { provider, url, model: model.into(), key: None, workspace: None };
        let llm = Llm::new(settings, self.server.network()).unwrap();
        Rc::new(Examiner::new(llm, self.server.network(), model, Rc::new(MemoryStorage::default())))
    }

    pub fn deliberation(&self, text: &str, documents: Vec<Rc<Document>>) -> Deliberation<'static> {
        let llms = Llms { speaker: self.examiner("small"), auditor: self.examiner("strong") };
        deliberation(text, documents, Some(llms), self.use_judge)
    }
}

fn by_default(role: &str, question: &Value) -> Value {
    match role {
        "search_knowledge_base" => {
            let query = question.get("motion").unwrap_or(&question["question"]);
            json!({role: [{"query": query, "top_k": 8, "filters": {}}]})
        }
        "reviews" => {
            let upheld = |item: &Value| {
                let (statement, evidence) =
                    (item["statement"].as_str().unwrap(), item["evidence"].to_string());
                let is_specific = |word: &Word| {
                    !word.text.starts_with(char::is_lowercase) && !is_stop_word(word.text)
                };
                let is_sound = statement.contains("total")
                    || words(statement)
                        .filter(is_specific)
                        .all(|it| words(&evidence).any(|own| own.text == it.text));
                json!({"number": item["number"], "upheld": is_sound})
            };
            json!({role: list(&question["items"]).iter().map(upheld).collect::<Value>()})
        }
        "citations" => {
            let exam: Value = serde_json::from_str(include_str!("../check/exam.json")).unwrap();
            let item = list(&exam).iter().find(|item| item["claim"] == question["claim"]).unwrap();
            let citations = json!([{"passage": "P1", "quote": item["evidence"]}]);
            json!({role: citations, "explanation": "", "verdict": item["verdict"], "confidence": 1})
        }
        _ => json!({role: []}),
    }
}

pub fn deliberation(
    text: &str,
    documents: Vec<Rc<Document>>,
    llms: Option<Llms>,
    use_judge: bool,
) -> Deliberation<'static> {
    let retriever = retriever(documents);
    let as_of = retriever.today();
    Deliberation::new(text, retriever, as_of, llms, use_judge, &|_| ()).unwrap()
}

pub fn retriever(documents: Vec<Rc<Document>>) -> Retriever {
    let network = FakeServer::new(|_| Err(NetworkError::Unreachable)).network();
    Retriever {
        library: None,
        given: Some(documents),
        remote: Vec::new(),
        links: LinkReader::new(Rc::new(NoWeb), network.clock.clone(), &[]).unwrap(),
        filter: Filter::default(),
        page: Page::default(),
        profiler: crate::provenance::Profiler::default(),
        models: Rc::new(ByWords),
        pack: crate::retrieve::LanguagePack::default(),
        gate: Rc::default(),
        network,
    }
}
