//! Prints the check-worthiness features of each line, with tabs between them, so that
//! `fit-checkworthiness.py` fits on exactly what the core computes.

fn main() -> std::io::Result<()> {
    for line in std::io::stdin().lines() {
        println!("{}", Vec::from_iter(plumbline::claims::worth_features(&line?)).join("\t"));
    }
    Ok(())
}
