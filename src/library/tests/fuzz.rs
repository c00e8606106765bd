use futures::executor::block_on;
use proptest::prelude::*;
use proptest::sample::Index;

use super::format::format_1;
use super::support::*;
use crate::host::fuzzing::{config, damage, is_named};
use crate::library::manifest::MANIFEST_KEY;
use crate::library::{Filter, SearchMode};

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn a_damaged_library_gives_true_documents_or_is_refused_untouched(
        damage in damage(),
        blob in any::<Index>(),
    ) {
        let sound = format_1();
        let blob = *blob.get(&sound.keys().map(String::as_str).collect::<Vec<_>>());
        let manifests = damage.to_file(&sound[MANIFEST_KEY]).map(|bytes| (MANIFEST_KEY, bytes));
        for (key, bytes) in manifests.into_iter().chain([(blob, damage.to_bytes(&sound[blob]))]) {
            let mut files = sound.clone();
            files.insert(key.to_owned(), bytes);
            let disk = Disk::holding(files.clone());
            let library = open(&disk);
            match block_on(library.add(notes(10..11))) {
                Err(failure) => prop_assert!(is_named(&failure) && disk.files() == files, "{failure:?}"),
                Ok(_) => {
                    let hits = search(&library, SearchMode::Hybrid, "birds", &Filter::default(), 20);
                    let written = notes(0..11);
                    prop_assert!(hits.unwrap().iter().all(|hit| written.contains(&hit.passage.document)));
                    prop_assert!(contents(&open(&disk)).contains_key("10"));
                }
            }
        }
    }
}
