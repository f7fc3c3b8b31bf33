//! Gathers each language's files under `src/` into one text, and each product's catalogue into another, so that a new
//! file needs no registering.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

const LANGUAGE_ENDINGS: [&str; 3] = ["en.ftl", "zh.ftl", "zh.toml"];

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for ending in LANGUAGE_ENDINGS {
        fs::write(out.join(ending), joined(Path::new("src"), |name| name.ends_with(&format!(".{ending}")))?)?;
    }
    for product in fs::read_dir("src/products")? {
        let product = product?;
        let catalogue = product.path().join("catalogue");
        if catalogue.is_dir() {
            let text = joined(&catalogue, |name| name.ends_with(".toml") && !name.ends_with(".zh.toml"))?;
            // Every run reads the catalogue. As JSON it saves a fifth of the time that a small incident takes.
            let entries = serde_json::to_string(&toml::from_str::<toml::Table>(&text)?["message"])?;
            fs::write(out.join(product.file_name()).with_extension("json"), entries)?;
        }
    }
    println!("cargo::rustc-env=PROFILE={}", env::var("PROFILE")?);
    println!("cargo::rerun-if-changed=src");
    Ok(())
}

fn joined(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Result<String, Box<dyn Error>> {
    let mut texts = String::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if is_wanted(&path.to_string_lossy()) {
            texts += &fs::read_to_string(path)?;
            texts.push('\n');
        }
    }
    Ok(texts)
}
