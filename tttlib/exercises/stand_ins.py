"""Our version of each exercise that a later one may use as a helper, in the order of the lessons."""

from tttlib.ai import players
from tttlib.game import rules
from tttlib.learner_code.inspection import Function

STAND_INS: dict[str, Function] = {
    "new_board": rules.new_board,
    "is_valid_move": rules.is_valid_move,
    "make_move": rules.make_move,
    "check_winner": rules.check_winner,
    "is_full": rules.is_full,
    "game_result": rules.game_result,
    "empty_cells": rules.empty_cells,
    "ai_move": players.ai_move,
    "find_winning_move": players.find_winning_move,
    "ai_smart_move": players.ai_smart_move,
    "minimax": players.minimax,
    "best_move": players.best_move,
}
