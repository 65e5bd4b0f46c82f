"""Do X and O have the same rules? Some random games are played to find out."""

import random

from tttlib.game import rules
from tttlib.game.game import BrokenRule, Game, Position
from tttlib.game.rules import OTHER

TRIAL_GAMES, TRIAL_MOVES = 20, 60


def require_same_rules(game: Game) -> None:
    """A player that is shown its marks as O can play X only if that makes no difference."""
    if game.keeps_turn or game.is_k_in_a_row:
        return
    chance = random.Random(0)
    for _ in range(TRIAL_GAMES):
        board, mark = game.start(), "X"
        for _ in range(TRIAL_MOVES):
            exchanged, moves = rules.seen_by(board, "X"), game.situation(board, mark).moves
            if _winners(game, board) != {OTHER[each] for each in _winners(game, exchanged)}:
                raise _unequal("check_winner" if game.check_winner else "result")
            if set(moves) != set(game.situation(exchanged, OTHER[mark]).moves):
                raise _unequal("make_move" if game.make_move else "moves")
            if not moves:
                break
            board, mark = game.take_move(board, chance.choice(moves), mark)


def _winners(game: Game, board: Position) -> set[str]:
    if game.check_winner:  # both sides may have won, and then `result` has to choose
        return {mark for mark in "XO" if game.check_winner(rules.copy_board(board), mark)}
    return {mark for mark in "XO" if game.result(board) == mark}


def _unequal(rule: str) -> BrokenRule:
    return BrokenRule(
        f"The game's `{rule}` treats X and O differently, so a player has to know its side. "
        "Write the game as a subclass of `ttt.Game` with its own `to_move`."
    )
