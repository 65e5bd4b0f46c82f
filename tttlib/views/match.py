"""The state of a game on the clickable board, with no widgets in it."""

import copy
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tttlib.ai.search import Search, outlook
from tttlib.arena.referee import RULE_SECONDS, Referee
from tttlib.drawing.markup import brief
from tttlib.game import rules
from tttlib.game.game import BrokenRule, Falling, Game, Rule
from tttlib.game.notation import board_code
from tttlib.game.rules import OTHER, Board, Move, Player, empty_cells, seen_by
from tttlib.learner_code.faults import NOT_WRITTEN, Fault
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import is_stub, name_of

Numbers = Callable[[Board], Mapping[Move, Any]]
LONGEST_LABEL = 6


class Turn(NamedTuple):
    board: Board
    player: str  # the side to move
    last: Move | None = None
    result: str | None = None


class Note(NamedTuple):
    text: str
    code: str = ""


class Match:
    """Games against one opponent (None for a second person), and their running score."""

    def __init__(self, game: Game, board: Board, opponent: Player | None, you: str) -> None:
        self.game, self.opponent, self.you = game, opponent, you
        self.turns = [Turn(board, rules.side_to_move(board))]
        self.notes: list[Note] = []  # what went wrong, and what the learner's functions printed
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

    def click(self, square: Move) -> None:
        if move := self._ask(lambda game: game.clicked(self.now.board, square)):
            self._move(move)
        elif not self.notes:
            self.notes.append(Note(self._why_not(square[1])))

    def _why_not(self, col: int) -> str:
        if isinstance(self.game, Falling) and self.now.board[0][col] != rules.EMPTY:
            return "That column is full."
        if self.game.is_k_in_a_row:
            return "That square is taken."
        return "The rules allow no move there."

    def let_move(self, player: Player) -> None:
        try:
            with Guard() as guard:
                reply = Referee(self.game, guard).ask(player, self.now.board, self.now.player)
        except BrokenRule as error:
            self.notes.append(Note(str(error)))
            return
        call = f"({board_code(seen_by(self.now.board, self.now.player))})"
        self._report(player, call, reply.printed, reply.fault)
        if reply.move:
            self._move(reply.move)

    def _move(self, move: Move) -> None:
        before, player = self.now.board, self.now.player
        board = self._ask(lambda game: game.take_move(before, move, player)[0])
        if board is None or board == before:
            return
        result = self._ask(lambda game: game.result(board))
        if not (result or self.game.make_move) and self._ask(lambda game: game.moves(board)) == []:
            result = "draw"
        # Their rule may have marked another square than the one that was clicked.
        self.turns.append(Turn(board, OTHER[player], rules.changed_square(before, board), result))

    def _ask(self, question: Callable[[Game], Any]) -> Any:
        """What the rules answer, or None if they fail. A learner's own two rules are watched."""
        calls: list[tuple[Rule, str]] = []

        def watched(rule: Rule, remark: Callable[..., str]) -> Rule:
            def call(board: Board, *args: Any) -> Any:
                before = rules.copy_board(board)
                calls.append((rule, f"({', '.join([board_code(board), *map(repr, args)])})"))
                value = rule(board, *args)
                if not is_stub(rule) and (words := remark(value, before, board, args[-1])):
                    self.notes.append(Note(f"`{name_of(rule)}` returned {brief(value)}{words}."))
                return value

            return call

        game = copy.copy(self.game)
        for name, remark in [("make_move", _on_a_move), ("check_winner", self._on_a_winner)]:
            if rule := getattr(game, name):
                vars(game)[name] = watched(rule, remark)
        with Guard() as guard:
            value, printed, fault = guard.call(question, [game], RULE_SECONDS)
        rule, call = calls[-1] if calls else (type(game), "")
        self._report(rule, call, printed, NOT_WRITTEN if calls and is_stub(rule) else fault)
        return value

    def _on_a_winner(self, value: Any, board: Board, _: Board, mark: str) -> str:
        has_missed = value is None and rules.check_winner(board, mark, self.game.k)
        return f" for {mark}, so the game goes on" if has_missed else ""

    def _report(self, function: object, call: str, printed: str, fault: Fault | None) -> None:
        name = name_of(function)
        if printed:
            self.notes.append(Note(f"`{name}` printed:", printed))
        if fault == NOT_WRITTEN:
            self.notes.append(Note(f"`{name}` is not written yet. Write it, then run this again."))
        elif fault and call:
            self.notes.append(Note(f"`{name}` {fault.account} Try it yourself:", name + call))
        elif fault:
            self.notes.append(Note(f"`{name}` {fault.account}"))

    def outlooks(self) -> dict[Move, str]:
        """Where each move leads with best play."""

        def search(game: Game) -> dict[Move, str]:
            search = Search(game, RULE_SECONDS)
            values = search.move_values(self.now.board, self.now.player)
            return {move: outlook(value) for move, value in values.items()}

        return {} if self.now.result else self._ask(search) or {}

    def labels_from(self, numbers: Numbers | None) -> dict[Move, str]:
        """What the learner's function says about each move of the side whose turn it is."""
        if numbers is None or self.now.result:
            return {}
        board = seen_by(self.now.board, self.now.player)
        call, squares, earlier = f"({board_code(board)})", empty_cells(board), list(self.notes)
        with Guard() as guard:
            found, printed, fault = guard.call(numbers, [board], RULE_SECONDS)
        self._report(numbers, call, printed, fault)
        if not isinstance(found, Mapping):
            if not fault:
                said = f"`{name_of(numbers)}` returned {brief(found)}"
                self.notes.append(Note(f"{said}, and not a dictionary of moves."))
            found = {}
        # The same position is drawn again after a click on a taken square.
        self.notes[len(earlier) :] = [n for n in self.notes[len(earlier) :] if n not in earlier]
        return {square: _label(found[square]) for square in squares if square in found}


def _on_a_move(value: Any, before: Board, after: Board, _: str) -> str:
    if after == before:
        return ", and did not change the board"
    return "" if str(value) == "True" else ", although it changed the board"  # NumPy's True too


def _label(value: Any) -> str:
    text = f"{round(value, 2) + 0:g}" if isinstance(value, float) else str(value)
    return text.replace("-", "−") if len(text) <= LONGEST_LABEL else "…"
