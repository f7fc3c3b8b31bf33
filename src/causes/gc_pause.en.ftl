gc-pause = GC
    .claim = { $who } was paused by GC
    .meaning =
        The JVM stopped every thread to collect garbage, for long enough that requests timed out or the cluster dropped
        the process.
    .detected-by =
        Time spent collecting covers most of the stall. Time spent reaching the safepoint, and a pause that got under a
        quarter of its length in CPU, are not counted: tuning the heap would not help those. ZGC's allocation stalls
        count.
    .remedy =
        Depends on why the collections were long. A heap that stays full needs a heap dump or more memory, explicit
        collections need their caller found, and evacuation failures need more reserve.

gc-pause-why = { $times ->
    [one] GC paused the JVM for { $longest }.
   *[other] GC paused the JVM { TIMES($times) }, for up to { $longest } and { $total } in all.
}
gc-pause-allocation = Threads waited for the collector to free memory { TIMES($times) }, for { $lengths }.
gc-pause-heap-stays-full = Full GCs left the heap at least { $percent }% full of live data.
gc-pause-among-them = Among them: { $kinds }.
gc-full-collections = { COUNT($count, "full GC") }
gc-explicit = calls to System.gc()
gc-heap-dump = heap dumps
gc-metaspace = a full metaspace
gc-evacuation-failure = at least one evacuation failure
gc-concurrent-failure = concurrent cycles that finished too late
gc-humongous = humongous allocations
gc-pause-find-the-caller =
    Find who calls System.gc(). Under G1 or CMS, -XX:+ExplicitGCInvokesConcurrent makes such calls cheap. Do not disable
    them: direct buffers are freed that way.
    .cost = a restart, if you add the flag
gc-pause-stop-dumping = Stop taking heap dumps or histograms of the live process.
    .cost = none
gc-pause-histogram = When it has no traffic, see what fills the heap: `jcmd PID GC.class_histogram`.
    .cost = another full GC pause of that length
gc-pause-more-heap = Give the JVM more heap (-Xms and -Xmx) if that data has to be there.
    .cost = takes memory from the page cache; over its container's limit, it is killed
gc-pause-mark-earlier = Have G1 start marking earlier: lower -XX:InitiatingHeapOccupancyPercent, and raise -XX:G1ReservePercent.
    .cost = more CPU for concurrent marking
gc-pause-larger-regions = Raise -XX:G1HeapRegionSize to over twice the largest batch. Up to JDK 17 the most is 32m.
    .cost = coarser regions
no-gc-only-short = the longest real GC pause was { $longest }
no-gc-none-ran = no real GC ran in that time

no-gc-other-times = the GC pauses came at other times
gc-pause-read-the-phases = The heap did not run out. Find the slow phase of the pause under Evidence, in the GC log.
    .cost = none
gc-pause-sweep-earlier = Have CMS start earlier: lower -XX:CMSInitiatingOccupancyFraction.
    .cost = more CPU for concurrent marking
gc-pause-back-to-back = Consecutive pauses lasted up to { $longest } together.
