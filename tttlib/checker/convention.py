"""The other ways in which public programs store a board, name its squares and take turns."""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from typing import Any, NamedTuple

from tttlib.game.rules import OTHER, Board, changed_square
from tttlib.learner_code.inspection import Function


class Layout(NamedTuple):
    words: str
    build: Callable[[list[Any]], Any]  # from the nine marks in reading order
    read: Callable[[Any], list[Any]]
    squares: Sequence[Any] = ()  # what the squares are called, unless by row and column


def _rows(marks: list[Any]) -> list[list[Any]]:
    return [marks[0:3], marks[3:6], marks[6:9]]


def _from_rows(board: Any) -> list[Any]:
    return [mark for row in board for mark in row]


def _array(marks: list[Any]) -> Any:
    import numpy

    return numpy.array(_rows(marks))


def _dictionary(keys: Sequence[Any], squares: Sequence[Any]) -> Layout:
    return Layout(
        "a dictionary of nine squares",  # many functions work with any keys, so name none
        lambda marks: dict(zip(keys, marks, strict=True)),
        lambda board: [board[key] for key in keys],
        squares,
    )


FROM_0, FROM_1, DIGITS = range(9), range(1, 10), list("123456789")
ROWS, ARRAY = Layout("three rows", _rows, _from_rows), Layout("a NumPy array", _array, _from_rows)
LAYOUTS = [
    ROWS,
    Layout("three rows, whose squares are numbered 0 to 8", _rows, _from_rows, FROM_0),
    Layout("three rows, whose squares are numbered 1 to 9", _rows, _from_rows, FROM_1),
    Layout("one list of nine squares", list, list, FROM_0),
    Layout("one list of nine squares, numbered from 1", list, list, FROM_1),
    Layout("one list of ten, with index 0 unused", lambda m: ["#", *m], lambda b: b[1:], FROM_1),
    _dictionary([divmod(index, 3) for index in range(9)], ()),
    *(_dictionary(keys, keys) for keys in (FROM_1, FROM_0, DIGITS)),
    Layout("a text of nine characters", "".join, list, FROM_0),
]


class Marks(NamedTuple):
    """`empty` has the content of each of the nine squares while it is free."""

    x: Any = "X"
    o: Any = "O"
    empty: tuple[Any, ...] = (" ",) * 9

    def theirs(self, mark: str, square: int = 0) -> Any:
        return self.x if mark == "X" else self.o if mark == "O" else self.empty[square]

    def ours(self, mark: Any, square: int = 0) -> Any:
        if mark == self.x or mark == self.o:
            return "X" if mark == self.x else "O"
        return " " if mark == self.empty[square] else "?"


def marks_to_try(mentioned: set[Any], layout: Layout) -> Iterator[Marks]:
    """An unusual mark is tried only if the code mentions it, or a way to tell it."""
    unusual = [blank for blank in ("-", "_", ".", "*", "#", None, 0) if blank in mentioned]
    empties: list[tuple[Any, ...]] = [(blank,) * 9 for blank in [" ", "", *unusual]]
    tells_numbers = mentioned & {"isdigit", "isinstance", "int", "str", "123456789"}
    if tells_numbers or (layout.squares and layout.build is not _rows):
        empties += map(tuple, (DIGITS, FROM_1, FROM_0))
    for x, o in [("X", "O"), ("x", "o")]:
        if x == "X" or {x, o} & mentioned:
            yield from (Marks(x, o, empty) for empty in empties)
    if not {"X", "O"} & mentioned:
        yield from (Marks(x, o, (0,) * 9) for x, o in [(1, -1), (-1, 1), (1, 2), (2, 1)])


class Habit(Enum):
    """Each value says what this course does, and what such a function does."""

    PLAYS_X = ("a player is always O", "it plays X")
    SCORES_FOR_X = ("O wants a high score", "X is the side that wants a high score")
    PLACES_MOVE = (
        "a player returns its move as `(row, col)`, and the game places it",
        "it puts its own mark on the board",
    )
    SAYS_WHO = ("it says `True` or `False` for the `player` it is given", "it says who has won")


class Convention(NamedTuple):
    """Another agreement on how a function is called."""

    ours: list[str]  # the exercise's parameters
    parameters: tuple[str, ...]  # by our names; "square" is a row and a column in one
    layout: Layout
    marks: Marks
    habits: tuple[Habit, ...]
    outer_board: tuple[str, str] | None  # a variable, and the function that reads it

    def square(self, value: Any) -> Any:
        """One of their squares as our (row, col). Any other value stays."""
        if isinstance(value, int | str) and value in self.layout.squares:
            return divmod(self.layout.squares.index(value), 3)
        return value

    def mark(self, value: Any) -> Any:
        is_mark = not isinstance(value, bool) and value in (self.marks.x, self.marks.o)
        return self.marks.ours(value) if is_mark else value

    def board(self, theirs: Any) -> Board:
        marks = self.layout.read(theirs)
        return _rows([self._side(self.marks.ours(mark, i)) for i, mark in enumerate(marks)])

    def adapter(self, function: Function, translate: Function, outer: dict[str, Any]) -> Function:
        """A function of our kind that lets theirs do the work. `outer` holds their globals."""

        def adapted(*args: Any) -> Any:
            given = dict(zip(self.ours, args, strict=False))
            if (ours := given.get("board")) is None:
                return translate(function(*args), self)
            marks = [self.marks.theirs(self._side(m), i) for i, m in enumerate(_from_rows(ours))]
            theirs = self.layout.build(marks)
            if self.outer_board:
                outer[self.outer_board[0]] = theirs
            value = function(*self._arguments({**given, "board": theirs}))
            after = self.board(theirs)
            if Habit.PLACES_MOVE in self.habits:
                move = changed_square(ours, after)
                return move if move and after[move[0]][move[1]] == "O" else None
            ours[:] = after
            if Habit.SAYS_WHO in self.habits:
                return self.mark(value) == given["player"]
            return translate(value, self)

        return adapted

    def differences(self) -> Iterator[tuple[str, str]]:
        """Pairs of clauses: what this course does, and what the function takes for granted."""
        if self.layout is not ROWS:
            ours = "the board holds three rows, not squares, and a square is `board[row][col]`"
            yield ours, f"the board is {self.layout.words}"
        yield from (habit.value for habit in self.habits)
        x, o, (blank, next_blank, *_) = self.marks
        if x != "X":
            yield 'the marks are `"X"` and `"O"`', f"the marks are {_code(x)} and {_code(o)}"
        if blank != " ":
            theirs = _code(blank) if blank == next_blank else "its own number"
            yield 'an empty square holds `" "`, one space', f"an empty square holds {theirs}"
        if self.outer_board:
            theirs = "the board is the outer variable `{}`, which `{}` reads"
            yield "a function is handed its board", theirs.format(*self.outer_board)
        places = [self.ours.index("row" if name == "square" else name) for name in self.parameters]
        if places != sorted(places):
            theirs = f"its parameters come in the order `{', '.join(self.parameters)}`"
            yield f"the parameters are `{', '.join(self.ours)}`", theirs

    def _side(self, mark: str) -> str:
        is_exchanged = Habit.PLAYS_X in self.habits or Habit.SCORES_FOR_X in self.habits
        return OTHER.get(mark, mark) if is_exchanged else mark

    def _arguments(self, given: dict[str, Any]) -> list[Any]:
        if "player" in given:
            given["player"] = self.marks.theirs(given["player"])
        if "square" in self.parameters:
            given["square"] = self.layout.squares[3 * given["row"] + given["col"]]
        return [given[name] for name in self.parameters if name in given]


def _code(value: Any) -> str:
    return f"`{value!r}`".replace("'", '"')
