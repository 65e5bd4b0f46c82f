"""The state of a game on the clickable board, with no widgets in it."""

import copy
import itertools
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from tttlib.ai.search import Search, outlook
from tttlib.arena.referee import RULE_SECONDS, Referee
from tttlib.drawing.boards import Face, each_square, face_of
from tttlib.drawing.markup import brief
from tttlib.game import rules
from tttlib.game.game import CONNECT_FOUR, AnyMove, BrokenRule, Game, Position, Rule
from tttlib.game.notation import position_code
from tttlib.game.rules import Board, Move, Player
from tttlib.learner_code.faults import NOT_WRITTEN, Fault
from tttlib.learner_code.guard import Guard, Outcome
from tttlib.learner_code.inspection import name_of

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
    if not result:
        for square, _ in each_square(face.squares):
            if (move := game.by_rule("clicked", board, square)) in moves:
                clicks[square] = move
    unreached = [] if game.make_move else [move for move in moves if move not in clicks.values()]
    return Turn(board, player, result, face, str(game.by_rule("caption", board)), clicks, unreached)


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
        self.notes: dict[str, str] = {}  # what went wrong, each with some code or printed text
        self._watched_game = copy.copy(game)
        if game.make_move:
            self._watched_game.make_move = partial(self._call_rule, game.make_move)
        if game.check_winner:
            self._watched_game.check_winner = partial(self._call_rule, game.check_winner)
        self._earlier_results: Counter[str | None] = Counter()
        if (start := self._ask(_turn, board, first)) is None:
            raise BrokenRule(*self.notes)
        self.turns: list[Turn] = [start]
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
        now, run = self.now, self.latest_run
        if now.result or not run:
            return ""
        mover = self.turns[-2].player
        if now.unreached == ["pass"] and not now.clicks:
            return f"{now.player} has to pass."
        if mover == now.player:
            return f"{mover} moves again."
        if now.move == "pass":
            return f"{mover} passed."
        return f"{mover} made several moves." if len(run) > 1 else ""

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
            self.notes["That square is taken."] = ""
        elif self.game is CONNECT_FOUR:
            self.notes["That column is full."] = ""
        else:
            self.notes["The rules allow no move there."] = ""

    def let_move(self, player: Player) -> None:
        board, side = self.now.board, self.now.player
        if reply := self.with_referee(lambda referee: referee.ask(player, board, side)):
            self._report(player, [self.game.as_seen_by(board, side)], reply.printed, reply.fault)
            if reply.move is not None:
                self.move(reply.move)

    def move(self, move: AnyMove) -> None:
        before = self.now
        step = self._ask(type(self.game).take_move, before.board, move, before.player)
        if step is None or (self.game.make_move and step[0] == before.board):
            return
        if turn := self._ask(_turn, *step):
            # A learner's rule may have marked another square than the one that was clicked.
            last = before.square_of(move)
            if self.game.make_move:
                last = rules.changed_square(before.board, turn.board)
            if not turn.result and len(self.turns) >= self.game.longest_game:
                turn = turn._replace(result="draw", clicks={}, unreached=[])
            self.turns.append(turn._replace(move=move, last=last))

    def with_referee(self, job: Callable[[Referee], Any]) -> Any:
        """The job's answer, or None and a note."""
        try:
            with Guard() as guard:
                return job(Referee(self.game, guard))
        except (BrokenRule, TimeoutError) as error:
            self.notes[str(error)] = ""

    def _ask(self, question: Callable[..., Any], *args: Any) -> Any:
        """What the rules answer to `question(game, *args)`, or None and a note."""
        if type(self.game) is not Game:
            return self.with_referee(lambda referee: referee.run(question, self.game, *args))
        try:
            return question(self._watched_game, *args)
        except BrokenRule as error:
            self.notes[str(error)] = ""

    def _call_rule(self, rule: Rule, board: Board, *args: Any) -> Any:
        """A lesson's rule may not work yet. Then it counts as having done nothing."""
        before = rules.copy_board(board)
        value, printed, fault = _guarded(rule, board, *args)
        self._report(rule, [before, *args], printed, fault)
        if fault:
            board[:] = before
        elif rule is self.game.make_move and board == before:
            said = f"`{name_of(rule)}` returned {brief(value)}"
            self.notes[f"{said}, and did not change the board."] = ""
        return value

    def _report(self, function: Rule, args: list[Any], printed: str, fault: Fault | None) -> None:
        name = name_of(function)
        if printed:
            heading = f"`{name}` printed:"
            self.notes[heading] = self.notes.get(heading, "") + printed
        if fault == NOT_WRITTEN:
            self.notes[f"`{name}` is not written yet. Write it, then run this again."] = ""
        elif fault:
            board, *others = args
            call = f"{name}({', '.join([position_code(board), *map(repr, others)])})"
            self.notes[f"`{name}` {fault.account} Try it yourself:"] = call

    def outlooks(self) -> dict[AnyMove, str]:
        """Where each move leads with best play."""
        job, now = Search(self.game, SEARCH_SECONDS).move_values, self.now
        values = self.with_referee(lambda referee: referee.run(job, now.board, now.player))
        return {move: outlook(value) for move, value in (values or {}).items()}

    def labels_from(self, numbers: Numbers | None) -> dict[AnyMove, str]:
        """What the learner's function says about each move of the side whose turn it is."""
        now = self.now
        if numbers is None or now.result:
            return {}
        found, printed, fault = _guarded(numbers, self.game.as_seen_by(now.board, now.player))
        self._report(numbers, [self.game.as_seen_by(now.board, now.player)], printed, fault)
        if isinstance(found, Mapping):
            moves = [*now.clicks.values(), *now.unreached]
            return {move: _label(found[move]) for move in moves if move in found}
        if not fault:
            self.notes[f"`{name_of(numbers)}` returned {brief(found)}, and not a dictionary."] = ""
        return {}


def _guarded(function: Rule, *args: Any) -> Outcome:
    with Guard() as guard:
        return guard.call(function, args, RULE_SECONDS)


def _label(value: object) -> str:
    text = str(value)
    if isinstance(value, float):
        text = f"{round(value, 2) or 0:g}"  # never "-0"
    return text.replace("-", "−") if len(text) <= LONGEST_LABEL else "…"
