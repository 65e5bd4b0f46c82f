"""Lesson 14: the moves of Connect Four, and a table that rates its positions."""

from collections.abc import Callable, Iterable
from typing import Any

from tttlib import Board, Move
from tttlib.judging import Evidence, Like, Mistake, Only, Pattern, Trial, exercise

from .judges import NUMBER, SQUARES_IN_ANY_ORDER, SWAPPED
from .lesson10_bigger_boards import all_lines
from .oracle import RIVAL, board_of, text

FOURS = all_lines(6, 7, 4)
WORTH = [0, 1, 5, 25, 125]

# Games, as the columns that were played. After each, O is to move.
# In the first two lists, the urgent square takes each row, column, direction and place in its line.
WINS = """060404 312156 360525 6413655 110042320 03666643545 653406035334 452323443344 443666454141
554212111523 6563265545266 1225334461132 5334550355364642124466 22531253166635021022511"""
BLOCKS = """06020 51463 32415 40603 66135543 16615151 515110161 3424314364 04421253322 34021110250
24533551415 35660506544 342360232552 5435263112233 54433533312054"""
# O wins with its second move, and only by one that `rate_board` does not favour two moves deep.
LOOK_FURTHER = """0412161106300245664224344013155 6432311500523541504403043136145
4006011661042514125440436662250 150414523145565465113302320022610
5234305442201232452544016556630631 6055431020006331250622155161446433252"""
NO_WINNER = "16615446625222625553534336431431100042000"
DRAW = "241143634411530564351301065222643000262655"


def after(board: Board, move: Move, mark: str) -> Board:
    child = [list(row) for row in board]
    child[move[0]][move[1]] = mark
    return child


def played(columns: str) -> Board:
    board, mark = board_of(" " * 42, cols=7), "X" if len(columns) % 2 else "O"
    for column in columns:
        col = int(column)
        row = max(row for row in range(6) if board[row][col] == " ")
        board[row][col], mark = mark, RIVAL[mark]
    return board


def wins_at_once(board: Board, mark: str) -> list[Move]:
    def fills(line: list[Move]) -> bool:
        return [board[row][col] for row, col in line].count(mark) == 3

    return [at for at in legal_drops(board) if any(fills(line) for line in FOURS if at in line)]


def _positions() -> list[Board]:
    """the positions of eight games, with full columns and a draw, and on wins in every direction"""
    games = [*LOOK_FURTHER.split(), NO_WINNER, DRAW]
    boards = [played(game[:end]) for game in games for end in range(len(game) + 1)]
    for mark, urgent in [("O", WINS), ("X", BLOCKS)]:
        for board in map(played, urgent.split()):
            boards.append(after(board, wins_at_once(board, mark)[0], mark))
    return sorted(boards, key=lambda each: -text(each).count(" "))


def _empty_in(board: Board, rows: Iterable[int]) -> list[Move]:
    return [(row, col) for row in rows for col in range(7) if board[row][col] == " "]


def _with_full_columns(board: Board) -> list[Move]:
    return [*legal_drops(board), *((-1, col) for col in range(7) if board[0][col] != " ")]


def _lists_columns(trial: Trial) -> bool:
    columns = sorted(col for _, col in trial.expected)
    return isinstance(trial.value, list) and sorted(trial.value, key=repr) == columns


@exercise(
    SQUARES_IN_ANY_ORDER,
    cases=_positions,
    wrong=[
        Like(
            None,
            "It lists every empty square, but a piece falls.",
            lambda b: _empty_in(b, range(6)),
        ),
        Like(None, "Its pieces stay at the top. Row 5 is the bottom.", lambda b: _empty_in(b, [0])),
        Like(None, "Its pieces never land on another piece.", lambda b: _empty_in(b, [5])),
        Like("off_the_board", "It lists each full column too, as row -1.", _with_full_columns),
        Like("swapped_row_col", SWAPPED, lambda b: [(col, row) for row, col in legal_drops(b)]),
        Only("wrong_type", "It lists the columns, but a move is a `(row, col)`.", _lists_columns),
    ],
)
def legal_drops(board: Board) -> list[Move]:
    return [(r, c) for r, c in _empty_in(board, range(6)) if r == 5 or board[r + 1][c] != " "]


def _rating(counts: Callable[[int, int], Any], worth: list[int] = WORTH) -> Callable[[Board], int]:
    """`counts` is given the numbers of O and of X in a line."""

    def rate(board: Board) -> int:
        lines = [[board[row][col] for row, col in line] for line in FOURS]
        pairs = [(marks.count("O"), marks.count("X")) for marks in lines]
        return sum(worth[o] - worth[x] for o, x in pairs if counts(o, x))

    return rate


def _is_open(o: int, x: int) -> bool:
    return o == 0 or x == 0


def _changed_table(seen: Evidence) -> Mistake | None:
    theirs = getattr(seen.examiner.function, "__globals__", {}).get("WORTH", WORTH)
    advice = f"`WORTH` has been changed from `{WORTH}`. Try other worths in `my_rating`."
    return Mistake(None, advice) if isinstance(theirs, list) and theirs != WORTH else None


@exercise(
    NUMBER,
    cases=_positions,
    wrong=[
        Pattern(_changed_table),
        Like("sign_flipped", "It rates the board for X.", lambda board: -rate_board(board)),
        Like("one_mark_only", "X's lines are left out.", _rating(lambda o, x: x == 0)),
        Like(None, "It counts lines that hold both marks.", _rating(lambda o, x: True)),
        Like(None, "Lines with one mark are left out.", _rating(_is_open, [0, 0, 5, 25, 125])),
        Like(None, "A line counts `n`, and not `WORTH[n]`.", _rating(_is_open, [0, 1, 2, 3, 4])),
    ],
)
def rate_board(board: Board) -> int:
    return _rating(_is_open)(board)
