"""How strong "hard" is at Connect Four, and how long a league takes."""

import random
import tempfile
import time
from pathlib import Path

import peers

import tttlib as ttt
from tttlib.ai.connect_four import strongest_move
from tttlib.cli import main
from tttlib.game.rules import seen_by
from tttlib.grading import league

GAME, GAMES, SECONDS = ttt.CONNECT_FOUR, 20, 0.2
LABELLED = Path(__file__).parents[1] / "tests/ai/connect_four.txt"
QUICK = """import random, tttlib
def league_move(board, seconds):
    return random.choice(tttlib.CONNECT_FOUR.moves(board))"""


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


def leagues() -> None:
    """Players that answer at once show the league's own time. The plan bounds their thinking."""
    for count in (30, 300):
        with tempfile.TemporaryDirectory() as folder:
            for number in range(count):
                Path(folder, f"learner{number}.py").write_text(QUICK)
            start = time.perf_counter()
            main(["league", folder, "--out", f"{folder}/results"])
        seconds, openings, swiss = league.plan_for(count, 40, league.CORES)
        moves = count * (swiss or count - 1) * openings * league.MOVES
        thinking = moves * seconds / league.CORES / 60
        print(
            f"{count} players: {time.perf_counter() - start:.0f} s, and {thinking:.0f} min to think"
        )
