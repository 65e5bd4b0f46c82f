import pytest
from support import oracle, run_source

import tttlib as ttt


def first_square(board):
    return ttt.empty_cells(board)[0]


def test_it_finds_the_positions_that_the_oracle_finds():
    def is_blunder(position):
        results = [(score > 0) - (score < 0) for score in oracle.move_scores(position).values()]
        return results[0] < max(results)

    found = list(map(oracle.text, ttt.find_blunders(first_square)))
    assert sorted(found) == sorted(filter(is_blunder, oracle.player_positions()))
    assert ttt.find_blunders("hard") == []


def test_it_asks_only_about_the_given_boards_and_a_slow_win_is_no_blunder():
    slow_win, missed_block = map(ttt.parse_board, ["OX./XOO/.X.", "OX./.X./..."])
    assert ttt.find_blunders(first_square, [slow_win, missed_block]) == [missed_block]


def test_a_player_without_a_move_is_reported(capsys):
    assert len(ttt.find_blunders(lambda board: (0, 0), [ttt.parse_board("X../.../...")])) == 1
    assert "that square is taken" in capsys.readouterr().out


def test_an_endless_player_and_a_wrong_board_are_refused(impatient):
    endless = run_source("def endless(board):\n    while True: board = board")["endless"]
    with pytest.raises(ValueError, match="still running"):
        ttt.find_blunders(endless)
    for board, words in [(ttt.new_board(4, 4), "3x3"), (ttt.parse_board("XXX/OO./..."), "over")]:
        with pytest.raises(ValueError, match=words):
            ttt.find_blunders(first_square, [board])
