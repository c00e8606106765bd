//! Lists the folders of `lang/`, so that adding a language is adding a folder.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=lang");
    let folders = fs::read_dir("lang")?.flatten().filter(|it| it.path().is_dir());
    let mut codes: Vec<_> = folders.filter_map(|it| it.file_name().into_string().ok()).collect();
    codes.sort();
    let mut list = String::new();
    // The rules are written for English, so it needs no glossary.
    for code in codes.iter().filter(|code| *code != "en") {
        write!(list, "folder!({code:?}),")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("languages.rs"), format!("[{list}]"))?)
}
