"""The Tower of Hanoi: solve any position at any size, and check anyone's moves.

>>> puzzle = Puzzle(64)
>>> puzzle.solve().length
18446744073709551615
>>> Puzzle(2).check("A -> B, A -> C, B -> C").verdict
'optimal'
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ._native import VERSION, Moves, Position, Puzzle, Solution, check_many

__all__ = ["Diagnosis", "Move", "Moves", "Position", "Puzzle", "Solution", "Verdict", "check_many"]
__version__ = VERSION


class Move(NamedTuple):
    """One disk going from the top of one peg to the top of another. Disk 1 is the smallest."""

    disk: int
    source: str
    target: str

    def __str__(self) -> str:
        return f"Move disk {self.disk} from {self.source} to {self.target}"


@dataclass
class Diagnosis:
    """A known mistake in the recursion: its kind, such as "first-call", and how to mend it."""

    kind: str
    message: str


@dataclass
class Verdict:
    """Everything that a check found out: the fields of `hanoi check --json`, and a summary.

    Attributes:
        verdict: The verdict in a word. "solved" is longer than it need be.
        moves: How many moves were read.
        shortest: The length of the best solution, unless that would take a long search.
        proved: False where shortest is unknown, or only Frame-Stewart's count.
        first_illegal: The number of the first illegal move, from 1.
        first_detour: The number of the first legal move that does not bring the goal nearer.
        remaining: The fewest moves from the last legal position to the goal, if quick to tell.
        line: The line of the text where it went wrong.
        reason: Why, in a sentence.
        read_as: Which lines were taken as the answer, with which peg names and disk numbering.
        diagnosis: The known mistake in the recursion that prints exactly these moves.
        summary: The verdict in one line, which is also its str().
    """

    verdict: Literal["optimal", "solved", "incomplete", "illegal", "unreadable"]
    moves: int
    shortest: int | None
    proved: bool
    first_illegal: int | None
    first_detour: int | None
    remaining: int | None
    line: int | None
    reason: str | None
    read_as: str
    diagnosis: Diagnosis | None
    summary: str

    def __str__(self) -> str:
        return self.summary
