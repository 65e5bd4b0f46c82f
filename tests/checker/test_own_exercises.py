"""`ttt.exercise`, on tasks with and without a board."""

import numpy
import pytest
from support import run_source

import tttlib as ttt
from tttlib.checker import exercise


def checked(source, name="task"):
    return ttt.check(run_source(f"import tttlib as ttt\n{source}")[name], name)


def declare(right, *judge, **settings):
    ttt.exercise(*judge, name="task", **settings)(right)


def test_a_function_that_uses_up_its_argument_spoils_no_case():
    declare(lambda scores: scores[-1], cases=[[3, 1, 2]])
    for _ in range(2):
        said = repr(checked("def task(scores):\n    return scores.pop()"))
        assert "changed the `scores`" in said and "scores = [3, 1, 2]" in said
        assert checked("def task(scores):\n    return scores[len(scores) - 1]").passed


def test_an_answer_that_changes_its_argument_has_to_be_followed():
    declare(lambda scores: scores.sort(), cases=[[], [2, 1]])
    assert checked("def task(scores):\n    scores[:] = sorted(scores)").passed
    said = repr(checked("def task(scores):\n    return sorted(scores)"))
    assert "left `scores` as `[2, 1]`, but has to leave it as `[1, 2]`" in said


def test_an_answer_that_prints_has_to_be_printed():
    declare(lambda count: print("*" * count), cases=[1, 3])
    assert checked("def task(count):\n    print('*' * count + ' ')").passed
    assert "has to print `'*'`" in repr(checked("def task(count):\n    return '*' * count"))


def test_a_wrong_programs_docstring_is_its_advice_and_the_line_is_found():
    def first(scores):
        """It takes the first score."""
        return scores[0]

    def crashing(scores):
        """Never shown."""
        return scores[99]

    declare(lambda scores: max(scores), cases=[[1], [1, 2], [2, 1]], wrong=[crashing, first])
    assert "It takes the first score." in repr(checked("def task(scores):\n    return scores[0]"))
    verdict = checked("def task(scores):\n    best = min(scores)\n    return best")
    assert verdict.line == "best = min(scores)" and "first score" not in repr(verdict)
    with pytest.raises(ValueError, match="docstring"):
        declare(max, cases=[[1]], wrong=[lambda scores: 0])


def test_the_released_example():
    def some_turns():
        """three positions, for X and for O"""
        for text in ["X../.../...", "XO./.../...", "XO./.X./..."]:
            for player in "XO":
                yield ttt.parse_board(text), player

    both = ttt.Like(None, "It counts both.", lambda board, _: 9 - len(ttt.empty_cells(board)))
    declare(lambda board, player: str(board).count(player), cases=some_turns, wrong=[both])
    right = checked("def task(board, player):\n    return sum(r.count(player) for r in board)")
    assert repr(right) == "Passed. `task` is right on three positions, for X and for O."
    wrong = checked("def task(board, player):\n    return 9 - str(board).count(\"' '\")")
    assert "It counts both." in repr(wrong) and wrong.board == ttt.parse_board("X../.../...")


def test_ones_own_exercise_comes_before_ours():
    ttt.exercise(cases=[1, 2], name="evaluate")(lambda score: -score)
    assert checked("def evaluate(score):\n    return 0 - score", "evaluate").passed


@pytest.mark.parametrize(
    "judge, right, accepted, refused",
    [
        (ttt.AnyOrder, [(0, 1), 2, 2], ["[2, [0, 1], 2]"], ["[2, (0, 1)]", "[2, (0, 1), (0, 1)]"]),
        (ttt.AnyOf, [0, (1, 2)], ["0", "[1, 2]"], ["1", "None", "[0, (1, 2)]"]),
        (ttt.AnyOf, [], ["None"], ["0", "[]"]),
        (ttt.Within(0.1), 2, ["2.05", "2"], ["2.2", "'2'", "float('nan')", "None"]),
        (lambda answer, right: str(answer).lower() == right, "x", ["'X'"], ["'O'"]),
    ],
)
def test_the_judges(judge, right, accepted, refused):
    declare(lambda _: right, judge, cases=[0])
    for answer in accepted + refused:
        verdict = checked(f"def task(_):\n    answer = {answer}\n    return answer")
        assert verdict.attempted and verdict.passed == (answer in accepted), answer


@pytest.mark.parametrize(
    "cases, scope",
    [
        (ttt.every_position, "all 5,478 positions of Tic Tac Toe"),
        (ttt.positions_of(ttt.Game(), finished=False), "all 4,520 unfinished positions"),
        (ttt.positions_of(ttt.load_game("nim")), "positions of Nim"),
        (ttt.positions_of(ttt.CONNECT_FOUR), "positions from random games of Connect Four"),
    ],
)
def test_the_positions_of_a_game(cases, scope):
    declare(lambda board: len(board), cases=cases)
    assert scope in repr(checked("def task(board):\n    return len(board)"))


def test_a_search_on_a_board_with_many_empty_squares():
    boards = [ttt.new_board(4, 4), ttt.parse_board("XOXO/OXO./.XO./....")]
    declare(lambda board: str(board).count("' '"), cases=boards, searches=True)
    assert checked("def task(board):\n    return sum(r.count(' ') for r in board)").passed
    assert checked("def task(board):\n    return sum(r.count('X') for r in board)").board


@pytest.mark.parametrize("argument", [numpy.array([1, 2]), object(), lambda: 1, "it's"])
def test_any_value_can_be_an_argument(argument):
    declare(lambda value, others: 1, cases=[(argument, [argument])])
    assert checked("def task(value, others):\n    return 1").passed
    assert "returned `2`" in repr(checked("def task(value, others):\n    return 2"))


def test_a_changed_numpy_array_is_noticed():
    declare(lambda values: 1, cases=[numpy.array([1, 2])])
    assert "changed the `values`" in repr(
        checked("def task(values):\n    values += 1\n    return 1")
    )


def hang(_):
    while True:
        pass


@pytest.mark.parametrize(
    "right, settings, cause",
    [
        (lambda number: 1 / number, {}, "ZeroDivisionError"),
        (hang, {}, "still running"),
        (lambda number: None, {}, "never returns, prints or changes anything"),
        (abs, {"cases": []}, "from 1 to 200,000 cases"),
        (lambda number: 1, {"cases": lambda: iter(int, 1)}, "from 1 to 200,000 cases"),
        (lambda number: 1, {"cases": [(1, 2)]}, "A case is a tuple of all the arguments"),
        (lambda number: 1, {"judge": lambda answer, right: answer[right]}, "TypeError"),
        (lambda number: 1, {"judge": ttt.AnyOf}, "a list of all the good answers"),
    ],
)
def test_a_faulty_check_says_so_and_blames_nobody(right, settings, cause, monkeypatch):
    monkeypatch.setattr(exercise, "SECONDS_FOR_ALL", 1)
    declare(right, **{"cases": [0]} | settings)
    for _ in range(2):
        verdict = checked("def task(number):\n    return 1")
        assert verdict.status == "could not be checked" and cause in repr(verdict)


@pytest.mark.parametrize("body", ["print(number)", "half = number / 3\n    return half"])
def test_a_judge_need_not_expect_none(body):
    declare(lambda number: number / 2, lambda a, right: abs(a - right) < 0.1, cases=[2, 4])
    assert checked(f"def task(number):\n    {body}").status == "failed"
