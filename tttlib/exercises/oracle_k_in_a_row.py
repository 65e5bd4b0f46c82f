"""The checker's own rules for k in a row on any rectangle. A position is a flat string."""

import random
from functools import cache, lru_cache

from tttlib.exercises import oracle
from tttlib.game.rules import Move

WIN = 1000
SHAPES = [(3, 3, 3), (3, 4, 3), (4, 3, 3), (4, 4, 3), (4, 4, 4), (3, 5, 4), (5, 5, 4), (6, 5, 4)]
DIRECTIONS = {
    (0, 1): "across",
    (1, 0): "down",
    (1, 1): "down to the right",
    (1, -1): "down to the left",
}


@cache
def runs(rows: int, cols: int, k: int) -> list[list[Move]]:
    squares = [(row, col) for row in range(rows) for col in range(cols)]
    tries = [
        [(r + i * dr, c + i * dc) for i in range(k)] for r, c in squares for dr, dc in DIRECTIONS
    ]
    return [run for run in tries if run[-1] in squares]


def marks_on_lines(position: str, cols: int, k: int) -> list[str]:
    every = runs(len(position) // cols, cols, k)
    return ["".join([position[cols * row + col] for row, col in run]) for run in every]


def result(position: str, cols: int, k: int) -> str | None:
    marks = marks_on_lines(position, cols, k)
    for mark in "XO":
        if mark * k in marks:
            return mark
    return None if " " in position else "draw"


def is_over(position: str, cols: int, k: int) -> bool:
    return result(position, cols, k) is not None


def evaluation(marks: list[str]) -> int:
    theirs = sum(line.count("X") ** 2 for line in marks if "O" not in line)
    return sum(line.count("O") ** 2 for line in marks if "X" not in line) - theirs


def children(position: str, mark: str) -> dict[int, str]:
    free = [i for i, held in enumerate(position) if held == " "]
    return {i: position[:i] + mark + position[i + 1 :] for i in free}


@lru_cache(maxsize=2**16)
def search(position: str, cols: int, k: int, moves_left: int, mark: str) -> int:
    marks = marks_on_lines(position, cols, k)
    if "O" * k in marks or "X" * k in marks:
        return (WIN + moves_left) * (1 if "O" * k in marks else -1)
    if moves_left == 0 or " " not in position:
        return evaluation(marks)
    options = children(position, mark).values()
    scores = [search(child, cols, k, moves_left - 1, oracle.RIVAL[mark]) for child in options]
    return max(scores) if mark == "O" else min(scores)


def best_at(position: str, cols: int, k: int, depth: int) -> list[Move]:
    options = children(position, "O").items()
    scores = {i: search(child, cols, k, depth - 1, "X") for i, child in options}
    return [divmod(i, cols) for i in scores if scores[i] == max(scores.values())]


@cache
def played(games: int) -> list[tuple[str, int, int, str]]:
    """(position, cols, k, side to move) from some random games on each shape. Small first."""
    chance, found = random.Random(0), []
    for rows, cols, k in SHAPES:
        for game in range(games):
            position, mark = " " * rows * cols, "XO"[game % 2]
            while not is_over(position, cols, k):
                position = chance.choice(list(children(position, mark).values()))
                mark = oracle.RIVAL[mark]
                found.append((position, cols, k, mark))
    return sorted(found, key=lambda each: (len(each[0]), -each[0].count(" ")))
