//! What only Kubernetes has of a pod: its output, that of its last run, and how that run ended.

use super::running::Running;
use super::target::Request;
use crate::phrase::Phrase;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::process::Command;

/// The fields that say how a container ended. Others hold its command line and its environment.
const TELLING_FIELDS: [&str; 7] =
    ["State", "Last State", "Reason", "Exit Code", "Started", "Finished", "Restart Count"];
/// A variable of the environment is indented like a state's fields, and may have any name.
const STATES: [&str; 2] = ["State", "Last State"];

/// The output, the output of the last run, and the description.
pub fn commands(pod: &str, request: &Request) -> [Command; 3] {
    let since = format!("--since={}m", request.minutes);
    [
        request.kubectl.in_container(&["logs", pod, "--timestamps", &since]),
        request.kubectl.in_container(&["logs", pod, "--timestamps", &since, "--previous"]),
        request.kubectl.command(&["describe", "pod", pod]),
    ]
}

pub fn fetch(pod: &str, request: &Request, folder: &Path) -> Result<(), Phrase> {
    let [output, previous, description] = commands(pod, request);
    let run = |command, save: &dyn Fn(&mut Running) -> io::Result<()>| {
        let mut running = Running::start(command, "", request.patience)?;
        let outcome = save(&mut running);
        running.finish(outcome)
    };
    let copy_to = |name: &str, running: &mut Running| match io::copy(running, &mut File::create(folder.join(name))?)? {
        0 => fs::remove_file(folder.join(name)),
        _ => Ok(()),
    };
    let has_output = run(output, &|running| copy_to("stdout.log", running));
    // This fails for every pod that has not been restarted.
    _ = run(previous, &|running| copy_to("stdout-previous.log", running));
    has_output.and(run(description, &|running| {
        let mut text = String::new();
        running.read_to_string(&mut text)?;
        if text.is_empty() { Ok(()) } else { fs::write(folder.join("describe.txt"), without_secrets(&text)) }
    }))
}

fn without_secrets(description: &str) -> String {
    let (mut section, mut field, mut kept) = ("", "", String::new());
    for line in description.lines() {
        let (key, value) = line.trim().split_once(':').unwrap_or((line, "?"));
        let indent = line.len() - line.trim_start().len();
        match indent {
            0 => section = key,
            4 => field = key,
            _ => {}
        }
        let is_kept = match section {
            "Name" | "Events" => true,
            "Containers" if indent <= 2 => value.is_empty(),
            "Containers" => TELLING_FIELDS.contains(&key) && (indent == 4 || STATES.contains(&field)),
            _ => false,
        };
        kept.extend(is_kept.then_some([line, "\n"]).into_iter().flatten());
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_description_keeps_how_it_ended_and_loses_its_environment() {
        let ending = "    Last State:     Terminated\n      Reason:       OOMKilled\n";
        let described = format!(
            "Name:  kafka-0\nAnnotations:  token: abc\nContainers:\n  kafka:\n    Args:\n      --password=abc\n\
             {ending}    Environment:\n      Reason:  abc\n"
        );
        assert_eq!(without_secrets(&described), format!("Name:  kafka-0\nContainers:\n  kafka:\n{ending}"));
    }
}
