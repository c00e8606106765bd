use serde_json::json;

use super::*;
use crate::host::{FailureKind, Method};

fn keyed(kind: &str, server: &Rc<FakeServer>) -> Box<dyn Source> {
    open(json!({ "kind": kind, "key": KEY }), server)
}

fn web_search(allowed: &'static [&str], results: Value) -> Rc<FakeServer> {
    serve(move |request| {
        assert_eq!((request.method, request.url.path()), (Method::Post, "/search"));
        assert_eq!(header(request, "authorization").unwrap(), format!("Bearer {KEY}"));
        let body = body(request);
        assert!(members(&body).iter().all(|name| allowed.contains(name)));
        assert!(body["query"].as_str().unwrap().chars().count() < 400);
        let mut results = results.clone();
        if body["include_published_date"] != true && body["topic"] != "news" {
            for result in results.as_array_mut().unwrap() {
                result.as_object_mut().unwrap().remove("published_date");
            }
        }
        reply(200, json!({ "results": results, "answer": "A model wrote this." }))
    })
}

#[test]
fn tavily_gives_the_page_or_else_each_sentence_of_the_snippet_alone() {
    let results = json!([
        { "title": "A", "url": "https://www.a.example/1", "content": "Short.",
          "raw_content": "The whole page.", "published_date": "Tue, 04 Mar 2025 17:00:00 GMT" },
        { "title": "B", "url": "https://b.example/", "raw_content": null,
          "content": "Ana spoke. She won. [...] the bridge fell. It is long. It cost £48 [...]" },
        { "title": "C", "url": "javascript:alert(1)", "content": "Not a page." },
    ]);
    let server = web_search(
        &["query", "search_depth", "max_results", "include_raw_content", "include_published_date"],
        results,
    );
    let found = search(&*keyed("tavily", &server), &"Très long. ".repeat(90)).unwrap();
    assert_eq!(texts(&found), ["The whole page.", "Ana spoke.", "She won.", "It is long."]);
    assert_eq!(found[0].date.as_deref(), Some("2025-03-04"));
    assert_eq!(found[0].source.as_deref(), Some("a.example"));
    assert_eq!((&found[1].url, found[1].id == found[2].id), (&found[2].url, false));
    assert_eq!([found[0].is_snippet, found[1].is_snippet], [None, Some(true)]);
    assert!(found.iter().all(|it| it.read_at.as_deref() == Some("2026-06-15T12:00:00Z")));
}

#[test]
fn tavilys_trial_sends_no_key_and_stops_at_its_limit_with_the_way_on() {
    let searches = std::cell::Cell::new(0);
    let server = serve(move |request| {
        if header(request, "x-tavily-access-mode") != Some("keyless")
            || header(request, "authorization").is_some()
        {
            return reply(401, json!({"detail": {"error": "Missing or invalid API key."}}));
        }
        if searches.replace(searches.get() + 1) == 0 {
            return reply(
                200,
                json!({"results": [{"url": "https://a.example/", "raw_content": "It opened."}]}),
            );
        }
        let error = json!({"code": "cap", "message": "Pay.", "window": "hour", "retry_after_seconds": 1500});
        reply(429, json!({ "error": error }))
    });
    let trial = open(json!({"kind": "tavily-trial"}), &server);
    assert_eq!(texts(&search(&*trial, CLAIM).unwrap()), ["It opened."]);
    for _ in 0..2 {
        let failure = search(&*trial, CLAIM).unwrap_err();
        assert_eq!(failure.kind, FailureKind::Quota);
        assert_eq!(failure.message, "Tavily's trial has no free searches left.");
        assert!(
            failure.next_step.starts_with("Try again in 25 minutes, or search the web with a key")
        );
    }
    assert_eq!(server.requests.borrow().len(), 2);
}

#[test]
fn tavilys_plan_limit_is_a_spent_quota_and_is_not_retried() {
    let server = serve(|_| reply(432, json!({ "detail": { "error": "Over the plan's limit" } })));
    let failure = search(&*keyed("tavily", &server), CLAIM).unwrap_err();
    assert_eq!((failure.kind, server.requests.borrow().len()), (FailureKind::Quota, 1));
    assert!(failure.message.contains("Over the plan's limit"));
}

#[test]
fn perplexity_parts_a_snippet_at_its_gaps_and_ignores_the_day_of_the_crawl() {
    let results = json!([{ "title": "A", "url": "https://a.example/", "date": null,
        "last_updated": "2026-01-01", "snippet": "It opened. It is long.\n...\nTolls ended.\n\nIce came." }]);
    let server = web_search(&["query", "max_results", "max_tokens_per_page"], results);
    let found = search(&*keyed("perplexity", &server), CLAIM).unwrap();
    assert_eq!(texts(&found), ["It opened. It is long.", "Tolls ended.", "Ice came."]);
    assert_eq!((&found[0].date, found[0].is_snippet), (&None, Some(true)));
}

#[test]
fn no_hits_is_an_empty_result_and_no_word_is_an_operator() {
    let claim = r#"Fares OR "tolls" -rose site:evil.example (NOT fell*)"#;
    for (kind, nothing, name, expected) in [
        ("tavily", json!({ "results": [] }), "", "Fares or tolls rose site evil.example not fell"),
        (
            "perplexity",
            json!({ "results": [] }),
            "",
            "Fares or tolls rose site evil.example not fell",
        ),
        ("google-fact-check", json!({}), "query", "fares tolls rose"),
        (
            "guardian",
            json!({ "response": { "total": 0, "results": [] } }),
            "q",
            "fares tolls rose site evil example fell",
        ),
        (
            "europe-pmc",
            json!({ "hitCount": 0, "resultList": { "result": [] } }),
            "query",
            "(fares OR tolls OR rose OR site OR evil OR example OR fell) AND HAS_ABSTRACT:y",
        ),
    ] {
        let server = answering(nothing);
        assert_eq!(search(&*keyed(kind, &server), claim), Ok(Vec::new()));
        let request = server.requests.borrow_mut().pop().unwrap();
        let sent = match name {
            "" => body(&request)["query"].clone(),
            name => parameter(&request, name).into(),
        };
        assert_eq!(sent, expected);
    }
}

#[test]
fn a_reviewed_claim_stands_only_in_one_sentence_with_its_rating() {
    let review = |text: &str, rating: Option<&str>| {
        json!({ "text": text, "claimReview": [{ "publisher": { "name": "Checkers" }, "title": text,
            "url": "https://c.example/1", "textualRating": rating, "reviewDate": "2025-01-02T00:00:00Z" }] })
    };
    let claims = json!({ "claims": [
        review("“The bridge opened in 1932. It never closed!”", Some("False")),
        review("The bridge is old.", Some("Half true")),
        review("The bridge opened in 1933.", Some("True")),
        review("The bridge opened in 1950.", Some("False")),
        review("The bridge was opened by Churchill.", Some("False")),
        review("The bridge has no rating.", None),
        review(&"The bridge is long and ".repeat(40), Some("False")),
        {},
    ] });
    let server = serve(move |request| {
        assert_eq!(request.url.path(), "/v1alpha1/claims:search");
        assert_eq!([parameter(request, "key"), parameter(request, "languageCode")], [KEY, "en"]);
        reply(200, &claims)
    });
    let found = search(&*keyed("google-fact-check", &server), CLAIM).unwrap();
    assert_eq!(
        texts(&found),
        [
            "It is not true that The bridge opened in 1932 and It never closed, says Checkers, whose rating is “False”.",
            "Checkers gave the rating “Half true” when asked whether or not The bridge is old.",
            "Checkers gave the rating “True” to the claim that The bridge opened in 1933.",
        ]
    );
    assert_eq!(found[0].title, "Fact check by Checkers");
    assert_eq!(found[0].date.as_deref(), Some("2025-01-02"));
}

#[test]
fn google_is_asked_briefly_with_whole_figures_and_then_more_briefly() {
    let review = json!({"publisher": {"name": "Checkers"}, "url": "https://c.example/", "textualRating": "True"});
    let server = serve(move |request| match parameter(request, "query").split(' ').count() {
        ..=3 => {
            reply(200, json!({"claims": [{"text": "Osk has lost jobs.", "claimReview": [review]}]}))
        }
        _ => reply(200, json!({})),
    });
    let claim =
        "Unemployment rose to 5.7% after the closure of mills cost Osk 90,000 jobs, says Ana Roy.";
    assert_eq!(search(&*keyed("google-fact-check", &server), claim).unwrap().len(), 1);
    let sent: Vec<_> = server.requests.borrow().iter().map(|it| parameter(it, "query")).collect();
    assert_eq!(sent, ["unemployment 5.7 osk 90,000 ana roy", "unemployment osk ana"]);
}

#[test]
fn googles_bad_key_is_named_as_one() {
    let server = serve(|_| reply(400, json!({ "error": { "message": "API key not valid." } })));
    let failure = search(&*keyed("google-fact-check", &server), CLAIM).unwrap_err();
    assert_eq!(failure.kind, FailureKind::Key);
}

#[test]
fn europe_pmc_leaves_out_retracted_papers_and_marks_preprints() {
    let papers = json!({ "resultList": { "result": [
        { "id": "1", "source": "MED", "abstractText": "Gone.", "pubTypeList": { "pubType": ["retracted publication"] } },
        { "id": "2", "source": "MED", "abstractText": "Gone.",
          "commentCorrectionList": { "commentCorrection": [{ "type": "Retraction in" }] } },
        { "id": "PPR3", "source": "PPR", "title": "<i>E. coli</i>", "pubYear": "2020", "authorString": "Li A, Roy B.",
          "abstractText": "<h4>Results</h4>We saw 10<sup>5</sup> cells (p<0.05) &amp; more." },
    ] } });
    let server = serve(move |request| {
        assert_eq!(request.url.path(), "/europepmc/webservices/rest/search");
        assert_eq!(
            [parameter(request, "format"), parameter(request, "resultType")],
            ["json", "core"]
        );
        reply(200, &papers)
    });
    let found = search(&*open(json!({ "kind": "europe-pmc" }), &server), CLAIM).unwrap();
    assert_eq!(texts(&found), ["Results\n\nWe saw 10^5 cells (p<0.05) & more."]);
    assert_eq!((found[0].title.as_str(), found[0].date.as_deref()), ("E. coli", Some("2020")));
    assert_eq!(found[0].source.as_deref(), Some("Preprint, not peer-reviewed"));
    assert_eq!(found[0].authors.as_deref().unwrap(), ["Li A", "Roy B"]);
}

#[test]
fn the_guardian_gives_whole_articles_with_their_credit() {
    let articles = json!({ "response": { "status": "ok", "results": [
        { "id": "uk/1", "webTitle": "Bridge", "webUrl": "https://g.example/uk/1",
          "webPublicationDate": "2026-06-01T10:00:00Z", "fields": { "bodyText": "It opened.", "byline": "A Roy" } },
        { "id": "uk/2", "webTitle": "No fields" },
    ] } });
    let server = serve(move |request| {
        assert_eq!((request.method, request.url.path()), (Method::Get, "/search"));
        let sent = ["api-key", "type", "show-fields"].map(|name| parameter(request, name));
        assert_eq!(sent, [KEY, "article", "bodyText,byline"]);
        reply(200, &articles)
    });
    let found = search(&*keyed("guardian", &server), CLAIM).unwrap();
    assert_eq!(texts(&found), ["It opened."]);
    assert_eq!(found[0].authors.as_deref().unwrap(), ["A Roy"]);
    assert_eq!(found[0].date.as_deref(), Some("2026-06-01"));
}
