"""The time and the size of each picture."""

from .harness import SCRATCH, best_times, duration, hanoi, row, within

PICTURES = [
    ("6 --step 21", "svg"),
    ("6 --step 21", "png"),
    ("64 --step 1000000000001", "png"),
    ("4 --view steps", "svg"),
    ("4 --view steps", "png"),
    ("4 --view tree", "svg"),
    ("4 --view tree", "png"),
    ("7 --view graph", "svg"),
    ("7 --view graph", "png"),
    ("8 --view animation", "svg"),
    ("4 --view animation", "gif"),
    ("8 --view animation", "gif"),
]


def run() -> None:
    for arguments, kind in PICTURES:
        file = SCRATCH / f"picture.{kind}"
        [seconds] = best_times(hanoi("draw", *arguments.split(), "-o", str(file)))
        kilobytes = file.stat().st_size / 1000
        row(f"`draw {arguments}` as {kind.upper()}", f"{duration(seconds)}, {kilobytes:.0f} kB")

    part = ["draw", "--view", "animation", "--take", "15", "-o", "-"]
    late, early = best_times(
        hanoi(*part, "40", "--step", str(10**12)), hanoi(*part, "40"), rounds=20
    )
    within("15 moves of 40 disks as SVG, from step 10^12", late, "from step 0", early, 2)
