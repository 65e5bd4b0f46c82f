"""Lesson 7, part 2: opponents of different strength."""

from collections.abc import Iterator
from typing import NamedTuple

from tttlib.checker.examiner import Examiner
from tttlib.checker.trial import Case, Flaw, Problem, Trial
from tttlib.exercises import oracle
from tttlib.exercises.lesson05_blocking import AiSmartMove, smart_moves
from tttlib.exercises.lesson06_best_move import BestMove
from tttlib.exercises.players import MoveExercise, draw_until_all_come_up
from tttlib.exercises.vocabulary import PLAYER_POSITIONS, free

# With this many draws, chance alone strays beyond the tolerance less than once in 10**11 checks.
DIAL_DRAWS, DIAL_TOLERANCE = 2000, 0.08
CORNER, CENTRE = "X        ", (1, 1)  # the only best reply to that opening


class Level(NamedTuple):
    level: str


class Skill(NamedTuple):
    skill: float


class DialFlaw(Flaw):
    WRONG_SHARE = "picked the one best move {share:.0%} of the time, where {right:.0%} is right."


class ChooseMove(MoveExercise):
    """Play at random, win or block, or play a best move, as the level says."""

    signature = "choose_move(board, level)"
    scope = f"{PLAYER_POSITIONS}, at each level"
    samples_chance = True
    enough_failures = 1
    has_conventions = False

    def cases(self) -> Iterator[Case]:
        for position in oracle.player_boards_late_first():
            yield Case(position, Level("hard"), oracle.best_moves(position))
            yield Case(position, Level("medium"), smart_moves(position))
            yield Case(position, Level("easy"), free(position))

    def attempt(self, examiner: Examiner, case: Case) -> Trial:
        # Medium has to differ from hard: where nothing is urgent, it can pick any square.
        if case.args.level == "easy" or (case.args.level, case.position) == ("medium", CORNER):
            return draw_until_all_come_up(examiner, case)
        return examiner.call(case)

    def reason(self, trial: Trial) -> str:
        return (BestMove() if trial.args.level == "hard" else AiSmartMove()).reason(trial)


class DialMove(MoveExercise):
    """Play a best move with probability `skill`, and otherwise a random one."""

    signature = "dial_move(board, skill)"
    scope = f"{PLAYER_POSITIONS} at skills 0 and 1, and mixes the two in the right shares"
    samples_chance = True
    enough_failures = 1
    has_conventions = False

    def cases(self) -> Iterator[Case]:
        positions = oracle.player_boards_late_first()
        yield from (Case(position, Skill(1), oracle.best_moves(position)) for position in positions)
        yield from (Case(position, Skill(0), free(position)) for position in positions)
        yield from (Case(CORNER, Skill(skill), free(CORNER)) for skill in (0.25, 0.5, 0.75))

    def attempt(self, examiner: Examiner, case: Case) -> Trial:
        skill = case.args.skill
        if skill == 1:
            return examiner.call(case)
        if skill == 0:
            return draw_until_all_come_up(examiner, case)
        picks = []
        for _ in range(int(DIAL_DRAWS * max(examiner.effort, 0.25))):
            trial = examiner.call(case)
            if trial.problem:
                return trial
            picks.append(trial.move)
        share, right = picks.count(CENTRE) / len(picks), skill + (1 - skill) / 8
        if abs(share - right) > DIAL_TOLERANCE:
            trial.problem = Problem(DialFlaw.WRONG_SHARE, share=share, right=right)
        return trial

    def reason(self, trial: Trial) -> str:
        return f"at skill 1 every move has to be a best one: {BestMove().reason(trial)}"


EXERCISES = [ChooseMove(), DialMove()]
