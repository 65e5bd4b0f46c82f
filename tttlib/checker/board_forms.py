"""The other ways in which public programs store a board and name its squares."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple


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


ROWS = Layout("a list of three rows", _rows, _from_rows)
LAYOUTS = [
    ROWS,
    Layout("three rows, whose squares are numbered 0 to 8", _rows, _from_rows, range(9)),
    Layout("three rows, whose squares are numbered 1 to 9", _rows, _from_rows, range(1, 10)),
    Layout("one list of nine squares", list, list, range(9)),
    Layout("one list of nine squares, numbered from 1", list, list, range(1, 10)),
    Layout(
        "one list of ten, whose index 0 is not used",
        lambda marks: ["#", *marks],
        lambda board: board[1:],
        range(1, 10),
    ),
    _dictionary([divmod(index, 3) for index in range(9)], ()),
    _dictionary(range(1, 10), range(1, 10)),
    _dictionary(range(9), range(9)),
    _dictionary(list("123456789"), list("123456789")),
    Layout("a text of nine characters", "".join, list, range(9)),
]
ARRAY = Layout("a NumPy array", _array, _from_rows)


class Marks(NamedTuple):
    """`empty` has the content of each of the nine squares while it is free."""

    x: Any
    o: Any
    empty: tuple[Any, ...]

    def theirs(self, mark: str, square: int = 0) -> Any:
        return self.x if mark == "X" else self.o if mark == "O" else self.empty[square]

    def ours(self, mark: Any, square: int = 0) -> Any:
        if mark == self.x or mark == self.o:
            return "X" if mark == self.x else "O"
        return " " if mark == self.empty[square] else "?"


OUR_MARKS = Marks("X", "O", (" ",) * 9)


def marks_to_try(mentioned: set[Any], layout: Layout) -> Iterator[Marks]:
    """An unusual mark is tried only if the code mentions it, or a way to tell it."""
    unusual = [blank for blank in ("-", "_", ".", "*", "#", None, 0) if blank in mentioned]
    empties: list[tuple[Any, ...]] = [(blank,) * 9 for blank in [" ", "", *unusual]]
    if (layout.squares and layout.build is not _rows) or mentioned & {
        "isdigit",
        "isinstance",
        "int",
        "str",
        "123456789",
    }:
        empties += [tuple("123456789"), tuple(range(1, 10)), tuple(range(9))]
    for x, o in [("X", "O"), ("x", "o")]:
        if x == "X" or {x, o} & mentioned:
            yield from (Marks(x, o, empty) for empty in empties)
    if not {"X", "O"} & mentioned:
        yield from (Marks(x, o, (0,) * 9) for x, o in [(1, -1), (-1, 1), (1, 2), (2, 1)])
