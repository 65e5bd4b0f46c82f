"""Finds the shortest game that a player loses."""

import contextlib
import itertools
import random
import time
from collections import deque
from dataclasses import dataclass, field
from math import inf

from tttlib.ai.search import LimitedSearch, Search, sign, top_score
from tttlib.arena.loop import Forfeit, play_game
from tttlib.arena.record import Record
from tttlib.arena.referee import RULE_SECONDS, Contestant, Referee, admit
from tttlib.drawing.boards import GREY, Drawing, face_of
from tttlib.drawing.markup import panel, paragraphs
from tttlib.drawing.progress import Progress
from tttlib.game.choice import game_of
from tttlib.game.game import AnyMove, Game, Position, Rule, key_of
from tttlib.game.notation import position_text
from tttlib.game.rules import OTHER, Player
from tttlib.learner_code.faults import NOT_WRITTEN
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import name_of
from tttlib.learner_code.shortcut import has_own_chance

TRIES, TRIES_WITH_CHANCE = 5, 40
MOST_POSITIONS = 100_000
SECONDS = 1.5  # to solve the game, and again to try every reply. Whole games then get twice that
SOLVED_GAME_SECONDS = 20  # there, trying every reply may well come to an end
RIVALS_SECONDS = 0.03  # for one move
RIVAL = "its rival"


@dataclass(frozen=True, repr=False)
class Loss:
    """A lost `game`, which `ttt.replay` shows. `side` is the loser's mark."""

    game: Record
    _summary: str = field(default="", compare=False)

    @property
    def side(self) -> str:
        return OTHER[self.game.result]

    @property
    def moves(self) -> list[AnyMove]:
        return list(self.game.moves)

    @property
    def boards(self) -> list[Position]:
        """The position after each move."""
        return [board for board, _ in self.game.positions()[1:]]

    @property
    def _shown(self) -> int:
        """Of a long game, only the end."""
        return 9 if len(self.moves) <= 9 else 4

    def replay(self) -> Drawing:
        """The last moves."""
        game, positions = self.game.game, self.game.positions()
        boards, captions, marked = [], [], []
        for number, move in list(enumerate(self.moves, 1))[-self._shown :]:
            (before, side), (board, _) = positions[number - 1 : number + 1]
            boards.append(board)
            captions.append(f"{number}. {side} plays {move}")
            earlier, face = (face_of(game, each, is_over=False) for each in (before, board))
            marked.append(list(face.changes_from(earlier)))
        return Drawing(boards or [positions[0][0]], captions, marked, game=game)

    def __repr__(self) -> str:
        boards = "  ".join(map(position_text, self.boards[-self._shown :]))
        return f"{self._summary}\n{boards}".strip()

    def _repr_html_(self) -> str:
        is_written = NOT_WRITTEN.what not in self.game.forfeit
        picture = self.replay().picture().svg if is_written else ""
        return panel(paragraphs(self._summary) + picture, GREY)


def find_loss(
    player: Player | str,
    *,
    make_move: Rule | None = None,
    check_winner: Rule | None = None,
    game: Game | None = None,
) -> Loss | None:
    """Return the shortest game that the player loses, as X or as O.

    If there is none, print what that rests on and return None. A side that loses even with best
    play is tried last. In a game too large to solve, it looks for any loss for a few seconds.
    """
    game = game_of(game, make_move=make_move, check_winner=check_winner)
    with Guard(seed=0) as guard, Progress("Looking for a loss. Positions so far:") as progress:
        referee = Referee(game, guard)
        inquiry = _Inquiry(admit([player], referee)[0], referee, progress)
        lost, remark = inquiry.run()
    if not lost:
        print(remark)
        return None
    name, side = inquiry.name, OTHER[lost.result]
    if NOT_WRITTEN.what in lost.forfeit:
        return Loss(lost, lost.forfeit)
    if lost.forfeit:
        return Loss(lost, f"{lost.forfeit} So it loses here, playing {side}.")
    summary = f"loses this game in {len(lost.moves)} moves{inquiry.by_rules}. {remark}"
    return Loss(lost, f"`{name}`, playing {side}, {summary}".strip())


class _Inquiry:
    """Asks a player in each position, and more often once it shows signs of chance."""

    def __init__(self, contestant: Contestant, referee: Referee, progress: Progress) -> None:
        self.name = name_of(contestant.player)
        has_own_rules = referee.game.make_move or referee.game.check_winner
        self.by_rules = " by your rules" if has_own_rules else ""
        self._contestant, self._referee, self._progress = contestant, referee, progress
        self._variation = "may use chance" if has_own_chance(contestant.player) else ""
        self._positions, self._deadline = 0, inf

    def run(self) -> tuple[Record | None, str]:
        """A loss, if one is found, and what else there is to say."""
        doomed = self._doomed_side()
        sides = "OX".replace(doomed, "")
        try:
            if loss := self._shortest_loss(sides):
                return loss, ""
            grounds = self._grounds(" or ".join(f"as {side}" for side in sides[::-1]))
            if doomed and (loss := self._shortest_loss(doomed)):
                return loss, f"Nobody could avoid that: {OTHER[doomed]} can always win. {grounds}"
            return None, grounds
        except TimeoutError:
            return self._any_loss(sides)

    def _doomed_side(self) -> str:
        """The side that loses with best play, if that is known. It also starts the clock."""
        referee, search = self._referee, Search(self._referee.game, SECONDS)
        try:
            score = referee.run(search.score, *referee.start(), seconds=SECONDS + RULE_SECONDS)
            seconds: float = SOLVED_GAME_SECONDS
        except TimeoutError:
            score, seconds = 0, SECONDS
        if top_score(referee.game) > 10:  # on nine squares, it always tries every reply
            self._deadline = time.monotonic() + seconds
        return {1: "X", 0: "", -1: "O"}[sign(score)]

    def _shortest_loss(self, sides: str) -> Record | None:
        self._positions, known_to_vary = 0, bool(self._variation)
        loss = self._try_every_reply(sides)
        if self._variation and not known_to_vary:  # so the first positions need more tries
            return self._shortest_loss(sides)
        return loss

    def _try_every_reply(self, sides: str) -> Record | None:
        """Short games first."""
        referee, game, seen = self._referee, self._referee.game, set()
        waiting = deque((side, list[AnyMove](), *referee.start()) for side in sides)
        while waiting:
            side, moves, board, mover = waiting.popleft()
            result, options = referee.situation(board, mover)
            if result == OTHER[side]:
                return Record(game, *self._names(side), moves, result)
            if result or len(moves) >= game.longest_game:
                continue
            if mover == side:
                try:
                    options = self._answers(board, side)
                except Forfeit as why:
                    return Record(game, *self._names(side), moves, OTHER[side], forfeit=str(why))
            for move in options:
                child, following = referee.run(game.take_move, board, move, mover)
                if (key := (key_of(child), following, side)) not in seen:
                    seen.add(key)
                    waiting.append((side, [*moves, move], child, following))
            if len(seen) > MOST_POSITIONS:
                raise TimeoutError
        return None

    def _names(self, side: str) -> tuple[str, str]:
        return (self.name, RIVAL) if side == "X" else (RIVAL, self.name)

    def _any_loss(self, sides: str) -> tuple[Record | None, str]:
        games, self._deadline = 0, time.monotonic() + 2 * SECONDS
        with contextlib.suppress(TimeoutError):
            for side in itertools.cycle(sides):
                game = play_game(self._referee, *self._names(side), self._move)
                if game.result == OTHER[side]:
                    return game, "There may be a shorter loss: not every reply was tried."
                games += 1
        return None, (
            "No loss found, but that proves nothing: this game is too large to try every reply. "
            f"Only the first moves were tried, and {games} whole game{'' if games == 1 else 's'} "
            "against a quick search. A tournament can tell you more."
        )

    def _move(self, name: str, board: Position, side: str) -> AnyMove:
        if time.monotonic() > self._deadline:
            raise TimeoutError
        if name == RIVAL:
            search = LimitedSearch(self._referee.game, RIVALS_SECONDS)
            return random.choice(self._referee.run(search.choose, board, side).moves)
        move, _, fault = self._contestant.ask(self._referee, board, side)
        if fault:
            raise Forfeit(f"`{name}` {fault.account}")
        return move

    def _answers(self, board: Position, side: str) -> list[AnyMove]:
        self._positions += 1
        self._progress.update(self._positions)
        chance = random.getstate()
        # Chance that nothing else gives away shows in the answers, so always ask again.
        tries = TRIES_WITH_CHANCE if self._variation else TRIES
        moves = {self._move(self.name, board, side) for _ in range(tries)}
        if random.getstate() != chance or (len(moves) > 1 and "chance" in self._variation):
            self._variation = "uses chance"
        elif len(moves) > 1:
            self._variation = "does not always give the same move"
        return sorted(moves, key=repr)

    def _grounds(self, sides: str) -> str:
        """What it rests on that no loss was found."""
        count = f"{self._positions:,} positions"
        if not self._variation:
            tried = f"Every reply to its moves was tried, in all {count} that it can meet."
            return f"{self.name} never loses{self.by_rules}, {sides}. {tried}"
        return (
            f"No loss found{self.by_rules}, {sides}. {self.name} {self._variation}, so this is "
            f"evidence and not proof: it was asked {TRIES_WITH_CHANCE} times in each of {count}, "
            "and every reply was tried against every move that it gave."
        )
