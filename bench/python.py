"""The Python package, beside reasoning-gym's scorer and a recursive generator."""

import os
import site
import subprocess
from collections.abc import Iterable, Iterator

from .harness import ROOT, best_times, duration, faster, row


def recursion(disks: int, source: str, target: str, spare: str) -> Iterator[tuple[int, str, str]]:
    if disks == 1:
        yield 1, source, target
    else:
        yield from recursion(disks - 1, source, spare, target)
        yield disks, source, target
        yield from recursion(disks - 1, spare, target, source)


def walk(moves: Iterable[tuple[int, str, str]]) -> None:
    for _disk, _source, _target in moves:
        pass


def scoring(disks: int, calls: int, at_least: float) -> None:
    import reasoning_gym
    from hanoi_lab import Puzzle

    size = {"min_disks": disks, "max_disks": disks, "min_pegs": 3, "max_pegs": 3}
    dataset = reasoning_gym.create_dataset("tower_of_hanoi", size=1, **size)
    entry = dataset[0]
    text, about = entry["answer"], entry["metadata"]

    def ours() -> None:
        for _ in range(calls):
            puzzle = Puzzle(disks, "1,2,3", about["start_peg"], about["target_peg"])
            assert puzzle.check(text).verdict == "optimal"

    def theirs() -> None:
        for _ in range(calls):
            assert dataset.score_answer(text, entry) == 1

    our_time, their_time = (each / calls for each in best_times(ours, theirs, rounds=5))
    job = f"Build a `Puzzle` and check an answer, {disks} disks"
    faster(job, our_time, "reasoning-gym's `score_answer`", their_time, at_least)


def iteration() -> None:
    from hanoi_lab import Puzzle

    ours, theirs = best_times(
        lambda: walk(Puzzle(20).solve()), lambda: walk(recursion(20, "A", "C", "B"))
    )
    faster("Iterate over the moves, 20 disks", ours, "a recursive generator", theirs, 5)


def batch() -> None:
    from hanoi_lab import Puzzle

    puzzle = Puzzle(10)
    texts = ["\n".join(map(str, puzzle.solve()))] * 5000
    many, loop = best_times(
        lambda: puzzle.check_many(texts), lambda: [puzzle.check(text) for text in texts]
    )
    job = f"`check_many`, 5000 answers of 10 disks, {os.cpu_count()} cores"
    row(job, duration(many), f"a loop over `check`, {duration(loop)}", f"{loop / many:.1f}x faster")


def run() -> None:
    """Builds the package first, which is why the functions above import it late."""
    build = ["maturin", "develop", "--release", "--locked", "--quiet"]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    site.main()  # A first install adds to the search path.
    scoring(7, calls=500, at_least=20)
    scoring(18, calls=1, at_least=100)
    iteration()
    batch()
