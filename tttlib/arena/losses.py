"""Finds the shortest game that a player loses."""

import contextlib
import random
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from tttlib.ai.search import Search
from tttlib.arena.referee import Contestant, Referee, as_player
from tttlib.drawing.boards import GREY, Drawing
from tttlib.drawing.markup import panel, paragraphs
from tttlib.drawing.progress import Progress
from tttlib.game.choice import game_of
from tttlib.game.game import Game, Rule
from tttlib.game.notation import board_text
from tttlib.game.rules import OTHER, Board, Move, Player, changed_square, seen_by
from tttlib.learner_code.faults import NOT_WRITTEN, Fault
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import name_of
from tttlib.learner_code.shortcut import has_own_chance

TRIES, TRIES_WITH_CHANCE = 5, 40
MOST_POSITIONS = 100_000
SOLVING_SECONDS = 3


@dataclass(frozen=True, repr=False)
class Loss:
    """A lost game. X moves first, `side` is the loser's mark, and each move has its board."""

    moves: list[Move]
    side: str
    boards: list[Board]
    _game: Game = field(compare=False)
    _fault: Fault | None = field(default=None, compare=False)
    _summary: str = field(default="", compare=False)

    def replay(self) -> Drawing:
        captions = [f"{n}. {'OX'[n % 2]} plays {move}" for n, move in enumerate(self.moves, 1)]
        # Their own rule may have marked another square than the one that was played.
        steps = zip([self._game.start(), *self.boards], self.boards, self.moves, strict=False)
        marked = [[changed_square(before, board) or move] for before, board, move in steps]
        return Drawing(self.boards or [self._game.start()], captions, marked, k=self._game.k)

    def __repr__(self) -> str:
        return "\n".join([self._summary, "  ".join(map(board_text, self.boards))]).strip()

    def _repr_html_(self) -> str:
        picture = "" if self._fault == NOT_WRITTEN else self.replay().picture().svg
        return panel(paragraphs(self._summary) + picture, GREY)


def shortest_loss(
    answers: Callable[[Board], Iterable[Move] | Fault],
    referee: Referee | None = None,
    sides: str = "OX",
) -> Loss | None:
    """Try every reply to every move in `answers(board)`, short games first. A fault loses."""
    referee = referee or Referee(Game(), Guard())
    waiting, seen = deque(Loss([], side, [], referee.game) for side in sides), set()
    while waiting:
        so_far = waiting.popleft()
        board = so_far.boards[-1] if so_far.moves else referee.game.start()
        mover, result = "XO"[len(so_far.moves) % 2], so_far.moves and referee.result(board)
        if result == OTHER[so_far.side]:
            return so_far
        options = {} if result else referee.children(board, mover)
        if options and mover == so_far.side:
            if isinstance(chosen := answers(seen_by(board, mover)), Fault):
                return replace(so_far, _fault=chosen)
            options = {move: options[move] for move in chosen if move in options}
        for move, child in options.items():
            if (key := (board_text(child), mover, so_far.side)) not in seen:
                seen.add(key)
                longer = {"moves": [*so_far.moves, move], "boards": [*so_far.boards, child]}
                waiting.append(replace(so_far, **longer))  # type: ignore[arg-type]
        if len(seen) > MOST_POSITIONS:
            raise ValueError(
                f"This game is too large to try every reply: {MOST_POSITIONS:,} positions showed "
                f"no loss within {len(so_far.moves) - 1} moves. Play a tournament instead."
            )
    return None


def find_loss(
    player: Player | str,
    *,
    make_move: Rule | None = None,
    check_winner: Rule | None = None,
    game: Game | None = None,
) -> Loss | None:
    """Return the shortest game that the player loses, as X or as O.

    If there is none, print what that rests on and return None. A side that loses even with best
    play is tried last.
    """
    game = game_of(game, make_move=make_move, check_winner=check_winner)
    with Guard(seed=0) as guard, Progress("Looking for a loss. Positions so far:") as progress:
        referee = Referee(game, guard)
        inquiry = _Inquiry(as_player(player, game), referee, progress)
        doomed = _doomed_side(referee)
        sides = "OX".replace(doomed, "")
        loss = inquiry.shortest_loss(sides)
        unavoidable = None if loss or not doomed else inquiry.shortest_loss(doomed)
    name, by_rules = name_of(inquiry.player), "" if game.is_k_in_a_row else " by your rules"
    grounds = inquiry.grounds(name, by_rules, " or ".join(f"as {side}" for side in sides[::-1]))
    if not (found := loss or unavoidable):
        print(grounds)
        return None
    summary = (
        f"`{name}`, playing {found.side}, loses this game in {len(found.moves)} moves{by_rules}."
    )
    if found._fault == NOT_WRITTEN:
        summary = f"`{name}` is not written yet."
    elif found._fault:
        summary = f"`{name}`, playing {found.side}, loses here because it {found._fault.account}"
    elif unavoidable:
        summary += f" Nobody could avoid that: {OTHER[doomed]} can always win. {grounds}"
    return replace(found, _summary=summary)


def _doomed_side(referee: Referee) -> str:
    """The side that loses with best play. Empty for a draw, or a game too large to tell."""
    search, start = Search(referee.game, SOLVING_SECONDS), referee.game.start()
    with contextlib.suppress(TimeoutError):
        score = referee.run(search.score, start, "X", seconds=2 * SOLVING_SECONDS)
        return "X" if score > 0 else "O" if score < 0 else ""
    return ""


class _Inquiry:
    """Asks a player in each position, and more often once it shows signs of chance."""

    def __init__(self, player: Player, referee: Referee, progress: Progress) -> None:
        self.player, self._contestant = player, Contestant(player)
        self._referee, self._progress = referee, progress
        self._variation = "may use chance" if has_own_chance(player) else ""
        self._positions = self._loss_free_positions = 0

    def shortest_loss(self, sides: str) -> Loss | None:
        self._positions, known_to_vary = 0, bool(self._variation)
        loss = shortest_loss(self._answers, self._referee, sides)
        if self._variation and not known_to_vary:  # so the first positions need more tries
            return self.shortest_loss(sides)
        self._loss_free_positions = self._loss_free_positions or self._positions
        return loss

    def _answers(self, board: Board) -> list[Move] | Fault:
        self._positions += 1
        self._progress.update(self._positions)
        moves, chance = set(), random.getstate()
        # Chance that nothing else gives away shows in the answers, so always ask again.
        for _ in range(TRIES_WITH_CHANCE if self._variation else TRIES):
            move, _, fault = self._contestant.ask(self._referee, board, "O")
            if move is None:
                return fault or NOT_WRITTEN
            moves.add(move)
        if random.getstate() != chance or (len(moves) > 1 and "chance" in self._variation):
            self._variation = "uses chance"
        elif len(moves) > 1:
            self._variation = "does not always give the same move"
        return sorted(moves)

    def grounds(self, name: str, by_rules: str, sides: str) -> str:
        """What it rests on that no loss was found."""
        count = f"{self._loss_free_positions:,} positions"
        if not self._variation:
            tried = f"Every reply to its moves was tried, in all {count} that it can meet."
            return f"{name} never loses{by_rules}, {sides}. {tried}"
        return (
            f"No loss found{by_rules}, {sides}. {name} {self._variation}, so this is evidence and "
            f"not proof: it was asked {TRIES_WITH_CHANCE} times in each of {count}, and every "
            "reply was tried against every move that it gave."
        )
