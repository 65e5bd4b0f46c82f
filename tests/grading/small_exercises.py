"""The exercises of the course that the grader is tested on. Ours can change, and these do not."""

import tttlib as ttt

TEXTS = [".../.../...", "XO./.../...", "XXX/OO./...", "XXO/XO./O..", "XOX/XOO/OXX", "XOX/OXO/OXX"]
BOARDS = [ttt.parse_board(text) for text in TEXTS]
SQUARES = [(BOARDS[1], row, col) for row in range(2) for col in range(2)]


def misses_a_diagonal(board, player):
    """It misses the diagonal from top right to bottom left."""
    lines = [*board, *zip(*board, strict=True), [board[i][i] for i in range(3)]]
    return any(list(line) == [player] * 3 for line in lines)


@ttt.exercise(cases=[()])
def new_board():
    return [[" "] * 3 for _ in range(3)]


@ttt.exercise(cases=BOARDS)
def print_board(board):
    print(*map("|".join, board), sep="\n")


@ttt.exercise(cases=SQUARES)
def is_valid_move(board, row, col):
    return board[row][col] == " "


@ttt.exercise(cases=[(*square, "X") for square in SQUARES])
def make_move(board, row, col, player):
    if not is_valid_move(board, row, col):
        return False
    board[row][col] = player
    return True


@ttt.exercise(
    cases=[(board, player) for board in BOARDS for player in "XO"],
    wrong=[ttt.Like("missing_line", misses_a_diagonal.__doc__, misses_a_diagonal)],
)
def check_winner(board, player):
    diagonals = [board[i][i] for i in range(3)], [board[i][2 - i] for i in range(3)]
    lines = [*board, *zip(*board, strict=True), *diagonals]
    return any(list(line) == [player] * 3 for line in lines)


@ttt.exercise(cases=BOARDS)
def is_full(board):
    return all(" " not in row for row in board)


@ttt.exercise(cases=BOARDS)
def game_result(board):
    for player in "XO":
        if check_winner(board, player):
            return player
    return "draw" if is_full(board) else None
