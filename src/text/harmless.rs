//! Keeps text from logs harmless wherever it is shown.

/// One argument of a suggested command, safe to paste into a POSIX shell.
pub fn shell_word(text: &str) -> String {
    let plain = |c: char| c.is_ascii_alphanumeric() || "/._-+:@".contains(c);
    let text = text.replace('`', "?");
    if !text.is_empty() && text.chars().all(plain) { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// Text with nothing in it that a terminal would act on.
pub fn printable(text: &str) -> String {
    let reorders_text = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| match c {
            '\t' | '\n' => ' ',
            c if c.is_control() || reorders_text(c) => char::REPLACEMENT_CHARACTER,
            c => c,
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_from_a_log_stays_one_shell_word() {
        assert_eq!(shell_word("/srv/store"), "/srv/store");
        assert_eq!(shell_word("/a; rm $(x) 'b'"), r"'/a; rm $(x) '\''b'\'''");
    }
}
