//! Gathers each language's files under `src/` into one text, so that a new file needs no registering.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

const ENDINGS: [&str; 3] = ["en.ftl", "zh.ftl", "zh.toml"];

fn main() -> Result<(), Box<dyn Error>> {
    for ending in ENDINGS {
        let mut texts = String::new();
        for entry in walkdir::WalkDir::new("src").sort_by_file_name() {
            let path = entry?.into_path();
            if path.to_string_lossy().ends_with(&format!(".{ending}")) {
                texts += &fs::read_to_string(path)?;
                texts.push('\n');
            }
        }
        fs::write(Path::new(&env::var("OUT_DIR")?).join(ending), texts)?;
    }
    println!("cargo::rustc-env=PROFILE={}", env::var("PROFILE")?);
    println!("cargo::rerun-if-changed=src");
    Ok(())
}
