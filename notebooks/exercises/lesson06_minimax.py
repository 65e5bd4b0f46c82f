"""Lesson 6: counting by recursion, minimax's scores, and players that must pick a best move."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from tttlib import Board, Move
from tttlib.judging import (
    Drawing,
    Evidence,
    Examiner,
    Like,
    Mistake,
    Only,
    Pattern,
    Problem,
    Trial,
    as_move,
    as_number,
    exercise,
)

from . import oracle
from .judges import NUMBER, POOR_MOVE, one_move
from .lesson05_blocking import OUR_PLAYERS
from .line_symptoms import missed_lines, winning_lines
from .oracle import (
    EXCHANGE,
    RIVAL,
    START,
    board_of,
    every_turn,
    free,
    o_to_move_late_first,
    position_in,
    text,
)


def _never_calls_itself(examiner: Examiner) -> Mistake | None:
    if examiner.recursive_calls(case := examiner.case(9)):
        return None
    trial = Trial(case, problem=Problem("gives the right number, but never calls itself."))
    return Mistake("not_recursive", "Use the answer for one square fewer.", trial)


def _first_wrong_count(seen: Evidence) -> Mistake | None:
    first = seen.failures[0]
    if first.fault or first.value is None:
        return None
    if fewer := first.args.squares - 1:
        return Mistake(None, f"It is right that {fewer} gives {math.factorial(fewer)}.")
    return Mistake("base_case", "One square has exactly one order.")


@exercise(
    replace(NUMBER, advice=[_first_wrong_count], afterwards=_never_calls_itself),
    cases=range(1, 10),
    scope="every number of squares from 1 to 9",
)
def count_orders(squares: int) -> int:
    return math.factorial(squares)


def base_case(advice: str) -> Pattern:
    """For a search that gives a wrong value for a finished game."""

    def diagnose(seen: Evidence) -> Mistake | None:
        first = seen.failures[0]
        is_shown = oracle.result(position_in(first)) and first.value is not None
        return Mistake("base_case", advice) if is_shown else None

    return Pattern(diagnose)


@cache
def games(position: str, marks: str) -> int:
    """The two marks take turns, and the first is to move."""
    if oracle.result(position):
        return 1
    return sum(games(child, marks[::-1]) for child in oracle.moves(position, marks[0]).values())


def _with_the_childrens_games(seen: Evidence, mistake: Mistake) -> Mistake:
    position, mark = position_in(seen.failures[0]), seen.failures[0].args.player
    if mistake.earlier or oracle.result(position):
        return mistake
    children = list(map(board_of, oracle.moves(position, mark).values()))
    captions = [f"games: {count_games(child, RIVAL[mark])}" for child in children]
    advice = f"The right answer is the sum for the children below. {mistake.advice}"
    return mistake._replace(advice=advice, drawing=Drawing(children, captions))


@exercise(
    replace(NUMBER, explain=_with_the_childrens_games),
    cases=every_turn,
    searches=True,
    wrong=[
        Like(
            "plays_on",
            "It counts as if play went on after a win. A win ends a game too.",
            lambda board, _: count_orders(text(board).count(" ")),
        ),
        base_case("A finished game, won or drawn, counts as exactly one game."),
        Like(None, "Its answer is 1 in every position.", lambda *_: 1),
        Like(
            "turn_not_switched",
            "It counts as if one side made all the moves.",
            lambda board, player: games(text(board), player * 2),
        ),
    ],
)
def count_games(board: Board, player: str) -> int:
    return games(text(board), player + RIVAL[player])


def _best(scores: list[float], mark: str) -> float:
    return max(scores) if mark == "O" else min(scores)


def _forgetting_zero(scores: list[float], mark: str) -> float:
    """Where `if not best or score > best` ends."""
    best = scores[0]
    for score in scores:
        best = _best([best, score], mark) if best else score
    return best


@dataclass(frozen=True)
class Flawed:
    """Minimax with one flaw, on the turns of `sides` only: learners write a branch for each."""

    sides: str = ""
    choose: Callable[[list[float], str], float] = _best
    switches_turn: bool = True
    places_own_mark: bool = True
    depth_step: int = 1
    horizon: int = 99

    def __call__(self, board: Board, depth: int, is_maximizing: bool, *window: int) -> float:
        return _flawed_score(self, text(board), depth, "O" if is_maximizing else "X")


@cache
def _flawed_score(flawed: Flawed, position: str, depth: int, mark: str) -> float:
    if oracle.result(position):
        return oracle.score(position, mark, depth)
    if depth >= flawed.horizon:
        return 0
    rules = flawed if mark in flawed.sides else Flawed()
    children = oracle.moves(position, mark if rules.places_own_mark else RIVAL[mark]).values()
    following = depth + rules.depth_step, RIVAL[mark] if rules.switches_turn else mark
    return rules.choose([_flawed_score(flawed, child, *following) for child in children], mark)


def _flawed_searches() -> Iterator[Like]:
    flaws: list[tuple[str | None, str, dict[str, Any]]] = [
        ("starts_at_zero", "can always get a 0", {"choose": lambda s, m: _best([0, *s], m)}),
        ("min_max_swapped", "picks its worst score", {"choose": lambda s, m: _best(s, RIVAL[m])}),
        (None, "takes its first move", {"choose": lambda scores, _: scores[0]}),
        ("last_only", "takes its last move", {"choose": lambda scores, _: scores[-1]}),
        ("zero_falsy", 'takes a best score of 0 for "none yet"', {"choose": _forgetting_zero}),
        ("turn_not_switched", "moves again after its move", {"switches_turn": False}),
        ("wrong_mark", "places the other side's mark", {"places_own_mark": False}),
        ("ignores_depth", "moves without adding to the depth", {"depth_step": 0}),
        ("ignores_depth", "takes 1 off the depth when it moves", {"depth_step": -1}),
    ]
    for sides, who in [("XO", "each side"), ("O", "O"), ("X", "X")]:
        for name, words, flaw in flaws:
            yield Like(name, f"It scores as if {who} {words}.", Flawed(sides, **flaw))
    for horizon in range(1, 9):
        advice = f"It scores a game that is still open at depth {horizon} as a draw."
        yield Like("cut_off", advice, Flawed(horizon=horizon))


def _wrong_endings(every: Evidence) -> Mistake | None:
    """If finished games are scored wrongly, nothing else can be right."""
    seen = every.where(lambda t: oracle.result(position_in(t)))
    if not seen.failures:
        return None
    # In a draw, `max([])` raises a ValueError. Any other crash is a fault of its own.
    if seen.all_failures(
        lambda t: t.expected == 0 and (not t.fault or t.fault.error_type is ValueError)
    ):
        has_no_score = seen.all_failures(lambda t: abs(as_number(t.value) or math.inf) > 10)
        advice = "It scores every won game rightly, but not the draws. A draw is 0, at any depth."
        return Mistake("no_draw_case" if has_no_score else "wrong_score", advice)
    if any(trial.value is None for trial in seen.failures):
        return None
    if any(as_number(trial.value) is None for trial in seen.failures):
        return Mistake("wrong_type", "Every call has to return one number: the score.")
    if seen.always(lambda t: t.value == (t.expected if " " in position_in(t) else 0)):
        return Mistake("draw_before_win", "It scores a win on the last square as a draw.")
    horizon = min(trial.args.depth for trial in seen.failures)
    if horizon and seen.always(lambda t: t.args.depth < horizon or t.value == 0):
        return Mistake("cut_off", f"From depth {horizon} on, it scores even a won game as 0.")
    return _wrong_wins(seen)


def _wrong_wins(seen: Evidence) -> Mistake | None:
    """A pattern that holds for every win of the side, or sides, that it scores wrongly."""
    winners = {str(oracle.result(position_in(trial))) for trial in seen.failures}
    wins = [trial for trial in seen.trials if oracle.result(position_in(trial)) in winners]
    if "draw" in winners:
        return None
    every = "Every win" if len(winners) == 2 else f"Every win for {min(winners)}"
    rule = "A win for O is `10 - depth`, and one for X is `depth - 10`."
    if all(t.value == -t.expected for t in wins):
        return Mistake("sign_flipped", f"{every} has the wrong sign. {rule}")
    if all(t.value * t.expected > 0 and abs(t.value) == 10 + t.args.depth for t in wins):
        return Mistake("depth_sign", f"{every} scores further from 0, the later it comes. {rule}")
    if len(errors := {t.value - t.expected for t in wins}) == 1:
        way = "high" if (error := errors.pop()) > 0 else "low"
        return Mistake("wrong_score", f"{every} scores {abs(error):g} too {way}.")
    if all(t.value * t.expected > 0 and abs(t.value) < math.inf for t in wins):
        if len({abs(t.value) for t in wins}) == 1:
            return Mistake("ignores_depth", f"{every} scores the same, at any depth. {rule}")
        if len(seen.failures) > len(wins) / 3:
            return Mistake("wrong_score", rule)
    overlooked = list(map(winning_lines, seen.failures))
    found = [winning_lines(trial) for trial in wins if not trial.problem]
    if not any(lines in found for lines in overlooked) and (missed := missed_lines(overlooked)):
        return missed
    advice = f"Of the finished games, it is wrong only on those that {min(winners)} has won."
    return Mistake("one_mark_only", advice, is_vague=True) if len(winners) == 1 else None


def _no_scores(seen: Evidence) -> Mistake | None:
    def is_a_square(trial: Trial) -> bool:
        number = as_number(trial.value)
        return (as_move(trial.value) if number is None else divmod(number, 3)) in free(
            position_in(trial)
        )

    if seen.all_failures(lambda t: not oracle.result(position_in(t))):
        unfinished = seen.where(lambda t: not oracle.result(position_in(t)))
        if unfinished.always(lambda t: t.value is None):
            return Mistake(None, "The base cases work: finished games are right.", is_vague=True)
        if unfinished.always(is_a_square):
            return Mistake("move_not_score", "It returns a square. It has to return a score.")
    return None


def at_the_deepest_wrong_position(seen: Evidence, mistake: Mistake) -> Mistake:
    """Go down to it, and show the scores of its children."""
    trial = seen.failures[0]
    while not (mistake.earlier or trial.fault or oracle.result(position_in(trial))):
        board, depth, is_maximizing, *window = trial.args
        children = [
            seen.examiner.case(board_of(child), depth + 1, not is_maximizing, *window)
            for child in oracle.moves(text(board), "O" if is_maximizing else "X").values()
        ]
        answers = map(seen.examiner.call, children)
        if wrong := next((answer for answer in answers if answer.problem), None):
            trial = wrong
            continue
        scores = ", ".join(str(child.value) for child in children)
        best = "highest" if is_maximizing else "lowest"
        advice = f"It gets the children right ({scores}), but the answer is their {best}."
        captions = [f"scores {child.value}" for child in children]
        drawing = Drawing([child.args.board for child in children], captions)
        mistake = mistake._replace(advice=f"{advice} {mistake.advice}", drawing=drawing)
        break
    return mistake._replace(trial=trial)


MINIMAX = replace(
    NUMBER,
    advice=[
        _wrong_endings,
        _no_scores,
        *_flawed_searches(),
        Only(
            None,
            "Each wrong answer lies beyond the real scores, from -10 to 10.",
            lambda t: abs(as_number(t.value) or 0) > 10,
        ),
    ],
    explain=at_the_deepest_wrong_position,
    seeks_the_best=True,
)


def at_two_depths() -> Iterator[tuple[Board, int, bool]]:
    """all 5,478 positions, for both sides, and on most of them at two depths"""
    for board, mark in every_turn():
        empty = text(board).count(" ")
        # From O's turns, the calls reach every depth at which `best_move` can meet a position.
        if mark == "O" or empty <= 2 or oracle.result(text(board)):
            yield board, 0, mark == "O"
        # The depth at which a search from the empty board meets it: a shortcut shares both.
        yield board, 9 - empty, mark == "O"


scoring = partial(exercise, searches=True, borrows=["minimax", "solve"])


@scoring(MINIMAX, cases=at_two_depths)
def minimax(board: Board, depth: int, is_maximizing: bool) -> int:
    return oracle.score(text(board), "O" if is_maximizing else "X", depth)


# From the worst to the mildest.
HARMS = {
    "can_be_beaten": "It can be beaten from this position.",
    "misses_win": "It misses a win that O could force.",
    "slow_win": "It keeps every win and every draw, but it is sometimes slow to win.",
    "gives_up": "It is wrong only when every move loses: it has to pick the one that loses latest.",
}


def _best_and_chosen(trial: Trial) -> tuple[int, int]:
    scores = oracle.move_scores(position_in(trial))
    return max(scores.values()), scores[tuple(trial.value)]


def _harm(trial: Trial) -> str:
    best, chosen = _best_and_chosen(trial)
    if chosen < 0:
        return "can_be_beaten" if best >= 0 else "gives_up"
    return "slow_win" if chosen > 0 else "misses_win"


def why_best(trial: Trial) -> str:
    def in_words(score: int) -> str:
        count = "at once" if abs(score) == 9 else f"in {10 - abs(score)} moves"
        return "draws" if score == 0 else f"{'wins' if score > 0 else 'loses'} {count}"

    best, chosen = map(in_words, _best_and_chosen(trial))
    return f"with best play that {chosen}, while O {best} with"


def _best_by(score: Callable[[Board], Any], placed: str = "O") -> Callable[[Board], list[Move]]:
    """A player that puts this mark on each square, and takes those with the highest score."""

    def program(board: Board) -> list[Move]:
        children = oracle.moves(text(board), placed).items()
        return oracle.highest({move: score(board_of(child)) for move, child in children})

    return program


def _wrong_views() -> Iterator[Like]:
    advice = "Each of its moves would be best if {}.".format
    again = _best_by(lambda board: minimax(board, 1, True))
    lowest = _best_by(lambda board: -minimax(board, 1, False))
    yield Like("turn_not_switched", advice("O could then move again"), again)
    yield Like("min_max_swapped", advice("O wanted the lowest score"), lowest)
    for is_maximizing in (False, True):
        program = _best_by(partial(minimax, depth=1, is_maximizing=is_maximizing), placed="X")
        yield Like("wrong_mark", advice("the square got an X"), program)
    for horizon in range(1, 8):
        advice_on_depth = f"Its moves are those of a search that stops at depth {horizon}."
        yield Like("cut_off", advice_on_depth, partial(_first_best, Flawed(horizon=horizon)))


def _first_best(search: Flawed, board: Board) -> list[Move]:
    """By its scores, or by who wins alone."""
    by_score = _best_by(lambda child: search(child, 1, False))
    by_result = _best_by(lambda child: max(-1, min(1, search(child, 1, False))))
    return [by_score(board)[0], by_result(board)[0]]


def _does_not_search(seen: Evidence) -> Mistake | None:
    """None of its code is recursive or calls a search of ours, and it sees two moves ahead."""
    examiner = seen.examiner
    names = examiner.names_used()
    if (
        not names
        or {"minimax", "best_move"} & names
        or examiner.recursive_calls(seen.failures[0].case)
    ):
        return None
    scores = map(_best_and_chosen, seen.failures)
    advice = "It is right about the next two moves, and wrong only about what comes later."
    sees_two_moves = all(best < 9 and chosen > -8 for best, chosen in scores)
    return Mistake("cut_off", advice) if sees_two_moves else None


HARMFUL: list[Like | Only | Pattern] = [
    *_wrong_views(),
    Pattern(_does_not_search),
    Only(
        "later_move_wins",
        "Each of its wrong moves comes after all the right ones, in reading order.",
        lambda t: as_move(t.value) > max(t.expected),
        is_vague=True,
    ),
]


def _harmful_habit(seen: Evidence) -> Mistake | None:
    are_legal = seen.all_failures(lambda t: t.flaw is POOR_MOVE)
    if are_legal and not seen.all_failures(lambda t: _harm(t) in ("slow_win", "gives_up")):
        return seen.first_of(HARMFUL)
    return None


def _lost_game(trials: list[Trial]) -> tuple[str, list[str], Drawing] | None:
    """Its side in the shortest game that it loses, the positions that it met, and a picture."""
    chosen = {position_in(trial): as_move(trial.value) for trial in trials}
    games: list[tuple[str, list[str], list[Move]]] = [(side, [START], []) for side in "OX"]
    for side, history, moves in games:
        now, mover = history[-1], "XO"[len(moves) % 2]
        seen = [at.translate(EXCHANGE) if side == "X" else at for at in history]
        if oracle.result(now) == RIVAL[side]:
            captions = [f"{n + 1}. {'XO'[n % 2]} plays {move}" for n, move in enumerate(moves)]
            boards = list(map(board_of, history[1:]))
            return side, seen, Drawing(boards, captions, [[move] for move in moves])
        for move, child in oracle.moves(now, mover).items():
            if not oracle.result(now) and (mover != side or move == chosen.get(seen[-1])):
                games.append((side, [*history, child], [*moves, move]))
    return None


def _with_its_harm(seen: Evidence, mistake: Mistake) -> Mistake:
    """Say how bad it is, and replay a lost game if there is one."""
    if mistake.earlier or not seen.all_failures(lambda t: t.flaw is POOR_MOVE):
        return mistake
    by_harm = {_harm(trial): trial for trial in reversed(seen.failures)}
    harm = next(harm for harm in HARMS if harm in by_harm)
    trial, words, drawing = by_harm[harm], HARMS[harm], None
    if loss := _lost_game(seen.trials):
        side, met, drawing = loss
        bad = {position_in(t): t for t in seen.failures if _harm(t) == harm}
        its_turns = met[::2] if side == "X" else met[1::2]
        trial = next((bad[position] for position in its_turns if position in bad), trial)
        words = f"It can be beaten: playing {side}, it loses the game below."
    is_vague = mistake.is_vague or (not mistake.name and harm in list(HARMS)[:2])
    return Mistake(mistake.name or harm, f"{words} {mistake.advice}", trial, (), drawing, is_vague)


perfect_player = partial(
    exercise,
    replace(one_move(why_best), explain=_with_its_harm, seeks_the_best=True),
    cases=o_to_move_late_first,
    searches=True,
    borrows=OUR_PLAYERS,
    wrong=[
        Like(None, "It always takes the first empty square.", lambda b: free(text(b))[:1]),
        Like("last_only", "It always takes the last empty square.", lambda b: free(text(b))[-1:]),
        Pattern(_harmful_habit),
    ],
)


@perfect_player()
def best_move(board: Board) -> list[Move]:
    return oracle.highest(oracle.move_scores(text(board)))


# Each bot has an idea of its own in front of `best_move`, and its mended form has to keep that.
for bot in "abc":
    perfect_player(name=f"mended_{bot}", may_borrow_some=True, points=0)(best_move)
