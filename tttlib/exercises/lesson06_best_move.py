"""Lesson 6, parts 3 and 4: players that must choose a best move."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tttlib.arena.losses import replay, shortest_loss
from tttlib.checker.exercise import Evidence, Mistake
from tttlib.checker.trial import Case, Trial
from tttlib.exercises import oracle
from tttlib.exercises.lesson06_flawed_searches import FlawedSearch
from tttlib.exercises.lesson06_minimax import SEARCH_CAUSES
from tttlib.exercises.players import MoveExercise, MoveFlaw
from tttlib.exercises.vocabulary import free, observed, position_of
from tttlib.game.rules import Board, Move, seen_by
from tttlib.learner_code.inspection import Function, instructions, recursive_helpers, with_helpers

# From the worst to the mildest.
HARMS = {
    "can_be_beaten": "It can be beaten from this position.",
    "misses_win": "It misses a win: O could force one, and after this move cannot.",
    "slow_win": "It keeps every win and every draw, but it is sometimes slow to win.",
    "gives_up": "It is wrong only when every move loses: it has to pick the one that loses latest.",
}


# A name, its words, the mark that is tried, the side that moves next, and the sign of the score.
WRONG_VIEWS = [
    ("turn_not_switched", "if O could then move again", "O", "O", 1),
    ("min_max_swapped", "if O wanted the lowest score", "O", "X", -1),
    ("wrong_mark", "if the square got an X", "X", "X", 1),
    ("wrong_mark", "if the square got an X", "X", "O", 1),
]


class BestMove(MoveExercise):
    """Return any move with the best minimax score."""

    searches = True
    causes = SEARCH_CAUSES

    def __init__(self, name: str = "best_move") -> None:
        self.signature = f"{name}(board)"

    def cases(self) -> Iterator[Case]:
        for position in oracle.player_boards_late_first():
            yield Case(position, (), oracle.best_moves(position))

    def reason(self, trial: Trial) -> str:
        best, chosen = map(_in_words, _scores(trial))
        return f"with best play that {chosen}, while O {best} with"

    def diagnose(self, seen: Evidence) -> Mistake | None:
        if mistake := super().diagnose(seen):
            return mistake
        if not seen.all_failures(lambda t: t.flaw is MoveFlaw.POOR):
            return None
        if seen.always(lambda t: t.move == free(t.position)[0]):
            return observed("It always takes the first empty square.")
        if seen.always(lambda t: t.move == free(t.position)[-1]):
            return Mistake("last_only", "It always takes the last empty square.")
        if {_harm(trial) for trial in seen.failures} <= {"slow_win", "gives_up"}:
            return None
        for name, words, placed, mover, sign in WRONG_VIEWS:
            if all(
                _is_best_in_view(trial, placed, mover, sign)
                for trial in seen.failures + seen.trials
            ):
                return Mistake(name, f"Each of its moves would be best {words}.")
        for horizon in range(1, 9):
            score = FlawedSearch("", horizon=horizon).scorer()
            if all(_is_first_best(trial, score) for trial in seen.failures + seen.trials):
                advice = f"Its moves are always those of a search that stops at depth {horizon}."
                return Mistake("cut_off", advice)
        sees_two_moves = seen.all_failures(lambda t: _scores(t).best < 9 and _scores(t).chosen > -8)
        if sees_two_moves and _does_not_search(seen.examiner.function):
            advice = (
                "It is right about the next two moves, but does not search to the end of the game."
            )
            return Mistake("cut_off", advice)
        if seen.all_failures(lambda t: t.move and t.move > max(t.expected)):
            advice = "Each of its wrong moves comes after all the right ones, in reading order."
            return Mistake("later_move_wins", advice, is_vague=True)
        return None

    def illustrate(self, seen: Evidence, mistake: Mistake) -> Mistake:
        """Say how bad it is, and replay a lost game if there is one."""
        if not seen.all_failures(lambda t: t.flaw is MoveFlaw.POOR):
            return mistake
        by_harm = {_harm(trial): trial for trial in reversed(seen.failures)}
        harm = next(harm for harm in HARMS if harm in by_harm)
        trial, words, drawing = by_harm[harm], HARMS[harm], None
        trials = {trial.position: trial for trial in seen.trials}

        def answers(board: Board) -> list[Move]:
            known = trials.get(position_of(board))
            return [known.move] if known and known.move else []

        if loss := shortest_loss(answers, ""):
            its_turns = loss.boards[1::2] if loss.side == "X" else loss.boards[::2]
            played = [trials.get(position_of(seen_by(board, loss.side))) for board in its_turns]
            trial = next((t for t in played if t and t.problem and _harm(t) == harm), trial)
            words = f"It can be beaten: playing {loss.side}, it loses the game below."
            drawing = replay(loss)
        is_vague = mistake.is_vague or (
            mistake.name is None and harm in ("can_be_beaten", "misses_win")
        )
        return Mistake(
            mistake.name or harm, f"{words} {mistake.advice}", trial, (), drawing, is_vague
        )


class Scores(NamedTuple):
    best: int
    chosen: int


def _scores(trial: Trial) -> Scores:
    scores = oracle.move_scores(trial.position)
    return Scores(max(scores.values()), scores[trial.move or (0, 0)])


def _harm(trial: Trial) -> str:
    best, chosen = _scores(trial)
    if chosen < 0:
        return "can_be_beaten" if best >= 0 else "gives_up"
    return "slow_win" if chosen > 0 else "misses_win"


def _in_words(score: int) -> str:
    moves = 10 - abs(score)
    count = "at once" if moves == 1 else f"in {moves} moves"
    return "draws" if score == 0 else f"{'wins' if score > 0 else 'loses'} {count}"


def _is_best_in_view(trial: Trial, placed: str, mover: str, sign: int) -> bool:
    children = oracle.moves(trial.position, placed)
    scores = {move: sign * oracle.score(child, mover) for move, child in children.items()}
    return scores[trial.move or (0, 0)] == max(scores.values())


def _is_first_best(trial: Trial, score: Callable[[str, int, str], float]) -> bool:
    """By these scores, or by who wins alone."""
    scores = {
        move: score(child, 1, "X") for move, child in oracle.moves(trial.position, "O").items()
    }
    results = {move: (each > 0, each >= 0) for move, each in scores.items()}
    return trial.move in (
        max(scores, key=scores.__getitem__),
        max(results, key=results.__getitem__),
    )


def _does_not_search(function: Function) -> bool:
    """True if no code of theirs is recursive, and none calls a search of ours."""
    code = [each.__code__ for each in with_helpers(function) if hasattr(each, "__code__")]
    names = {
        step.argval for each in code for step in instructions(each) if isinstance(step.argval, str)
    }
    has_inner = any(step.opname == "STORE_DEREF" for each in code for step in instructions(each))
    return bool(code) and not (
        recursive_helpers(function) or has_inner or {"minimax", "best_move"} & names
    )


EXERCISES = [BestMove(), BestMove("mended_a"), BestMove("mended_b"), BestMove("mended_c")]
