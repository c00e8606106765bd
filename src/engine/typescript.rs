//! Keeps `pkg/core-types.ts` equal to the Rust types. `npm run types` rewrites it.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use super::JobEvent;
use super::tasks::Tasks;
use crate::models::{Entailment, ModelProgress, Pair};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/pkg/core-types.ts");

/// Collects the declaration of a type, and of every type that it names.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() {
            return T::visit_generics(self);
        }
        let declaration =
            format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        if self.by_name.insert(T::ident(&self.config), declaration).is_none() {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn typescript_types_are_current() {
    let config = Config::new().with_large_int("number");
    let mut declarations = Declarations { config, by_name: BTreeMap::new() };
    declarations.visit::<Tasks>();
    declarations.visit::<(JobEvent, ModelProgress, Pair, Entailment)>();
    let body: Vec<_> = declarations.by_name.into_values().collect();
    let current =
        format!("// Generated from the Rust types by `npm run types`.\n\n{}", body.join("\n"));
    if std::env::var_os("WRITE_TYPES").is_some() {
        std::fs::write(FILE, &current).unwrap();
    }
    assert!(std::fs::read_to_string(FILE).unwrap() == current, "run `npm run types`");
}
