"""Right answers that do not look like ours, and wrong ones that look right."""

import pytest
from support import run_source, solved

import tttlib as ttt

pytestmark = pytest.mark.usefixtures("no_line_search")

PRINTERS = {
    "a box": """
        print("┌───┬───┬───┐")
        print("\\n├───┼───┼───┤\\n".join("│ " + " │ ".join(row) + " │" for row in board))
        print("└───┴───┴───┘")""",
    "a frame with numbers": """
        print("    0   1   2")
        for number, row in enumerate(board):
            print("  +---+---+---+")
            print(number, "|", " | ".join(row), "|")
        print("  +---+---+---+")""",
}
GAME = """
def make_game(opponent):
    board, grid, status = new_board(), new_grid(), widgets.Label("Your turn")
    again = widgets.Button(description="New game")

    def handle(row, col, _):
        take_turn(board, row, col, opponent)
        draw_board(board, squares)
        status.value = str(game_result(board))
        for button, mark in zip(squares, sum(board, [])):
            button.disabled = mark != " "
            button.layout = widgets.Layout(width="60px")

    squares = grid.children
    for index, button in enumerate(squares):
        button.on_click(partial(handle, *divmod(index, 3)))
    return {}
"""
SEARCH = """
{top}
def cached_alphabeta(board, depth, is_maximizing, alpha=-100, beta=100):
    if game_result(board) is not None:
        return final_score(board, depth)
    key, window = (canonical(board), depth, is_maximizing), (alpha, beta)
    {look_up}
    for row, col in ordered_moves(board):
        board[row][col] = "O" if is_maximizing else "X"
        score = cached_alphabeta(board, depth + 1, not is_maximizing, alpha, beta)
        board[row][col] = " "
        alpha, beta = (max(alpha, score), beta) if is_maximizing else (alpha, min(beta, score))
        if alpha >= beta:
            break
    score = alpha if is_maximizing else beta
    {store}
    return score
"""
DEEPENING = """
def deepening_move(board, k, time_is_up):
    move, no_time = move_at_depth(board, 1, k), time_is_up()
    for depth in range(2, len(empty_cells(board)) + 1):
        if no_time:
            break
        move = move_at_depth(board, depth, k)
        {}
    return move
"""


def check(lesson, name, source):
    return ttt.check(run_source(source, names=solved(lesson))[name])


@pytest.mark.parametrize("style", PRINTERS)
def test_a_framed_board(style):
    assert check(1, "print_board", f"def print_board(board):{PRINTERS[style]}").passed
    upside_down = f"def print_board(board):\n        board = board[::-1]{PRINTERS[style]}"
    assert check(1, "print_board", upside_down).board == ttt.parse_board("XO./.XO/..X")


@pytest.mark.parametrize(
    "box",
    [
        "widgets.VBox([status, grid, again])",
        "widgets.GridBox([again, *squares, status])",
        "widgets.VBox([again, *(widgets.HBox(squares[i : i + 3]) for i in (0, 3, 6))])",
    ],
)
def test_a_game_with_more_than_its_squares(box):
    assert check(7, "make_game", GAME.format(box)).passed


def test_a_cache_of_exact_scores_alone_is_a_cache():
    exact = {
        "top": "exact = {}",
        "look_up": "if key in exact: return exact[key]",
        "store": "if window[0] < score < window[1]: exact[key] = score",
    }
    assert check(9, "cached_alphabeta", SEARCH.format(**exact)).passed
    never_read = SEARCH.format(**exact | {"look_up": ""})
    assert check(9, "cached_alphabeta", never_read).mistake == "no_saving"


def test_a_full_cache_does_not_hide_that_the_work_is_handed_over():
    source = """
def cached_alphabeta(board, depth, is_maximizing, alpha=-100, beta=100):
    key = (as_text(board), depth, is_maximizing, alpha, beta)
    if key not in window_cache:
        window_cache[key] = alphabeta(board, depth, is_maximizing, alpha, beta)
    return window_cache[key]
cached_alphabeta(ttt.parse_board("X../.O./..."), 0, False)
"""
    assert check(9, "cached_alphabeta", source).mistake == "no_saving"


def test_the_clock_has_to_be_read_again():
    assert check(10, "deepening_move", DEEPENING.format("no_time = time_is_up()")).passed
    assert "only once" in repr(check(10, "deepening_move", DEEPENING.format("")))
