probes-of-different-modes =
    { $a } and { $b } were made in different modes and cannot be compared. Run the same probe on both
probes-slower = { $slow } is the slower disk: forcing data out takes { $times } times as long as on { $fast } ({ $p }).
probes-slower-than-none =
    { $slow } is the slower disk: on { $fast }, forcing data out took no time that could be measured ({ $p }).
probes-alike = { $a } and { $b } do not differ in the time to force data out.
probes-too-few-runs =
    There is too little data to tell { $a } from { $b }: { COUNT($runs, "run") } a side. Probe again with more --runs.
probes-runs = { $runs_a } and { $runs_b } runs. Only the force time decides.
probes-of-different-sizes = The probes wrote files of different sizes, so they cannot be compared. Run both with one --size.
measure-force-mean = mean force time
    .heading = Force, mean, ms
measure-force-median = median force time
    .heading = Force, median, ms
measure-fill = mean fill time
    .heading = Fill, mean, ms
measure-append = longest append
    .heading = Longest append, mean, ms
measure-both = mean time for both
    .heading = Both, mean, ms
