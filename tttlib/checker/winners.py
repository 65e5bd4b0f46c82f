"""Lesson 3: who has won, and whether the game is over."""

from collections.abc import Callable, Collection

from tttlib.checker import truth
from tttlib.checker.exercise import (
    EVERY_POSITION,
    Case,
    Evidence,
    Exercise,
    Mistake,
    Trial,
    as_truth,
    listing,
)
from tttlib.checker.truth import LINES, lines_of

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
    return lines_of(trial.case.position, trial.case.args[0])


def _judge_winner(trial: Trial) -> str | None:
    if as_truth(trial.value) is trial.case.expected:
        return None
    has = "has" if trial.case.expected else "does not have"
    answer = "" if isinstance(trial.value, bool) else f", so the answer is `{trial.case.expected}`"
    return trial.but(f"{trial.case.args[0]} {has} three in a row{answer}")


def _diagnose_winner(seen: Evidence) -> Mistake | None:
    if any(as_truth(trial.value) is None for trial in seen.failures):
        return Mistake("wrong_type", "It has to return `True` or `False`, without quotes.")
    for marks in ("XO", "X", "O"):
        if all(bool(t.value) == (str(truth.result(t.case.position)) in marks) for t in seen.trials):
            return IGNORES_PLAYER
    if seen.always(lambda t: bool(t.value) == (truth.result(t.case.position) == _rival(t))):
        return IGNORES_PLAYER
    if seen.always(lambda t: bool(t.value) != t.case.expected):
        return Mistake("inverted", "Every answer is the opposite of the right one.")
    invented = [trial for trial in seen.failures if trial.value]
    if invented:
        return _diagnose_invented_wins(seen, invented)
    if seen.all_failures(lambda t: lines_of(t.case.position, " ")):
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


def _rival(trial: Trial) -> str:
    return truth.RIVAL[trial.case.args[0]]


def mistyped_line(invented: list[Trial], positions: list[str]) -> Mistake | None:
    """The squares that the player holds in every position wrongly taken for a win."""
    pairs = list(zip(invented, positions, strict=True))
    shared = [truth.SQUARES[i] for i in range(9) if all(p[i] == t.case.args[0] for t, p in pairs)]
    if len(shared) < 2:
        return None
    advice = f"It takes {listing(shared, 'and')} for a line. Look for a wrong index."
    return Mistake("mistyped_line", advice, invented[0], shared)


def _diagnose_invented_wins(seen: Evidence, invented: list[Trial]) -> Mistake | None:
    def owned(trial: Trial) -> set[int]:
        return {i for i, mark in enumerate(trial.case.position) if mark == trial.case.args[0]}

    if seen.always(lambda t: t.value):
        return Mistake(
            "always_true",
            "It says `True` for every board. A list or a non-empty string counts as true in an "
            "`if`, whatever is in it, so check that each part of the test is a comparison.",
        )
    if invented[0].case.position == truth.START:
        if all(lines_of(t.case.position, " ") or truth.result(t.case.position) for t in invented):
            return Mistake(
                "blank_line",
                "It takes three empty squares for a win. The squares must be equal to `player`, "
                "not only to each other.",
            )
    if mistake := mistyped_line(invented, [trial.case.position for trial in invented]):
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


def _judge_full(trial: Trial) -> str | None:
    if as_truth(trial.value) is trial.case.expected:
        return None
    state = "no square is" if trial.case.expected else "there is still a square that is"
    return trial.but(f"{state} empty, so the answer is `{trial.case.expected}`")


def _diagnose_full(seen: Evidence) -> Mistake | None:
    if seen.always(lambda t: as_truth(t.value) is (not t.case.expected)):
        return Mistake("inverted", "Every answer is the opposite of the right one.")
    if seen.always(lambda t: as_truth(t.value)):
        return Mistake(
            "always_true",
            'It never finds an empty square. That is `" "`, with one space; and `" " in board` '
            "looks among the rows, not inside them.",
        )
    parts = [(slice(1), early_return("the first square")), (slice(3), early_return("the top row"))]
    parts += [(slice(6, 9), last_only("the last row")), (slice(8, 9), last_only("the last square"))]
    for part, mistake in parts:
        if all(as_truth(t.value) is (" " not in t.case.position[part]) for t in seen.trials):
            return mistake
    return None


def _judge_result(trial: Trial) -> str | None:
    expected = trial.case.expected
    if isinstance(trial.value, str | None) and trial.value == expected:
        return None
    state = {None: "the game is not over", "draw": "it is a draw"}.get(expected)
    answer = f'"{expected}"' if expected else None
    return trial.but(f"{state or expected + ' has won'}, so the answer is `{answer}`")


def _diagnose_result(seen: Evidence) -> Mistake | None:
    if not seen.all_failures(lambda t: isinstance(t.value, str | None)):
        return Mistake("wrong_type", 'It has to return `"X"`, `"O"`, `"draw"` or `None`.')
    if seen.all_failures(lambda t: t.value == "draw" and " " not in t.case.position):
        return DRAW_BEFORE_WIN
    if seen.all_failures(lambda t: t.value == "draw" and t.case.expected is None):
        return Mistake("early_draw", "A board without a winner is a draw only once it is full.")
    if seen.all_failures(lambda t: t.value is None and t.case.expected == "draw"):
        return Mistake("no_draw_case", "It has no answer for a full board that nobody has won.")
    if seen.all_failures(lambda t: t.value not in ("X", "O", "draw", None)):
        return Mistake(
            "wrong_type", "Check the spelling: capitals matter, and O is a letter, not a zero."
        )
    for mark in "XO":
        if all(t.case.expected == mark for t in seen.failures):
            return Mistake("one_mark_only", f"It misses only the wins of {mark}.")
    return None


EXERCISES = [
    Exercise(
        "check_winner",
        "board, player",
        EVERY_POSITION,
        lambda: [Case(p, (m,), truth.result(p) == m) for p in truth.boards() for m in "XO"],
        _judge_winner,
        _diagnose_winner,
    ),
    Exercise(
        "is_full",
        "board",
        EVERY_POSITION,
        lambda: [Case(position, (), " " not in position) for position in truth.boards()],
        _judge_full,
        _diagnose_full,
    ),
    Exercise(
        "game_result",
        "board",
        EVERY_POSITION,
        lambda: [Case(position, (), truth.result(position)) for position in truth.boards()],
        _judge_result,
        _diagnose_result,
    ),
]
