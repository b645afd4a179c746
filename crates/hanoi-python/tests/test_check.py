"""Verdicts, and their use as a reward."""

import random
import re

import gym_reward
import pytest
import reasoning_gym
from hanoi_lab import Puzzle, check_many


def answer(puzzle, moves=slice(None)):
    return "\n".join(map(str, puzzle.solve()[moves]))


def test_batches_agree_with_single_checks_and_keep_their_order():
    puzzles = [Puzzle.random(seed % 8, 3 + seed % 3, seed=seed % 20) for seed in range(300)]
    pairs = [(puzzle, answer(puzzle, slice(cut % 30))) for cut, puzzle in enumerate(puzzles)]
    assert check_many(iter(pairs)) == [puzzle.check(text) for puzzle, text in pairs]
    texts = [answer(Puzzle(5), slice(cut)) for cut in range(1, 32)]
    assert [each.remaining for each in Puzzle(5).check_many(texts)] == list(range(30, -1, -1))
    assert check_many([]) == Puzzle(3).check_many([]) == []


def test_a_solved_answer_is_worth_a_long_search():
    text = answer(Puzzle.random(16, 4, seed=1))
    verdict = Puzzle.random(16, 4, seed=1).check(text)
    assert (verdict.verdict, verdict.shortest) == ("optimal", len(text.splitlines()))


def test_any_string_or_bytes_gets_a_verdict():
    texts = ["\ud83d\nA -> C", b"\xff\nA -> C", ""]
    verdicts = [each.verdict for each in Puzzle(1).check_many(texts)]
    assert verdicts == ["optimal", "optimal", "unreadable"]
    for call in (lambda: Puzzle(1).check(None), lambda: Puzzle(1).check_many("A -> C")):
        with pytest.raises(TypeError):
            call()


def test_a_format_is_strict():
    verdicts = Puzzle(1).check_many(["A>C", "A to C"], format="{from}>{to}")
    assert [each.verdict for each in verdicts] == ["optimal", "unreadable"]
    with pytest.raises(ValueError, match="the format needs"):
        Puzzle(1).check("1", format="{disk}")


def damaged(entry, rng):
    """An answer in reasoning-gym's own wording, with a random slip or detour."""
    puzzle = gym_reward.puzzle_of(entry)
    position, moves = puzzle.start, []
    for _ in range(rng.choice([0, 0, 1, 5])):
        moves.append(rng.choice(position.legal_moves()))
        position = position.play(moves[-1])
    moves += Puzzle(puzzle.disks, puzzle.pegs, position, puzzle.goal).solve()
    place, peg = rng.randrange(len(moves)), rng.choice(puzzle.pegs)
    before, move, after = moves[:place], moves[place], moves[place + 1 :]
    moves = rng.choice(
        [
            moves,
            [*before, move],
            before + after,
            [*before, move, move, *after],
            [*before, move._replace(source=peg), *after],
            [*before, move._replace(target=peg), *after],
            [*before, move._replace(disk=rng.randint(1, puzzle.disks)), *after],
            [*moves, rng.choice(puzzle.goal.legal_moves())],
        ]
    )
    return "\n".join("Move disk {} from Peg {} to Peg {}".format(*move) for move in moves)


def test_the_example_agrees_with_reasoning_gym():
    dataset = reasoning_gym.create_dataset("tower_of_hanoi", size=3000, seed=1, max_pegs=5)
    entries, rng = list(dataset), random.Random(1)
    answers = [damaged(entry, rng) for entry in entries]
    rewards = gym_reward.rewards(answers, entries)
    for text, entry, reward in zip(answers, entries, rewards, strict=True):
        # reasoning-gym lets a disk go from a peg to the same peg, which the rules do not.
        goes_nowhere = re.search(r"from Peg (\d) to Peg \1", text)
        expected = 0 if goes_nowhere else dataset.score_answer(text, entry)
        assert reward == expected, (entry["metadata"], text)
    assert {0, 0.05, 1} < set(rewards)


def test_the_example_runs(capsys):
    gym_reward.main()
    assert capsys.readouterr().out.split()[-2:] == ["1.00", "0.00"]
