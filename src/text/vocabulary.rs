//! The words that the products' own warnings, errors and exceptions are made of.
//!
//! The list has each word that two or more such statements of RocketMQ 4.9 and 5.5, Kafka 3.9 and 4.3 or ZooKeeper 3.8
//! hold, and those of the catalogue's patterns. A word that is missing only makes a quote shorter.

use std::sync::LazyLock;

use foldhash::HashSet;

static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| include_str!("vocabulary.txt").split_whitespace().collect());

/// Each of its words is the products' own. `putMessage` and `FLUSH_DISK` have two words each.
pub fn has_only_product_words(token: &str) -> bool {
    let mut words = token.as_bytes().chunk_by(|a, b| {
        a.is_ascii_alphabetic() == b.is_ascii_alphabetic() && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
    });
    let is_known = |word: &[u8]| match str::from_utf8(word) {
        Ok(word) if word.starts_with(|c: char| c.is_ascii_alphabetic()) => {
            // The `s` of `broker's`, or the `t` of `can't`.
            matches!(word, "s" | "t") || WORDS.contains(word) || WORDS.contains(word.to_ascii_lowercase().as_str())
        }
        _ => word.is_ascii(),
    };
    words.all(is_known)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_compound_is_known_by_its_parts() {
        let tokens = ["putMessage", "FLUSH_DISK_TIMEOUT", "broker's", "250ms", "hunter", "sendHunter", "你好"];
        assert_eq!(tokens.map(has_only_product_words), [true, true, true, true, false, false, false]);
    }
}
