"""A GC log as Java 17 writes it with Kafka's options."""

from collections.abc import Iterator

from records import Record, iso_stamp
from variety import Chance

# The start and the end of a pause.
Pause = tuple[float, float]


def decorated(at: float, *lines: tuple[str, str]) -> Iterator[Record]:
    moment = iso_stamp(at)
    return ((at, f"[{moment}+0800][{tags:12}] {text}\n") for tags, text in lines)


def young(chance: Chance, gc: str, at: float) -> Iterator[Record]:
    millis, eden, old = chance.uniform(6, 20), chance.randint(500, 640), chance.randint(300, 380)
    pause = f"{gc} Pause Young (Normal) (G1 Evacuation Pause)"
    spaces = "Metaspace: {0}K(55072K)->{0}K(55072K) NonClass: {1}K(48464K)->{1}K(48464K) Class: 6427K(6608K)->"
    used = chance.randint(47_000, 48_000)
    yield from decorated(at, ("gc,start", pause), ("gc,task", f"{gc} Using 8 workers of 8 for evacuation"))
    yield from decorated(
        at + millis / 1000,
        ("gc,phases", f"{gc}   Pre Evacuate Collection Set: {millis * 0.03:.1f}ms"),
        ("gc,phases", f"{gc}   Merge Heap Roots: {millis * 0.02:.1f}ms"),
        ("gc,phases", f"{gc}   Evacuate Collection Set: {millis * 0.83:.1f}ms"),
        ("gc,phases", f"{gc}   Post Evacuate Collection Set: {millis * 0.11:.1f}ms"),
        ("gc,phases", f"{gc}   Other: {millis * 0.01:.1f}ms"),
        ("gc,heap", f"{gc} Eden regions: {eden}->0({eden})"),
        ("gc,heap", f"{gc} Survivor regions: {chance.randint(1, 9)}->{chance.randint(1, 9)}(80)"),
        ("gc,heap", f"{gc} Old regions: {old}->{old}"),
        ("gc,heap", f"{gc} Archive regions: 2->2"),
        ("gc,heap", f"{gc} Humongous regions: 17->17"),
        ("gc,metaspace", f"{gc} {spaces.format(used + 6427, used)}6427K(6608K)"),
        ("gc", f"{pause} {4 * (eden + old + 24)}M->{4 * (old + 24)}M(6144M) {millis:.3f}ms"),
        ("gc,cpu", f"{gc} User={millis / 150:.2f}s Sys=0.00s Real={millis / 1000:.2f}s"),
    )


def full(chance: Chance, gc: str, start: float, end: float) -> Iterator[Record]:
    pause, seconds = f"{gc} Pause Full (G1 Compaction Pause)", end - start
    yield from decorated(start, ("gc,start", pause))
    yield from decorated(
        end,
        ("gc", f"{pause} {chance.randint(6000, 6140)}M->{chance.randint(1500, 1700)}M(6144M) {1000 * seconds:.3f}ms"),
        ("gc,cpu", f"{gc} User={seconds * 7:.2f}s Sys=0.00s Real={seconds:.2f}s"),
    )


def collections(chance: Chance, seconds: int, pauses: list[Pause]) -> Iterator[Record]:
    """A young collection about every 20 s, and a full one for each of the `pauses`."""
    yield 0, f"[{iso_stamp(0)}+0800][gc] Using G1\n"
    times = (second + chance.uniform(0, 15) for second in range(5, seconds - 20, 20))
    usual = [(at, at) for at in times if not any(start - 1 < at < end + 1 for start, end in pauses)]
    for number, (start, end) in enumerate(sorted(usual + pauses)):
        gc = f"GC({number})"
        yield from full(chance, gc, start, end) if end > start else young(chance, gc, start)
