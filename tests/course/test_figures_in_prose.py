"""The figures that the lessons' text states, each read from the text and worked out afresh.

To hold a new figure, add its phrase to FIGURES with `{}` in place of each number. A large number
that is a free choice, and no result, goes in CHOSEN.
"""

import re

import pytest
from course.figures import (
    CENTRE,
    CORNER,
    EDGE,
    LARGE,
    NUMBER,
    PAGES,
    blocker_loses_a_few_in,
    calls_in_lesson_9,
    corner_score_and_depth,
    corner_trap,
    evaluation_by_hand,
    expert_misses,
    find,
    games_under_the_small_tree,
    horizon_favourite,
    horizon_loss,
    horizon_refutation,
    horizon_rescues,
    lines_through,
    losing_misere_openings,
    moves_out_of_reach,
    odds_in_the_small_tree,
    position,
    quick_and_slow_win,
    safe_corners_and_losing_edges,
    safe_replies,
    scores,
    source,
    trap_replies,
    value_of,
    window_in_the_small_tree,
    worth_of_one_line,
    x_wins_to_o_wins,
)
from support import solved

import tttlib as ttt
from tttlib.exercises import oracle

# For each page, a phrase of its text and what belongs in the phrase's slots.
FIGURES = {
    "03": {
        "{}. A player has won": lambda: len(oracle.LINES),
        "any of the {} lines": lambda: len(oracle.LINES),
        "There are {} lines": lambda: len(oracle.LINES),
    },
    "04": {
        "Here there are {}.": lambda: position("04", "XO./.X./..O").count(" "),
        "X wins about {} as often as O": x_wins_to_o_wins,
    },
    "05": {
        "loses only a few in a {}": blocker_loses_a_few_in,
        "O has to look {} moves ahead": lambda: corner_score_and_depth("05")[1],
    },
    "06": {
        "has {} games under it, so the root has {} + {} + {} = {}": games_under_the_small_tree,
        "{} on the left, and {} on the right": lambda: scores("06", "XOX/XOO/.X.", "O"),
        "so the root is worth {}": lambda: max(scores("06", "XOX/XOO/.X.", "O")),
        "X takes the lowest of {}, {} and {}": lambda: scores("06", "XOX/OO./.X.", "X"),
        "the quick win scores {} and the slow one {}": quick_and_slow_win,
        "A loss at depth 2 scores {} and a loss at depth 4 scores {}": lambda: [
            oracle.score("XXXOO    ", "O", depth) for depth in (2, 4)
        ],
        "The corners score {}, a loss at depth {}": lambda: corner_score_and_depth("06"),
    },
    "08": {
        "All {} corners are safe, and all {} edges lose": safe_corners_and_losing_edges,
        "An edge leaves {}, like the centre": lambda: len(safe_replies(EDGE)),
        "A corner leaves only {}": lambda: len(safe_replies(CORNER)),
        "a corner leaves O only {} safe reply": lambda: len(safe_replies(CORNER)),
        "O has {} replies other than the centre": lambda: len(trap_replies()),
        "each of O's {} replies": lambda: len(trap_replies()),
        "X can force a win after all {}": lambda: len(
            [reply for reply in trap_replies() if oracle.score(reply, "X") < 0]
        ),
        "works in {} cases out of {}. In {} it throws a won game away, and in {} it": corner_trap,
        "It works after {} of the {} replies": lambda: corner_trap()[:2],
        "All {}. Against a perfect opponent every opening draws": lambda: list(
            oracle.move_scores(oracle.START, "X").values()
        ).count(0),
        "X wins {} of {}, {} of {} and {} of {} games. The average of {}, {} and {} is {}": (
            odds_in_the_small_tree
        ),
        # The error of an average falls with the square root of the number of games.
        "each extra correct digit costs about a {} times": lambda: 10**2,
        "It lies on {} lines, a corner on {}, and an edge on {}": lambda: [
            lines_through(move) for move in (CENTRE, CORNER, EDGE)
        ],
        "fails to win {} game in {}, and the centre fails {} as often": expert_misses,
    },
    "09": {
        "the game has only {} positions": lambda: len(oracle.histories()),
        "That is more than {}, because": lambda: len(oracle.histories()),
        'the label "≥{}"': lambda: scores("09", "XOX/OO./.X.", "X")[1],
        "it is *at least* {}": lambda: scores("09", "XOX/OO./.X.", "X")[1],
        "first move gives {}, so `beta` becomes {}. "
        "Under X's second move, O finds {}, so `alpha` becomes {}": window_in_the_small_tree,
        "Ours needs {} calls. If": lambda: calls_in_lesson_9("alphabeta", "order"),
        "Ours needs {} calls with": lambda: calls_in_lesson_9("cached_alphabeta", "good_order"),
    },
    "10": {
        "the first player has {} moves, the second {}": lambda: (5 * 5, 5 * 5 - 1),
        "a hundred times as fast would not even see {} moves": lambda: moves_out_of_reach(100),
        "only O: 1, 2, 3, 4 marks | {}, {}, {}, {}": lambda: worth_of_one_line("O"),
        "only X: 1, 2, 3, 4 marks | {}, {}, {}, {}": lambda: worth_of_one_line("X"),
        "O alone is on {} lines": lambda: evaluation_by_hand()[0],
        "X alone is on {}": lambda: evaluation_by_hand()[1],
        "So the score is {} - {} = {}": evaluation_by_hand,
        "more than any guess, so it scores {}": lambda: solved(10)["limited_search"](
            ttt.parse_board("OOO/XX./..."), 0, False, 3
        ),
        "It likes `({}, {})` best": horizon_favourite,
        "almost every square scores {}": horizon_loss,
        "X would play `({}, {})`": horizon_refutation,
        "Only the {} squares in row {} stop that": horizon_rescues,
    },
    "11": {"It draws, and the other {} lose": losing_misere_openings},
}

# Large numbers that the lesson is free to choose. The phrases have no slots, so a change shows.
CHOSEN = {
    "00": ["a thousand games"],
    "04": ["a thousand games", "out of 1,000 games", "10 games in place of 1,000"],
    "05": ["in 1,000 games"],
    "06": ["for example at -100"],
    "07": ["Each setting plays 400 games"],
    "09": ["at least this score | -100 |", "at most this score | 100 |"],
    "10": ["a million positions a second"],
}


def unheld_figures(page, text):
    """The large numbers, fractions and percentages outside code that no phrase covers."""
    phrases = [*FIGURES.get(page, {}), *CHOSEN.get(page, [])]
    covered = [match.span() for phrase in phrases for match in find(phrase, text)]
    covered += [match.span() for match in re.finditer(r"```.*?```|`[^`]*`", text)]
    unheld = []
    for match in re.finditer(rf"({NUMBER})( ?%| per ?cent)?", text, re.IGNORECASE):
        number, percent = match.groups()
        needs_holding = percent or "/" in number or abs(value_of(number)) >= LARGE
        if needs_holding and not any(a <= match.start() and match.end(1) <= b for a, b in covered):
            unheld.append(match.group())
    return unheld


@pytest.mark.parametrize(
    "page, phrase", [(page, phrase) for page in FIGURES for phrase in FIGURES[page]]
)
def test_a_stated_figure_is_true(page, phrase):
    found = find(phrase, source(page, "markdown"))
    assert found, "The text no longer has this phrase."
    truth = FIGURES[page][phrase]()
    truth = list(truth) if isinstance(truth, list | tuple) else [truth]
    for match in found:
        assert list(map(value_of, match.groups())) == truth, match.group()


@pytest.mark.parametrize("page", PAGES)
def test_every_large_number_and_percentage_is_held(page):
    text = source(page, "markdown")
    assert unheld_figures(page, text) == []
    assert [phrase for phrase in CHOSEN.get(page, []) if not find(phrase, text)] == []


def test_a_new_figure_is_noticed():
    text = "The game has only 5,478 positions, 765 shapes and `1000` ways. X wins 58%, or 7/12."
    assert unheld_figures("09", text) == ["765", "58%", "7/12"]
