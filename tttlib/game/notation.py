"""Text to board, and back."""

import math
import re
import reprlib
import unicodedata

from tttlib.game.rules import EMPTY, Board, require_board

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


def board_code(board: Board) -> str:
    """Python code that makes this board, for a learner to paste."""
    return f'ttt.parse_board("{board_text(board)}")'


def parse_board(text: str) -> Board:
    """Read a board from text, such as "XO./.X./..O" or the output of print_board."""
    if not isinstance(text, str):
        raise ValueError(f"parse_board needs text, not {reprlib.repr(text)}. {EXAMPLE}")
    # NFKC turns the odd spaces of a paste into plain ones, and "…" back into three dots.
    text = re.sub("[\ufeff\u200b]", "", unicodedata.normalize("NFKC", text))
    every_line = text.replace("/", "\n").splitlines()
    lines = [line for line in every_line if line.strip()]
    if not lines:
        raise ValueError(f"The text is empty, so there is no board to read. {EXAMPLE}")
    if rows := _grid_with_blanks(every_line):
        pass
    elif len(lines) == 1:
        rows = _one_line(lines[0])
    elif any("|" in line for line in lines):
        rows = _table([line.strip() for line in lines])
    else:
        rows = [_squares(line) for line in lines]
    board = [[_mark(square) for square in row] for row in rows]
    require_board(board)
    if min(len(board), len(board[0])) < 2:
        raise ValueError(f"The text has only one row or column. {EXAMPLE}")
    return board


def _mark(square: str) -> str:
    if square and square not in MARKS:
        raise ValueError(f"Unknown mark {reprlib.repr(square)}: use X, O or a dot. {EXAMPLE}")
    return MARKS.get(square, EMPTY)


def _squares(line: str) -> list[str]:
    if re.search(r",\s*,", line):
        raise ValueError(f"A square is missing between two commas in {line!r}. {EXAMPLE}")
    return list(re.sub(r"[\s,|]", "", line))


def _one_line(line: str) -> Rows:
    groups = [squares for word in line.split() if (squares := _squares(word))]
    run = [square for group in groups for square in group]
    for square in run:
        _mark(square)
    if len(groups) > 2 and len(run) > len(groups):
        return groups
    side = math.isqrt(len(run))
    if side < 3 or side * side != len(run):
        raise ValueError(f"The text has {len(run)} squares, but a 3x3 board has 9. {EXAMPLE}")
    return [run[start : start + side] for start in range(0, len(run), side)]


def _grid_with_blanks(lines: list[str]) -> Rows:
    """A square grid whose empty squares are left blank, as in a paste from a spreadsheet."""
    if any(re.search(r"[._|-]", line) for line in lines):
        return []
    for gap in (",", "\t", ""):
        rows = [line.split(gap) if gap else list(line) for line in lines if line and gap in line]
        rows = [[square.strip() for square in row] for row in rows]
        nothing_lost = all(gap in line for line in lines if line.strip())
        if nothing_lost and len(rows) > 2 and all(len(row) == len(rows) for row in rows):
            if all(len(square) < 2 for row in rows for square in row):
                return rows
    return []


def _table(lines: list[str]) -> Rows:
    """Rows with bars between their squares: print_board's output, or a Markdown table."""
    dividers = [line for line in lines if _is_divider(line)]
    lines = [line for line in lines if line not in dividers]
    rows = [[square.strip() for square in line.split("|")] for line in lines]
    if not rows:
        return []
    markdown = any("|" in line for line in dividers)
    width = len(rows[0])
    # An empty first and last column look like a frame, except for the length of the divider.
    printed = "-" * (2 * width - 1) in dividers and len(lines[0]) < 2 * width
    if all(row[0] == row[-1] == "" for row in rows) and width > 3 and not printed:
        if markdown or width != len(rows) or any("-" in row for row in rows):
            rows = [row[1:-1] for row in rows]
    # "-|-|-" is a row of empty squares, unless the board is square without it.
    for thin in (range(1, len(rows), 2), range(1, min(2, len(rows)))):
        kept = [row for r, row in enumerate(rows) if r not in thin]
        if all(set(rows[r]) == {"-"} for r in thin) and not dividers:
            if len(_without_header(kept)) == len(_without_header(kept)[0]):
                return _without_header(kept)
    return _without_header(rows) if markdown else rows


def _is_divider(line: str) -> bool:
    if not re.fullmatch(r"[-+|:\s]*-[-+|:\s]*", line):
        return False
    return "|" not in line or bool(re.search(r"--|[+:]", line))


def _without_header(rows: Rows) -> Rows:
    """Drop a Markdown table's labels, or the blank header that Markdown insists on."""

    def are_labels(cells: list[str]) -> bool:
        word = "".join(cell.strip("*") for cell in cells).lower()
        return len(word) == len(cells) > 1 and (word in "0123456789" or word in "abcdefghi")

    header, body = rows[0], rows[1:]
    if are_labels(header[1:]) and are_labels([row[0] for row in body]):
        return [row[1:] for row in body]
    if body and (are_labels(header) or (not any(header) and len(body) == len(header))):
        return body
    return rows
