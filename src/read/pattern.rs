//! The patterns of the catalogue: literal text, in which `*` stands for any text.

use std::cmp::Reverse;
use std::ops::Range;

use super::fields::find;

/// Where in the line the pattern is.
pub fn place_of(pattern: &str, line: &str) -> Option<Range<usize>> {
    let (mut start, mut end) = (None, 0);
    for literal in literals(pattern) {
        let at = end + find(&line[end..], literal)?;
        start = start.or(Some(at));
        end = at + literal.len();
    }
    Some(start?..end)
}

/// The part of a pattern that is searched for. Of equals it is the first: the last is often a logger's name.
pub fn longest_literal(pattern: &str) -> &str {
    literals(pattern).min_by_key(|literal| Reverse(literal.len())).unwrap_or_default()
}

fn literals(pattern: &str) -> impl Iterator<Item = &str> {
    pattern.split('*').filter(|literal| !literal.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_must_come_in_order() {
        assert_eq!(place_of("segment * due to *time", "Deleting segment 4 due to retention time 9"), Some(9..40));
        assert_eq!(place_of("due to * segment", "Deleting segment 4 due to retention"), None);
        assert_eq!(longest_literal("a*the longest*b"), "the longest");
    }
}
