"""Two other games, each a few lines, in every tool that plays, searches or draws."""

import time

import pytest
from support import Screen

import tttlib as ttt
from tttlib.game.rules import after


class Falling(ttt.Game):
    def moves(self, board):
        lowest = {col: row for row, col in ttt.empty_cells(board)}
        return [(row, col) for col, row in sorted(lowest.items())]

    def clicked(self, board, square):
        return next((move for move in self.moves(board) if move[1] == square[1]), None)


class LineLoses(ttt.Game):
    def result(self, board):
        return {"X": "O", "O": "X"}.get(result := super().result(board), result)


CONNECT_FOUR, MISERE = ttt.CONNECT_FOUR, LineLoses()
LATE = {MISERE: "XOX/OO./.X.", Falling(3, 4, 3): "..../XOXO/XOXO"}


def test_a_game_is_a_plain_class():
    class Square(ttt.Game):
        def __init__(self, side):
            self.rows = self.cols = side

    assert ttt.Game(4, 4).k == 4
    assert ttt.solve(ttt.parse_board("XXX./OOO./..../...."), game=Square(4)) == ("win", (0, 3))
    assert Square(4).result(ttt.parse_board("XXX./OOO./..../....")) is None
    with pytest.raises(ValueError, match="not both"):
        ttt.play(game=MISERE, k=2)


@pytest.mark.parametrize(
    "tool", [lambda game: ttt.play(None, game=game), lambda game: ttt.explore(game=game)]
)
def test_a_click_drops_a_piece(tool):
    marks = Screen(tool(CONNECT_FOUR)).click(3, 3).marks
    assert (marks.index("X"), marks.index("O")) == (38, 31)


def test_a_line_loses_on_the_board():
    assert "O wins" in Screen(ttt.play(None, game=MISERE)).click(0, 3, 1, 4, 2).text


def test_only_the_centre_saves_x_in_every_search(monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: 0)  # no search runs out of time
    labels = [square.description.split()[0] for square in Screen(ttt.explore(game=MISERE)).squares]
    assert labels == ["loss"] * 4 + ["draw"] + ["loss"] * 4
    assert tuple(ttt.solve(MISERE.start(), game=MISERE)) == ("draw", (1, 1))
    hard = ttt.opponent("hard", game=MISERE)
    assert hard(MISERE.start()) == (1, 1)
    board = ttt.parse_board("OO./XX./X.O")
    assert ttt.find_blunders(lambda _: (0, 2), [board], game=MISERE) == [board]


@pytest.mark.parametrize("game", [CONNECT_FOUR, MISERE])
def test_the_levels_play_by_the_rules(game):
    table = ttt.tournament({"medium": "medium", "random": ttt.ai_move}, games=10, game=game)
    assert table.notes == [] and table.totals["medium"][0] > table.totals["random"][0]


def test_a_piece_in_the_air_forfeits():
    loss = ttt.find_loss(lambda board: ttt.empty_cells(board)[0], game=CONNECT_FOUR)
    assert "do not allow" in repr(loss)


@pytest.mark.parametrize("game", LATE)
def test_the_trees(game):
    def search(board, is_maximizing):
        if result := game.result(board):
            return {"O": 1, "draw": 0, "X": -1}[result]
        scores = [
            search(after(board, move, "XO"[is_maximizing]), not is_maximizing)
            for move in game.moves(board)
        ]
        return max(scores) if is_maximizing else min(scores)

    board = ttt.parse_board(LATE[game])
    score = search(board, False)
    figure = ttt.plot_tree(board, game=game, use_depth=False)
    assert figure.axes[0].texts[0].get_text() == {1: "+1", 0: "0", -1: "−1"}[score]
    assert "boards scored" in Screen(ttt.score_tree(board, game=game)).text
    stepper = Screen(ttt.step_through(search, board, game=game))
    assert stepper.all("IntSlider") and "First wrong return" not in repr(stepper.all("Button"))
    root = {"board": board, "mover": "O", "visits": 3, "children": {}}
    assert "3 at the root" in repr(ttt.plot_visits(root, game=game))
    assert ttt.show(board, game=game).text == LATE[game]


@pytest.mark.parametrize("name", ttt.LADDER)
@pytest.mark.parametrize("size", [{}, {"rows": 6, "cols": 7, "k": 4}])
def test_the_ladder_plays_no_other_game(name, size):
    with pytest.raises(ValueError, match="give its game as `game=`"):
        ttt.tournament({name: ttt.LADDER[name], "easy": "easy"}, games=2, **size)
