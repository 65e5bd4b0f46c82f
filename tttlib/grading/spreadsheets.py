"""CSV files as spreadsheets save them, and as they can safely open them."""

import contextlib
import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

# The first wins a tie, because names and decimals hold commas too.
DELIMITERS = "\t;,"
NOT_UTF_8 = re.compile("[\udc80-\udcff]")  # such bytes are kept as they are
SAVE_AS = 'In your spreadsheet, save it as "CSV UTF-8".'


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    @property
    def words(self) -> list[str]:
        """The cells as headings are compared."""
        return [as_heading(cell) for cell in self.cells]


class Sheet(NamedTuple):
    rows: list[Row]  # without the blank ones
    delimiter: str


def as_heading(text: str) -> str:
    return " ".join(text.replace("_", " ").casefold().split())


@contextlib.contextmanager
def read_sheet(option: str, path: Path) -> Iterator[Sheet]:
    """An error inside the block is told as one of this file."""
    content = path.read_bytes()
    text = ""
    try:
        text = content.decode(json.detect_encoding(content), "surrogateescape")
        yield _sheet(text)
    except ValueError as error:
        message = f"{option} {path}: {error}"
        if NOT_UTF_8.search(text) and "\0" not in text:
            message += f" The file's encoding is not UTF-8. {SAVE_AS}"
        raise ValueError(NOT_UTF_8.sub("?", message)) from error


def _sheet(text: str) -> Sheet:
    if "\0" in text:
        raise ValueError(f"it is not CSV text. {SAVE_AS}")
    text = re.sub(r"\Asep=.(?=[\r\n])", "", text)  # a hint for Excel, which is no row
    sheets = [Sheet(_rows(text, delimiter), delimiter) for delimiter in DELIMITERS]
    if not all(sheet.rows for sheet in sheets):
        raise ValueError("it is empty.")
    best = max(sheets, key=_regularity)
    return best if _regularity(best) else sheets[-1]


def _rows(text: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    try:
        return [Row(reader.line_num, cells) for cells in reader if "".join(cells).strip()]
    except csv.Error as error:
        raise ValueError(f"line {reader.line_num} is not CSV: {error}.") from error


def _regularity(sheet: Sheet) -> int:
    """The size of the largest block of equally wide rows, counted in delimiters."""
    widths = Counter(len(row.cells) for row in sheet.rows)
    return max((width - 1) * count for width, count in widths.items())


def is_number(text: str) -> bool:
    return re.fullmatch(r"[+-]?[.,]?\d[\d.,]*", text.strip()) is not None


def read_number(row: Row, column: int) -> Decimal:
    """A number of points, with a decimal point or a decimal comma."""
    text = row.cell(column)
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
        raise ValueError(
            f"on line {row.line}, {text!r} could be thousands or decimals. "
            "Write it with no thousands separator and at most two decimals."
        )
    if re.fullmatch(r"\d{1,3}(,\d{3})+\.\d+|\d{1,3}(\.\d{3})+,\d+", text):
        text = re.sub(r"[.,](?=.*[.,])", "", text)
    if not re.fullmatch(r"\+?(\d{1,9}([.,]\d*)?|[.,]\d+)", text):
        raise ValueError(f"on line {row.line}, {text!r} is not a number of points, 0 or more.")
    return Decimal(text.replace(",", "."))


def number_text(number: Decimal) -> str:
    """At most two decimals, and none for a whole number."""
    return f"{number:.2f}".rstrip("0").rstrip(".")


def as_text(cell: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if re.match(r"\s*[=+\-@]|[\t\r]", cell) else cell


def csv_bytes(rows: Iterable[Sequence[str]], delimiter: str = ",") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    # The byte-order mark is what makes Excel read the file as UTF-8.
    encoding = "utf-8" if NOT_UTF_8.search(text.getvalue()) else "utf-8-sig"
    return text.getvalue().encode(encoding, "surrogateescape")
