//! The kernel's lines, from dmesg, syslog or the journal, and systemd's about a server's unit.

use std::sync::LazyLock;

use regex::Regex;

use super::record::Cited;
use super::times::{absolute, month_first};
use crate::model::{Ending, HostFact, HostRecord, Name, ParsedEvent};
use crate::read::{Head, LineReader, after, integer, integer_after, name};
use crate::time::Stamp;

/// dmesg's `[ 2148.226453] `, `[Sat Dec 26 17:00:00 2026] ` or ISO time, or syslog's time, host and program.
static PREFIX: LazyLock<Regex> = LazyLock::new(|| {
    let uptime = r"\[ *[0-9]+\.[0-9]{6}\] ";
    let of_dmesg = r"\[[^ ]+ +(?<ctime>[^\]]+ [0-9]{4})\] |(?<iso>[0-9-]{10}T[0-9:]{8},[0-9]{6}[+-][0-9:]+) ";
    let of_syslog = r"(?<logged>[^ ]+(?: +[0-9]+ [0-9:.]+)?) (?<host>[^ ]+) (?:kernel|systemd(?:\[[0-9]+\])?): ";
    Regex::new(&format!("^(?:{of_dmesg}|{of_syslog}(?:{uptime})?|{uptime})")).expect("fixed patterns")
});

/// Floppy and CD drives, which fail whenever they are probed.
const IDLE_DEVICES: [&str; 2] = ["fd", "sr"];
const SERVER_WORDS: [&str; 5] = ["kafka", "broker", "namesrv", "zookeeper", "mq"];
const BYSTANDER_WORDS: [&str; 8] = ["exporter", "connect", "dashboard", "console", "mirror", "rest", "dbus", "rabbit"];

pub fn fits(head: &Head<'_>) -> bool {
    let sample: Vec<&str> = head.text.lines().filter(|line| !line.trim().is_empty()).take(20).collect();
    let may_be_one = |line: &str| line.starts_with('[') || line.contains(" kernel: ") || line.contains(" systemd");
    let is_dmesg = head.file_name.contains("dmesg");
    let is_one = |line: &&&str| {
        // An application can stamp its lines in brackets or with microseconds too.
        let is_telling = |prefix: regex::Captures<'_>| {
            let is_common = prefix.name("iso").is_some() || prefix.name("ctime").is_some();
            !is_common || is_dmesg || head.mentions(&["Linux version", "oom-killer", "EXT4-fs", "XFS (", "I/O error, "])
        };
        (may_be_one(line) || is_dmesg) && PREFIX.captures(line).is_some_and(is_telling)
    };
    2 * sample.iter().filter(is_one).count() > sample.len()
}

/// The report of a kill runs over many lines, and the last names the victim.
#[derive(Default)]
pub struct SystemLog {
    is_at_a_limit: bool,
    limit_bytes: Option<u64>,
    unit: Option<Name>,
}

impl LineReader for SystemLog {
    fn take(&mut self, line: &str, number: u32, events: &mut Vec<ParsedEvent>) {
        let Some(prefix) = PREFIX.captures(line) else { return };
        let message = &line[prefix.get_match().end()..];
        let Some(fact) = self.kill(message).or_else(|| of_the_kernel(message)).or_else(|| of_systemd(message)) else {
            return;
        };
        let time =
            ["ctime", "iso", "logged"].iter().find_map(|part| prefix.name(part)).map_or("", |time| time.as_str());
        let (when, lacks_year) = match (month_first(time), Stamp::at_start(time.as_bytes())) {
            (Some((stamp, year)), _) => (stamp, year.is_none()),
            (None, stamp) => (stamp.map_or(Stamp::MISSING, |(stamp, _)| absolute(stamp)), false),
        };
        let about = prefix.name("host").and_then(|host| name(host.as_str()));
        let record = HostRecord { fact, about, lacks_year };
        // Errors come by the thousand, and one a second shows as much.
        let is_a_repeat = events.last().is_some_and(|last| last.when == when && last.host_record() == Some(&record));
        if !is_a_repeat {
            events.push(Cited::new(number, message).event(when, record));
        }
    }
}

impl SystemLog {
    fn kill(&mut self, message: &str) -> Option<HostFact> {
        if message.contains("invoked oom-killer") {
            *self = Self::default();
        } else if message.starts_with("memory: usage ") {
            self.limit_bytes = integer_after(message, "limit ").map(|kib| u64::from(kib) << 10);
        } else if let Some(group) = after(message, "task_memcg=").and_then(|rest| rest.split(',').next()) {
            self.unit = group.rsplit('/').next().filter(|unit| unit.ends_with(".service")).and_then(name);
        }
        self.is_at_a_limit |= message.starts_with("Memory cgroup out of memory");
        let victim = after(message, "Killed process ")?;
        let Self { is_at_a_limit, limit_bytes, unit } = std::mem::take(self);
        if !victim.contains(" (java)") || unit.is_some_and(|unit| !is_a_servers(&unit)) {
            return None;
        }
        let resident_bytes = integer_after(victim, "anon-rss:").map(|kib| u64::from(kib) << 10);
        let ending =
            if is_at_a_limit { Ending::AtItsLimit { limit_bytes, unit } } else { Ending::HostFull { resident_bytes } };
        Some(HostFact::Ended(ending))
    }
}

fn is_a_servers(unit: &str) -> bool {
    let has_any = |words: &[&str]| words.iter().any(|word| unit.to_lowercase().contains(word));
    has_any(&SERVER_WORDS) && !has_any(&BYSTANDER_WORDS)
}

fn of_the_kernel(message: &str) -> Option<HostFact> {
    let has = |words: &str| message.contains(words);
    if let Some(device) = failed_device(message) {
        Some(HostFact::DiskError { device })
    } else if message.starts_with("INFO: task ") {
        Some(HostFact::DiskHung { seconds: integer_after(message, "blocked for more than ")? })
    } else if message.starts_with("nvme ") && has(" timeout, ") {
        // nvme_core.io_timeout, unless it was changed.
        Some(HostFact::DiskHung { seconds: 30 })
    } else if has("soft lockup - CPU") {
        Some(HostFact::CpuStuck { seconds: integer_after(message, "stuck for ")? })
    } else if has("Link is Down") || has(": Link down") {
        let before = message.split([':', ' ']).take_while(|word| !matches!(*word, "NIC" | "Link"));
        Some(HostFact::LinkDown { interface: name(before.filter(|word| !word.is_empty()).last()?)? })
    } else if has("nf_conntrack: table full") {
        Some(HostFact::ConnectionTableFull)
    } else if message.starts_with("VFS: file-max limit") {
        Some(HostFact::FileTableFull)
    } else {
        message.starts_with("Linux version ").then_some(HostFact::Ended(Ending::Rebooted))
    }
}

/// A loop device's own errors are common and harmless, so of those only a file system's count.
fn failed_device(message: &str) -> Option<Name> {
    const GAVE_UP: [&str; 5] =
        ["-fs error", "Remounting filesystem read-only", "I/O error", "Shutting down filesystem", "has been shut down"];
    let device = match after(message, " error, dev ") {
        Some(rest) if !rest.starts_with("loop") && !message.contains("operation not supported") => rest,
        Some(_) => return None,
        None => {
            let is_a_file_systems = message.starts_with("EXT4-fs") || message.starts_with("XFS (");
            let named = after(message, "(")
                .filter(|_| is_a_file_systems && GAVE_UP.iter().any(|words| message.contains(words)))?;
            named.trim_start_matches("device ")
        }
    };
    name(device.split([',', ')']).next()?).filter(|device| !IDLE_DEVICES.iter().any(|idle| device.starts_with(idle)))
}

fn of_systemd(message: &str) -> Option<HostFact> {
    let (unit, news) = message.split_once(".service").filter(|(unit, _)| !unit.contains(' ') && is_a_servers(unit))?;
    let owner = name(&format!("{unit}.service"))?;
    let ending = if news.contains("killed by the OOM killer") || news.contains("result 'oom-kill'") {
        Ending::OutOfMemory { owner }
    } else if news.contains("stop-sigterm") && news.contains("timed out") {
        Ending::StopTimedOut { unit: owner }
    } else {
        // A start script passes on its child's death as 128 and the signal's number.
        let signal = match integer(after(news, "ain process exited, code=").and_then(|exit| after(exit, "status="))?)? {
            9 if news.contains("code=killed") => "SIGKILL",
            137 => "SIGKILL",
            6 if news.contains("code=dumped") => "SIGABRT",
            _ => return None,
        };
        Ending::Signalled { owner, signal: signal.into() }
    };
    Some(HostFact::Ended(ending))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::products::host::record::read;

    fn facts(messages: &[&str]) -> Vec<HostFact> {
        let text: String = messages.iter().map(|message| format!("Mar  5 10:15:02 mq-1 kernel: {message}\n")).collect();
        read::<SystemLog>(&text).into_iter().map(|(.., fact)| fact).collect()
    }

    #[test]
    fn every_prefix_gives_its_time() {
        for (prefix, time) in [
            ("[ 2148.226453] ", ""),
            ("[Tue Mar  5 10:15:02 2024] ", "2024-03-05 10:15:02"),
            ("[二 3月  5 10:15:02 2024] ", "2024-03-05 10:15:02"),
            ("2024-03-05T11:15:02,402113+01:00 ", "2024-03-05 10:15:02"),
            ("2024-03-05T10:15:02+0000 mq-1 kernel: ", "2024-03-05 10:15:02"),
            ("Mar  5 10:15:02 mq-1 kernel: [86412.402113] ", "2000-03-05 10:15:02"),
        ] {
            let found = read::<SystemLog>(&format!("{prefix}VFS: file-max limit 65536 reached"));
            assert_eq!(found, [(1, time.into(), HostFact::FileTableFull)], "{prefix}");
        }
    }

    #[test]
    fn a_kill_counts_only_if_its_victim_may_be_a_server() {
        let kill = |unit: &str, victim: &str| {
            facts(&[
                "java invoked oom-killer: gfp_mask=0xcc0(GFP_KERNEL), order=0",
                "memory: usage 4096kB, limit 4096kB, failcnt 31",
                &format!("oom-kill:constraint=CONSTRAINT_MEMCG,task_memcg=/system.slice/{unit},task={victim},pid=8"),
                &format!("Memory cgroup out of memory: Killed process 8 ({victim}) total-vm:9kB, anon-rss:8kB"),
            ])
        };
        let at_its_limit = Ending::AtItsLimit { limit_bytes: Some(4 << 20), unit: name("kafka.service") };
        assert_eq!(kill("kafka.service", "java"), [HostFact::Ended(at_its_limit)]);
        assert_eq!([kill("kafka.service", "sh"), kill("kafka-connect.service", "java")], [[]; 2]);
        let old_kernel = facts(&[
            "Out of memory: Kill process 812 (java) score 901 or sacrifice child",
            "Killed process 812 (java), UID 990, total-vm:9kB, anon-rss:8kB, file-rss:0kB",
        ]);
        assert_eq!(old_kernel, [HostFact::Ended(Ending::HostFull { resident_bytes: Some(8192) })]);
    }

    #[test]
    fn only_real_devices_fail() {
        let error = |device: &str| HostFact::DiskError { device: device.into() };
        let found = facts(&[
            "blk_update_request: I/O error, dev fd0, sector 0",
            "I/O error, dev loop3, sector 8 op 0x0:(READ)",
            "EXT4-fs (sdb1): mounted filesystem with ordered data mode",
            "critical medium error, dev sdb, sector 2048 op 0x0:(READ)",
            "XFS (sdc1): log I/O error -5",
        ]);
        assert_eq!(found, [error("sdb"), error("sdc1")]);
    }

    #[test]
    fn a_clean_stop_and_another_units_death_are_no_ending() {
        let found = facts(&[
            "kafka.service: Main process exited, code=exited, status=143/n/a",
            "kafka-exporter.service: Main process exited, code=killed, status=9/KILL",
            "kafka.service: main process exited, code=killed, status=9/KILL",
        ]);
        assert_eq!(
            found,
            [HostFact::Ended(Ending::Signalled { owner: "kafka.service".into(), signal: "SIGKILL".into() })]
        );
    }
}
