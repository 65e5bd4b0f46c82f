"""Lessons 4 and 5: listing, choosing and playing moves."""

from collections.abc import Iterator

from tttlib.checker import truth
from tttlib.checker.boards import SWAPPED
from tttlib.checker.exercise import (
    EVERY_POSITION,
    OPEN_POSITIONS,
    PLAYER_POSITIONS,
    Call,
    Case,
    Evidence,
    Exercise,
    Mistake,
    Trial,
    as_squares,
    listing,
)
from tttlib.checker.winners import (
    IGNORES_PLAYER,
    Line,
    early_return,
    last_only,
    missing_lines,
    mistyped_line,
)
from tttlib.faults import brief
from tttlib.referee import move_problem
from tttlib.rules import Board, Move, Player, seen_by

# A square with one chance in a hundred is missed in this many draws once in 10**13 checks.
DRAWS = 3000
ZERO_FALSY = Mistake(
    "zero_falsy",
    "It goes wrong only when the right square has a 0 in it. Python counts 0 as false, so "
    '`if square:` or `if row:` takes it for "nothing". Test with `is not None`.',
)


def free(case: Case) -> list[Move]:
    return list(truth.moves(case.position, "O"))


def judge_move(trial: Trial, reason: str = "") -> str | None:
    """For a case that expects any one of a list of squares."""
    if trial.move in trial.case.expected:
        return None
    if problem := move_problem(trial.case.board(), trial.value):
        return f"returned {brief(trial.value)} here, {problem}."
    return trial.but(f"{reason or 'the move to make is'} {listing(trial.case.expected)}")


def diagnose_move(seen: Evidence) -> Mistake | None:
    """The mistakes that any function that returns a square can make."""
    answers = [trial for trial in seen.trials if trial.value is not None]
    if odd := next((t for t in seen.failures if t.value is not None and not t.move), None):
        return Mistake(
            "wrong_type",
            "A move is one row and one column, as in `return row, col`: not a score, a square's "
            "number or a list of moves. Where there may be no move, that is `None`.",
            odd,
        )
    moves = [(trial.move, trial.case) for trial in answers if trial.move]
    if not any(trial.move for trial in seen.failures):
        return None
    if all((col, row) in case.expected for (row, col), case in moves):
        return SWAPPED
    if all((row - 1, col - 1) in case.expected for (row, col), case in moves):
        return Mistake("off_by_one", "It counts rows and columns from 1. They start at 0.")
    for trial in seen.failures:
        if trial.move in truth.SQUARES and trial.move not in free(trial.case):
            advice = "It considers squares that already hold a mark. Only empty squares are moves."
            return Mistake("taken_square", advice, trial)
    return None


def judge_squares(trial: Trial) -> str | None:
    if as_squares(trial.value) == trial.case.expected:
        return None
    return trial.but(f"the right list is `{trial.case.expected}`")


def _diagnose_cells(seen: Evidence) -> Mistake | None:
    def gives(trial: Trial, squares: list[Move]) -> bool:
        return as_squares(trial.value) == sorted(squares)

    def in_row(trial: Trial, row: int) -> bool:
        return gives(trial, [square for square in trial.case.expected if square[0] == row])

    if seen.always(lambda t: gives(t, [(col, row) for row, col in t.case.expected])):
        return SWAPPED
    if seen.always(lambda t: gives(t, [])):
        return Mistake("never_true", 'It finds no empty square. That is `" "`, with one space.')
    if seen.always(lambda t: gives(t, [s for s in truth.SQUARES if s not in t.case.expected])):
        return Mistake("inverted", "It lists the taken squares, not the empty ones.")
    if seen.always(lambda t: in_row(t, 0)):
        return early_return("the top row")
    if seen.always(lambda t: in_row(t, 2)):
        return last_only("the last row")
    if seen.all_failures(lambda t: not t.value or t.case.expected[:1] in (t.value, [t.move])):
        return early_return("the squares up to the first empty one")
    if seen.all_failures(lambda t: as_squares(t.value) is None):
        return Mistake("wrong_type", "It has to return a list of `(row, col)` pairs.")
    return None


def examine_random(call: Call, case: Case) -> Trial:
    picked = set()
    for _ in range(DRAWS):
        trial = call(case)
        picked.add(trial.move)
        if trial.problem or len(picked) == len(case.expected):
            return trial
    never = [square for square in case.expected if square not in picked]
    problem = f"was asked {DRAWS:,} times here, and never picked {listing(never)}."
    return Trial(case, picked, problem=problem)


def diagnose_random(seen: Evidence) -> Mistake | None:
    first = seen.failures[0]
    if not first.problem.startswith("was asked"):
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
        marked=[square for square in first.case.expected if square not in first.value],
    )


def _game_cases() -> Iterator[Case]:
    for position, history in truth.histories().items():
        if truth.result(position):
            yield Case(position, history, truth.result(position))


def _examine_game(call: Call, case: Case) -> Trial:
    """Two scripted players lead the learner's loop to one finished position."""
    board = Case(truth.START).board()
    played: list[str] = []
    complaints: list[str] = []

    def scripted(mark: str) -> Player:
        def player(given: Board) -> Move:
            if len(played) == len(case.args):
                complaints.append("asked for another move after this game was over.")
            elif mark != "XO"[len(played) % 2]:
                complaints.append(f"asked {mark} for move {len(played) + 1} of this game.")
            elif given != board and given != seen_by(board, mark):
                complaints.append(f"handed {mark} a wrong board for move {len(played) + 1}.")
            if complaints:
                raise SystemExit
            row, col = case.args[len(played)]
            board[row][col] = mark
            played.append(mark)
            return row, col

        return player

    trial = call(case, [scripted("X"), scripted("O")])
    if not complaints and not trial.fault and len(played) < len(case.args):
        complaints.append(
            f"stopped after {len(played)} of the {len(case.args)} moves of this game."
        )
    return Trial(case, complaints[0], problem=complaints[0]) if complaints else trial


def _judge_game(trial: Trial) -> str | None:
    if isinstance(trial.value, str) and trial.value == trial.case.expected:
        return None
    return trial.but(f'the result of this game is `"{trial.case.expected}"`')


def _diagnose_game(seen: Evidence) -> Mistake | None:
    symptoms = {
        "asked for another": Mistake(
            "plays_on", "Look for a result after every single move, X's as well as O's."
        ),
        "asked": Mistake(
            "turn_not_switched",
            "X moves first, and then the turn changes after every move. Ask each player once a "
            "turn, and keep its answer in a variable.",
        ),
        "handed": Mistake(
            "mark_not_placed",
            "Start from a new board, and put the right mark on it after each move.",
        ),
        "stopped after 0": Mistake(
            None,
            "It never asked `x_player` for a move. Call the two players that it is given, "
            "and check the condition of the loop.",
        ),
        "stopped": early_return("the start of the game"),
    }
    problem = seen.failures[0].problem
    return next((mistake for start, mistake in symptoms.items() if problem.startswith(start)), None)


def _game_code(name: str, case: Case) -> str:
    return (
        f"x_moves, o_moves = {list(case.args[::2])}, {list(case.args[1::2])}\n"
        f"{name}(lambda board: x_moves.pop(0), lambda board: o_moves.pop(0))"
    )


def _judge_winning_move(trial: Trial) -> str | None:
    mark = trial.case.args[0]
    if not trial.case.expected:
        return None if trial.value is None else trial.but(f"{mark} has no win, so it is `None`")
    if trial.value is None:
        return trial.but(f"{mark} wins at {listing(trial.case.expected)}")
    return judge_move(trial, f"{mark} wins at")


def _lines_completed(trial: Trial, mark: str) -> list[Line]:
    children = truth.moves(trial.case.position, mark).values()
    return [line for child in children for line in truth.lines_of(child, mark)]


def _diagnose_overlooked(seen: Evidence, marks: list[str]) -> Mistake | None:
    """For failures that all overlook a winning square. `marks` says whose, for each failure."""
    needed = {t.case.expected[0] for t in seen.failures if len(t.case.expected) == 1}
    if seen.all_failures(lambda t: (0, 0) in t.case.expected):
        return ZERO_FALSY
    for has_zero in (lambda s: s[0] == 0, lambda s: s[1] == 0, lambda s: 0 in s):
        if needed == set(filter(has_zero, truth.SQUARES)):
            return ZERO_FALSY
    lines = [_lines_completed(t, mark) for t, mark in zip(seen.failures, marks, strict=True)]
    missed = {each[0] for each in lines if len(each) == 1}
    if len(missed) < 6 and all(missed & set(each) for each in lines):
        return missing_lines(missed)
    for axis, name in enumerate(["row", "column"]):
        if {square[axis] for square in needed} == {1, 2}:
            return early_return(f"the first {name}")
        if {square[axis] for square in needed} == {0, 1}:
            return last_only(f"the last {name}")
    if len(needed) > 6:
        if seen.all_failures(lambda t: free(t.case)[0] not in t.case.expected):
            return early_return("the first empty square")
        if seen.all_failures(lambda t: free(t.case)[-1] not in t.case.expected):
            return last_only("the last empty square")
    if needed and all(2 in square for square in needed):
        return Mistake("off_by_one", "It never finds a win in the last row or column.")
    return None


def _diagnose_winning_move(seen: Evidence) -> Mistake | None:
    def wins_for(trial: Trial, marks: str) -> bool:
        wins = [move for mark in marks for move in truth.winning_moves(trial.case.position, mark)]
        return trial.move in wins if wins else trial.value is None

    def piled_up(trial: Trial) -> Move | None:
        position, mark = trial.case.position, trial.case.args[0]
        for square in free(trial.case):
            position = truth.moves(position, mark)[square]
            if truth.result(position) == mark:
                return square
        return None

    if mistake := diagnose_move(seen):
        return mistake
    if any(all(wins_for(t, marks) for t in seen.trials) for marks in ("X", "O", "XO")):
        return IGNORES_PLAYER
    if seen.always(lambda t: wins_for(t, truth.RIVAL[t.case.args[0]])):
        return IGNORES_PLAYER
    if seen.always(lambda t: t.move == piled_up(t)):
        return Mistake(
            "marks_pile_up",
            "The trial marks pile up until they make a line. Take each one back before you try "
            "the next square, or make a fresh copy of the board for each.",
        )
    if seen.all_failures(lambda t: t.value is None):
        marks = [trial.case.args[0] for trial in seen.failures]
        if len(set(marks)) == 1:
            return IGNORES_PLAYER
        return _diagnose_overlooked(seen, marks)
    invented = [t for t in seen.failures if t.move in free(t.case)]
    after = [truth.moves(t.case.position, t.case.args[0])[t.move or (0, 0)] for t in invented]
    if (
        len(invented) > 20
        and (mistake := mistyped_line(invented, after))
        and len(mistake.marked) == 3
    ):
        return mistake
    if seen.all_failures(lambda t: not t.case.expected) and seen.always(lambda t: t.move):
        return Mistake("always_moves", "When no square wins, it has to return `None`.")
    return None


def smart_case(position: str) -> Case:
    urgent = truth.winning_moves(position, "O") or truth.winning_moves(position, "X")
    return Case(position, (), urgent or list(truth.moves(position, "O")))


def _urgent_for(trial: Trial) -> str:
    return next((mark for mark in "OX" if truth.winning_moves(trial.case.position, mark)), "")


def judge_smart(trial: Trial) -> str | None:
    if trial.move in trial.case.expected:
        return None
    return judge_move(trial, "O wins at" if _urgent_for(trial) == "O" else "O has to block X at")


def diagnose_smart(seen: Evidence) -> Mistake | None:
    if mistake := diagnose_move(seen):
        return mistake
    if seen.all_failures(lambda t: t.move in truth.winning_moves(t.case.position, "X")):
        return Mistake(
            "blocks_before_winning",
            "Whenever it misses a win, it blocks instead. A win ends the game, so look at every "
            "square for O's win before you look at any for X's.",
        )
    marks = [_urgent_for(trial) for trial in seen.failures]
    if "" in marks:
        return None
    if mistake := _diagnose_overlooked(seen, marks):
        return mistake
    # Even a random move is right some of the time.
    ignored = [
        m for m in "OX" if marks.count(m) > sum(_urgent_for(t) == m for t in seen.trials) / 4
    ]
    if ignored == ["X"] and "O" not in marks:
        advice = "It takes its wins, but does not block. Does the second step ask about X?"
        return Mistake("never_blocks", advice)
    if ignored == ["O"] and "X" not in marks:
        advice = "It blocks, but does not look for a win of its own. It plays O."
        return Mistake("never_wins", advice)
    if len(ignored) == 2:
        advice = "It neither wins nor blocks on purpose. When a step finds a square, `return` it."
        return Mistake("ignores_threats", advice)
    return None


def _any_square_cases(positions: list[str]) -> list[Case]:
    return [Case(position, (), list(truth.moves(position, "O"))) for position in positions]


EXERCISES = [
    Exercise(
        "empty_cells",
        "board",
        EVERY_POSITION,
        lambda: _any_square_cases(truth.boards()),
        judge_squares,
        _diagnose_cells,
    ),
    Exercise(
        "ai_move",
        "board",
        f"{PLAYER_POSITIONS}, and in each of them every empty square came up",
        lambda: _any_square_cases(truth.player_boards()),
        judge_move,
        diagnose_random,
        examine=examine_random,
        enough_failures=12,
    ),
    Exercise(
        "play_game",
        "x_player, o_player",
        "958 games, one for each position in which a game can end",
        _game_cases,
        _judge_game,
        _diagnose_game,
        examine=_examine_game,
        code=_game_code,
    ),
    Exercise(
        "find_winning_move",
        "board, player",
        OPEN_POSITIONS,
        lambda: [
            Case(p, (m,), truth.winning_moves(p, m)) for p in truth.open_boards() for m in "XO"
        ],
        _judge_winning_move,
        _diagnose_winning_move,
    ),
    Exercise(
        "ai_smart_move",
        "board",
        PLAYER_POSITIONS,
        lambda: map(smart_case, truth.player_boards()),
        judge_smart,
        diagnose_smart,
    ),
]
