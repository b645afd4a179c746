"""Your own Tower of Hanoi. Copy this file to my_hanoi.py and fill in the three gaps.

Run it:    python3 my_hanoi.py 3
Check it:  hanoi test -- python3 my_hanoi.py {n}
"""

import sys


def move(disk: int, source: str, goal: str) -> None:
    print(f"Move disk {disk} from {source} to {goal}")


def hanoi(disks: int, source: str, goal: str, spare: str) -> None:
    """Moves a tower of `disks` disks from `source` to `goal`, and may use `spare` on the way."""
    # Gap 1: a tower of no disks needs no moves. Return at once.

    # Gap 2: the smaller disks are in the way. They are a tower too: move it aside.

    move(disks, source, goal)

    # Gap 3: bring the smaller tower back, on top of the disk that you just moved.


hanoi(int(sys.argv[1]), "A", "C", "B")
