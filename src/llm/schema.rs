//! The JSON schema of an answer's type, in the form that every provider takes.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Value, json};

/// Every property is required and no other allowed, with no reference, range or description.
pub fn schema_of<T: JsonSchema>() -> Value {
    let strict = RecursiveTransform(|schema: &mut schemars::Schema| {
        let Some(keywords) = schema.as_object_mut() else { return };
        keywords
            .retain(|name, _| ["type", "enum", "anyOf", "items", "properties"].contains(&&**name));
        if let Some(Value::Object(properties)) = keywords.get("properties") {
            let names: Vec<_> = properties.keys().cloned().collect();
            keywords.insert("required".into(), json!(names));
            keywords.insert("additionalProperties".into(), false.into());
        }
    });
    let settings = SchemaSettings::default().with(|settings| {
        settings.meta_schema = None;
        settings.inline_subschemas = true;
    });
    settings.with_transform(strict).into_generator().into_root_schema_for::<T>().to_value()
}
