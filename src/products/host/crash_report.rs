//! HotSpot's `hs_err_pid*.log`.

use super::record::Cited;
use super::times::month_first;
use crate::model::{Ending, HostFact, ParsedEvent};
use crate::read::{Head, LineReader, name};
use crate::time::Stamp;

const CRASH: &str = "# A fatal error has been detected by the Java Runtime Environment";
const NO_MEMORY: &str = "# There is insufficient memory for the Java Runtime Environment";
const NO_HEAP: &str = "fatal error: OutOfMemory encountered";
const SERVER_CLASSES: [&str; 6] =
    ["kafka.Kafka", ".BrokerStartup", ".ProxyStartup", ".NamesrvStartup", ".ControllerStartup", ".QuorumPeerMain"];

/// Its first lines also go to standard output, but its sections do not.
pub fn fits(head: &Head<'_>) -> bool {
    (head.opens_with(CRASH) || head.opens_with(NO_MEMORY)) && head.mentions(&["S U M M A R Y", "T H R E A D"])
}

/// Java 8 gives the command and the time near the end, and later versions near the start.
#[derive(Default)]
pub struct CrashReport {
    ending: Option<(Ending, Cited)>,
    is_a_servers: bool,
    time: Option<Stamp>,
}

impl LineReader for CrashReport {
    fn take(&mut self, line: &str, number: u32, events: &mut Vec<ParsedEvent>) {
        // Under -XX:+CrashOnOutOfMemoryError it follows a line that only says `Internal Error`.
        if self.ending.is_none() || line.contains(NO_HEAP) {
            self.ending = ending(line).map(|ending| (ending, Cited::new(number, line.trim_start_matches(['#', ' ']))));
        }
        if line.starts_with("Command Line:") || line.starts_with("java_command:") {
            self.is_a_servers |= SERVER_CLASSES.iter().any(|class| line.contains(class));
        }
        if let Some(time) = line.strip_prefix("Time: ").or(line.strip_prefix("time: ")) {
            let stamp = time.split_once(' ').and_then(|(_weekday, rest)| month_first(rest)).map(|(stamp, _)| stamp);
            self.time = stamp.map(|stamp| if time.contains(" UTC") { Stamp::epoch(stamp.at.0) } else { stamp });
        }
        if let (Some((ending, cited)), Some(time)) = (&self.ending, self.time)
            && self.is_a_servers
            && events.is_empty()
        {
            events.push(cited.clone().event(time, HostFact::Ended(*ending)));
        }
    }
}

fn ending(line: &str) -> Option<Ending> {
    if line.starts_with(NO_MEMORY) {
        return Some(Ending::NoNativeMemory);
    }
    if line.contains(NO_HEAP) {
        return Some(Ending::NoHeap);
    }
    let words = line.strip_prefix("#  ")?;
    let signal =
        ["SIGSEGV", "SIGBUS", "SIGILL", "SIGFPE", "Internal Error"].into_iter().find(|known| words.starts_with(known));
    Some(Ending::JvmCrashed { signal: name(signal?)? })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::products::host::record::read;

    #[test]
    fn only_a_servers_report_counts() {
        let report = |class: &str| {
            read::<CrashReport>(&format!(
                "#\n{CRASH}:\n#\n#  SIGBUS (0x7) at pc=0x7f, pid=812, tid=815\nCommand Line: -Xmx1g {class}\n\
                 Time: Sat Dec 26 08:46:36 2026 UTC elapsed time: 0.16 seconds"
            ))
        };
        let crashed = HostFact::Ended(Ending::JvmCrashed { signal: "SIGBUS".into() });
        assert_eq!(report("kafka.Kafka server.properties"), [(4, "2026-12-26 08:46:36".into(), crashed)]);
        assert_eq!(report("org.logstash.Logstash"), []);
    }

    #[test]
    fn a_crash_on_running_out_of_heap_is_that_and_no_internal_error() {
        let report = read::<CrashReport>(&format!(
            "{CRASH}:\n#  Internal Error (debug.cpp:339), pid=8, tid=9\n#  {NO_HEAP}: Java heap space\n\
             Command Line: kafka.Kafka\nTime: Sat Dec 26 08:46:36 2026 UTC"
        ));
        assert_eq!((report[0].0, report[0].2), (3, HostFact::Ended(Ending::NoHeap)));
    }
}
