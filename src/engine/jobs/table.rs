//! A table of tasks makes both their dispatch and their TypeScript types.

use crate::host::{Failure, FailureKind};

/// Each row names a method of the engine, which takes the input and the job's `Events`.
macro_rules! tasks {
    ($table:ident, $dispatch:ident: $($(#[doc = $doc:literal])* $name:ident($input:ty) -> $output:ty;)*) => {
        impl $crate::engine::Engine {
            /// `None` if this table has no such task.
            pub(in $crate::engine) async fn $dispatch(
                &self,
                task: &str,
                input: &mut serde_json::Value,
                events: $crate::engine::Events<'_>,
            ) -> $crate::host::Result<Option<serde_json::Value>> {
                match task {
                    $(stringify!($name) => {
                        let input: $input = serde_json::from_value(input.take())
                            .map_err(|error| $crate::engine::jobs::table::unfit(task, &error))?;
                        let output: $output = self.$name(input, events).await?;
                        serde_json::to_value(output).map(Some).map_err($crate::host::Failure::internal)
                    })*
                    _ => Ok(None),
                }
            }
        }

        #[cfg(test)]
        #[derive(ts_rs::TS)]
        #[expect(dead_code, reason = "only its TypeScript form is used")]
        pub(in $crate::engine) struct $table {
            $($(#[doc = $doc])* $name: $crate::engine::jobs::table::Task<$input, $output>,)*
        }
    };
}

pub(crate) use tasks;

#[cfg(test)]
#[derive(ts_rs::TS)]
#[expect(dead_code, reason = "only its TypeScript form is used")]
pub(crate) struct Task<Input, Output> {
    input: Input,
    output: Output,
}

pub(crate) fn unfit(task: &str, error: &serde_json::Error) -> Failure {
    // Serde quotes the value that it refused, which could be a key.
    let cause: String = error.to_string().split('"').step_by(2).collect::<Vec<_>>().join("…");
    Failure::new(
        FailureKind::Input,
        format!("The input of \"{task}\" has the wrong form: {cause}."),
        "Correct it and try again.",
    )
}
