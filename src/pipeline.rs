//! The stages from files to a diagnosis. Every command that reads logs runs this, and shows its own part of the result.

use crate::cluster::{Bound, LOOK_BACK, TimeSettings, assemble};
use crate::diagnose::{Diagnosis, diagnose, needed_lead_in};
use crate::input::Source;
use crate::model::Entry;
use crate::products::{Observations, deployments, formats, observe, quote_of};
use crate::read::{Catalogue, Digest, Place, ReadSettings, Sought, Wanted, read};
use crate::time::{HOUR, Local, Millis};

/// Two wall clocks differ by at most 26 hours, and `--around` reaches back a little.
const WIDEST_ZONE_GAP: Millis = 27 * HOUR;

pub struct Analysis {
    pub observations: Observations<'static>,
    pub diagnosis: Diagnosis,
}

pub fn analyse(sources: &[Source], time: &TimeSettings, rules: Vec<Entry>, wanted: Wanted) -> &'static Analysis {
    let wanted = Wanted { minutes_of_notices: wanted.minutes_of_notices || time.is_narrowed(), ..wanted };
    let reading = ReadSettings {
        skim_before: time.since.or(time.around).and_then(earliest_reading),
        ..ReadSettings::new(|| Catalogue::new(&formats(), rules), wanted)
    };
    analyse_as(&reading, sources, time)
}

/// The lines around some places. What `analyse` keeps of a file is too little for that.
pub fn read_again(sources: &[Source], rules: Vec<Entry>, places: Vec<Place>, each_side: usize) -> Vec<Digest> {
    let usual = ReadSettings::new(|| Catalogue::new(&formats(), rules), Wanted::default());
    read(sources, &formats(), &ReadSettings { sought: Some(Sought { places, each_side, quote_of }), ..usual })
}

fn analyse_as(reading: &ReadSettings, sources: &[Source], time: &TimeSettings) -> &'static Analysis {
    let digests = read(sources, &formats(), reading);
    let with_lead_in = |lead_in| diagnose(&observe(&assemble(digests.clone(), &deployments(), time, lead_in)));
    let may_cut_an_incident = reading.wanted.whole_incidents && time.since.or(time.around).is_some();
    let lead_in = if may_cut_an_incident { needed_lead_in(with_lead_in) } else { 0 };
    let cluster = kept(assemble(digests, &deployments(), time, lead_in));
    let observations = observe(cluster);
    let diagnosis = diagnose(&observations);
    kept(Analysis { observations, diagnosis })
}

/// The least that any wall clock can have shown at `since`. No file's zone is known while it is being read.
fn earliest_reading(since: Bound) -> Option<Local> {
    (!matches!(since, Bound::TimeOfDay(_))).then(|| Local(since.instant(None, None).0 - LOOK_BACK - WIDEST_ZONE_GAP))
}

/// It is needed until the process ends, and freeing it piece by piece would only delay that.
fn kept<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::input::{Argument, discover};
    use crate::read::Storm;

    /// The findings of each host, and the counts of errors.
    fn outcome(recording: &Path, most_single_events: usize) -> String {
        let usual = ReadSettings::new(|| Catalogue::new(&formats(), Vec::new()), Wanted::default());
        let reading = ReadSettings { storm: Storm::beyond(most_single_events), ..usual };
        let sources = discover(&[Argument::parse(&recording.join("logs.tar.xz"))]).unwrap();
        let diagnosis = &analyse_as(&reading, &sources, &TimeSettings::default()).diagnosis;
        let findings = diagnosis.hosts.iter().flat_map(|host| {
            host.findings.iter().map(|finding| (&host.name, finding.cause, finding.confidence, finding.client_errors))
        });
        format!("{:?} {:?}", Vec::from_iter(findings), diagnosis.client_errors)
    }

    #[test]
    fn folding_by_the_second_changes_no_finding_and_no_count() {
        for recording in [
            "fixtures/recordings/rmq-slow-disk-4.5.2",
            "fixtures/recordings/kafka-slow-disk-2.2.1",
            "lab/recordings/kafka-too-few-replicas-2.8.2",
        ] {
            let recording = Path::new(env!("CARGO_MANIFEST_DIR")).join(recording);
            assert_eq!(outcome(&recording, 0), outcome(&recording, usize::MAX));
        }
    }
}
