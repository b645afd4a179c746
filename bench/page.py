"""The page's size, and the cost of one step in Chromium."""

import json
import subprocess

from .harness import ROOT, duration, goal, row, within

FRAME = 1 / 60


def run() -> None:
    subprocess.run([ROOT / "scripts" / "page"], check=True, stdout=subprocess.DEVNULL)
    size = (ROOT / "dist" / "hanoi.html").stat().st_size
    row("`hanoi.html`", f"{size / 1000:.0f} kB", target=goal("≤ 1 MB", size <= 1_000_000))

    script = ROOT / "crates" / "hanoi-web" / "page" / "bench.js"
    times = json.loads(subprocess.check_output(["node", script]))
    for panels, words in (("folded", "as the page opens"), ("unfolded", "with every panel open")):
        job, large, small = f"a step at 64 disks, {words}", times[panels]["64"], times[panels]["8"]
        row(job, duration(large), target=goal("one 60 Hz frame", large <= FRAME))
        within(job, large, "at 8 disks", small, 3)
