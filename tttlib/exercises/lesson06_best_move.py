"""Lesson 6, parts 3 and 4: players that must choose a best move."""

from collections.abc import Callable, Iterator

from tttlib.arena.losses import replay, shortest_loss
from tttlib.checker.exercise import Evidence, Mistake
from tttlib.checker.trial import Case, Trial
from tttlib.exercises import oracle
from tttlib.exercises.lesson06_minimax import (
    BEST_NOT_KEPT,
    CUT_OFF,
    STARTS_AT_ZERO,
    SWAPPED_SIDES,
    TURN_NOT_SWITCHED,
    WRONG_MARK,
    ZERO_SCORE_FALSY,
    forgets_zero,
)
from tttlib.exercises.players import ZERO_FALSY, MoveExercise, diagnose_move
from tttlib.exercises.vocabulary import free
from tttlib.game.rules import Board, Move, seen_by

# From the worst to the mildest.
HARMS = {
    "can_be_beaten": "It can be beaten.",
    "misses_win": "It misses a win: O could force one, and after this move cannot.",
    "slow_win": "It wins, but slowly. A quicker win needs a higher score, which is what "
    "`depth` is for, and the comparison has to use that score.",
    "gives_up": "It gives up: when every move loses, it does not pick the one that loses latest. "
    "A later loss needs a higher score than an early one.",
}


class BestMove(MoveExercise):
    """Return any move with the best minimax score."""

    searches = True

    def __init__(self, name: str = "best_move") -> None:
        self.signature = f"{name}(board)"

    def cases(self) -> Iterator[Case]:
        for position in oracle.player_boards_late_first():
            yield Case(position, (), oracle.best_moves(position))

    def reason(self, trial: Trial) -> str:
        best, chosen = map(_in_words, _scores(trial))
        return f"with best play that {chosen}, while O {best} with"

    def diagnose(self, seen: Evidence) -> Mistake | None:
        def best_score(trial: Trial) -> int:
            return oracle.score(trial.position, "O")

        def forgetful_choice(trial: Trial) -> Move:
            scores = oracle.move_scores(trial.position)
            return list(scores)[forgets_zero(list(scores.values()), True)]

        stuck = {trial.move for trial in seen.failures if not trial.fault}
        if stuck in ({None}, {(0, 0)}, {(-1, -1)}) and seen.all_failures(
            lambda t: best_score(t) <= 0
        ):
            if any(t.move not in free(t.position) for t in seen.failures):
                return STARTS_AT_ZERO
        if mistake := diagnose_move(seen):
            return mistake
        if not seen.all_failures(lambda t: t.move in free(t.position)):
            return None
        if seen.always(lambda t: t.move == free(t.position)[0]):
            return Mistake(
                "early_return",
                "It always takes the first empty square. Either it returns inside the loop, or every "
                "move gets the same score because the trial mark is never placed.",
            )
        if seen.always(lambda t: t.move == free(t.position)[-1]):
            more = (
                " On a dictionary, `max` gives the largest key, not the key of the largest value."
            )
            return BEST_NOT_KEPT._replace(advice=BEST_NOT_KEPT.advice + more)
        if seen.always(lambda t: t.move == forgetful_choice(t)):
            return ZERO_SCORE_FALSY
        if seen.all_failures(lambda t: (0, 0) in t.expected) and len(seen.failures) > 20:
            return ZERO_FALSY
        harms = {_harm(trial) for trial in seen.failures}
        if harms <= {"slow_win", "gives_up"}:
            return None
        models = [(TURN_NOT_SWITCHED, _after("O", "O")), (SWAPPED_SIDES, _after("O", "X", -1))]
        models += [(WRONG_MARK, _after("X", mover, sign)) for mover in "XO" for sign in (1, -1)]
        for mistake, score in models:
            if _always_maximises(seen, score):
                return mistake
        # A fault within two moves of the end is no matter of foresight.
        if seen.all_failures(lambda t: _scores(t)[0] < 9 and _scores(t)[1] > -8):
            return CUT_OFF
        if seen.all_failures(lambda t: best_score(t) <= 0):
            return STARTS_AT_ZERO
        if seen.all_failures(lambda t: t.move and t.move > max(t.expected)):
            return Mistake(
                "later_move_wins",
                "It drops a good move for a worse one that it tries later. Compare with the best "
                "score so far, and if you prune, use `>`: a move that was cut short only looks equal.",
            )
        return None

    def illustrate(self, seen: Evidence, mistake: Mistake) -> Mistake:
        """Say how bad it is, and replay a lost game if there is one."""
        if not seen.all_failures(lambda t: t.move in free(t.position) and t.changed_board is None):
            return mistake
        by_harm = {_harm(trial): trial for trial in reversed(seen.failures)}
        harm = next(harm for harm in HARMS if harm in by_harm)
        trial, words, picture = by_harm[harm], HARMS[harm], None
        trials = {trial.position: trial for trial in seen.trials}

        def trial_on(board: Board) -> Trial | None:
            return trials.get("".join(map("".join, board)))

        def answers(board: Board) -> list[Move]:
            known = trial_on(board)
            return [known.move] if known and known.move else []

        if loss := shortest_loss(answers, ""):
            turns = loss.boards[(loss.side == "X") :: 2]
            played = [trial_on(seen_by(board, loss.side)) for board in turns]
            trial = next((t for t in played if t and t.problem and _harm(t) == harm), trial)
            words = f"It can be beaten: playing {loss.side}, it loses the game below."
            picture = replay(loss)
        elif harm == "can_be_beaten":
            words = "It can be beaten from this position."
        return Mistake(mistake.name or harm, f"{words} {mistake.advice}", trial, drawing=picture)


def _scores(trial: Trial) -> tuple[int, int]:
    """What the best move scores, and what the chosen one does."""
    scores = oracle.move_scores(trial.position)
    return max(scores.values()), scores[trial.move or (0, 0)]


def _harm(trial: Trial) -> str:
    best, chosen = _scores(trial)
    if chosen < 0:
        return "can_be_beaten" if best >= 0 else "gives_up"
    return "slow_win" if chosen > 0 else "misses_win"


def _in_words(score: int) -> str:
    moves = 10 - abs(score)
    count = "at once" if moves == 1 else f"in {moves} moves"
    return "draws" if score == 0 else f"{'wins' if score > 0 else 'loses'} {count}"


def _always_maximises(seen: Evidence, score: Callable[[str, Move], float]) -> bool:
    def fits(trial: Trial) -> bool:
        scores = {move: score(trial.position, move) for move in free(trial.position)}
        return scores[trial.move or (0, 0)] == max(scores.values())

    return seen.always(fits)


def _after(mark: str, mover: str, sign: int = 1) -> Callable[[str, Move], float]:
    return lambda position, move: sign * oracle.score(oracle.moves(position, mark)[move], mover)


EXERCISES = [BestMove(), BestMove("mended_a"), BestMove("mended_b"), BestMove("mended_c")]
