use futures::executor::block_on;
use proptest::prelude::*;

use super::{DomainList, DomainNote, Standing};
use crate::host::Result;
use crate::host::fakes::MemoryStorage;
use crate::host::fuzzing::{config, damage, is_named, text_of};

const LIST: &str = r#"{"version": 1, "domains": [
    {"domain": "courier.example", "standing": "trusted", "kind": "news", "owner": "Osk Media"},
    {"domain": "https://www.blog.example/about", "standing": "blocked", "stance": "Satire"}
]}"#;

/// Either each note can be looked up in what was stored, or nothing was stored.
fn import(notes: Result<Vec<DomainNote>>) {
    let storage = MemoryStorage::default();
    match notes.and_then(|notes| block_on(DomainList::change(&storage, notes))) {
        Err(failure) => assert!(is_named(&failure) && storage.entries.borrow().is_empty()),
        Ok(list) => {
            assert_eq!(block_on(DomainList::load(&storage)).unwrap(), list);
            assert!(list.domains.iter().all(|note| list.note_on(&note.domain) == Some(note)));
            // A colleague who imports it gets the same list.
            let shared =
                block_on(DomainList::change(&MemoryStorage::default(), list.domains.clone()));
            assert_eq!(shared.unwrap(), list);
        }
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_damaged_list_is_taken_whole_or_not_at_all(damage in damage()) {
        for file in damage.to_file(LIST.as_bytes()) {
            import(DomainList::parse(&String::from_utf8_lossy(&file)).map(|list| list.domains));
        }
    }

    #[test]
    fn any_domain_is_tidied_once_or_refused(
        domain in text_of("https://|www\\.|m\\.|\\*\\.|[a-zA-Z]{1,4}\\.?|xn--|[0-9]{1,3}\\.|[@:_]|%2e"),
    ) {
        let (domain, standing) = (domain.replace(' ', ""), Some(Standing::Blocked));
        import(Ok(vec![DomainNote { domain, standing, ..DomainNote::default() }]));
    }
}

#[test]
fn a_domain_that_would_not_be_read_again_is_refused() {
    let note = DomainNote { domain: "site.1..".into(), ..DomainNote::default() };
    assert!(block_on(DomainList::change(&MemoryStorage::default(), vec![note])).is_err());
}
