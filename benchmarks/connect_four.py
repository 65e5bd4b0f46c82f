"""How strong "hard" is at Connect Four."""

import random
from pathlib import Path

import peers

import tttlib as ttt
from tttlib.ai.connect_four import strongest_move
from tttlib.game.rules import seen_by

GAME, GAMES, SECONDS = ttt.CONNECT_FOUR, 20, 0.2
LABELLED = Path(__file__).parents[1] / "tests/ai/connect_four.txt"


def board_after(columns: list[int]) -> ttt.Board:
    board = GAME.start()
    for turn, col in enumerate(columns):
        board[5 - columns[:turn].count(col)][col] = "XO"[turn % 2]
    return board


def our_column(columns: list[int], seconds: float) -> int:
    return strongest_move(seen_by(board_after(columns), "XO"[len(columns) % 2]), seconds)[1]


def accuracy() -> None:
    rows = [line.split() for line in LABELLED.read_text().splitlines() if line[0] != "#"]
    kept = sum(str(our_column(list(map(int, played)), 1)) in keep for played, _, keep in rows)
    print(f"With 1 s a move it keeps the result in {kept} of {len(rows)} positions")


def against_peers() -> None:
    random.seed(0)
    for make in (peers.openspiel_connect_four, peers.kaggle_negamax):
        peer, points = make(SECONDS), 0.0
        for number in range(GAMES):
            columns: list[int] = []
            while not (result := GAME.result(board_after(columns))):
                is_ours = len(columns) % 2 == number % 2
                columns.append(our_column(columns, SECONDS) if is_ours else peer(columns))
            points += {"XO"[number % 2]: 1, "draw": 0.5}.get(result, 0)
        print(f"{make.__name__}: {points:g} of {GAMES} points, at {SECONDS} s a move")
