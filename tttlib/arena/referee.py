"""Runs a game's rules and its players, none of which can be trusted to answer."""

import random
import sys
from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple

from tttlib.ai import players
from tttlib.drawing.markup import brief
from tttlib.game.game import AnyMove, BrokenRule, Game, Position, Situation
from tttlib.game.rules import EMPTY, Board, Player, as_move, is_board, is_whole
from tttlib.game.same_rules import require_same_rules
from tttlib.learner_code.faults import NOT_WRITTEN, Fault, FaultKind, fault_of
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import is_from_a_library, is_stub, name_of
from tttlib.learner_code.shortcut import Shortcut

RULE_SECONDS, TRIAL_SECONDS = 3, 60


class Reply(NamedTuple):
    move: AnyMove  # None if there is a fault
    printed: str
    fault: Fault | None


class Referee:
    """Without a guard it trusts the rules and asks no player, and any thread may use it."""

    def __init__(self, game: Game, guard: Guard | None = None) -> None:
        self.game, self._guard, self._is_ours = game, guard, game.is_k_in_a_row

    def start(self) -> tuple[Position, str]:
        """The first position, and the side to move in it."""
        board = self.run(self.game.by_rule, "start")
        return board, self.run(self.game.whose_turn, board)

    def situation(self, board: Position, mark: str) -> Situation:
        situation: Situation = self.run(self.game.situation, board, mark)
        return situation

    def result(self, board: Position) -> str | None:
        return self.situation(board, self.run(self.game.whose_turn, board)).result

    def children(self, board: Position, mark: str) -> dict[AnyMove, Position]:
        children: dict[AnyMove, Position] = self.run(self.game.children, board, mark)
        return children

    def run(self, job: Callable[..., Any], *args: Any, seconds: float = RULE_SECONDS) -> Any:
        """Do something that asks the rules. A fault in them raises BrokenRule."""
        if self._is_ours or self._guard is None:
            return job(*args)
        for rule in (self.game.make_move, self.game.check_winner):
            if is_stub(rule):
                raise BrokenRule(f"`{name_of(rule)}` {NOT_WRITTEN.account}")

        def attempt() -> Any:
            try:
                return job(*args)
            except (ValueError, TimeoutError) as refusal:
                return refusal

        value, _, fault = self._guard.call(attempt, [], seconds)
        if fault:
            raise BrokenRule(f"One of the game's rules {fault.account}")
        if not isinstance(value, Exception):
            return value
        if crash := value.__cause__:
            raise BrokenRule(f"{value}. {fault_of(crash).where}".strip()) from crash
        raise value

    def ask(self, player: Player, board: Position, side: str) -> Reply:
        assert self._guard
        seen = self.game.as_seen_by(board, side)
        value, printed, fault = self._guard.call(player, [seen], patience(board))
        if fault:
            return Reply(None, printed, fault)
        return self.judge(value, board, side, printed)

    def judge(self, value: Any, board: Position, side: str, printed: str = "") -> Reply:
        """The legal move that a player's answer stands for, or else why there is none."""
        if self._is_ours and not move_problem(board, value):
            return Reply(as_move(value), printed, None)
        moves = self.situation(board, side).moves
        for move in moves:
            if _stands_for(value, move):
                return Reply(move, printed, None)
        problem = f"the rules do not allow that move. They allow {brief(moves)}"
        if is_board(board) and all(map(as_move, moves)):
            problem = move_problem(board, value) or "the rules do not allow that move"
        return Reply(None, printed, Fault(FaultKind.BAD_MOVE, f"{brief(value)}, but {problem}"))


def _stands_for(value: Any, move: AnyMove) -> bool:
    """A list will do for a tuple, and NumPy's values for Python's. True and 1.0 are not 1."""
    if hasattr(value, "dtype") and hasattr(value, "shape"):
        value = value.tolist()
    if isinstance(move, tuple):
        is_alike = isinstance(value, tuple | list) and len(value) == len(move)
        return is_alike and all(map(_stands_for, value, move))
    return isinstance(value, Hashable) and is_whole(value) == is_whole(move) and bool(value == move)


class Contestant:
    """A player that is asked very often. Its search is remembered, if that can change nothing."""

    def __init__(self, player: Player) -> None:
        self.player, self._shortcut = player, Shortcut(player)
        self._stopped: Reply | None = None

    def ask(self, referee: Referee, board: Position, side: str) -> Reply:
        reply = self._stopped or self._by_shortcut(referee, board, side)
        reply = reply or referee.ask(self.player, board, side)
        if reply.fault and reply.fault.error_type is ValueError and is_from_a_library(self.player):
            raise ValueError(
                f"`{name_of(self.player)}` was made for another game than this one, so give its "
                f"game as `game=`. {reply.fault.detail.removeprefix('ValueError: ')}"
            )
        if reply.fault and reply.fault.was_stopped:  # waiting for it every time would take hours
            self._stopped = reply
        return reply

    def _by_shortcut(self, referee: Referee, board: Position, side: str) -> Reply | None:
        if self._shortcut.function is None:
            return None
        numpy_random = sys.modules.get("numpy.random")
        state = random.getstate()
        numpy_state = numpy_random.get_state() if numpy_random else None
        reply = referee.ask(self._shortcut.function, board, side)
        if self._shortcut.is_sound():
            return reply
        # It keeps state after all. The discarded answer must not change the games of this seed.
        self._shortcut.function = None
        random.setstate(state)
        if numpy_random:
            numpy_random.set_state(numpy_state)
        return None


def admit(entries: Iterable[Player | str], referee: Referee) -> list[Contestant]:
    """The contestants, once it is clear that a player can take either side of this game."""
    referee.situation(*referee.start())
    referee.run(require_same_rules, referee.game, seconds=TRIAL_SECONDS)
    return [Contestant(as_player(entry, referee.game)) for entry in entries]


def as_player(player: Player | str, game: Game) -> Player:
    """The player that a level's name or a function stands for in this game."""
    if isinstance(player, str):
        return players.opponent(player, game=game)
    if not callable(player):
        raise ValueError(
            f"A player is a level's name or a function, not {brief(player)}. "
            "Pass a function by its name alone, without brackets after it."
        )
    # These two are handed only a board, which does not tell them the rules.
    for ours, level in [(players.ai_move, "easy"), (players.ai_smart_move, "medium")]:
        if player is ours and not game.is_classic:
            return players.opponent(level, game=game)
    return player


def patience(board: Position) -> float:
    """Seconds to wait for a move. Plain minimax can need 15 for the first on a slow laptop."""
    if not isinstance(board, list):
        return 20
    empty = sum(row.count(EMPTY) for row in board if isinstance(row, list))
    if empty > 8:
        return 60
    return 20 if empty == 8 else 10


def move_problem(board: Board, value: Any) -> str | None:
    if (move := as_move(value)) is None:
        return "a move is a pair of whole numbers, (row, col)"
    row, col = move
    if not (0 <= row < len(board) and 0 <= col < len(board[0])):
        return "that square is off the board"
    return None if board[row][col] == EMPTY else "that square is taken"
