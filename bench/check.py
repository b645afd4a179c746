"""`check` on long lists and on noise, and `score` on answers like a language model's."""

import json
import random
from collections import Counter

from bench import harness
from bench.harness import HANOI, SCRATCH, best_times, duration, faster, output, peak_mib, row, shell

MOVES = SCRATCH / "moves.txt"
SENTENCE = "Move disk {disk} from {from} to {to}"
PROSE = [
    "To solve this puzzle, we use recursion: each smaller tower is a puzzle of its own.",
    "1. Move the top n-1 disks from the source peg to the auxiliary peg.",
    "Let me check the state so far. Peg 1 holds the larger disks, and peg {n} is not needed yet.",
    "With {n} disks the minimum is 2^{n} - 1 moves, so the list below should have that length.",
    "Wait, I should verify that no larger disk is ever placed on top of a smaller one.",
]


def run() -> None:
    judge = harness.compile_baseline("scanf_check")
    for job, wording, flag, target in (
        ("`check 24 FILE`", SENTENCE, "", 8),
        ("the same with step numbers", "{step}. " + SENTENCE, "numbered", 2),
    ):
        output(f"{HANOI} solve 24 --format '{wording}' > {MOVES}")
        ours, theirs = best_times(
            shell(f"{HANOI} check 24 {MOVES} --shortest"), shell(f"{judge} 24 {flag} < {MOVES}")
        )
        faster(job, ours, "`scanf_check.c`", theirs, target)
    harness.memory("checking that list", peak_mib(f"check 24 {MOVES}"), 32)

    output(f"{HANOI} solve 22 --format '[{{disk}},{{from}},{{to}}],' | tr -d '\\n' > {MOVES}")
    row(
        "22 disks on one line", duration(*best_times(shell(f"{HANOI} check 22 {MOVES} --shortest")))
    )
    harness.memory("checking that line", peak_mib(f"check 22 {MOVES}"), 32)
    MOVES.write_bytes(b"[" * 100_000_000)
    row("refusing 100 MB of `[`", duration(*best_times(shell(f"! {HANOI} check 3 {MOVES}"))))
    score()
    MOVES.unlink()


def score() -> None:
    chance, rows = random.Random(1883), 20_000
    solutions = {
        (disks, pegs, wording): output(
            f"{HANOI} solve {disks} --pegs {pegs} --format '{wording}'"
        ).splitlines()
        for disks in range(3, 9)
        for pegs, wording in (
            ("1,2,3", "Move disk {disk} from Peg {from} to Peg {to}"),
            ("1,2,3,4", "Move disk {disk} from Peg {from} to Peg {to}"),
            ("0,1,2", "  [{disk}, {from}, {to}],"),
        )
    }
    expected: Counter[bool] = Counter()
    with MOVES.open("w") as file:
        for (disks, pegs, wording), moves in chance.choices(list(solutions.items()), k=rows):
            is_right = chance.random() < 0.5
            expected[is_right] += 1
            text = answer(chance, disks, moves, is_right, in_brackets="[" in wording)
            print(json.dumps({"text": text, "disks": disks, "pegs": pegs.split(",")}), file=file)
    scored = output(f"{HANOI} score {MOVES}").splitlines()
    assert (
        Counter(json.loads(line)["result"]["verdict"] == "optimal" for line in scored) == expected
    )
    (seconds,) = best_times(shell(f"{HANOI} score {MOVES} > /dev/null"))
    megabytes = MOVES.stat().st_size / 1e6
    row(
        f"`score` on {rows:,} answers ({megabytes:.0f} MB)",
        f"{duration(seconds)}: {rows / seconds:,.0f} answers/s",
    )


def answer(
    chance: random.Random, disks: int, moves: list[str], is_right: bool, in_brackets: bool
) -> str:
    """Reasoning, a numbered draft, more reasoning, and the marked answer."""
    slip = len(moves) if is_right else chance.randrange(len(moves))
    final = "\n".join(moves[:slip] + moves[slip + 1 :])
    prose = [line.format(n=disks) for line in chance.choices(PROSE, k=16)]
    draft = [f"{step}. {move}" for step, move in enumerate(moves[:15], 1)]
    marked = f"```\nmoves = [\n{final}\n]\n```" if in_brackets else f"<answer>\n{final}\n</answer>"
    return "\n".join([*prose[:8], *draft, *prose[8:], marked])
