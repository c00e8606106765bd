use super::*;
use crate::host::fuzzing::{config, damage, is_named};
use crate::privacy::register::REGISTER_KEY;

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn a_damaged_map_is_used_or_refused_untouched(damage in damage()) {
        let sound = device(&[INTERVIEW]);
        sent(&gate(&sound), "Okafor");
        correct(&sound, json!({"action": "keep", "name": "Mark"})).unwrap();
        for bytes in damage.to_file(&sound.storage.entries.borrow()[REGISTER_KEY]) {
            let device = device(&[INTERVIEW, "Ines Varga came."]);
            device.storage.entries.borrow_mut().insert(REGISTER_KEY.to_owned(), bytes.clone());
            match block_on(gate(&device).outbound("Jane Okafor met Ines Varga.")) {
                Err(failure) => {
                    prop_assert!(is_named(&failure), "{failure:?}");
                    prop_assert_eq!(&device.storage.entries.borrow()[REGISTER_KEY], &bytes);
                }
                Ok(text) => {
                    prop_assert!(!text.as_str().contains("Varga"), "{}", text.as_str());
                    correct(&device, json!({"action": "forget", "name": "Ines Varga"})).unwrap();
                    block_on(name_store(&device).names(true)).unwrap();
                }
            }
        }
    }
}
