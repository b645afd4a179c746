"""The Tower of Hanoi. Run it with: python3 hanoi.py 3"""

import sys


def hanoi(disks: int, source: str, goal: str, spare: str) -> None:
    if disks == 0:
        return
    hanoi(disks - 1, source, spare, goal)
    print(f"Move disk {disks} from {source} to {goal}")
    hanoi(disks - 1, spare, goal, source)


hanoi(int(sys.argv[1]), "A", "C", "B")
