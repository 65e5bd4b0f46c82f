"""The boards and the trees, for games that are not X and O in strict turns."""

import html

import numpy as np
import pytest
from support import Screen

import tttlib as ttt
from tttlib.views import explorer, match, play

NIM, OTHELLO, KALAH = map(ttt.load_game, ["nim", "othello", "kalah"])
KALAH_ENDING = (0, 0, 0, 1, 2, 1, 20, 0, 0, 0, 1, 0, 1, 22), "X"


@pytest.fixture(autouse=True)
def no_clock(monkeypatch):
    monkeypatch.setattr(play, "SLOW_REPLY", 1000)
    for module in (explorer, match):
        monkeypatch.setattr(module, "SEARCH_SECONDS", 60)


class Path(ttt.Game):
    """The first position is 0, and so is a move. Position 1 can only be passed on."""

    exits = {0: {0: 1, 1: 3}, 1: {"pass": 2}, 2: {0: 4}}

    def start(self):
        return 0

    def to_move(self, board):
        return "O" if board == 1 else "X"

    def moves(self, board):
        return list(self.exits[board])

    def after(self, board, move, mark):
        return self.exits[board][move]

    def result(self, board):
        return {3: "O", 4: "X"}.get(board)

    def squares(self, board):
        return [[f"<i>{board}"]]


class Circle(Path):
    exits = {0: {0: 1}, 1: {0: 1}}


def first_move(game):
    return lambda board: game.moves(board)[0]


def texts(figure):
    return [text.get_text() for text in figure.axes[0].texts]


def having(screen, look):
    return [i for i, square in enumerate(screen.squares) if f"ttt-{look}" in square._dom_classes]


@pytest.mark.parametrize("game", [NIM, OTHELLO, KALAH], ids=lambda game: game.title)
def test_two_whole_games_by_clicks_on_the_squares_that_are_offered(game):
    screen = Screen(ttt.play(first_move(game), game=game, you="O"))
    assert game.__doc__[:20] in screen.text
    for _ in range(2):
        board = game.start()
        while not game.result(board):
            move = game.moves(board)[0]
            if game.to_move(board) == "O":
                offered = having(screen, "legal")
                assert len(offered) == len(game.moves(board))
                square = offered[-1 if game is KALAH else 0]
                assert screen.squares[square].tooltip.endswith("can be played")
                screen.click(square)
            board = game.after(board, move, game.to_move(board))
        ending = f"{game.result(board)} wins.".replace("draw wins.", "It is a draw.")
        assert ending in screen.text and not having(screen, "legal")
        screen.control("New game").click()
    assert "<b>2</b>" in screen.text


def test_an_extra_turn_is_said_and_the_opponent_takes_its_own():
    screen = Screen(ttt.play(lambda board: 9 if board[0][9] else 7, game=KALAH)).click(19)
    assert "X moves again." in screen.text and "Your turn" in screen.text
    assert screen.squares[15].tooltip == "row 1, column 7: X's store: 1"
    assert screen.squares[15].description == "1"
    screen.click(17)
    assert "O made several moves." in screen.text and having(screen, "last") == [4, 6]
    screen.control("Undo").click()
    assert "X moves again." in screen.text


def test_othello_shows_the_score_and_who_moves_after_a_pass():
    rows = ("XO    ", "XO    ", *[" " * 6] * 4)
    screen = Screen(ttt.play(None, game=OTHELLO, board=(rows, "X"))).click(2)
    assert "X moves again." in screen.text and "X is black, and has 4" in screen.text
    assert "no move there" in screen.click(35).text


def test_moves_without_a_square_get_buttons():
    screen = Screen(ttt.play(None, game=Path(), hints=True))
    first = screen.control("0: win in 3")
    first.click()
    first.click()  # it has gone, but a click can arrive late
    assert "O has to pass." in screen.text
    screen.control("pass").click()
    assert "O passed." in screen.text
    screen.control("0").click()
    assert "X wins." in screen.text


def test_an_opponent_may_play_zero_and_cannot_circle_for_ever():
    game = Circle()
    game.longest_game = 9
    screen = Screen(ttt.play(lambda board: 0, game=game))
    screen.control("0").click()
    assert "It is a draw." in screen.text


def test_explore_counts_and_walks():
    screen = Screen(ttt.explore(game=Path()))
    assert "X to move: 2 games" in screen.text and "<i>" not in screen.text
    screen.control("1: loss in 1, 1 game").click()
    assert "O wins" in screen.text
    assert "countless games" in Screen(ttt.explore(game=Circle())).text
    nim = Screen(ttt.explore(((1, 2, 0), "O"), game=NIM))
    assert [nim.squares[i].tooltip.split("\n")[0][17:] for i in (0, 5, 6)] == [
        "stick loss in 2",
        "stick loss in 2",
        "stick win in 3",
    ]


def test_a_tree_says_whose_turn_it_is_on_every_board():
    words = texts(ttt.plot_tree(KALAH_ENDING, game=KALAH, depth=1))
    assert [each for each in words if each[0] in "XO"] == [
        *("O", "X again", "X again"),
        *("X to move", "O: max", "X: min"),
    ]
    figure = ttt.plot_tree(0, game=Path())
    assert "O to move" in texts(figure) and "<i>0 with X to move" in figure.description


def test_a_tree_to_score_keeps_its_rules_true():
    assert "16 - depth" in Screen(ttt.score_tree(((0, 1, 2), "X"), game=NIM)).text
    # With one square, a win after three moves would be worth less than a draw.
    assert "A win for O scores +1" in Screen(ttt.score_tree(0, game=Path())).text


def test_show_speaks_of_sticks_and_strikes_nothing_through():
    assert repr(ttt.show(((1, 0, 0), "X"), game=NIM)).startswith("stick, empty, empty")
    over = ("XXXXXX", *[" " * 6] * 5), "O"
    assert ttt.show(over, game=OTHELLO).svg.count("stroke-width") == 2  # the grid and the rims


@pytest.mark.parametrize(
    "call, said",
    [
        (lambda: ttt.plot_tree(np.array(ttt.new_board())), "Give a board"),
        (lambda: ttt.plot_tree(0, game=Circle()), "depth=20"),
        (lambda: ttt.score_tree(0, game=Circle()), "moves deep"),
        (lambda: ttt.step_through(ttt.minimax, NIM.start(), game=NIM), "to take turns"),
    ],
)
def test_a_clear_refusal(call, said):
    with pytest.raises(ValueError, match=said):
        call()


@pytest.mark.parametrize("tool", [ttt.show, ttt.plot_tree, ttt.score_tree, ttt.explore, ttt.play])
def test_a_game_that_cannot_be_drawn_is_told_so(tool):
    game = type("Blind", (Path,), {"squares": ttt.Game.squares})()
    with pytest.raises(ValueError, match="needs a `squares` of its own"):
        tool(board=0, game=game)


@pytest.mark.parametrize("rule", ["result", "moves", "squares", "clicked", "caption", "to_move"])
def test_a_rule_that_fails_during_a_game_is_named(rule):
    def faulty(self, board, *more):
        return 1 / 0 if board == 1 else getattr(Path, rule)(self, board, *more)

    screen = Screen(ttt.play(None, game=type("Faulty", (Path,), {rule: faulty})()))
    screen.control("0").click()
    assert f"The game's <code>{rule}</code> crashed" in html.unescape(screen.text)


def test_each_lost_game_can_be_replayed():
    screen = Screen(ttt.play(first_move(ttt.Game())))
    button, replays = screen.control("Replay"), []
    for squares in [(8, 7, 3), (3, 7, 8)]:
        assert button.layout.display == "none" and not screen.all("Replay")
        screen.click(*squares)
        assert button.layout.display is None
        button.click()
        button.click()
        [replay] = screen.all("Replay")
        replays.append(replay.game)
        screen.control("New game").click()
    assert replays[0] != replays[1]
