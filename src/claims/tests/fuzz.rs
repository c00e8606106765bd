use proptest::prelude::*;
use serde_json::json;

use super::spanned;
use super::with_llm::run;
use crate::host::fuzzing::{config, damage, is_named};

const TEXT: &str = "Zoë Reck runs İzmir’s 🌍 fair. She cut fares by 5% and opened 3 halls.";

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn whatever_an_llm_extracts_each_claim_has_its_own_words(damage in damage()) {
        let claims = [
            ("She cut fares by 5%", "Zoë Reck cut fares by 5%."),
            ("opened 3 halls", "Zoë Reck opened 3 halls."),
        ]
        .map(|(span, claim)| json!({"span": span, "claim": claim, "queries": ["fair"], "hypothetical": "So."}));
        let answer = json!({"sentences": [{"id": "S2", "kind": "fact", "claims": claims}]});
        match run(TEXT, 200, damage.to_json(&answer)).0 {
            Err(failure) => prop_assert!(is_named(&failure), "{failure:?}"),
            Ok(found) => {
                prop_assert!(found.len() >= 2);
                for candidate in found {
                    prop_assert!(!spanned(TEXT, &candidate).trim().is_empty());
                    prop_assert!(candidate.claim.text.matches(char::is_numeric).all(|digit| TEXT.contains(digit)));
                }
            }
        }
    }
}
