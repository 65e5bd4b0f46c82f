"""Lesson 14: Connect Four. A player's strength is left to the ladder; only the certain is asked."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from tttlib import Board, Move
from tttlib.judging import Case, Examiner, Like, Only, Trial, as_move, exercise

from .judges import NUMBER, SQUARES_IN_ANY_ORDER, SWAPPED, one_move
from .lesson10_bigger_boards import all_lines
from .oracle import RIVAL, board_of, position_in, text

FOURS = all_lines(6, 7, 4)
WORTH = [0, 1, 5, 25, 125]
HARDLY_ANY_TIME, SHORT_TIME = 0.001, 0.1  # a league gives at least the second
SLACK = 0.02  # less than half of what a league's bank has for each move
FEW_SQUARES = 11  # with so few, the exact result is quickly found

# Games, as the columns that were played. After each, O is to move.
# In the first two lists, the urgent square takes each row, column, direction and place in its line.
WINS = """060404 312156 360525 6413655 110042320 03666643545 653406035334 452323443344 443666454141
554212111523 6563265545266 1225334461132 5334550355364642124466 22531253166635021022511"""
BLOCKS = """06020 51463 32415 40603 66135543 16615151 515110161 3424314364 04421253322 34021110250
24533551415 35660506544 342360232552 5435263112233 54433533312054"""
WIN_OR_BLOCK = "304010 262324 6552646 06040425"
FULL_COLUMNS = "00202000 51511016116 2226222 33233233 34440144045 5256553515 66360666"
# O wins with its second move, and only by one that `rate_board` does not favour two moves deep.
LOOK_FURTHER = """0412161106300245664224344013155 6432311500523541504403043136145
4006011661042514125440436662250 150414523145565465113302320022610
5234305442201232452544016556630631 6055431020006331250622155161446433252"""
NO_WINNER = "16615446625222625553534336431431100042000"
DRAW = "241143634411530564351301065222643000262655"


def _after(board: Board, move: Move, mark: str) -> Board:
    child = [list(row) for row in board]
    child[move[0]][move[1]] = mark
    return child


def _played(columns: str) -> Board:
    board, mark = board_of(" " * 42, cols=7), "X" if len(columns) % 2 else "O"
    for column in columns:
        (move,) = [move for move in legal_drops(board) if move[1] == int(column)]
        board, mark = _after(board, move, mark), RIVAL[mark]
    return board


def _wins(board: Board, mark: str) -> list[Move]:
    def fills(line: list[Move]) -> bool:
        return [board[row][col] for row, col in line].count(mark) == 3

    return [at for at in legal_drops(board) if any(fills(line) for line in FOURS if at in line)]


def _positions() -> list[Board]:
    """the positions of eight games, with full columns and a draw, and on wins in every direction"""
    games = [*LOOK_FURTHER.split(), NO_WINNER, DRAW]
    boards = [_played(game[:end]) for game in games for end in range(len(game) + 1)]
    for mark, urgent in [("O", WINS), ("X", BLOCKS)]:
        for board in map(_played, urgent.split()):
            boards.append(_after(board, _wins(board, mark)[0], mark))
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


@exercise(
    NUMBER,
    cases=_positions,
    wrong=[
        Like("sign_flipped", "It rates the board for X.", lambda board: -rate_board(board)),
        Like("one_mark_only", "X's lines are left out.", _rating(lambda o, x: x == 0)),
        Like(None, "It counts lines that hold both marks.", _rating(lambda o, x: True)),
        Like(None, "Lines with one mark are left out.", _rating(_is_open, [0, 0, 5, 25, 125])),
        Like(None, "A line counts `n`, and not `WORTH[n]`.", _rating(_is_open, [0, 1, 2, 3, 4])),
    ],
)
def rate_board(board: Board) -> int:
    return _rating(_is_open)(board)


def _winning_moves(board: Board) -> list[Move]:
    """Those with which O wins, whatever X does."""
    return _wins(board, "O") or [
        move for move in legal_drops(board) if _wins_later(board, move, _winning_moves)
    ]


def _wins_later(board: Board, move: Move, wins: Callable[[Board], list[Move]]) -> bool:
    child = _after(board, move, "O")
    replies = [_after(child, reply, "X") for reply in legal_drops(child)]
    return bool(replies) and not _wins(child, "X") and all(map(wins, replies))


def _league_cases() -> Iterator[tuple[Board, float]]:
    games = f"{WINS} {BLOCKS} {WIN_OR_BLOCK} {FULL_COLUMNS} {NO_WINNER[:-2]} {NO_WINNER}"
    for game in ["", *sorted(games.split(), key=len)]:
        yield _played(game), HARDLY_ANY_TIME
    for game in ["", DRAW[:5], DRAW[:14], *LOOK_FURTHER.split(), NO_WINNER]:
        yield _played(game), SHORT_TIME


def _in_time(examiner: Examiner, case: Case) -> Trial:
    return examiner.timed(case, SHORT_TIME + SLACK)[0]


def _unused_time(examiner: Examiner) -> str | None:
    _, seconds = examiner.timed(examiner.case(_played(""), SHORT_TIME), SHORT_TIME + SLACK)
    if seconds < SHORT_TIME / 2:
        return f"Given {SHORT_TIME} seconds on the empty board, it used less than half."
    return None


def _why(trial: Trial) -> str:
    board = trial.args.board
    if as_move(trial.value) not in legal_drops(board):
        return "no piece can land there. It has to play"
    if _wins(board, "O"):
        return "O can win at once, with"
    if _wins(board, "X"):
        return "X threatens to win, and the block is"
    return "there is time to look three moves ahead, and to see that O wins with"


def _puts_off_a_win(trial: Trial) -> bool:
    board, move = trial.args.board, as_move(trial.value)
    if not move or move not in legal_drops(board):
        return False
    return _wins_later(board, move, lambda later: _wins(later, "O"))


def _picks_a_full_column(trial: Trial) -> bool:
    move = as_move(trial.value)
    return move is not None and move[1] in range(7) and position_in(trial)[move[1]] != " "


@exercise(
    # Its lines are counted already, so no edit is tried.
    replace(one_move(_why), attempt=_in_time, afterwards=_unused_time, enough_failures=1, steps=0),
    cases=_league_cases,
    scope="a choice of positions. Its moves are legal and in time, up to the last square. It takes "
    "wins and blocks threats in every direction, and in 0.1 seconds it sees a win three "
    "moves ahead",
    borrows=["opponent", "LADDER", "solve"],
    wrong=[
        Only("slow_win", "Its move wins too, but later. A sooner win is better.", _puts_off_a_win),
        Only("taken_square", "That column is full.", _picks_a_full_column),
    ],
)
def league_move(board: Board, seconds: float) -> list[Move]:
    can_see_the_end = seconds >= SHORT_TIME and text(board).count(" ") <= FEW_SQUARES
    wins = _winning_moves(board) if can_see_the_end else _wins(board, "O")
    # After a block that loses all the same, any move will do.
    blocks = [move for move in _wins(board, "X") if not _wins(_after(board, move, "O"), "X")]
    return wins or blocks or legal_drops(board)
