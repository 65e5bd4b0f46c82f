"""Trees of plain numbers, against an alpha-beta that shares no code with the widget."""

import json
import random
import re
from math import inf

import pytest
from support import Screen

import tttlib as ttt

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


def answers(branches, is_max, alpha=-inf, beta=inf):
    """Yields what a learner enters, in order. Returns the score."""
    if not isinstance(branches, list):
        return branches
    best, scores = max if is_max else min, []
    for branch in branches:
        if scores:
            alpha, beta = (best(alpha, *scores), beta) if is_max else (alpha, best(beta, *scores))
            yield from [alpha, beta, "Cut" if alpha >= beta else "Search"]
            if alpha >= beta:
                break
        scores.append((yield from answers(branch, not is_max, alpha, beta)))
    yield best(scores)
    return best(scores)


def enter(screen, text):
    sheet = screen.all("Sheet")[0]
    sheet._handle_custom_msg({"key": sheet.page["blanks"][0]["key"], "text": str(text)}, [])
    return re.sub("<[^>]*>", "", screen.text)


def uneven(chance, depth=3):
    if not depth or (depth < 3 and chance.random() < 0.3):
        return chance.choice([-150, -3, 0, 0.5, 2, 7, 200])
    return [uneven(chance, depth - 1) for _ in range(chance.randint(1, 2 + (depth == 3)))]


@pytest.mark.parametrize("seed", range(30))
def test_the_right_answers_prune_a_tree_of_any_shape(seed):
    branches, player = uneven(random.Random(seed)), ["max", "min"][seed % 2]
    screen = Screen(ttt.score_tree(branches, prune=True, player=player))
    for answer in answers(branches, player == "max"):
        assert "Right." in (said := enter(screen, answer))
    assert "Done" in said and not re.search(r"\b(O|X|board)\b", said)


def test_the_textbooks_tree():
    screen = Screen(ttt.score_tree(TEXTBOOK))
    assert "It is MIN&#x27;s turn, and 12 is the highest child" in enter(screen, 12)
    assert "the top node scores 3" in [enter(screen, score) for score in (3, 2, 2, 3)][-1]
    texts = ttt.plot_tree(TEXTBOOK, prune=True).axes[0].texts
    assert "≤2" in [text.get_text() for text in texts]


@pytest.mark.parametrize("player, typed", [("max", [-100, 5]), ("min", [5, 100])])
def test_the_window_may_start_at_a_hundred_as_in_lesson_9(player, typed):
    screen = Screen(ttt.score_tree([[5, 7], [4, 9], [8, 6]], prune=True, player=player))
    assert all("Right." in enter(screen, answer) for answer in typed)


@pytest.mark.parametrize("seed", range(10))
def test_lesson_9s_window_prunes_a_whole_tree(seed):
    chance = random.Random(seed)
    branches = [[chance.sample(range(-99, 100), 2) for _ in range(2)] for _ in range(3)]
    screen = Screen(ttt.score_tree(branches, prune=True))
    assert all("Right." in enter(screen, answer) for answer in answers(branches, True, -100, 100))


@pytest.mark.parametrize("leaf", [-100, -150])
def test_a_hundred_is_no_start_where_a_leaf_is_as_far_out(leaf):
    screen = Screen(ttt.score_tree([[5, 7], [leaf, 9]], prune=True))
    said = enter(screen, -100)
    assert "Not yet." in said and "So far its alpha was −∞" in said


@pytest.mark.parametrize("prune", [False, True])
@pytest.mark.parametrize("branches", [TEXTBOOK, [[1, [2, 3]], 4], [7]])
def test_another_tree_has_the_same_shape_and_other_numbers(branches, prune):
    screen, trees = Screen(ttt.score_tree(branches, prune=prune, player="min")), []
    for _ in range(8):
        screen.control("Another tree").click()
        svg = screen.all("Sheet")[0].page["svg"]
        trees.append(re.search(r'MIN at the root and the leaves (.*?)"', svg)[1])
        assert re.sub(r"\d+", "", trees[-1]) == re.sub(r"\d+", "", str(branches))
        if prune:
            steps = list(answers(json.loads(trees[-1]), False))
            assert all("Right." in enter(screen, step) for step in steps)
            assert "Done" in screen.text and ("Cut" in steps or branches != TEXTBOOK)
    assert len(set(trees)) > 1


@pytest.mark.parametrize("tool", [ttt.score_tree, ttt.plot_tree])
@pytest.mark.parametrize(
    "branches, cause",
    [
        ([[1, 2], []], "node 2 is"),
        ([[1, "2"]], "node 1.2 is '2'"),
        ([1, float("nan")], "node 2 is nan"),
        ([[1] * 10**6], "too large"),
        ([[[[[[[[1]]]]]]]], "too large"),
        (5, "lists of numbers"),
    ],
)
def test_a_bad_tree_gets_a_clear_message(tool, branches, cause):
    with pytest.raises(ValueError, match=cause):
        tool(branches)
