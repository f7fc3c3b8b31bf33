//! The lines of a Java stack trace.

/// `java.io.IOException: text`, or the same after `Caused by: `.
pub fn is_exception_line(line: &str) -> bool {
    exception_in(line).is_some()
}

/// `at Class.method(File.java:12)`, or the `... 3 more` that ends a trace.
pub fn is_frame(line: &[u8]) -> bool {
    let line = line.trim_ascii_start();
    line.starts_with(b"at ") || line.starts_with(b"... ")
}

/// The exception that the line begins with, from its package on.
pub fn exception_in(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let line = line.strip_prefix("Caused by: ").unwrap_or(line);
    let class = line.split([':', ' ']).next()?;
    let is_a_class =
        class.contains('.') && class.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '_' | '$'));
    (is_a_class && (class.contains("Exception") || class.ends_with("Error"))).then_some(line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_is_no_exception() {
        assert_eq!(exception_in("Caused by: java.io.IOException: Map failed"), Some("java.io.IOException: Map failed"));
        assert!(is_exception_line("java.lang.NullPointerException"));
        assert!(!is_exception_line("\tat sun.nio.fs.UnixException.translateToIOException(UnixException.java:92)"));
    }
}
