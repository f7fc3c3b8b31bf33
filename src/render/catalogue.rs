//! The catalogue in Chinese: every `.zh.toml` under `src/`, joined by `build.rs`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::phrase::EntryPart;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Translation {
    meaning: String,
    harmless: Option<String>,
    check: Option<String>,
    risk: Option<String>,
}

static BY_ID: LazyLock<BTreeMap<String, Translation>> = LazyLock::new(|| {
    toml::from_str(include_str!(concat!(env!("OUT_DIR"), "/zh.toml"))).expect("a test parses the translations")
});

pub fn in_chinese(id: &str, part: EntryPart) -> Option<&'static str> {
    let translation = BY_ID.get(id)?;
    match part {
        EntryPart::Meaning => Some(&translation.meaning),
        EntryPart::Gist => translation.meaning.split_inclusive('。').next(),
        EntryPart::Harmless => translation.harmless.as_deref(),
        EntryPart::Check => translation.check.as_deref(),
        EntryPart::Risk => translation.risk.as_deref(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::products::formats;
    use crate::read::Catalogue;

    #[test]
    fn every_entry_has_the_same_parts_in_chinese() {
        let entries = Catalogue::new(&formats(), Vec::new()).entries;
        for entry in entries {
            for part in [EntryPart::Meaning, EntryPart::Harmless, EntryPart::Check, EntryPart::Risk] {
                assert_eq!(in_chinese(&entry.id, part).is_some(), entry.text(part).is_some(), "{} {part:?}", entry.id);
            }
        }
        assert_eq!(BY_ID.len(), entries.len());
    }
}
