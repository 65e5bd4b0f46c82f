"""The state of a game on the clickable board, with no widgets in it."""

import copy
import itertools
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tttlib.ai.search import Search, outlook
from tttlib.arena.referee import RULE_SECONDS, Referee
from tttlib.drawing.boards import Face, each_square, face_of
from tttlib.drawing.markup import brief
from tttlib.game import rules
from tttlib.game.game import AnyMove, BrokenRule, Game, Position, Rule
from tttlib.game.notation import board_code, position_code
from tttlib.game.rules import Board, Move, Player
from tttlib.learner_code.faults import NOT_WRITTEN, Fault, fault_of
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import is_stub, name_of

Numbers = Callable[[Position], Mapping[AnyMove, Any]]
LONGEST_LABEL = 6
SEARCH_SECONDS = 1.5  # a click waits for it


class Turn(NamedTuple):
    board: Position
    player: str  # the side to move
    result: str | None
    face: Face
    caption: str
    clicks: dict[Move, AnyMove]  # the legal move that each square stands for
    unreached: list[AnyMove]  # the legal moves that no square stands for
    move: AnyMove = None  # the one that led here
    last: Move | None = None  # and its square

    def square_of(self, move: AnyMove) -> Move | None:
        squares = [square for square in self.clicks if self.clicks[square] == move]
        return move if move in squares else next(iter(squares), None)


def _turn(game: Game, board: Position, player: str) -> Turn:
    """A learner's `make_move` is asked only about the moves that somebody makes."""
    if game.make_move:
        result, moves = game.by_rule("result", board), [at for at, _ in each_square(board)]
    else:
        result, moves = game.situation(board, player)
    face, clicks = face_of(game, board, bool(result)), {}
    for square, _ in [] if result else each_square(face.squares):
        if (move := game.by_rule("clicked", board, square)) in moves:
            clicks[square] = move
    unreached = [] if game.make_move else [move for move in moves if move not in clicks.values()]
    return Turn(board, player, result, face, str(game.by_rule("caption", board)), clicks, unreached)


class Note(NamedTuple):
    text: str
    code: str = ""


class Match:
    """Games against one opponent (None for a second person), and their running score."""

    def __init__(
        self,
        game: Game,
        board: Position,
        first: str,
        opponent: Player | None = None,
        you: str = "X",
    ) -> None:
        self.game, self.opponent, self.you = game, opponent, you
        self.notes: list[Note] = []  # what went wrong, and what the learner's functions printed
        self._earlier_results: Counter[str | None] = Counter()
        if (start := self._arrive(board, first)) is None:
            raise BrokenRule(self.notes[-1].text)
        self.turns = [start]
        self.notes.clear()  # nobody has moved yet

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

    @property
    def remark(self) -> str:
        """What is unusual about the order of the turns."""
        now, movers = self.now, [turn.player for turn in self.turns]
        if now.result:
            return ""
        if now.unreached == ["pass"] and not now.clicks:
            return f"{now.player} has to pass."
        if movers[-2:] == [now.player] * 2:
            return f"{now.player} moves again."
        if now.move == "pass":
            return f"{movers[-2]} passed."
        return f"{movers[-2]} made several moves." if len(self.latest_run) > 1 else ""

    @property
    def latest_run(self) -> list[Turn]:
        """The turns that the last mover has brought about since the other side moved."""
        run = []
        for before, turn in reversed(list(itertools.pairwise(self.turns))):
            if before.player != self.turns[-2].player:
                break
            run.append(turn)
        return run

    def click(self, square: Move) -> None:
        if square in self.now.clicks:
            self.move(self.now.clicks[square])
        elif self.game.is_k_in_a_row:
            self.notes.append(Note("That square is taken."))
        elif self.game.look == "discs" and all(r[square[1]].strip() for r in self.now.face.squares):
            self.notes.append(Note("That column is full."))
        else:
            self.notes.append(Note("The rules allow no move there."))

    def let_move(self, player: Player) -> None:
        board, side = self.now.board, self.now.player
        if reply := self.with_referee(lambda referee: referee.ask(player, board, side)):
            call = f"({position_code(self.game.as_seen_by(board, side))})"
            self._report(player, call, reply.printed, reply.fault)
            if reply.move is not None:
                self.move(reply.move)

    def move(self, move: AnyMove) -> None:
        before = self.now
        step = self._ask(lambda game: game.take_move(before.board, move, before.player))
        if step is None or (self.game.make_move and step[0] == before.board):
            return
        if turn := self._arrive(*step):
            # A learner's rule may have marked another square than the one that was clicked.
            last = before.square_of(move)
            if self.game.make_move:
                last = rules.changed_square(before.board, turn.board)
            if not turn.result and len(self.turns) >= self.game.longest_game:
                turn = turn._replace(result="draw", clicks={}, unreached=[])
            self.turns.append(turn._replace(move=move, last=last))

    def _arrive(self, board: Position, player: str) -> Turn | None:
        turn: Turn | None = self._ask(lambda game: _turn(game, board, player))
        if turn is None and self.game.check_winner:  # it may not work yet, so go on without it
            blind = copy.copy(self.game)
            blind.check_winner = lambda board, mark: False
            return _turn(blind, board, player)
        return turn

    def with_referee(self, job: Callable[[Referee], Any]) -> Any:
        """The job's answer, or None and a note."""
        try:
            with Guard() as guard:
                return job(Referee(self.game, guard))
        except (BrokenRule, TimeoutError) as error:
            self.notes.append(Note(str(error)))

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

        def attempt(game: Game) -> Any:
            try:
                return question(game)
            except BrokenRule as error:
                if calls and error.__cause__:  # the call will be shown, to try for oneself
                    raise error.__cause__ from None
                crash = error.__cause__
                self.notes.append(
                    Note(f"{error}. {fault_of(crash).where}" if crash else str(error))
                )

        game = copy.copy(self.game)
        for name, remark in [("make_move", _on_a_move), ("check_winner", self._on_a_winner)]:
            if rule := getattr(game, name):
                setattr(game, name, watched(rule, remark))
        with Guard() as guard:
            value, printed, fault = guard.call(attempt, [game], RULE_SECONDS)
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

    def outlooks(self) -> dict[AnyMove, str]:
        """Where each move leads with best play."""
        job, now = Search(self.game, SEARCH_SECONDS).move_values, self.now
        values = self.with_referee(lambda referee: referee.run(job, now.board, now.player))
        return {move: outlook(value) for move, value in (values or {}).items()}

    def labels_from(self, numbers: Numbers | None) -> dict[AnyMove, str]:
        """What the learner's function says about each move of the side whose turn it is."""
        now, earlier = self.now, list(self.notes)
        if numbers is None or now.result:
            return {}
        board = self.game.as_seen_by(now.board, now.player)
        call = f"({position_code(board)})"
        legal = [*now.clicks.values(), *now.unreached]
        moves = legal if self.game.keeps_turn else rules.empty_cells(board)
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
        return {move: _label(found[move]) for move in moves if move in found}


def _on_a_move(value: Any, before: Board, after: Board, _: str) -> str:
    if after == before:
        return ", and did not change the board"
    return "" if str(value) == "True" else ", although it changed the board"  # NumPy's True too


def _label(value: Any) -> str:
    text = f"{round(value, 2) + 0:g}" if isinstance(value, float) else str(value)
    return text.replace("-", "−") if len(text) <= LONGEST_LABEL else "…"
