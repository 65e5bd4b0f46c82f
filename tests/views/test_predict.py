"""What `predict` asks, and what it says of a guess."""

import html
import itertools
import random
import re
from fractions import Fraction

import pytest
from support import Screen, run_source

import tttlib as ttt
from tttlib import Board, Move
from tttlib.views import prediction
from tttlib.views.typed_number import read_number

CASES = itertools.count()
BOARD = "XX./OO./X.."
MATCHES, DIFFERS, CHANCE = "Your guess matches", "differs from your guess", "uses chance"


class Asked(Screen):
    def __init__(self, function, *args, **options):
        super().__init__(ttt.predict(f"What, in case {next(CASES)}?", function, *args, **options))

    @property
    def words(self):
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", self.text)).split())

    @property
    def options(self):
        return [each.description for each in self.all() if "ttt-option" in each._dom_classes]

    def marked(self, look):
        return [i for i, square in enumerate(self.squares) if look in square._dom_classes]

    def choose(self, label):
        next(each for each in self.all("Button") if each.description == label).click()
        return self

    def type(self, text):
        self.all("Text")[0].value = text
        return self

    def commit(self):
        self.control("Commit").click()
        return self.words


def returning(value, annotation=None):
    def answer(board=None):
        return value

    if annotation:
        answer.__annotations__["return"] = annotation
    return answer


@pytest.fixture
def board():
    return ttt.parse_board(BOARD)


def test_the_call_is_made_once_and_only_after_a_commit(tmp_path):
    calls = tmp_path / "calls"

    def secret(file) -> int:
        with file.open("a") as log:
            log.write("called")
        return 31 * 27

    asked = Asked(secret, calls)
    assert "Type a number first" in asked.commit()
    assert "does not read as one number" in asked.type("many").commit()
    assert not calls.exists() and "837" not in asked.text + repr(asked.widget)
    assert "Your guess 800 secret returned 837" in asked.type("800").commit()
    assert "Your guess 800 " in asked.type("837").commit()
    assert calls.read_text() == "called" and asked.all("Text")[0].disabled


def test_a_square_can_be_changed_until_the_commit(board):
    asked = Asked(ttt.find_winning_move, board, "O").click(2).choose("No square").click(8, 5)
    assert asked.marked("ttt-chosen") == [5] and asked.marked("ttt-answer") == []
    assert MATCHES in asked.commit()
    assert asked.click(0).marked("ttt-chosen") == asked.marked("ttt-answer") == [5]


def test_a_lambda_takes_whichever_was_entered_last(board):
    assert MATCHES in Asked(lambda b: (0, 1), board).type("3").click(1).commit()
    asked = Asked(lambda b: 3, board).click(1).type("3")
    assert asked.marked("ttt-chosen") == [] and MATCHES in asked.commit()


LATER_CELLS = """
import functools, random
board, seen, pair, dice = [["X", " "], [" ", " "]], [], ([1], 2), random.Random(1)
def helper(): return 100
def player(): return helper()
players = {"mine": player}
def total(given, others) -> int:
    given[1][1] = "X"
    seen.append(dice.random())
    pair[0].append(0)
    return str(board).count("X") + len(seen) + len(pair[0]) + players["mine"]() + others[0]()
"""


def test_later_cells_do_not_change_the_answer_and_the_call_changes_nothing():
    names, twin = run_source(LATER_CELLS), run_source(LATER_CELLS)
    expected = twin["total"](twin["board"], [twin["player"]])
    asked = Asked(names["total"], names["board"], [names["functools"].partial(names["player"])])
    run_source("board[0][1] = 'X'; seen += [1, 2]; pair[0].clear(); helper = None", names=names)
    luck = random.getstate(), names["dice"].getstate()
    assert f"returned {expected}" in asked.type("0").commit() and asked.marks == "X..."
    assert names["board"] == [["X", "X"], [" ", " "]]
    assert (names["seen"], names["pair"]) == ([1, 2], ([], 2))
    assert luck == (random.getstate(), names["dice"].getstate())


@pytest.mark.parametrize(
    ("value", "options", "right"),
    [
        (True, [1, True, 0], ["True"]),
        (1, [1, True, 0], ["1"]),
        (1, [True, False], ["True"]),
        (None, [None, False, 0], ["None"]),
        ([0, 1], [(0, 1), [0, 1]], ["[0, 1]"]),
        (7 / 12, [0.29, 0.58], ["0.58"]),
        (0.1 + 0.2, [0.3, 0.4], ["0.3"]),
        (Fraction(7, 12), ["7/12", "1/2", "58%"], ["7/12"]),
        (" ", ["X", " ", ""], ['" "']),
        ("1", ["1", 1], ['"1"']),
    ],
)
def test_exactly_the_right_options_match(value, options, right):
    labels = Asked(returning(value), options=options).options
    for label in labels:
        words = Asked(returning(value), options=options).choose(label).commit()
        assert (DIFFERS not in words) == (label in right)
        assert (MATCHES in words or "one of them" in words) == (label in right)
    assert set(right) < set(labels)


def test_a_rounded_option_is_called_rounded():
    asked = Asked(returning(7 / 12), options=[0.5, 0.58, 0.6]).choose("0.6")
    assert asked.commit().endswith("after rounding.")


def test_no_option_is_blamed_when_none_fits():
    words = Asked(returning(549946), options=[500, 500_000]).choose("500000").commit()
    assert "549,946" in words and "None of the options" in words and DIFFERS not in words


def test_what_was_printed_or_raised_can_be_the_answer():
    words = Asked(lambda: print("a<b>"), options=["a<b>", "c"]).choose("a<b>").commit()
    assert MATCHES in words and "It printed a<b>" in words
    assert MATCHES in Asked(lambda: [][0], options=[0, "IndexError"]).choose("IndexError").commit()


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        (" 7 ", 7),
        ("+8", 8),
        ("\u2212 7", -7),
        ("1,000", 1000),
        ("255 168", 255168),
        ("1,234.5", 1234.5),
        ("0,5", 0.5),
        ("0,125", 0.125),
        (".5", 0.5),
        ("7/12", 7 / 12),
        ("58 %", 0.58),
        ("\uff17", 7),
    ],
)
def test_numbers_as_people_type_them(typed, value):
    assert read_number(typed) == value


@pytest.mark.parametrize(
    "typed",
    ["x", "1 2", "1,2,3", "nan", "--1", "3²", "1½", "%", "1/0", "9" * 5000],
    ids=lambda typed: typed[:12],
)
def test_bad_input_gets_a_message_and_can_be_mended(typed):
    asked = Asked(returning(4, int))
    assert "one number" in asked.type(typed).commit() and "returned" not in asked.words
    assert MATCHES in asked.type("4").commit()


@pytest.mark.parametrize(
    ("typed", "ending"),
    [
        ("7/12", "matches."),
        ("0.58", "after rounding."),
        ("58%", "after rounding."),
        ("0.5", "You guessed 0.5, and the result is about 0.583333."),
        ("1", "about 0.583333."),
    ],
)
def test_an_estimate_is_never_called_wrong(typed, ending):
    assert Asked(returning(7 / 12, float)).type(typed).commit().endswith(ending)


def test_a_point_in_a_count_is_not_guessed_at():
    asked = Asked(returning(549946, int))
    assert "Write 549946" in asked.type("549.946").commit() and "returned" not in asked.words
    assert MATCHES in asked.type("549946").commit()
    assert MATCHES in Asked(returning(3.125, float)).type("3.125").commit()


def test_a_yes_or_no_that_may_be_none_needs_no_options():
    assert Asked(returning(None, bool | None)).options == ["True", "False", "None"]


def test_a_board_that_is_changed_in_place_shows_the_change(board):
    def place(board):
        board[2][2] = "O"

    words = Asked(place, board).click(8).commit()
    assert MATCHES in words and "changed (2, 2)" in words and board[2][2] == " "


def test_an_equally_good_square_is_not_called_wrong():
    words = Asked(ttt.best_move, ttt.parse_board(".../.X./...")).click(8).commit()
    assert words.endswith("You chose (2, 2), and the result is (0, 0).")


@pytest.mark.parametrize("annotation", [list[Move], "list[Move]", "set[tuple[int, int]]"])
def test_several_right_squares(board, annotation):
    asked = Asked(returning([(0, 2), [1, 2]], annotation), board).click(5)
    assert not asked.all("Text") and "one of them" in asked.commit()
    assert asked.marked("ttt-answer") == [2, 5]


@pytest.mark.parametrize("annotation", [Move | None, "Move | None"])
def test_no_square(board, annotation):
    assert MATCHES in Asked(returning(None, annotation), board).choose("No square").commit()
    assert MATCHES not in Asked(returning((0, 0), annotation), board).choose("No square").commit()


def test_a_new_board_shows_with_its_changes():
    def top_left(board) -> Board:
        board[0][0] = "O"
        return board

    asked = Asked(top_left, [[" "] * 3] * 3).click(3)
    assert asked.marks == "." * 9 and "one of them" in asked.commit()
    assert asked.marks == "O..O..O.." and asked.marked("ttt-answer") == [0, 3, 6]


def draws(seed) -> int:
    return ttt.tournament({"a": "easy", "b": "easy"}, games=4, seed=seed).totals["a"][1]


@pytest.mark.parametrize(
    ("function", "uses_chance"),
    [
        (lambda: random.randrange(9), True),
        (lambda: random.Random().randrange(9), True),
        (lambda: draws(0) + random.randrange(9), True),
        (lambda: draws(0), False),
        (lambda: random.seed(1) or random.randrange(9), False),
        (lambda: ttt.count_calls(returning(1)), False),
        (lambda: len(ttt.solve(ttt.new_board())), False),
    ],
)
def test_chance_is_named_and_gives_no_verdict(function, uses_chance):
    words = Asked(function, options=[-1, *range(20)]).choose("-1").commit()
    assert "returned" in words
    assert (CHANCE in words, DIFFERS in words) == (uses_chance, not uses_chance)


def test_the_luck_is_that_of_the_cell():
    random.seed(20)
    asked = Asked(random.randrange, 10**12)
    assert f"{random.randrange(10**12):,}" in asked.type("1").commit()


def test_a_commit_stays_until_the_question_or_the_code_changes():
    def run_the_cell(question="How many?", helper=5, size=2):
        source = f"def helper(): return {helper}\ndef total(n) -> int: return n * helper()"
        names = run_source(f"import functools\n{source}\nasked = functools.partial(total, {size})")
        return Screen(ttt.predict(question, names["asked"]))

    first = run_the_cell()
    first.all("Text")[0].value = "7"
    first.control("Commit").click()
    again = run_the_cell()
    assert "You guessed 7, and the result is 10." in again.text
    assert again.all("Text")[0].value == "7" and again.control("Committed")
    for change in [{"question": "And now?"}, {"helper": 6}, {"size": 3}]:
        assert "You guessed" not in run_the_cell(**change).text


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def f(): pass", "f was not written when this cell ran"),
        ("def g(): pass\ndef f(): return bool(g())", "g was not written when this cell ran"),
        ("def f():\n    while True: pass", "was still running"),
        ("def f(): return input()", "called input()"),
        ("def f(): return 1 / 0", "ZeroDivisionError: division by zero . Line 1"),
        ("def f(): raise KeyboardInterrupt", "Interrupted"),
        ("class A:\n    def __repr__(self): 1 / 0\nf = A", "cannot be shown"),
    ],
)
def test_trouble_gets_plain_words(monkeypatch, source, message):
    monkeypatch.setattr(prediction, "SECONDS", 0.5)
    words = Asked(run_source(source)["f"]).type("1").commit()
    assert message in words and "Your guess 1" in words and "returned" not in words
