import itertools
import random

import pytest
from support import oracle

import tttlib as ttt

BOARD = [["X", "O", " "], [" ", " ", " "], [" ", "X", "O"]]
RULE = "|---|:-:|---|\n"


@pytest.mark.parametrize(
    "text",
    [
        "XO./.../.XO",
        "xo_/___/_x0",
        "XO-/---/-XO",
        "XO-\n---\n-XO",
        "XO.....XO",
        "XO.…​.XO",
        "XO. ... .XO",
        "X O . . . . . X O",
        "X,O,. .,.,. .,X,O",
        "X O . / . . . / . X O",
        "XO.\r\n...\r\n.XO\r\n",
        "XO.\r...\r.XO",
        "\n\n    XO.\n\n    ...\n    .XO\n",
        "\ufeffX\u00a0O\u00a0.\n. . .\n. X O",
        "X, O, .\n., ., .\n., X, O",
        "\tX\tO\t.\n\t.\t.\t.\n\t.\tX\tO",
        "X\tO\t\n\t\t\n\tX\tO",
        "X,O,\n,,\n,X,O",
        "X|O|-\n-|-|-\n-|X|O",
        "X|O|.\n-|-|-\n.|.|.\n-|-|-\n.|X|O",
        "X|O| \n-----\n | | \n-----\n |X|O\n-----",
        "X|O|\n-----\n| |\n-----\n|X|O",
        " X | O |   \n---+---+---\n   |   |   \n---+---+---\n   | X | O ",
        "|X|O|.|\n|.|.|.|\n|.|X|O|",
        "-------------\n| X | O |   |\n-------------\n|   |   |   |\n|   | X | O |",
        f"| X | O |   |\n{RULE}|   |   |   |\n|   | X | O |",
        f"| X | O | - |\n{RULE}| - | - | - |\n| - | X | O |",
        f"|   |   |   |\n{RULE}| X | O |   |\n|   |   |   |\n|   | X | O |",
        f"| a | b | c |\n{RULE}| X | O |   |\n|   |   |   |\n|   | X | O |",
        "|X|O| |\n|-|-|-|\n| | | |\n| |X|O|",
        "| |0|1|2|\n|--|--|--|--|\n|0|X|O| |\n|1| | | |\n|2| |X|O|",
    ],
)
def test_boards_as_people_type_them(text):
    assert ttt.parse_board(text) == BOARD


def test_print_board_reads_back(capsys):
    chance = random.Random(0)
    boards = [oracle.board_of(position) for position in oracle.histories()]
    for _ in range(500):
        rows, cols = chance.randint(2, 7), chance.randint(2, 7)
        marks = chance.choice(["XO ", "XO" + " " * 30])
        boards.append([chance.choices(marks, k=cols) for _ in range(rows)])
    for board in boards:
        ttt.print_board(board)
        assert ttt.parse_board(capsys.readouterr().out) == board


# What stands before, between and after the squares of a row, and the divider for n columns.
STYLES = {
    "tight": ("", "|", "", lambda n: "-" * (2 * n - 1)),
    "tight, crossed": ("", "|", "", lambda n: "+".join("-" * n)),
    "tight, framed": ("|", "|", "|", lambda n: "-" * (2 * n + 1)),
    "spaced": ("", " | ", "", lambda n: "-" * (4 * n - 3)),
    "spaced, crossed": ("", " | ", "", lambda n: "-+-".join("-" * n)),
    "padded": (" ", " | ", " ", lambda n: "-" * (4 * n - 1)),
    "padded, crossed": (" ", " | ", " ", lambda n: "+".join(["---"] * n)),
    "padded, barred": (" ", " | ", " ", lambda n: "|".join(["---"] * n)),
    "framed": ("| ", " | ", " |", lambda n: "-" * (4 * n + 1)),
    "framed, crossed": ("| ", " | ", " |", lambda n: "+---" * n + "+"),
    "framed, barred": ("| ", " | ", " |", lambda n: "|---" * n + "|"),
}
PASTES = {
    "as printed": lambda lines: "\n".join(lines) + "\n",
    "indented": lambda lines: "\n".join("    " + line for line in lines),
    "ends of lines lost": lambda lines: "\n".join(line.rstrip() for line in lines),
    "margins lost": lambda lines: "\n".join(line.strip() for line in lines),
    "ends of the text lost": lambda lines: "\n".join(lines).strip(),
}


def boards_with_blank_edges():
    """Every size up to 7x7 and a few larger, with each choice of edges left empty."""
    chance = random.Random(0)
    sizes = [*itertools.product(range(2, 8), repeat=2), (3, 15), (15, 13), (13, 15), (15, 15)]
    for rows, cols in sizes:
        for blank_cols in [(), (0,), (cols - 1,), (0, cols - 1)]:
            for blank_rows in [(), (0,), (0, rows - 1)]:
                marks = chance.choice(["XO", "XO ", "XO      "])
                board = ttt.new_board(rows, cols)
                for row, col in ttt.empty_cells(board):
                    if row not in blank_rows and col not in blank_cols:
                        board[row][col] = chance.choice(marks)
                yield board


@pytest.mark.parametrize("style", STYLES)
def test_a_printed_board_keeps_its_size(style):
    left, between, right, divider = STYLES[style]
    for board in boards_with_blank_edges():
        lines = []
        for row in board:
            lines += [left + between.join(row) + right, divider(len(row))]
        for paste in PASTES.values():
            for text in (paste(lines), paste(lines[:-1]), paste([lines[-1], *lines])):
                assert ttt.parse_board(text) == board, text


@pytest.mark.parametrize("between", ["|", " | "])
@pytest.mark.parametrize("divider", ["\n", "\n-----\n", "\n" + "-" * 20 + "\n"])
def test_the_margins_tell_the_size_where_no_divider_does(between, divider):
    for board in boards_with_blank_edges():
        text = divider.join(between.join(row) for row in board)
        assert ttt.parse_board(text) == board, text


@pytest.mark.parametrize(
    "text, board",
    [
        (",X,O,X,\n,O,X,O,\n,O,X,O,", ".XOX./.OXO./.OXO."),
        ("\tX\tO\tX\t\n\tO\tX\tO\t\n\tO\tX\tO\t", ".XOX./.OXO./.OXO."),
        ("X,O,X,\nO,X,O,\nO,X,O,", "XOX/OXO/OXO"),
        (f"|X|O|X|O| |\n{RULE}|O|X|O|X| |", "XOXO./OXOX."),
        ("|X|O|.|\n" * 5, "XO./XO./XO./XO./XO."),
        (("| X | O |   |\n" + "-" * 20 + "\n") * 3, "XO./XO./XO."),
        ((" | X | O |   |\n" + "-" * 15 + "\n") * 3, "XO./XO./XO."),
    ],
)
def test_blank_columns_are_told_from_a_frame(text, board):
    assert ttt.parse_board(text) == ttt.parse_board(board)


@pytest.mark.parametrize(
    "text, cause",
    [
        ("", "empty"),
        (" \n\ufeff", "empty"),
        ("XO./../...", "row 1 has 2"),
        ("XO. .. ...", "row 1 has 2"),
        ("XO./.Q./...", "'Q'"),
        (f"| X | Q | O |\n{RULE}| X | O | X |\n| X | O | X |", "'Q'"),
        ("XO......", "8 squares"),
        ("X,,O,.\n.,.,.\n.,.,.", "missing"),
        ("X\nO\nX", "one row or column"),
        ("/".join(["." * 16] * 16), "1 to 15"),
        (BOARD, "needs text"),
    ],
)
def test_bad_text_names_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        ttt.parse_board(text)
