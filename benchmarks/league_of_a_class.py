"""A league of 30 real players of lesson 14, and how well two seeds agree on their order.

python benchmarks/league_of_a_class.py play FOLDER --seed 1 --minutes 40
python benchmarks/league_of_a_class.py compare FOLDER
"""

import argparse
import csv
import itertools
import random
import statistics
import tempfile
import time
from pathlib import Path

import nbformat

from tttlib.cli import main
from tttlib.course.lessons import sources

ORDERS = [
    [3, 2, 4, 1, 5, 0, 6],
    [3, 4, 2, 5, 1, 6, 0],
    [0, 1, 2, 3, 4, 5, 6],
    [0, 6, 1, 5, 2, 4, 3],
]
TABLE = """def judge(board):
    total = 0
    for line in FOURS:
        marks = [board[row][col] for row, col in line]
        if "X" not in marks:
            total += {0}[marks.count("O")]
        elif "O" not in marks:
            total -= {1} * {0}[marks.count("X")]
    return total
"""
SQUARES = """VALUES = [[lines_through((row, col)) ** {0} for col in range(7)] for row in range(6)]
def judge(board):
    signs = dict(zip("OX ", [1, -1, 0]))
    return sum(signs[board[row][col]] * VALUES[row][col] for row in range(6) for col in range(7))
"""
EVALUATIONS = [
    TABLE.format([0, 1, 5, 25, 125], 1),
    TABLE.format([0, 0, 0, 1, 1], 1),
    TABLE.format([0, 1, 2, 3, 4], 1),
    TABLE.format([0, 0, 2, 20, 100], 3),
    TABLE.format([0, 1, 5, 25, 125], 0),
    SQUARES.format(1),
    SQUARES.format(-1),
    "def judge(board):\n    return 0\n",
]
QUICK = """import random, tttlib
def league_move(board, seconds):
    return random.choice(tttlib.CONNECT_FOUR.moves(board))"""


def write_class(folder: Path, size: int = 30) -> None:
    """Each has its own evaluation and order of moves. One in five stops at a fixed depth."""
    kinds = random.Random(0).sample(list(itertools.product(EVALUATIONS, ORDERS)), size)
    for number, (evaluation, order) in enumerate(kinds):
        deepest = "len(empty_cells(board))" if number % 5 else str(3 + number % 2)
        changes = {
            str(ORDERS[0]): str(order),
            "return my_rating(board, player)": "return judge(board)",
            "def drop_at_depth(": f"{evaluation}\n\ndef drop_at_depth(",
            "range(3, len(empty_cells(board)) + 1)": f"range(3, {deepest} + 1)",
        }
        notebook = nbformat.read(sources()["14_connect_four"], as_version=4)
        for old, new in changes.items():
            (cell,) = [c for c in notebook.cells if c.cell_type == "code" and old in c.source]
            cell.source = cell.source.replace(old, new)
        folder.mkdir(parents=True, exist_ok=True)
        nbformat.write(notebook, folder / f"learner {number + 1}.ipynb")


def table_in(folder: Path) -> dict[str, dict[str, str]]:
    with (folder / "league.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["learner"]: row for row in csv.DictReader(file) if row["rank"]}


def timed_league(players: Path, out: Path, *options: str) -> None:
    start = time.perf_counter()
    main(["league", str(players), "--out", str(out), *options])
    seconds, rows = time.perf_counter() - start, table_in(out).values()
    games = sum(int(row[column]) for row in rows for column in ("won", "drawn", "lost")) // 2
    print(f"{len(rows)} players, {games} games, {seconds:.0f} s with the checks")


def play(folder: Path, seed: int, minutes: int) -> None:
    write_class(folder / "class")
    timed_league(
        folder / "class", folder / f"seed {seed}", f"--seed={seed}", f"--minutes={minutes}"
    )


def compare(folder: Path) -> None:
    for one, other in itertools.combinations(sorted(folder.glob("seed *")), 2):
        first, second = table_in(one), table_in(other)
        names = sorted(first.keys() & second.keys())
        ranks = [[int(table[name]["rank"]) for name in names] for table in (first, second)]
        agreement = statistics.correlation(*ranks)
        inside = sum(
            int(first[name]["best_rank"]) <= rank <= int(first[name]["worst_rank"])
            for name, rank in zip(names, ranks[1], strict=True)
        )
        print(f"{one.name} and {other.name}: rank correlation {agreement:.3f}")
        print(f"{inside} of {len(names)} ranks of the second lie in the range of the first")


def overhead() -> None:
    """Players that answer at once show the league's own time. `--game` spares them the check."""
    for count in (30, 300):
        with tempfile.TemporaryDirectory() as scratch:
            (players := Path(scratch, "class")).mkdir()
            (game := Path(scratch, "four.py")).write_text("from tttlib import CONNECT_FOUR as GAME")
            for number in range(count):
                (players / f"learner{number}.py").write_text(QUICK)
            timed_league(players, Path(scratch, "results"), f"--game={game}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["play", "compare"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--minutes", type=int, default=40)
    args = parser.parse_args()
    if args.job == "play":
        play(args.folder, args.seed, args.minutes)
    compare(args.folder)
