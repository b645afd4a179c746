"""Each view of `explain` for 64 disks, beside the least that the command can do."""

import json

from bench.harness import HANOI, best_times, hanoi, output, within

STEP = "12345678901234567891"


def run() -> None:
    stack = json.loads(output(f"{HANOI} explain 64 --view stack --step {STEP} --json"))["stack"]
    assert [call["disks"] for call in stack] == list(range(64, 0, -1))
    for view in ("tree", "stack", "roles", "patterns"):
        for options in ((), ("--step", STEP), ("--step", STEP, "--json")):
            job = hanoi("explain", "64", "--view", view, *options)
            ours, floor = best_times(job, hanoi("solve", "1"), rounds=100)
            name = " ".join(("explain 64 --view", view, *options)).replace(STEP, "K")
            within(f"`{name}`", ours, "`solve 1`", floor, at_most=2)
