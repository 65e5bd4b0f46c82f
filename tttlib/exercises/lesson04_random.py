"""Lesson 4: listing the moves, picking one by chance, and playing a whole game."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from tttlib.checker.examiner import Examiner
from tttlib.checker.exercise import Evidence, Mistake, ScriptedExercise
from tttlib.checker.trial import Case, Flaw, Problem, Trial
from tttlib.exercises import oracle
from tttlib.exercises.lesson01_board import SWAPPED
from tttlib.exercises.lesson03_winner import early_return, last_only
from tttlib.exercises.players import MoveExercise, MoveFlaw, diagnose_move, draw_until_all_come_up
from tttlib.exercises.vocabulary import (
    EVERY_POSITION,
    PLAYER_POSITIONS,
    SquaresExercise,
    as_squares,
    board_of,
    free,
)
from tttlib.game.rules import Board, Move, seen_by


class EmptyCells(SquaresExercise):
    """List the empty squares, in any order."""

    signature = "empty_cells(board)"
    scope = EVERY_POSITION

    def cases(self) -> Iterator[Case]:
        return (Case(position, (), free(position)) for position in oracle.boards())

    def diagnose(self, seen: Evidence) -> Mistake | None:
        def gives(trial: Trial, squares: list[Move]) -> bool:
            return as_squares(trial.value) == sorted(squares)

        def in_row(trial: Trial, row: int) -> bool:
            return gives(trial, [square for square in trial.expected if square[0] == row])

        if seen.always(lambda t: gives(t, [(col, row) for row, col in t.expected])):
            return SWAPPED
        if seen.always(lambda t: gives(t, [])):
            return Mistake("never_true", 'It finds no empty square. That is `" "`, with one space.')
        if seen.always(lambda t: gives(t, [s for s in oracle.SQUARES if s not in t.expected])):
            return Mistake("inverted", "It lists the taken squares, not the empty ones.")
        if seen.always(lambda t: in_row(t, 0)):
            return early_return("the top row")
        if seen.always(lambda t: in_row(t, 2)):
            return last_only("the last row")
        if seen.all_failures(lambda t: not t.value or t.expected[:1] in (t.value, [t.move])):
            return early_return("the squares up to the first empty one")
        if seen.all_failures(lambda t: as_squares(t.value) is None):
            return Mistake("wrong_type", "It has to return a list of `(row, col)` pairs.")
        return None


class AiMove(MoveExercise):
    """Return an empty square. Each of them has to come up."""

    signature = "ai_move(board)"
    scope = f"{PLAYER_POSITIONS}, and in each of them every empty square came up"
    samples_chance = True
    enough_failures = 12

    def cases(self) -> Iterator[Case]:
        return (Case(position, (), free(position)) for position in oracle.player_boards())

    def attempt(self, examiner: Examiner, case: Case) -> Trial:
        return draw_until_all_come_up(examiner, case)

    def diagnose(self, seen: Evidence) -> Mistake | None:
        first = seen.failures[0]
        if first.flaw is not MoveFlaw.NEVER_PICKED:
            return diagnose_move(seen)
        if len(first.value) == 1:
            return Mistake(
                "not_random",
                "It gives the same square every time. It has to choose by chance among all the empty "
                "squares. A `return` inside the loop, or `random.seed` in the function, prevents that.",
            )
        return Mistake(
            "unreachable_square",
            "Some empty squares can never come up. Check both ends of your range: `randint(a, b)` "
            "includes `b`, while `randrange(b)` and `range(b)` stop before it.",
            marked=[square for square in first.expected if square not in first.value],
        )


class Script(NamedTuple):
    moves: tuple[Move, ...]


class GameFlaw(Flaw):
    PLAYED_ON = "asked for another move after this game was over."
    WRONG_PLAYER = "asked {mark} for move {number} of this game."
    WRONG_BOARD = "handed {mark} a wrong board for move {number}."
    STOPPED = "stopped after {played} of the {length} moves of this game."
    WRONG_RESULT = 'returned {value} here, but the result of this game is `"{expected}"`.'


class PlayGame(ScriptedExercise):
    """Let two players take turns on a new board, and return the result."""

    signature = "play_game(x_player, o_player)"
    scope = "958 games, one for each position in which a game can end"

    def cases(self) -> Iterator[Case]:
        for position, history in oracle.histories().items():
            if oracle.result(position):
                yield Case(position, Script(history), oracle.result(position))

    def attempt(self, examiner: Examiner, case: Case) -> Trial:
        game = ScriptedGame(case.args.moves)
        players = [partial(game.move, mark) for mark in "XO"]
        trial = examiner.run(case, examiner.function, players)
        if game.problem:
            return Trial(case, game.played, problem=game.problem)
        if not trial.fault and game.played < len(game.moves):
            problem = Problem(GameFlaw.STOPPED, played=game.played, length=len(game.moves))
            return Trial(case, game.played, problem=problem)
        return trial

    def judge(self, trial: Trial) -> Problem | None:
        is_right = isinstance(trial.value, str) and trial.value == trial.expected
        return None if is_right else Problem(GameFlaw.WRONG_RESULT)

    def code_to_try(self, name: str, case: Case) -> str:
        moves = list(case.args.moves)
        return (
            f"x_moves, o_moves = {moves[::2]}, {moves[1::2]}\n"
            f"{name}(lambda board: x_moves.pop(0), lambda board: o_moves.pop(0))"
        )

    def diagnose(self, seen: Evidence) -> Mistake | None:
        problem = seen.failures[0].problem
        assert problem is not None
        match problem.flaw:
            case GameFlaw.PLAYED_ON:
                return Mistake(
                    "plays_on", "Look for a result after every single move, X's as well as O's."
                )
            case GameFlaw.WRONG_PLAYER:
                return Mistake(
                    "turn_not_switched",
                    "X moves first, and then the turn changes after every move. Ask each player once a "
                    "turn, and keep its answer in a variable.",
                )
            case GameFlaw.WRONG_BOARD:
                return Mistake(
                    "mark_not_placed",
                    "Start from a new board, and put the right mark on it after each move.",
                )
            case GameFlaw.STOPPED if problem.facts["played"] == 0:
                return Mistake(
                    None,
                    "It never asked `x_player` for a move. Call the two players that it is given, "
                    "and check the condition of the loop.",
                )
            case GameFlaw.STOPPED:
                return early_return("the start of the game")
        return None


@dataclass
class ScriptedGame:
    """Two players who lead the learner's loop through given moves, and note its first slip."""

    moves: tuple[Move, ...]
    played: int = 0
    problem: Problem | None = None
    board: Board = field(default_factory=lambda: board_of(oracle.START))

    def move(self, mark: str, given: Board) -> Move:
        self.problem = self.problem or self._problem(mark, given)
        if self.problem:
            raise SystemExit
        row, col = self.moves[self.played]
        self.board[row][col] = mark
        self.played += 1
        return row, col

    def _problem(self, mark: str, given: Board) -> Problem | None:
        if self.played == len(self.moves):
            return Problem(GameFlaw.PLAYED_ON)
        if mark != "XO"[self.played % 2]:
            return Problem(GameFlaw.WRONG_PLAYER, mark=mark, number=self.played + 1)
        if given != self.board and given != seen_by(self.board, mark):
            return Problem(GameFlaw.WRONG_BOARD, mark=mark, number=self.played + 1)
        return None


EXERCISES = [EmptyCells(), AiMove(), PlayGame()]
