//! The docs say what the program does. `UPDATE_EXPECTED=1 cargo test` rewrites the generated ones.

use std::fs;

use crate::support::*;

#[test]
fn generated_pages_are_current() {
    assert_file_holds("docs/causes.md", &text(&["explain", "--format", "markdown"]));
    assert_file_holds("docs/example-report.md", &text(&["report", SLOW_DISK]));
}

/// A `console` block is a command and what it prints, or how that begins. An `sh` block's commands only have to
/// succeed.
#[test]
fn the_readme_commands_run_and_print_what_it_shows() {
    assert!(run_commands_of("README.md") >= 8);
    assert!(run_commands_of("README.zh-CN.md") >= 4);
    assert!(run_commands_of("docs/guide.md") >= 6);
}

fn run_commands_of(page: &str) -> usize {
    let readme = fs::read_to_string(root().join(page)).unwrap();
    let run_line = |line: &str| {
        let arguments = line.strip_prefix("cargo run -- ").or(line.strip_prefix("mqdoctor "))?;
        let pieces = arguments.split('"').enumerate();
        Some(text(
            &pieces
                .flat_map(
                    |(index, piece)| if index % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() },
                )
                .collect::<Vec<_>>(),
        ))
    };
    let mut commands = 0;
    for block in readme.split("```").skip(1).step_by(2) {
        if let Some((command, shown)) = block.strip_prefix("console\n$ ").and_then(|session| session.split_once('\n')) {
            let printed = run_line(command).unwrap();
            assert!(printed.starts_with(shown.trim_end_matches("…\n")), "{command} now prints:\n{printed}");
            commands += 1;
        } else {
            commands += block.lines().filter_map(|line| run_line(line.split(" #").next()?)).count();
        }
    }
    commands
}
