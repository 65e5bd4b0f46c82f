"""The state of a game on the clickable board, with no widgets in it."""

from collections import Counter
from typing import NamedTuple

from tttlib.arena import referee
from tttlib.arena.own_rules import Rules, changed_square
from tttlib.game.notation import board_code
from tttlib.game.rules import OTHER, Board, Move, Player, seen_by
from tttlib.learner_code.guard import Guard


class Turn(NamedTuple):
    board: Board
    player: str  # the side to move
    last: Move | None = None
    result: str | None = None


class Match:
    """Games against one opponent (None for a second person), and their running score."""

    def __init__(self, start: Turn, rules: Rules, opponent: Player | None, you: str) -> None:
        self.k, self.opponent, self.you = rules.k, opponent, you
        self._rules = rules
        self.turns = [start]
        self.notes = rules.notes
        self._earlier_results: Counter[str | None] = Counter()

    @property
    def now(self) -> Turn:
        return self.turns[-1]

    @property
    def score(self) -> Counter[str | None]:
        return self._earlier_results + Counter([self.now.result])

    @property
    def opponent_is_next(self) -> bool:
        return self.opponent is not None and self.now.player != self.you and not self.now.result

    def restart(self) -> None:
        self._earlier_results = self.score
        del self.turns[1:]

    def undo(self) -> None:
        """Go back to before the last move that a person chose."""
        for index in reversed(range(len(self.turns) - 1)):
            if self.opponent is None or self.turns[index].player == self.you:
                del self.turns[index + 1 :]
                return

    def move(self, square: Move) -> None:
        before, player = self.now.board, self.now.player
        if board := self._rules.after(before, square, player):
            # Their rule may have marked another square than the one that was clicked.
            last = changed_square(before, board)
            self.turns.append(Turn(board, OTHER[player], last, self._rules.result(board, player)))

    def let_move(self, player: Player) -> None:
        with Guard() as guard:
            reply = referee.ask(guard, player, self.now.board, self.now.player)
        call = f"({board_code(seen_by(self.now.board, self.now.player))})"
        self._rules.report(player, call, reply.printed, reply.fault)
        if reply.move:
            self.move(reply.move)
