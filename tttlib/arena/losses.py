"""Finds the shortest game that a player loses."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from tttlib.arena.contestant import Contestant
from tttlib.arena.own_rules import Rule, SearchRules, changed_square
from tttlib.arena.referee import as_player
from tttlib.drawing.boards import GREY, Drawing
from tttlib.drawing.markup import panel, paragraphs
from tttlib.drawing.progress import Progress
from tttlib.game.notation import board_text
from tttlib.game.rules import OTHER, Board, Move, Player, after, empty_cells, new_board, seen_by
from tttlib.learner_code.faults import NOT_WRITTEN, Fault, FaultKind
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import name_of

TRIES, TRIES_WITH_CHANCE = 5, 40


@dataclass(frozen=True, repr=False)
class Loss:
    """A lost game. X moves first, and `side` is the loser's mark."""

    moves: list[Move]
    side: str
    _name: str = field(default="", compare=False)
    _fault: Fault | None = field(default=None, compare=False)
    _boards_by_own_rules: list[Board] | None = field(default=None, compare=False)

    @property
    def boards(self) -> list[Board]:
        """The board after each move."""
        if self._boards_by_own_rules is not None:
            return self._boards_by_own_rules
        boards = [new_board()]
        for turn, move in enumerate(self.moves):
            boards.append(after(boards[-1], move, _mover(turn)))
        return boards[1:]

    def _summary(self) -> str:
        if self._fault == NOT_WRITTEN:
            return f"`{self._name}` is not written yet."
        start = f"`{self._name}`, playing {self.side}, loses"
        if self._fault:
            return f"{start} here because it {self._fault.what}. {self._fault.where}"
        by_rules = "" if self._boards_by_own_rules is None else ", by your rules"
        return f"{start} this game in {len(self.moves)} moves{by_rules}."

    def __repr__(self) -> str:
        return "\n".join([self._summary(), "  ".join(map(board_text, self.boards))]).strip()

    def _repr_html_(self) -> str:
        picture = "" if self._fault == NOT_WRITTEN else replay(self).picture().svg
        return panel(paragraphs(self._summary()) + picture, GREY)


def _mover(turn: int) -> str:
    return "O" if turn % 2 else "X"


def replay(loss: Loss) -> Drawing:
    captions = [f"{turn + 1}. {_mover(turn)} plays {move}" for turn, move in enumerate(loss.moves)]
    # Their own rule may have marked another square than the one that was played.
    steps = zip([new_board(), *loss.boards], loss.boards, loss.moves, strict=False)
    marked = [[changed_square(before, board) or move] for before, board, move in steps]
    return Drawing(loss.boards or [new_board()], captions, marked)


class Forfeit(Exception):
    """A player gave no legal move."""

    def __init__(self, fault: Fault | None) -> None:
        self.fault = fault


class _Game(NamedTuple):
    side: str  # of the player under test
    moves: list[Move]
    boards: list[Board]  # from the empty one on


def shortest_loss(
    answers: Callable[[Board], Iterable[Move]], name: str, *, rules: SearchRules | None = None
) -> Loss | None:
    """Try every reply to every move in `answers(board)`, on both sides, short games first."""
    rules = rules or SearchRules(Guard(), None, None)

    def lost(game: _Game, fault: Fault | None = None) -> Loss:
        return Loss(game.moves, game.side, name, fault, game.boards[1:] if rules.are_own else None)

    waiting = deque(_Game(side, [], [new_board()]) for side in "OX")
    seen = set()
    while waiting:
        game = waiting.popleft()
        board, mover = game.boards[-1], _mover(len(game.moves))
        result = rules.result(board, OTHER[mover]) if game.moves else None
        if result == OTHER[game.side]:
            return lost(game)
        options = {} if result else rules.moves(board, mover)
        if options and mover == game.side:
            try:
                options = _chosen(options, answers(seen_by(board, mover)))
            except Forfeit as forfeit:
                return lost(game, forfeit.fault)
        for move, child in options.items():
            if (key := (board_text(child), mover, game.side)) not in seen:
                seen.add(key)
                waiting.append(_Game(game.side, [*game.moves, move], [*game.boards, child]))
    return None


def _chosen(legal: dict[Move, Board], moves: Iterable[Move]) -> dict[Move, Board]:
    chosen = {}
    for move in moves:
        if move not in legal:
            raise Forfeit(Fault(FaultKind.BAD_MOVE, f"`{move}`, but the rules refuse that square"))
        chosen[move] = legal[move]
    return chosen


def find_loss(
    player: Player | str, *, make_move: Rule | None = None, check_winner: Rule | None = None
) -> Loss | None:
    """Return the shortest game that the player loses, as X or as O.

    If there is none, print what that rests on and return None. The usual rules decide, unless
    `make_move` and `check_winner` put your own in charge, as in `play`.
    """
    player = as_player(player)
    contestant, name = Contestant(player), name_of(player)
    tries_made: list[int] = []  # in each position

    def answers(board: Board) -> list[Move]:
        moves, tries = set(), 0
        # Chance that nothing else gives away shows in the answers, so always ask again.
        while tries < _tries_wanted(contestant) and not (tries and contestant.is_reusing(board)):
            reply = contestant.ask(guard, board, "O")
            if reply.move is None:
                raise Forfeit(reply.fault)
            moves.add(reply.move)
            tries += 1
        tries_made.append(tries)
        progress.update(9 - len(empty_cells(board)), 9)
        return sorted(moves)

    with Guard(seed=0) as guard, Progress("Looking for a loss, move") as progress:
        rules = SearchRules(guard, make_move, check_winner)
        loss = shortest_loss(answers, name, rules=rules)
        if contestant.may_vary and tries_made and tries_made[0] <= TRIES:
            tries_made.clear()  # chance was noticed late, so the first positions need more tries
            loss = shortest_loss(answers, name, rules=rules)
    if loss is None:
        print(_grounds(contestant, tries_made, rules.are_own))
    return loss


def _tries_wanted(contestant: Contestant) -> int:
    return TRIES_WITH_CHANCE if contestant.may_vary else TRIES


def _grounds(contestant: Contestant, tries_made: list[int], own_rules: bool) -> str:
    """What it rests on that no loss was found."""
    name, by_rules = name_of(contestant.player), " by your rules" if own_rules else ""
    if contestant.may_vary:
        times = " to ".join(map(str, sorted({min(tries_made), max(tries_made)})))
        grounds = (
            f"No loss found{by_rules}. {name} {_variation(contestant)}, so this is evidence and "
            f"not proof: it was asked {times} times in each of {len(tries_made):,} positions, and "
            "every reply was tried against every move that it gave."
        )
    else:
        grounds = (
            f"{name} never loses{by_rules}, as X or as O. Every reply to its moves was tried, "
            f"in all {len(tries_made):,} positions that it can meet."
        )
    if cut_short := [tries for tries in tries_made if tries < _tries_wanted(contestant)]:
        grounds += (
            f" It is slow, so in {len(cut_short):,} of them it was asked fewer times and its "
            "answers were reused. If it has other moves there, a loss may have been missed."
        )
    return grounds


def _variation(contestant: Contestant) -> str:
    if contestant.drew_chance or (contestant.has_own_chance and contestant.varied_unseen):
        return "uses chance"
    return "may use chance" if contestant.has_own_chance else "does not always give the same move"
