//! Whether an endpoint's vectors are the embedder's. Another model's give nonsense and no error.

use crate::host::{Failure, FailureKind, Result};
use crate::library::Document;
use crate::models::Models;
use crate::sources::{Query, Source};

const MOST_ROWS: usize = 4;
/// One model gives 1 for one text, and a little less where a title or a prefix was embedded too.
const SAME_MODEL: f32 = 0.8;

/// A row as an endpoint holds it. Not every endpoint gives out its vectors.
pub struct StoredRow {
    pub document: Document,
    pub vector: Option<Vec<f32>>,
}

/// Embeds some of the rows again, and says so in a sentence. `blank` is a query without words.
pub async fn test_vectors(
    source: &dyn Source,
    rows: &[StoredRow],
    mut blank: Query,
    models: &dyn Models,
) -> Result<&'static str> {
    let rows = &rows[..rows.len().min(MOST_ROWS)];
    let mut fitting = 0;
    for StoredRow { document, vector } in rows {
        let Document { title, text, .. } = document;
        let mut fits = false;
        for own in models.embed(&[text.clone(), format!("{title}. {text}")]).await? {
            fits = fits
                || match vector {
                    Some(stored) => cosine(stored, &own) >= SAME_MODEL,
                    // The row must then be the nearest to its own words.
                    None => {
                        blank.vector = Some(own);
                        let found = source.nearest(&blank).await?;
                        found.first().is_some_and(|first| first.text == *text)
                    }
                };
        }
        fitting += usize::from(fits);
    }
    if 4 * fitting < 3 * rows.len() {
        let message = format!(
            "{} holds vectors from another model: its rows, embedded again, do not match them.",
            source.name()
        );
        let next_step = "Embed its rows with all-MiniLM-L6-v2. Until then it finds the wrong ones.";
        return Err(Failure::new(FailureKind::Settings, message, next_step));
    }
    // Among very few rows, each may come first by chance.
    Ok(match rows.len() < 3 && rows.iter().any(|row| row.vector.is_none()) {
        true => "It has too few rows to show which model made its vectors.",
        false => "Its rows were embedded again, and match its vectors.",
    })
}

fn cosine(a: &[f32], b: &[f32]) -> f32 {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()
}
