use serde_json::json;

use crate::sources::dates::normal_date;

#[test]
fn a_date_keeps_as_much_as_is_certain() {
    for (written, expected) in [
        (json!("2025-04-12T23:22:41-07:00"), Some("2025-04-12")),
        (json!("2025/4/2 09:00"), Some("2025-04-02")),
        (json!("Tue, 04 Mar 2025 17:00:00 GMT"), Some("2025-03-04")),
        (json!("Sept. 3rd, 2019"), Some("2019-09-03")),
        (json!("March 2020"), Some("2020-03")),
        (json!("2021-07"), Some("2021-07")),
        (json!("2021-02-30"), Some("2021-02")),
        (json!("2021-00-00"), Some("2021")),
        (json!("25.12.2020"), Some("2020-12-25")),
        (json!("12/25/2020"), Some("2020-12-25")),
        (json!("03/04/2020"), Some("2020")),
        (json!("2003-2004"), Some("2003")),
        (json!("20200304"), Some("2020-03-04")),
        (json!(1998), Some("1998")),
        (json!(1_700_000_000), Some("2023-11-14")),
        (json!(1_700_000_000_000_u64), Some("2023-11-14")),
        (json!("2 days ago"), None),
        (json!(0), None),
        (json!(null), None),
    ] {
        assert_eq!(normal_date(&written).as_deref(), expected, "{written}");
    }
}
