import pytest
from support import solved

import tttlib as ttt

LESSON = solved(11)


def falls(board, row, col, player):
    free = [r for r in range(3) if board[r][col] == " "]
    return bool(free) and ttt.make_move(board, free[-1], col, player)


def first_square(board):
    return ttt.empty_cells(board)[0]


def test_lesson_11s_solution_never_loses_by_its_own_rules(capsys):
    assert ttt.find_loss(LESSON["misere_move"], check_winner=LESSON["has_won"]) is None
    assert "never loses by your rules" in capsys.readouterr().out


def test_the_usual_best_move_loses_by_those_rules():
    loss = ttt.find_loss(ttt.best_move, check_winner=LESSON["has_won"])
    assert ttt.game_result(loss.boards[-1]) == loss.side and "by your rules" in repr(loss)


def test_the_lost_game_shows_the_boards_that_their_rule_made():
    loss, board = ttt.find_loss(first_square, make_move=falls), ttt.new_board()
    for move, mark, shown in zip(loss.moves, "XOXOXOXOX", loss.boards, strict=False):
        assert falls(board, *move, mark) and board == shown
    assert ttt.game_result(board) not in (None, "draw", loss.side) and loss._repr_html_()


def test_a_move_that_their_rule_refuses_loses():
    def not_the_corner(board, row, col, player):
        return (row, col) != (0, 0) and ttt.make_move(board, row, col, player)

    assert "do not allow" in repr(ttt.find_loss(first_square, make_move=not_the_corner))


@pytest.mark.parametrize(
    "rules, said",
    [
        ({"check_winner": True}, "must be a function"),
        ({"check_winner": lambda board, player: board[3]}, "IndexError"),
        ({"make_move": lambda board, *_: board.append(board[0])}, "size"),
    ],
)
def test_a_broken_rule_is_not_blamed_on_the_player(rules, said):
    with pytest.raises(ValueError, match=said):
        ttt.find_loss(ttt.best_move, **rules)


def test_a_loss_that_nobody_could_avoid_is_called_that():
    game = ttt.Game(check_winner=lambda board, mark: ttt.check_winner(board, mark, 2))
    perfect = ttt.find_loss(ttt.opponent("hard", game=game), game=game)
    wrong = ttt.find_loss(
        lambda board: ttt.empty_cells(board)[len(board[0][0].strip()) - 1], game=game
    )
    assert "avoid" in repr(perfect) and repr(wrong) != repr(perfect)
