"""Text to board, and back."""

import math
import re
import reprlib
import unicodedata
from typing import Any

from tttlib.game.rules import EMPTY, Board, is_board, require_board, size_of

MARKS = {"X": "X", "x": "X", "O": "O", "o": "O", "0": "O", ".": EMPTY, "_": EMPTY, "-": EMPTY}
EXAMPLE = 'Write a board like "XO./.X./..O", with a dot for each empty square.'
Rows = list[list[str]]


def print_board(board: Board) -> None:
    """Print the rows with bars between the squares, and dashes between the rows."""
    require_board(board)
    divider = "\n" + "-" * (2 * len(board[0]) - 1) + "\n"
    print(divider.join("|".join(row) for row in board))


def board_text(board: Board) -> str:
    """The one-line form, such as "XO./.X./..O"."""
    return "/".join("".join(row) for row in board).replace(EMPTY, ".")


def position_text(position: object) -> str:
    """The same for a position of any game."""
    return board_text(position) if is_board(position) else repr(position)  # type: ignore[arg-type]


def board_code(board: Board) -> str:
    """Python code that makes this board, for a learner to paste."""
    return f'ttt.parse_board("{board_text(board)}")'


def position_code(position: Any) -> str:
    """The same for a position of any game. `parse_board` reads no single row or column."""
    is_readable = is_board(position) and min(size_of(position)) > 1
    return board_code(position) if is_readable else repr(position)


def parse_board(text: str) -> Board:
    """Read a board from text, such as "XO./.X./..O" or the output of print_board."""
    if not isinstance(text, str):
        raise ValueError(f"parse_board needs text, not {reprlib.repr(text)}. {EXAMPLE}")
    # NFKC turns the odd spaces of a paste into plain ones, and "…" back into three dots.
    text = re.sub("[\ufeff\u200b]", "", unicodedata.normalize("NFKC", text))
    board = [[_mark(square) for square in row] for row in _rows(text)]
    require_board(board)
    if min(len(board), len(board[0])) < 2:
        raise ValueError(f"The text has only one row or column. {EXAMPLE}")
    return board


def _rows(text: str) -> Rows:
    """Cut the text into squares, in the way that its form asks for."""
    every_line = text.replace("/", "\n").splitlines()
    lines = [line for line in every_line if line.strip()]
    if not lines:
        raise ValueError(f"The text is empty, so there is no board to read. {EXAMPLE}")
    grid = _grid_with_blanks(every_line)
    if grid:
        return grid
    if len(lines) == 1:
        return _one_line(lines[0])
    if "|" in text:
        return _table(lines)
    return [_squares(line) for line in lines]


def _mark(square: str) -> str:
    if square and square not in MARKS:
        raise ValueError(f"Unknown mark {reprlib.repr(square)}: use X, O or a dot. {EXAMPLE}")
    return MARKS.get(square, EMPTY)


def _squares(line: str) -> list[str]:
    if re.search(r",\s*,", line):
        raise ValueError(f"A square is missing between two commas in {line!r}. {EXAMPLE}")
    return list(re.sub(r"[\s,|]", "", line))


def _one_line(line: str) -> Rows:
    """Rows with spaces between them, or all the squares of a square board in one run."""
    groups = [_squares(word) for word in line.split() if _squares(word)]
    run = [square for group in groups for square in group]
    for square in run:
        _mark(square)  # an unknown mark is a better complaint than a wrong count
    if len(groups) > 2 and len(run) > len(groups):
        return groups
    side = math.isqrt(len(run))
    if side < 3 or side * side != len(run):
        raise ValueError(f"The text has {len(run)} squares, but a 3x3 board has 9. {EXAMPLE}")
    return [run[start : start + side] for start in range(0, len(run), side)]


def _grid_with_blanks(lines: list[str]) -> Rows:
    """A grid whose empty squares are left blank, as in a paste from a spreadsheet. Else []."""
    if any(re.search(r"[._|-]", line) for line in lines):
        return []
    for gap in (",", "\t"):
        if all(gap in line for line in lines if line.strip()):
            rows = [_split(line, gap) for line in lines if gap in line]
            if _one_mark_each(rows) and (_is_square(rows) or _has_blank_sides(rows)):
                return rows
    rows = [[letter.strip() for letter in line] for line in lines if line]
    return rows if _is_square(rows) else []


def _split(line: str, gap: str) -> list[str]:
    return [square.strip() for square in line.split(gap)]


def _one_mark_each(rows: Rows) -> bool:
    return all(len(square) <= 1 for row in rows for square in row)


def _is_square(rows: Rows) -> bool:
    return len(rows) > 2 and all(len(row) == len(rows) for row in rows)


def _has_blank_sides(rows: Rows) -> bool:
    return all(row[0] == "" and row[-1] == "" for row in rows)


def _table(lines: list[str]) -> Rows:
    """Rows with bars between their squares: print_board's output, or a Markdown table."""
    dividers = [line for line in lines if _is_divider(line)]
    row_lines = [line for line in lines if line not in dividers]
    rows = [_split(line, "|") for line in row_lines]
    if not rows:
        return []
    if _has_blank_sides(rows) and len(rows[0]) > 3 and _is_framed(row_lines, dividers):
        rows = [row[1:-1] for row in rows]
    if not dividers:
        return _without_thin_dividers(rows)
    if any("|" in line for line in dividers):
        # Markdown has one divider. With more, a blank first row belongs to the board.
        return _without_header(rows, may_be_blank=len(dividers) == 1)
    return rows


def _is_framed(lines: list[str], dividers: list[str]) -> bool:
    """Is "| X | O |" two squares in a frame, or four of which the outer two are blank?"""
    columns = lines[0].count("|") + 1  # if there is no frame
    inner_width = len(lines[0].strip())
    square_width = (inner_width - 1) // (columns - 2)  # with one bar

    # The divider "+---+---+" has a frame itself. "---+---" has a run of dashes for each column.
    for divider in dividers:
        if divider.strip().startswith(("|", "+")):
            return True
        runs = len(re.findall(r"-+", divider))
        if runs in (columns, columns - 2):
            return runs == columns - 2

    # Blank squares take up room outside the bars. The margins show it, or else the divider.
    left = min(len(line) - len(line.lstrip()) for line in lines)
    right = min(len(line) - len(line.rstrip()) for line in lines)
    if dividers:
        room = left - max(len(line) - len(line.lstrip()) for line in dividers)
    else:
        room = min(left, right)
    if room >= square_width / 2:
        return False
    for divider in dividers:
        overhang = len(divider.strip()) - inner_width
        if overhang == 0:
            return True
        if overhang in (square_width, 2 * (square_width - 1)):  # without and with outer spaces
            return False

    # Somebody who writes a sign for an empty square does not also leave one blank.
    if any(re.search(r"[._-]", line) for line in lines):
        return True
    return columns != len(lines)


def _without_thin_dividers(rows: Rows) -> Rows:
    """Read "-|-|-" as a row of empty squares, unless the board is square without it."""
    between_all_rows = (rows[1::2], rows[::2])
    below_the_first = (rows[1:2], rows[:1] + rows[2:])
    for dividers, others in (between_all_rows, below_the_first):
        board = _without_header(others)
        if all(set(row) == {"-"} for row in dividers) and len(board) == len(board[0]):
            return board
    return rows


def _is_divider(line: str) -> bool:
    if not re.fullmatch(r"[-+|:\s]*-[-+|:\s]*", line):
        return False
    return "|" not in line or bool(re.search(r"--|[+:]", line))


def _without_header(rows: Rows, may_be_blank: bool = True) -> Rows:
    """Drop a Markdown table's labels, or the blank header that Markdown insists on."""
    header, body = rows[0], rows[1:]
    if not body:
        return rows
    if _are_labels(header[1:]) and _are_labels([row[0] for row in body]):
        return [row[1:] for row in body]
    if _are_labels(header):
        return body
    if may_be_blank and not any(header) and len(body) == len(header):
        return body
    return rows


def _are_labels(cells: list[str]) -> bool:
    """True for a run such as 0, 1, 2 or a, b, c, in bold or not."""
    word = "".join(cell.strip("*") for cell in cells).lower()
    return len(word) == len(cells) > 1 and (word in "0123456789" or word in "abcdefghi")
