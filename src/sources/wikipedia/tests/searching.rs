use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;

use async_trait::async_trait;
use futures::executor::block_on;
use futures::future::{join_all, pending, poll_fn};
use jiff::Timestamp;
use serde_json::json;

use crate::host::fakes::{FakeServer, InstantClock, reply};
use crate::host::{Clock, FailureKind, Http, Network, NetworkError, Request, Response, Result};
use crate::library::Document;
use crate::privacy::Gate;
use crate::sources::tests::around;
use crate::sources::wikipedia::keywords::Keywords;
use crate::sources::{Pace, Query, Source, SourceSettings, Surroundings};

const CONTACT: &str = "desk@example.org";
const PAGES: &[(&str, &str)] = &[
    ("List of bridges", "harwick bridge and tarn bridge in westmark and norland"),
    ("Harwick Bridge", "harwick bridge in norland opened in 1931"),
    ("Westmark", "westmark is a county"),
    ("Honey bee", "honey bees make wax"),
    ("Tarn", "tarn may refer to"),
];

fn parameter(request: &Request, name: &str) -> Option<String> {
    request.url.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
}

/// Like Wikipedia's, its search wants every word.
fn wiki(request: &Request) -> Result<Response, NetworkError> {
    if !request.headers.iter().any(|(name, _)| name == "api-user-agent") {
        return Ok(reply(403, "Please identify yourself"));
    }
    if let Some(words) = parameter(request, "srsearch") {
        let found =
            PAGES.iter().filter(|(_, text)| words.split(' ').all(|word| text.contains(word)));
        let hits: Vec<_> = found.map(|(title, _)| json!({"title": title})).collect();
        return Ok(reply(200, json!({"query": {"search": hits}})));
    }
    let title = parameter(request, "page").unwrap();
    let properties = if title == "Tarn" { json!({"disambiguation": ""}) } else { json!({}) };
    Ok(reply(
        200,
        json!({"parse": {"title": title, "text": "<p>Text.</p>", "properties": properties}}),
    ))
}

fn open(network: &Network) -> Box<dyn Source> {
    with_contact(Some(CONTACT)).open(&around(network)).unwrap()
}

fn with_contact(contact: Option<&str>) -> SourceSettings {
    SourceSettings::Wikipedia { url: None, contact: contact.map(str::to_owned) }
}

fn query(claim: &str) -> Query {
    Query::new(block_on(Gate::default().outbound(claim)).unwrap())
}

fn search(server: &Rc<FakeServer>, claim: &str) -> Result<Vec<Document>> {
    block_on(open(&server.network()).search(&query(claim)))
}

#[test]
fn keywords_put_names_first_and_leave_out_figures_and_operators() {
    for (claim, expected) in [
        ("In May 2020 rates fell 4% at the Bank of England.", "bank of england rates fell"),
        ("Theresa May’s Cabinet met Apollo 11 crews.", "theresa may cabinet apollo 11 met crews"),
        ("Rents in Leeds 5% lower", "rents leeds lower"),
        (r#"-tolls intitle:secret "wild*" ~fuzzy?"#, "tolls intitle secret wild fuzzy"),
        ("Cats OR dogs", "cats or dogs"),
    ] {
        assert_eq!(Keywords::of(claim).together()[0], expected);
    }
    assert!(Keywords::of(&"Émile ".repeat(500)).together()[0].chars().count() <= 300);
}

#[test]
fn the_subjects_article_comes_first_whatever_the_claim_gets_wrong() {
    for (claim, title) in [
        ("Harwick Bridge opened in 1975.", "Harwick Bridge"),
        ("Harwick Bridge is in Westmark.", "Harwick Bridge"),
        ("Harwick Bridge collapsed.", "Harwick Bridge"),
        ("Engineers say that the Harwick Bridge is sinking.", "Harwick Bridge"),
        ("honey bees make silk", "Honey bee"),
    ] {
        let server = FakeServer::new(wiki);
        assert_eq!(search(&server, claim).unwrap()[0].title, title, "{claim}");
        assert!(server.requests.borrow().len() <= 7);
    }
}

#[test]
fn an_article_has_an_address_and_a_licence_but_no_date() {
    let found = search(&FakeServer::new(wiki), "Harwick Bridge opened.").unwrap();
    let expected = Document {
        id: "wikipedia:en:Harwick Bridge".into(),
        title: "Harwick Bridge".into(),
        text: "Text.".into(),
        url: Some("https://en.wikipedia.org/wiki/Harwick_Bridge".into()),
        source: Some("Wikipedia".into()),
        licence: Some("CC BY-SA 4.0".into()),
        ..Document::default()
    };
    assert_eq!(found, [expected]);
}

#[test]
fn finding_nothing_is_no_failure() {
    for claim in ["Zork exists.", "It is 5.", "", "Tarn may refer."] {
        assert_eq!(search(&FakeServer::new(wiki), claim), Ok(vec![]), "{claim}");
    }
}

#[test]
fn the_language_picks_the_edition_and_cannot_pick_another_host() {
    let server = FakeServer::new(wiki);
    let search_in = |language: &str| {
        let query = Query { language: language.into(), ..query("Zork") };
        block_on(open(&server.network()).search(&query))
    };
    assert_eq!(search_in("a.test/").unwrap_err().kind, FailureKind::Input);
    search_in("de").unwrap();
    let [request] = &server.requests.borrow()[..] else { panic!("one search") };
    assert_eq!(request.url.domain(), Some("de.wikipedia.org"));
}

#[test]
fn a_rate_limit_is_waited_out() {
    let calls = Cell::new(0);
    let server = FakeServer::new(move |request| match calls.replace(calls.get() + 1) {
        0 => Ok(Response { headers: vec![("Retry-After".into(), "9".into())], ..reply(429, "") }),
        1 => Ok(reply(200, json!({"error": {"code": "ratelimited"}}))),
        _ => wiki(request),
    });
    assert_eq!(search(&server, "Harwick Bridge opened.").unwrap().len(), 1);
    assert_eq!(*server.clock.sleeps.borrow(), [9, 4].map(Duration::from_secs));
}

#[test]
fn a_failure_is_named_and_not_remembered() {
    for (trouble, words) in [
        (
            Ok(reply(200, json!({"error": {"code": "x", "info": "Search is off."}}))),
            "Search is off",
        ),
        (Ok(reply(200, "<html>Sign in</html>")), "could not be read"),
        (Ok(reply(200, "{}")), "could not be read"),
        (Ok(reply(429, "")), "limiting the rate"),
        (Err(NetworkError::Unreachable), "Wikipedia could not be reached"),
    ] {
        for action in ["query", "parse"] {
            let is_down = Rc::new(Cell::new(true));
            let (down, trouble) = (is_down.clone(), trouble.clone());
            let server = FakeServer::new(move |request| {
                let is_hit = down.get() && parameter(request, "action").unwrap() == action;
                if is_hit { trouble.clone() } else { wiki(request) }
            });
            let (source, query) = (open(&server.network()), query("Harwick Bridge opened."));
            let failure = block_on(source.search(&query)).unwrap_err();
            assert!(failure.message.contains(words), "{failure}");
            is_down.set(false);
            assert_eq!(block_on(source.search(&query)).unwrap().len(), 1);
        }
    }
}

/// Wikimedia's gateway: 200 requests a minute with a contact in `User-Agent`, and 10 without.
#[derive(Default)]
struct Gateway {
    clock: Rc<InstantClock>,
    admitted: RefCell<Vec<Timestamp>>,
    refused: Cell<usize>,
}

#[async_trait(?Send)]
impl Http for Gateway {
    async fn send(&self, request: Request) -> Result<Response, NetworkError> {
        let is_known =
            request.headers.iter().any(|(name, value)| name == "user-agent" && value.contains('@'));
        let (now, mut admitted) = (self.clock.now(), self.admitted.borrow_mut());
        let lately = admitted.iter().filter(|&&then| then + Duration::from_mins(1) > now).count();
        if lately >= if is_known { 200 } else { 10 } {
            self.refused.update(|count| count + 1);
            return Ok(Response {
                headers: vec![("retry-after".into(), "60".into())],
                ..reply(429, "")
            });
        }
        admitted.push(now);
        wiki(&request)
    }
}

/// Checks twelve claims, each in a job of its own. Returns the refusals and the minutes waited.
fn through_gateway(settings: &SourceSettings) -> (usize, u64) {
    let gateway = Rc::new(Gateway::default());
    let network = Network::new(gateway.clone(), gateway.clock.clone());
    let pace = Rc::new(Pace::default());
    for _ in 0..12 {
        let source = settings.open(&Surroundings { pace: pace.clone(), ..around(&network) });
        let found = block_on(source.unwrap().search(&query("Harwick Bridge is in Westmark.")));
        assert_eq!(found.unwrap()[0].title, "Harwick Bridge");
    }
    (gateway.refused.get(), gateway.clock.sleeps.borrow().iter().sum::<Duration>().as_secs() / 60)
}

#[test]
fn requests_keep_under_the_limit_which_a_contact_raises() {
    assert_eq!(through_gateway(&with_contact(Some(CONTACT))), (0, 0));
    assert!(matches!(through_gateway(&with_contact(None)), (0, 1..)));
}

#[test]
fn another_wiki_is_not_paced_and_its_limit_of_a_minute_is_waited_out() {
    let url = Some("https://wiki.example/api.php".to_owned());
    let (refused, minutes) = through_gateway(&SourceSettings::Wikipedia { url, contact: None });
    assert!(refused > 0 && minutes == refused as u64);
}

#[test]
fn a_program_that_stays_limited_is_told_how_to_give_a_contact_which_must_be_one() {
    let network = FakeServer::new(|_| Ok(reply(429, ""))).network();
    let source = with_contact(None).open(&around(&network)).unwrap();
    let failure = block_on(source.search(&query("Zork"))).unwrap_err();
    assert!(failure.next_step.contains("PLUMBLINE_WIKIPEDIA_CONTACT"), "{failure}");
    for contact in ["me", "a@b.org\r\nx: y", "a@b.org)(", &format!("{}@b.org", "a".repeat(200))] {
        let refusal = with_contact(Some(contact)).open(&around(&network)).err();
        assert_eq!(refusal.unwrap().kind, FailureKind::Settings);
    }
}

/// Lets other requests start before it answers, and never lets one time out.
#[derive(Default)]
struct SlowWiki {
    under_way: Cell<usize>,
    most_under_way: Cell<usize>,
    articles_sent: Cell<usize>,
}

#[async_trait(?Send)]
impl Http for SlowWiki {
    async fn send(&self, request: Request) -> Result<Response, NetworkError> {
        self.under_way.update(|count| count + 1);
        self.most_under_way.update(|most| most.max(self.under_way.get()));
        let mut turns = 0..5;
        poll_fn(|context| {
            context.waker().wake_by_ref();
            turns.next().map_or(Poll::Ready(()), |_| Poll::Pending)
        })
        .await;
        self.under_way.update(|count| count - 1);
        self.articles_sent
            .update(|count| count + usize::from(parameter(&request, "page").is_some()));
        wiki(&request)
    }
}

#[async_trait(?Send)]
impl Clock for SlowWiki {
    fn now(&self) -> Timestamp {
        Timestamp::UNIX_EPOCH
    }

    async fn sleep(&self, _: Duration) {
        pending().await
    }
}

#[test]
fn claims_that_ask_together_share_each_article_and_take_turns() {
    let slow = Rc::new(SlowWiki::default());
    let source = open(&Network::new(slow.clone(), slow.clone()));
    let queries = ["fell", "rose", "shut", "sank", "bent", "shook"]
        .map(|verb| query(&format!("Harwick Bridge {verb}.")));
    for found in block_on(join_all(queries.iter().map(|query| source.search(query)))) {
        assert_eq!(found.unwrap().len(), 2);
    }
    assert_eq!((slow.articles_sent.get(), slow.most_under_way.get()), (2, 3));
}
