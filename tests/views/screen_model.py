"""What a widget should show, worked out without tttlib, and what the browser does show."""

import time
from functools import cache

RIVAL = {"X": "O", "O": "X"}
# Highlights are read from the computed style, so a class that paints nothing does not count.
READ_BOARD = """output => {
    const paper = getComputedStyle(document.querySelector('.jp-Notebook')).backgroundColor;
    const squares = [...output.querySelectorAll('.ttt-board button')];
    const where = test => squares.flatMap((each, i) => test(getComputedStyle(each)) ? [i] : []);
    return {
        texts: squares.map(each => each.innerText.trim()),
        columns: squares.filter(each => each.offsetTop === squares[0].offsetTop).length,
        last: where(style => parseFloat(style.borderTopWidth) > 0),
        won: where(style => style.color === paper),
        bold_hints: where(style => style.whiteSpace === 'pre-line' && style.fontWeight === '700'),
        status: output.querySelector('[role=status]').innerText,
    };
}"""


def settled(read, is_right):
    """What `read` gives once it is right, or after 15 seconds."""
    deadline = time.monotonic() + 15
    while not is_right(seen := read()) and time.monotonic() < deadline:
        time.sleep(0.01)
    return seen


def assert_shows(read, expected, history):
    assert settled(read, expected.__eq__) == expected, f"after {history[-8:]}"


def placed(position, square, mark):
    return position[:square] + mark + position[square + 1 :]


def free(position):
    return [square for square, mark in enumerate(position) if mark == " "]


def mover(position):
    return "X" if position.count("X") == position.count("O") else "O"


@cache
def runs(side, k):
    return [
        [(row + i * down) * side + col + i * across for i in range(k)]
        for row in range(side)
        for col in range(side)
        for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]
        if row + (k - 1) * down < side and 0 <= col + (k - 1) * across < side
    ]


def won_squares(position, k=3):
    every = runs(round(len(position) ** 0.5), k)
    full = [run for run in every if {position[i] for i in run} in ({"X"}, {"O"})]
    return sorted({square for run in full for square in run})


def result(position, k=3):
    if won := won_squares(position, k):
        return position[won[0]]
    return None if free(position) else "draw"


def children(position):
    moves = [] if result(position) else free(position)
    return {square: placed(position, square, mover(position)) for square in moves}


@cache
def score(position, depth=0):
    if ending := result(position):
        return {"O": 10 - depth, "X": depth - 10, "draw": 0}[ending]
    pick = max if mover(position) == "O" else min
    return pick(score(child, depth + 1) for child in children(position).values())


@cache
def games(position):
    return sum(map(games, children(position).values())) or 1


def outlooks(position):
    def in_words(value):
        return f"{'win' if value > 0 else 'loss'} in {10 - abs(value)}" if value else "draw"

    sign = 1 if mover(position) == "O" else -1
    return {at: in_words(sign * score(child, 1)) for at, child in children(position).items()}


def board_screen(position, last, labels, status, k=3):
    return {
        "texts": [labels.get(square, mark.strip()) for square, mark in enumerate(position)],
        "columns": round(len(position) ** 0.5),
        "last": [] if last is None else [last],
        "won": won_squares(position, k),
        "bold_hints": [square for square in labels if labels[square].startswith("win")],
        "status": status,
    }
