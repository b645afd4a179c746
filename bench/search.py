"""The exact search on four or more pegs, on fresh random pairs and with the moves recovered."""

import subprocess
import time
from itertools import count

from .harness import HANOI, ROOT, SCRATCH, duration, faster, memory, output, peak_mib, row

BASELINE = ROOT / "target" / "release" / "examples" / "hash_set_search"
BASELINE_SECONDS = 45
# OEIS A007664.
TOWERS = {10: 49, 11: 65, 12: 81, 13: 97, 14: 113, 15: 129, 16: 161}


def random_pair(disks: int, pegs: int) -> tuple[str, str]:
    start, goal = (output(f"{HANOI} random {disks} --pegs {pegs}").strip() for _ in range(2))
    return start, goal


def puzzle(disks: int, pegs: int, start: str, goal: str) -> str:
    return f"{disks} --pegs {pegs} --from {start} --to {goal}"


def timed(command: str) -> tuple[str, float]:
    began = time.perf_counter()
    text = subprocess.run(command.split(), check=True, capture_output=True, text=True).stdout
    return text, time.perf_counter() - began


def beside_hash_set() -> None:
    pairs, ours, theirs = 0, 0.0, 0.0
    while pairs < 2 or theirs < BASELINE_SECONDS:
        start, goal = random_pair(16, 4)
        moves, our_time = timed(f"{HANOI} solve {puzzle(16, 4, start, goal)}")
        length, their_time = timed(f"{BASELINE} 16 {start} {goal}")
        assert len(moves.splitlines()) == int(length), (start, goal)
        pairs, ours, theirs = pairs + 1, ours + our_time, theirs + their_time
    job = f"16 disks on 4 pegs, mean of {pairs} random pairs"
    faster(job, ours / pairs, "bidirectional search over an FxHashSet", theirs / pairs, 100)


def towers() -> None:
    """A whole tower needs no search, so this makes each kind of first move and searches on."""
    began = time.perf_counter()
    for disks, published in TOWERS.items():
        rest = ",".join(map(str, range(disks, 1, -1)))
        puzzles = (puzzle(disks, 4, start, "D") for start in (f"{rest}/1//", f"{rest}///1"))
        assert 1 + min(int(output(f"{HANOI} count {each}")) for each in puzzles) == published
    job = "Search finds the published lengths for towers of 10 to 16 disks"
    row(job, duration(time.perf_counter() - began))


def solve_random(disks: int, pegs: int) -> tuple[float, float] | None:
    """The seconds and the MiB for one pair, or None where the default limit refuses it."""
    moves, arguments = SCRATCH / "moves.txt", puzzle(disks, pegs, *random_pair(disks, pegs))
    began = time.perf_counter()
    mib = peak_mib(f"solve {arguments} > {moves}")
    return (time.perf_counter() - began, mib) if moves.read_text() else None


def eighteen_disks() -> None:
    results = [solve_random(18, 4) for _ in range(5)]
    solved = [result for result in results if result]
    assert solved == results, "a pair of 18 disks was refused"
    seconds, mib = zip(*solved, strict=True)
    row("18 disks on 4 pegs, mean of 5 random pairs", duration(sum(seconds) / 5))
    memory("18 disks on 4 pegs, most of those 5", max(mib), 2048)


def reach(pegs: int, first: int) -> None:
    """Adds disks until a random pair is refused."""
    measured = f"under {first} disks"
    for disks in count(first):
        result = solve_random(disks, pegs)
        if not result:
            break
        measured = f"{disks} disks: {duration(result[0])}, {result[1]:.0f} MiB"
    row(f"Last random pair solved on {pegs} pegs within 2 GiB", measured)


def run() -> None:
    build = "cargo build --release --locked --quiet --example hash_set_search"
    subprocess.run(build.split(), cwd=ROOT, check=True)
    beside_hash_set()
    towers()
    eighteen_disks()
    for pegs, first in ((4, 18), (5, 14), (6, 13)):
        reach(pegs, first)
