use std::cell::Cell;

use futures::executor::block_on;
use sha2::{Digest, Sha256};

use super::*;
use crate::host::fakes::{FakeServer, MemoryStorage, reply};
use crate::host::{FailureKind, NetworkError, Remedy, Request, Response};
use crate::models::catalogue::File;

const WEIGHTS: &str = "Four parts of sixteen bytes stand in for the weights.";

fn entry() -> Entry {
    let file = |name, text: &str| File {
        name,
        bytes: text.len(),
        sha256: format!("{:x}", Sha256::digest(text)).leak(),
    };
    Entry {
        role: Role::Judge,
        repository: "Owner/Tiny",
        revision: "pinned",
        licence: "MIT",
        config: file("config.json", "{}"),
        tokenizer: file("tokenizer.json", "{}"),
        weights: file("model.safetensors", WEIGHTS),
    }
}

fn file_for<'a>(request: &Request, weights: &'a str) -> &'a str {
    if request.url.path().ends_with(".json") { "{}" } else { weights }
}

fn range_of(request: &Request) -> (usize, usize) {
    let (start, last) = request.headers[0].1["bytes=".len()..].split_once('-').unwrap();
    (start.parse().unwrap(), last.parse().unwrap())
}

fn serve(request: &Request, weights: &str) -> Result<Response, NetworkError> {
    let (start, last) = range_of(request);
    Ok(reply(206, &file_for(request, weights)[start..=last]))
}

fn origin(server: &Rc<FakeServer>) -> Origin {
    Origin::server(server.network(), Some("http://mirror.test/hub/")).unwrap()
}

fn download(storage: &MemoryStorage, server: &Rc<FakeServer>) -> Result<()> {
    block_on(download::download(
        storage,
        &origin(server),
        (&entry(), &entry().files()),
        &Demand::default(),
        &|_| (),
    ))
}

fn stored_weights(storage: &MemoryStorage) -> String {
    let entries = storage.entries.borrow();
    let parts = entries.iter().filter(|(key, _)| key.starts_with("owner.tiny.model.safetensors"));
    parts.map(|(_, part)| String::from_utf8_lossy(part)).collect()
}

#[test]
fn a_first_start_offline_names_the_cause_and_keeps_nothing() {
    let storage = Rc::new(MemoryStorage::default());
    let installer = Installer {
        storage: storage.clone(),
        origin: origin(&FakeServer::new(|_| Err(NetworkError::Unreachable))),
        keep_downloads: true,
        on_progress: Box::new(|progress| assert_eq!(progress.stage, ModelStage::Downloading)),
    };
    let failure = block_on(installer.open(&entry(), Share::WHOLE)).err().unwrap();
    assert_eq!(failure.kind, FailureKind::Model);
    assert_eq!(
        failure.message,
        "The judge model could not be downloaded: mirror.test could not be reached."
    );
    assert!(storage.entries.borrow().is_empty());
}

#[test]
fn a_cut_download_resumes_with_the_missing_parts() {
    let storage = MemoryStorage::default();
    let cutting = FakeServer::new(|request| match range_of(request) {
        (32.., _) => Err(NetworkError::Interrupted),
        _ => serve(request, WEIGHTS),
    });
    assert!(download(&storage, &cutting).unwrap_err().next_step.contains("resumes"));

    let sound = FakeServer::new(|request| serve(request, WEIGHTS));
    download(&storage, &sound).unwrap();
    let ranges: Vec<_> = sound.requests.borrow().iter().map(range_of).collect();
    assert_eq!(ranges, [(32, 47), (48, WEIGHTS.len() - 1)]);
    assert_eq!(stored_weights(&storage), WEIGHTS);
}

#[test]
fn a_file_with_the_wrong_checksum_is_not_kept() {
    let changed = FakeServer::new(|request| serve(request, &WEIGHTS.replace("Four", "Five")));
    let login_page = FakeServer::new(|request| Ok(reply(200, file_for(request, "<h1>Log in"))));
    for server in [changed, login_page] {
        let storage = MemoryStorage::default();
        let failure = download(&storage, &server).unwrap_err();
        assert!(failure.message.contains("model.safetensors with the wrong checksum"));
        assert_eq!(stored_weights(&storage), "");
    }
}

#[test]
fn a_part_damaged_in_storage_is_fetched_again() {
    let storage = MemoryStorage::default();
    let server = FakeServer::new(|request| serve(request, WEIGHTS));
    download(&storage, &server).unwrap();
    block_on(storage.put("owner.tiny.model.safetensors.part-001", &[0; 16])).unwrap();
    download(&storage, &server).unwrap();
    assert_eq!(stored_weights(&storage), WEIGHTS);
}

#[test]
fn main_is_asked_for_once_the_pinned_revision_proves_missing() {
    let server = FakeServer::new(|request| {
        if request.url.path().contains("/main/") {
            serve(request, WEIGHTS)
        } else {
            Ok(reply(404, ""))
        }
    });
    download(&MemoryStorage::default(), &server).unwrap();
    let requests = server.requests.borrow();
    assert_eq!(requests[0].url.path(), "/hub/Owner/Tiny/resolve/pinned/config.json");
    assert!(requests[1..].iter().all(|request| request.url.path().contains("/main/")));

    let failure = download(&MemoryStorage::default(), &FakeServer::new(|_| Ok(reply(404, ""))));
    assert!(failure.unwrap_err().message.contains("has no config.json for Owner/Tiny"));
}

#[test]
fn a_server_that_ignores_ranges_sends_each_file_once() {
    let storage = MemoryStorage::default();
    let server = FakeServer::new(|request| Ok(reply(200, file_for(request, WEIGHTS))));
    download(&storage, &server).unwrap();
    assert_eq!(server.requests.borrow().len(), 3);
    assert_eq!(stored_weights(&storage), WEIGHTS);
}

#[test]
fn a_passing_error_is_waited_out_and_a_lasting_one_is_named() {
    let busy = Cell::new(true);
    let flaky = FakeServer::new(move |request| {
        if busy.replace(!busy.get()) { Ok(reply(503, "")) } else { serve(request, WEIGHTS) }
    });
    download(&MemoryStorage::default(), &flaky).unwrap();

    let failure = download(&MemoryStorage::default(), &FakeServer::new(|_| Ok(reply(503, ""))));
    assert!(failure.unwrap_err().message.contains("HTTP status 503"));
}

#[test]
fn a_range_that_stalls_is_asked_for_again() {
    let stalls = Cell::new(true);
    let server = FakeServer::new(move |request| {
        if stalls.replace(false) {
            Err(NetworkError::TimedOut(20))
        } else {
            serve(request, WEIGHTS)
        }
    });
    let storage = MemoryStorage::default();
    download(&storage, &server).unwrap();
    assert_eq!(stored_weights(&storage), WEIGHTS);
}

#[test]
fn a_server_that_turns_browsers_away_is_named_so_that_access_can_be_asked() {
    let network = FakeServer::new(|_| Err(NetworkError::Unreachable)).network();
    for (given, mirror) in [(None, None), (Some("http://m.test/hub"), Some("http://m.test".into()))]
    {
        let (storage, origin) = (MemoryStorage::default(), Origin::server(network.clone(), given));
        let outcome = block_on(download::download(
            &storage,
            &origin.unwrap(),
            (&entry(), &entry().files()),
            &Demand::default(),
            &|_| (),
        ));
        assert_eq!(outcome.unwrap_err().remedy, Some(Remedy::AllowModels { mirror }));
    }
}

#[test]
fn any_range_is_read_across_parts() {
    let (storage, entry) = (MemoryStorage::default(), entry());
    download(&storage, &FakeServer::new(|request| serve(request, WEIGHTS))).unwrap();
    let mut parts = Parts::new(&storage, &entry, entry.weights);
    for end in 0..=WEIGHTS.len() {
        for start in 0..=end {
            assert_eq!(block_on(parts.read(start..end)).unwrap(), WEIGHTS.as_bytes()[start..end]);
        }
    }
}

#[test]
fn a_part_that_the_quantiser_waits_for_is_fetched_next_and_only_once() {
    let (storage, entry, demand) = (MemoryStorage::default(), entry(), Demand::default());
    let server = FakeServer::new(|request| serve(request, WEIGHTS));
    let mut parts = Parts::new(&storage, &entry, entry.weights);
    parts.demand = Some(&demand);
    let (origin, files) = (origin(&server), [entry.weights]);
    let download = download::download(&storage, &origin, (&entry, &files), &demand, &|_| ());
    let (end, downloaded) = block_on(join(parts.read(48..WEIGHTS.len()), download));
    assert_eq!((end.unwrap(), downloaded), (WEIGHTS[48..].into(), Ok(())));
    let starts = Vec::from_iter(server.requests.borrow().iter().map(|it| range_of(it).0));
    assert_eq!(starts, [48, 0, 16, 32]);
}

#[test]
fn a_mirror_must_be_a_plain_web_address() {
    let server = FakeServer::new(|_| Err(NetworkError::Unreachable));
    for address in ["", "mirror.test", "file:///models", "https://me:secret@mirror.test"] {
        let failure = Origin::server(server.network(), Some(address)).err().unwrap();
        assert_eq!(failure.kind, FailureKind::Settings);
    }
}

#[test]
fn downloads_are_completed_and_outlive_a_folder_of_models() {
    struct Empty;
    #[async_trait::async_trait(?Send)]
    impl Folder for Empty {
        async fn read(&self, _: &str, _: std::ops::Range<usize>) -> Result<Vec<u8>> {
            Ok(Vec::new())
        }
    }
    let storage = Rc::new(MemoryStorage::default());
    let installer = |origin| Installer {
        storage: storage.clone(),
        origin,
        keep_downloads: false,
        on_progress: Box::new(|_| ()),
    };
    let spare = |origin| block_on(installer(origin).spare_files(&entry())).unwrap().len();
    assert_eq!(spare(Origin::Folder(Box::new(Empty))), 3);

    let server = FakeServer::new(|request| serve(request, WEIGHTS));
    download(&storage, &server).unwrap();
    assert_eq!((spare(Origin::Folder(Box::new(Empty))), spare(origin(&server))), (0, 3));

    storage.entries.borrow_mut().remove("owner.tiny.model.safetensors.part-002").unwrap();
    server.requests.borrow_mut().clear();
    block_on(installer(origin(&server)).complete_downloads(&entry())).unwrap();
    assert_eq!(Vec::from_iter(server.requests.borrow().iter().map(range_of)), [(32, 47)]);
    assert_eq!(stored_weights(&storage), WEIGHTS);
}
