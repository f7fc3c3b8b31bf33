compare-worse = { KNOWN($claim) ->
   *[yes] { $verdict }: { $claim }.
    [no] { $verdict }.
}
compare-worse-host = { $worse } is worse than { $better }
compare-worse-time = It was worse { $worse } than { $better }
compare-worse-in = { $verdict } in { $measures }
compare-both-faulty = Neither is clearly worse: { $of_a }, and { $of_b }.
compare-no-period = There is too little data: the logs of { $a } and { $b } have no period to compare.
compare-mixed = Neither is clearly worse: { $a } and { $b } each do worse in something.
compare-too-short = There is too little data to tell { $a } from { $b }: only { $length }.
compare-unsettled = No difference between { $a } and { $b } is beyond noise; there is too little data on { $measures }.
compare-alike = There is no difference between { $a } and { $b } beyond noise.
compare-period = Compared over { $length }: { $period } ({ $zone }).
compare-own-period = The time { $side } is { $length }: { $period } ({ $zone }).
compare-different-work = Caution: they differ in { $keys }, so they do different work.
compare-hosts-period = The logs of { $host } cover { $length }: { $period } ({ $zone }).
