import random

import pytest

import tttlib as ttt
from tttlib.checker.trial import Case
from tttlib.exercises import oracle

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
    boards = [Case(position).board() for position in oracle.histories()]
    for _ in range(500):
        rows, cols = chance.randint(2, 7), chance.randint(2, 7)
        marks = chance.choice(["XO ", "XO" + " " * 30])
        boards.append([chance.choices(marks, k=cols) for _ in range(rows)])
    for board in boards:
        ttt.print_board(board)
        assert ttt.parse_board(capsys.readouterr().out) == board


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
