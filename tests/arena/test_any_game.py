"""The arena on games with passes, extra turns and moves that are no squares."""

import functools
import operator
import random

import numpy
import pytest

import tttlib as ttt
from tttlib.ai.connect_four import strongest_move
from tttlib.arena import losses
from tttlib.arena.loop import random_opening
from tttlib.arena.referee import Referee
from tttlib.game.rules import OTHER

NIM, KALAH, FOUR = ttt.load_game("nim"), ttt.load_game("kalah"), ttt.CONNECT_FOUR
EASY = {"a": "easy", "b": "easy"}


def first_move(game):
    return lambda board: game.moves(board)[0]


def nim_sum(board):
    return functools.reduce(operator.xor, board[0])


def perfect_nim(board):
    return min(NIM.moves(board), key=lambda move: nim_sum(NIM.after(board, move, board[1])))


@pytest.mark.parametrize("name", ["nim", "othello", "kalah"])
def test_a_tournament_keeps_whole_games_and_plays_each_opening_from_both_sides(name):
    game = ttt.load_game(name)
    table = ttt.tournament({"first": first_move(game), "easy": "easy"}, games=7, game=game)
    assert table.notes == [] and len(table.games) == 7 and "random opening" in repr(table)
    assert all(game.result(each.positions()[-1][0]) == each.result for each in table.games)
    openings = [tuple(each.moves[: each.opening]) for each in table.games]
    assert openings[0:6:2] == openings[1::2] and len(set(openings)) > 2
    assert [each.x for each in table.games[:2]] == ["first", "easy"]


def test_without_openings_steady_players_repeat_and_the_table_says_so():
    players = {"left": first_move(FOUR), "right": lambda board: FOUR.moves(board)[-1]}
    assert "18 of the 20 had been" in repr(ttt.tournament(players, games=20, game=FOUR, openings=0))
    assert "repeat" not in repr(ttt.tournament(players, games=20, game=FOUR))
    assert "repeat" not in repr(ttt.tournament(EASY))


def test_classic_games_of_a_seed_are_those_of_the_first_release():
    players = {"a": "easy", "b": "medium", "c": "hard", "d": ttt.ai_move, "e": ttt.best_move}
    results = ttt.tournament(players, games=101, seed=4).results
    assert list(results.values())[:5] == [
        (3, 6, 42),
        (44, 6, 0),
        (0, 12, 39),
        (49, 1, 0),
        (30, 5, 16),
    ]


@pytest.mark.parametrize("game", [NIM, ttt.Game(), ttt.Game(2, 2, 1)])
def test_an_opening_leaves_no_win_at_once(game):
    for seed in range(30):
        board, side = game.start(), "X"
        for move in random_opening(Referee(game), 50, random.Random(seed)):
            board, side = game.take_move(board, move, side)
            assert not game.result(board)
            assert side not in map(game.result, game.children(board, side).values())


@pytest.mark.parametrize("openings", [-1, 1.5, True, "2"])
def test_bad_openings(openings):
    with pytest.raises(ValueError, match="openings"):
        ttt.tournament(EASY, openings=openings)


def test_a_players_losses():
    table = ttt.tournament({"easy": "easy", "hard": "hard"}, games=20)
    assert len(table.losses("easy")) == table.totals["easy"][2] > 0 and table.losses("hard") == []
    assert "hard is stronger than easy." in repr(table) and "stronger" in table._repr_html_()
    with pytest.raises(ValueError, match="'Easy'.*'easy'"):
        table.losses("Easy")


@pytest.mark.parametrize(
    "game, disguise, is_legal",
    [
        (KALAH, int, True),  # its first move is 0
        (KALAH, numpy.int64, True),
        (NIM, list, True),
        (NIM, numpy.array, True),
        (KALAH, float, False),
        (KALAH, bool, False),
        (KALAH, lambda move: [move], False),
        (NIM, lambda move: {}, False),
    ],
)
def test_what_counts_as_a_move(game, disguise, is_legal):
    players = {"mine": lambda board: disguise(game.moves(board)[0]), "easy": "easy"}
    table = ttt.tournament(players, games=2, game=game, openings=0)
    assert (table.notes == []) == is_legal
    assert is_legal or "do not allow" in table.losses("mine")[0].forfeit


class Passing(ttt.Game):
    longest_game = 30

    def start(self):
        return "X"

    def to_move(self, board):
        return board

    def moves(self, board):
        return ["pass"]

    def after(self, board, move, mark):
        return OTHER[mark]

    def result(self, board):
        return None


def test_a_game_without_end_is_a_draw():
    [game] = ttt.tournament(EASY, games=1, game=Passing()).games
    assert (game.result, len(game.moves)) == ("draw", 30)


class Lopsided(ttt.Game):
    def result(self, board):
        return "X" if board[1][1] != " " else super().result(board)


class Crashing(Passing):
    def after(self, board, move, mark):
        return 1 / 0


@pytest.mark.parametrize(
    "game, said", [(Lopsided(), "`result` treats X and O"), (Crashing(), "`after` crashed")]
)
def test_a_faulty_game_is_refused_by_the_name_of_its_rule(game, said):
    player = first_move(game)
    with pytest.raises(ValueError, match=said):
        ttt.tournament({"a": player, "b": player}, game=game)
    for tool in ttt.find_loss, ttt.find_blunders:
        with pytest.raises(ValueError, match=said):
            tool(player, game=game)


@pytest.mark.parametrize("options", [{}, {"game": NIM}, {"rows": 4, "cols": 4}])
@pytest.mark.parametrize("name", ttt.LADDER)
def test_a_ready_made_player_is_not_made_to_play_another_game(name, options):
    with pytest.raises(ValueError, match=f"`{name}` was made for another game"):
        ttt.tournament({"ours": ttt.LADDER[name], "easy": "easy"}, **options)


@pytest.mark.slow
def test_a_real_gap_at_connect_four_is_found():
    players = {str(d): functools.partial(strongest_move, seconds=60, deepest=d) for d in (1, 3)}
    assert "3 is stronger than 1." in ttt.tournament(players, game=FOUR).verdict


@pytest.mark.slow
@pytest.mark.parametrize("player", [ttt.ai_move, first_move(ttt.Game())])
def test_an_odd_game_as_x_does_not_make_a_player_stronger(player):
    for seed in range(3):
        table = ttt.tournament(dict.fromkeys(map(str, range(30)), player), games=3, seed=seed)
        assert table.verdict[0] == "Every gap in this table could be chance."


def test_nim_is_judged_exactly():
    assert ttt.find_blunders(perfect_nim, game=NIM) == []
    blunders = ttt.find_blunders(first_move(NIM), game=NIM)
    assert NIM.start() in blunders and all(map(nim_sum, blunders))
    loss = ttt.find_loss(perfect_nim, game=NIM)
    assert loss.side == "O" and "X can always win" in repr(loss) and "never loses" in repr(loss)
    loss = ttt.find_loss(first_move(NIM), game=NIM)
    assert loss.side == "X" and NIM.result(loss.boards[-1]) == loss.game.result == "O"
    assert loss._repr_html_() and ttt.replay(loss.game)


def test_a_large_game_gets_no_claim_that_was_not_tried(monkeypatch, capsys):
    monkeypatch.setattr(losses, "SECONDS", 0.01)
    assert ttt.find_loss("hard", game=FOUR) is None
    assert "proves nothing" in capsys.readouterr().out


def test_a_solved_game_with_too_many_replies_is_given_up_too(monkeypatch):
    monkeypatch.setattr(losses, "SOLVED_GAME_SECONDS", -1)
    monkeypatch.setattr(losses, "SECONDS", 600)
    assert "There may be a shorter loss" in repr(ttt.find_loss(first_move(NIM), game=NIM))


def test_a_slow_computer_still_tries_every_reply_on_nine_squares(monkeypatch):
    monkeypatch.setattr(losses, "SECONDS", 0.001)
    game = ttt.Game(check_winner=ttt.check_winner)
    assert len(ttt.find_loss(first_move(game), game=game).moves) == 5


@pytest.mark.slow
def test_a_loss_in_a_large_game_is_found_by_playing(monkeypatch):
    monkeypatch.setattr(losses, "MOST_POSITIONS", 10)
    loss = ttt.find_loss(first_move(KALAH), game=KALAH)
    assert KALAH.result(loss.boards[-1]) == OTHER[loss.side] and "shorter" in repr(loss)
    with pytest.raises(TimeoutError, match="too many positions"):
        ttt.find_blunders("easy", game=KALAH)
