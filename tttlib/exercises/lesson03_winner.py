"""Lesson 3: who has won, and whether the game is over."""

from collections.abc import Callable, Collection, Iterator

from tttlib.checker.exercise import Evidence, Exercise, Mistake
from tttlib.checker.trial import Case, Flaw, Problem, Trial
from tttlib.exercises import oracle
from tttlib.exercises.oracle import LINES, lines_of
from tttlib.exercises.vocabulary import EVERY_POSITION, Side, as_truth, listing, none_for_false

Line = tuple[int, int, int]
ALL = list(LINES)
ROWS, COLUMNS, DIAGONALS = ALL[:3], ALL[3:6], ALL[6:]
IGNORES_PLAYER = Mistake(
    "ignores_player",
    "It answers for the wrong player, or for either. Compare the squares with the `player` "
    "parameter, not only with each other or with a fixed mark.",
)
DRAW_BEFORE_WIN = Mistake(
    "draw_before_win",
    "It goes wrong only when the last square wins the game. A full board is a draw only if "
    "nobody has a line, so the order of your tests matters.",
)


class ResultFlaw(Flaw):
    WRONG_CLAIM = "returned {value} here, but {truth}."
    WRONG_ANSWER = "returned {value} here, but {truth}, so the answer is `{right}`."


class CheckWinner(Exercise):
    """Say whether the player has three in a row."""

    signature = "check_winner(board, player)"
    scope = EVERY_POSITION

    def cases(self) -> Iterator[Case]:
        for position in oracle.boards():
            for mark in "XO":
                yield Case(position, Side(mark), oracle.result(position) == mark)

    def judge(self, trial: Trial) -> Problem | None:
        if as_truth(trial.value) is trial.expected:
            return None
        truth = f"{trial.args.player} {'has' if trial.expected else 'does not have'} three in a row"
        if isinstance(trial.value, bool):
            return Problem(ResultFlaw.WRONG_CLAIM, truth=truth)
        return Problem(ResultFlaw.WRONG_ANSWER, truth=truth, right=trial.expected)

    def remarks(self, seen: Evidence) -> list[str]:
        return none_for_false(seen)

    def diagnose(self, seen: Evidence) -> Mistake | None:
        if any(as_truth(trial.value) is None for trial in seen.failures):
            return Mistake("wrong_type", "It has to return `True` or `False`, without quotes.")
        for marks in ("XO", "X", "O"):
            if all(bool(t.value) == (str(oracle.result(t.position)) in marks) for t in seen.trials):
                return IGNORES_PLAYER
        if seen.always(lambda t: bool(t.value) == (oracle.result(t.position) == _rival(t))):
            return IGNORES_PLAYER
        if seen.always(lambda t: bool(t.value) != t.expected):
            return Mistake("inverted", "Every answer is the opposite of the right one.")
        invented = [trial for trial in seen.failures if trial.value]
        if invented:
            return _diagnose_invented_wins(seen, invented)
        if seen.all_failures(lambda t: lines_of(t.position, " ")):
            return Mistake(
                "blank_line",
                "It misses a win only when the board also has a line of three empty squares. Those "
                "are equal too, and the function gives its answer there, too early.",
            )
        missed = lines_never_seen(seen, _wins)
        found = set(ALL) - missed
        if not found:
            return Mistake(
                "never_true",
                "It never finds any win. Print what you compare: a list never equals a tuple or a "
                'string, and `"player"` in quotes is not the parameter.',
            )
        groups = [found & set(ROWS), found & set(COLUMNS)]
        if {ROWS[0]} in groups or {COLUMNS[0]} in groups:
            return early_return("the first line that a loop comes to")
        if {ROWS[2]} in groups or {COLUMNS[2]} in groups or found == {ALL[-1]}:
            return last_only("the last line that a loop comes to")
        return missing_lines(missed) if missed else None


class IsFull(Exercise):
    """Say whether no square is empty."""

    signature = "is_full(board)"
    scope = EVERY_POSITION

    def cases(self) -> Iterator[Case]:
        return (Case(position, (), " " not in position) for position in oracle.boards())

    def judge(self, trial: Trial) -> Problem | None:
        if as_truth(trial.value) is trial.expected:
            return None
        truth = "no square is empty" if trial.expected else "there is still a square that is empty"
        return Problem(ResultFlaw.WRONG_ANSWER, truth=truth, right=trial.expected)

    def remarks(self, seen: Evidence) -> list[str]:
        return none_for_false(seen)

    def diagnose(self, seen: Evidence) -> Mistake | None:
        if seen.always(lambda t: as_truth(t.value) is (not t.expected)):
            return Mistake("inverted", "Every answer is the opposite of the right one.")
        if seen.always(lambda t: as_truth(t.value)):
            return Mistake(
                "always_true",
                'It never finds an empty square. That is `" "`, with one space; and `" " in board` '
                "looks among the rows, not inside them.",
            )
        parts = [
            (slice(1), early_return("the first square")),
            (slice(3), early_return("the top row")),
        ]
        parts += [
            (slice(6, 9), last_only("the last row")),
            (slice(8, 9), last_only("the last square")),
        ]
        for part, mistake in parts:
            if all(as_truth(t.value) is (" " not in t.position[part]) for t in seen.trials):
                return mistake
        return None


class GameResult(Exercise):
    """Return "X", "O", "draw", or None while the game goes on."""

    signature = "game_result(board)"
    scope = EVERY_POSITION

    def cases(self) -> Iterator[Case]:
        return (Case(position, (), oracle.result(position)) for position in oracle.boards())

    def judge(self, trial: Trial) -> Problem | None:
        result = trial.expected
        if isinstance(trial.value, str | None) and trial.value == result:
            return None
        if result is None:
            return Problem(ResultFlaw.WRONG_ANSWER, truth="the game is not over", right=None)
        truth = "it is a draw" if result == "draw" else f"{result} has won"
        return Problem(ResultFlaw.WRONG_ANSWER, truth=truth, right=f'"{result}"')

    def diagnose(self, seen: Evidence) -> Mistake | None:
        if not seen.all_failures(lambda t: isinstance(t.value, str | None)):
            return Mistake("wrong_type", 'It has to return `"X"`, `"O"`, `"draw"` or `None`.')
        if seen.all_failures(lambda t: t.value == "draw" and " " not in t.position):
            return DRAW_BEFORE_WIN
        if seen.all_failures(lambda t: t.value == "draw" and t.expected is None):
            return Mistake("early_draw", "A board without a winner is a draw only once it is full.")
        if seen.all_failures(lambda t: t.value is None and t.expected == "draw"):
            return Mistake("no_draw_case", "It has no answer for a full board that nobody has won.")
        if seen.all_failures(lambda t: t.value not in ("X", "O", "draw", None)):
            return Mistake(
                "wrong_type", "Check the spelling: capitals matter, and O is a letter, not a zero."
            )
        for mark in "XO":
            if all(t.expected == mark for t in seen.failures):
                return Mistake("one_mark_only", f"It misses only the wins of {mark}.")
        return None


def early_return(what: str) -> Mistake:
    return Mistake(
        "early_return",
        f"It only ever looks at {what}. A `return` or `break` inside a loop ends the loop at "
        "once: check how far each one is indented.",
    )


def last_only(what: str) -> Mistake:
    return Mistake(
        "last_only",
        f"Only {what} counts. Either each round of the loop overwrites the answer of the round "
        "before, or the test stands after the loop and not inside it.",
    )


def missing_lines(missed: Collection[Line]) -> Mistake:
    places, left = [], set(missed)
    for name, group in [("in a row", ROWS), ("in a column", COLUMNS), ("on a diagonal", DIAGONALS)]:
        if left >= set(group):
            places.append(name)
            left -= set(group)
    places += [f"on {LINES[line]}" for line in ALL if line in left]
    return Mistake(
        "missing_line",
        f"Every win that it misses is {listing(places)}. Compare the lines that you test "
        "with all eight.",
    )


def lines_never_seen(seen: Evidence, wins: Callable[[Trial], list[Line]]) -> set[Line]:
    """The lines that are missed whenever they are the only win, if that explains every miss."""
    alone = [(lines[0], trial) for trial in seen.trials if len(lines := wins(trial)) == 1]
    missed = {line for line, _ in alone} - {line for line, trial in alone if not trial.problem}
    return missed if all(set(wins(trial)) <= missed for trial in seen.failures) else set()


def _wins(trial: Trial) -> list[Line]:
    return lines_of(trial.position, trial.args.player)


def _rival(trial: Trial) -> str:
    return oracle.RIVAL[trial.args.player]


def mistyped_line(invented: list[Trial], positions: list[str]) -> Mistake | None:
    """The squares that the player holds in every position wrongly taken for a win."""
    pairs = list(zip(invented, positions, strict=True))
    shared = [oracle.SQUARES[i] for i in range(9) if all(p[i] == t.args.player for t, p in pairs)]
    if len(shared) < 2:
        return None
    advice = f"It takes {listing(shared, 'and')} for a line. Look for a wrong index."
    return Mistake("mistyped_line", advice, invented[0], shared)


def _diagnose_invented_wins(seen: Evidence, invented: list[Trial]) -> Mistake | None:
    def owned(trial: Trial) -> set[int]:
        return {i for i, mark in enumerate(trial.position) if mark == trial.args.player}

    if seen.always(lambda t: t.value):
        return Mistake(
            "always_true",
            "It says `True` for every board. A list or a non-empty string counts as true in an "
            "`if`, whatever is in it, so check that each part of the test is a comparison.",
        )
    if invented[0].position == oracle.START:
        if all(lines_of(t.position, " ") or oracle.result(t.position) for t in invented):
            return Mistake(
                "blank_line",
                "It takes three empty squares for a win. The squares must be equal to `player`, "
                "not only to each other.",
            )
    if mistake := mistyped_line(invented, [trial.position for trial in invented]):
        shared = {3 * row + col for row, col in mistake.marked}
        if all(trial.value for trial in seen.trials if shared <= owned(trial)):
            return mistake
    if len(owned(invented[0])) < 3 and (
        len(invented) == len(seen.failures) or len(invented) > 2000
    ):
        return Mistake(
            "too_few_marks",
            "It is content with fewer than three marks. All three squares must match: "
            "`a and b and c == player` compares only `c`, and `or` or `any` asks for only one.",
        )
    return None


EXERCISES = [CheckWinner(), IsFull(), GameResult()]
