"""`solve`: into a pipe, into a file, with step numbers, after a jump, and its memory."""

import os

from bench import harness
from bench.harness import HANOI, SCRATCH, best_times, faster, hanoi, output, peak_mib, shell, within


def run() -> None:
    tuned, tutorial = harness.compile_baseline("tuned"), harness.compile_baseline("tutorial")
    assert (
        len({output(f"{solver} 22 | cksum") for solver in (f"{HANOI} solve", tuned, tutorial)}) == 1
    )
    into_pipe(tuned, tutorial)
    into_file()
    jump, floor = (
        hanoi("solve", "64", "--skip", str(2**64 // 3), "--take", "1"),
        hanoi("solve", "1"),
    )
    ours, theirs = best_times(jump, floor, rounds=100)
    within("one move from the middle of 64 disks", ours, "`solve 1`", theirs, 1.5)
    memory()


def into_pipe(tuned: str, tutorial: str) -> None:
    formats = ["'{step}. Move disk {disk} from {from} to {to}'", "json", "csv"]
    other = "--pegs left,mid,right --format '{disk}: {from} ----> {to}'"
    commands = [tuned + " 26", tutorial + " 26", f"{HANOI} solve 26", f"{HANOI} solve 26 {other}"]
    commands += [f"{HANOI} solve 26 --format {wording}" for wording in formats]
    times = best_times(*(shell(f"{command} | wc -l") for command in commands))
    sizes = [int(output(f"{command} | wc -c")) for command in commands[2:]]
    expert, textbook, plain, *others = times
    faster("`solve 26 | wc -l`", plain, "`tuned.c`", expert, 4)
    faster("`solve 26 | wc -l`", plain, "`tutorial.c`", textbook, 12)
    names = ["another template", "a template with `{step}`", "JSON", "CSV"]
    for name, seconds, size, target in zip(names, others, sizes[1:], [12, 4, 4, 4], strict=True):
        faster(
            f"the same as {name}, for each GB",
            seconds / size * 1e9,
            "`tutorial.c`",
            textbook / sizes[0] * 1e9,
            target,
        )


def into_file() -> None:
    path = SCRATCH / "moves.txt"
    size, block = int(output(f"{HANOI} solve 25 | wc -c")), b"x" * (1 << 20)

    def plainly() -> None:
        with path.open("wb", buffering=0) as file:
            for start in range(0, size, len(block)):
                file.write(block[: size - start])
        os.unlink(path)

    ours, theirs = best_times(shell(f"{HANOI} solve 25 > {path}; rm {path}"), plainly, rounds=5)
    within("`solve 25 > FILE`", ours, "plain writes of as many bytes", theirs, 1.2)


def memory() -> None:
    many = "solve 64 --take 300000000 --format csv > /dev/null"
    harness.memory("300 million moves of 64 disks", peak_mib(many), 16)
    start, goal = SCRATCH / "start.txt", SCRATCH / "goal.txt"
    output(f"{HANOI} random 100000 > {start}; {HANOI} random 100000 > {goal}")
    jump = (
        f"solve 100000 --from @{start} --to @{goal} --skip {'7' * 30000} --take 1000000 > /dev/null"
    )
    harness.memory("a million moves amid 100,000 scattered disks", peak_mib(jump), 64)
