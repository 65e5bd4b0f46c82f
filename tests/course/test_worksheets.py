"""The printed sheets and keys, against a search that shares no code with them."""

import bisect
import itertools
import math
import re
import warnings
from collections import Counter

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from support import NOTEBOOKS, cells, oracle, run_source, solved

from tttlib.ai import tree

NOTEBOOK = NOTEBOOKS / "solutions/worksheets.ipynb"
_, *CODE, WRITE_PDFS = [cell.source for cell in cells(NOTEBOOK) if cell.cell_type == "code"]
ODD_SEEDS = ["W" * 500, "$\\frac$ and $x$", "../7b\n第二", "", 10**60]


def run(seed, sheets):
    code = "\n".join(CODE)
    return run_source(code, names={"__name__": "teacher", "SEED": seed, "SHEETS": sheets})


@pytest.fixture(scope="module")
def notebook():
    return run(seed=2, sheets=28)


def start_of(root):
    return "".join(mark for row in root.board for mark in row), root.player


def drawn_nodes(position, mark):
    """The moves that lead to each node, and its position, in the order of reading a picture."""
    nodes = [((), position, mark)]
    for path, position, mark in nodes:
        if not oracle.result(position):
            for move, child in oracle.moves(position, mark).items():
                nodes.append(((*path, move), child, oracle.RIVAL[mark]))
    return nodes


def labels(picture):
    """What is written under the boards, in reading order."""
    texts = picture.axes[0].texts
    captions = re.compile("depth|to move|game over|max|min")
    under_boards = [text for text in texts if not captions.search(text.get_text())]
    # A box stands a little lower than a score of its level.
    heights = sorted({text.get_position()[1] for text in under_boards})
    level_tops = [b for a, b in itertools.pairwise([-math.inf, *heights]) if b - a > 10]

    def level_and_place(text):
        x, y = text.get_position()
        return bisect.bisect(level_tops, y), x

    return sorted(under_boards, key=level_and_place)


def number(text):
    return int(re.search(r"[+−]?\d+", text)[0].replace("−", "-"))


def table(page):
    found = page.axes[-1].tables[0].get_celld()
    rows = range(1, max(found)[0] + 1)
    return [[found[row, col].get_text().get_text() for col in range(7)] for row in rows]


def search(position, mark, path, alpha, beta, rows):
    """Alpha-beta, which keeps a row of the table for the path to each position that it visits."""
    start, scores = [alpha, beta], []
    waiting = [] if oracle.result(position) else list(oracle.moves(position, mark).items())
    while waiting and alpha < beta:
        move, child = waiting.pop(0)
        scores.append(search(child, oracle.RIVAL[mark], (*path, move), alpha, beta, rows))
        alpha, beta = (max(alpha, *scores), beta) if mark == "O" else (alpha, min(beta, *scores))
    scores = scores or [oracle.score(position, mark, len(path))]
    returned = max(scores) if mark == "O" else min(scores)
    rows[path] = [*start, alpha, beta, returned, len(waiting)]
    return returned


def lettered(root):
    """The positions with a choice, in the order in which a search comes to them."""
    nodes = sorted(drawn_nodes(*start_of(root)))
    return [node for node in nodes if not oracle.result(node[1]) and node[1].count(" ") > 1]


def test_sheets_depend_on_the_seed_alone_and_more_sheets_keep_the_earlier_ones():
    def positions(seed, sheets):
        names = run(seed, sheets)
        kinds = ["small_trees", "large_trees", "trees_to_trace"]
        starts = [start_of(root) for kind in kinds for root in names[kind][:2]]
        return starts, names["exam_trees"][:2]

    assert positions(1, 2) == positions(1, 3) != positions(2, 2)


@pytest.mark.parametrize("kind", ["small_trees", "large_trees", "trees_to_trace"])
def test_sheets_differ_and_their_answers_follow_no_cycle(kind, notebook):
    starts = list(map(start_of, notebook[kind]))
    answers = [oracle.score(*start) for start in starts]
    assert len(set(starts)) == len(starts) and len(set(answers)) >= 3
    assert all(answers[period:] != answers[:-period] for period in range(1, 8))


def test_tables_are_equally_long_and_exam_trees_equally_cut(notebook):
    assert {len(lettered(root)) for root in notebook["trees_to_trace"]} == {14}
    pairs = notebook["exam_trees"]
    assert len(set(map(str, pairs))) == 28
    for _, to_prune in pairs:
        tree.prune(root := tree.of_numbers(to_prune, "max", 16))
        assert sum(node.skipped for node in root.walk() if not node.children) == 4


def cuts_of(branches):
    tree.prune(root := tree.of_numbers(branches, "max", 16))
    return tuple(node.path for node in root.walk() if node.skipped)


@pytest.mark.parametrize("seed", [1, 2, 3, "7b", ""])
def test_in_any_thirty_exam_sheets_at_most_three_have_the_same_cuts(seed, notebook, monkeypatch):
    monkeypatch.setitem(notebook, "SEED", seed)
    monkeypatch.setitem(notebook, "SHEETS", 60)
    cuts = [cuts_of(to_prune) for _, to_prune in notebook["pick_exam_trees"]()]
    for start in range(31):
        assert max(Counter(cuts[start : start + 30]).values()) <= 3
        assert len(set(cuts[start : start + 10])) == 10


def test_an_exam_sheet_has_a_box_for_each_triangle_and_its_key_speaks_of_no_table(notebook):
    sheet, key = (notebook["exam_page"](1, is_key) for is_key in (False, True))
    boxes = [[text for text in axes.texts if text.get_bbox_patch()] for axes in sheet.axes]
    assert list(map(len, boxes)) == [1 + 3, 1 + 4 + 8]
    assert not any(box.get_text().strip() for tree_boxes in boxes for box in tree_boxes)
    assert not any(re.search(r"\b(row|table|board)", text.get_text()) for text in key.texts)


def test_a_small_tree_is_not_won_at_once(notebook):
    assert not any(oracle.winning_moves(*start_of(root)) for root in notebook["small_trees"])


def test_a_sheet_shows_the_scores_of_finished_games_and_no_others(notebook):
    for root in notebook["small_trees"][:3] + notebook["large_trees"][:7]:
        shown = [label.get_text().strip() for label in labels(notebook["tree_to_score"](root))]
        assert [number(text) if text else None for text in shown] == [
            oracle.score(position, mark, len(path)) if oracle.result(position) else None
            for path, position, mark in drawn_nodes(*start_of(root))
        ]


def test_the_key_has_every_score_and_every_best_game(notebook):
    ties = 0
    for sheet in range(1, 8):
        printed = [text.get_text() for text in notebook["scoring_page"](sheet, True).texts]
        for size in ["small", "large"]:
            root = notebook[f"{size}_trees"][sheet - 1]
            nodes = drawn_nodes(*start_of(root))
            scores = {path: oracle.score(*node, len(path)) for path, *node in nodes}
            on_a_best_game = [
                all(scores[path[:length]] == scores[()] for length in range(len(path) + 1))
                for path in scores
            ]
            key = labels(notebook["scored_tree"](root))
            assert [number(label.get_text()) for label in key] == list(scores.values())
            assert [bool(label.get_bbox_patch()) for label in key] == on_a_best_game

            marks = [root.player, oracle.RIVAL[root.player]] * 2
            best_games = {
                "  ".join(f"{mark} {move}" for mark, move in zip(marks, path, strict=False))
                for path, position, _ in itertools.compress(nodes, on_a_best_game)
                if oracle.result(position)
            }
            [listed] = [text for text in printed if f"the {size} tree:" in text]
            assert set(listed.splitlines()[1:]) == best_games
            ties += len(best_games) > 1
    assert ties


@pytest.mark.parametrize("sheet", range(1, 8))
def test_the_key_to_alpha_beta_is_right_in_its_table_and_its_picture(sheet, notebook):
    root, rows = notebook["trees_to_trace"][sheet - 1], {}
    search(*start_of(root), (), -100, 100, rows)
    printed = table(notebook["tracing_page"](sheet, True))
    assert [None if "not visited" in row else list(map(number, row[1:])) for row in printed] == [
        rows.get(path) for path, _, _ in lettered(root)
    ]

    letters = {node[0]: row[0] for node, row in zip(lettered(root), printed, strict=True)}
    visited = [node for node in drawn_nodes(*start_of(root)) if node[0] in rows]
    for (path, *node), label in zip(visited, labels(notebook["traced_tree"](root)), strict=True):
        letter, _, score = label.get_text().rpartition(": ")
        assert (letter, number(score)) == (letters.get(path, ""), rows[path][4])
        excess = number(score) - oracle.score(*node, len(path))
        assert {"≤": excess >= 0, "≥": excess <= 0}.get(score[0], excess == 0)


def test_lesson_9_makes_the_same_calls_and_differs_only_beyond_the_window(notebook):
    lesson, calls = solved(9), []
    alphabeta = lesson["alphabeta"]

    def recording(board, depth, is_maximizing, alpha=-100, beta=100):
        call = [alpha, beta]
        position = "".join(mark for row in board for mark in row)
        if not oracle.result(position) and position.count(" ") > 1:
            calls.append(call)
        call.append(alphabeta(board, depth, is_maximizing, alpha, beta))
        return call[-1]

    lesson["alphabeta"] = recording
    for sheet, root in enumerate(notebook["trees_to_trace"][:7], 1):
        calls.clear()
        recording(root.board, 0, root.player == "O")
        rows = [row for row in table(notebook["tracing_page"](sheet, True)) if row[2]]
        for row, (alpha, beta, returned) in zip(rows, calls, strict=True):
            assert (number(row[1]), number(row[2])) == (alpha, beta)
            assert returned in (number(row[5]), min(max(number(row[5]), alpha), beta))


def test_a_sheet_for_alpha_beta_does_not_show_the_cuts(notebook):
    for sheet, root in enumerate(notebook["trees_to_trace"][:7], 1):
        nodes = drawn_nodes(*start_of(root))
        printed = table(notebook["tracing_page"](sheet, False))
        assert not any(any(row[1:]) for row in printed)
        letters = {node[0]: row[0] for node, row in zip(lettered(root), printed, strict=True)}
        shown = [label.get_text() for label in labels(notebook["tree_to_trace"](root))]
        for (path, position, mark), text in zip(nodes, shown, strict=True):
            if oracle.result(position):
                assert number(text) == oracle.score(position, mark, len(path))
            else:
                assert text == letters.get(path, "↑")


def test_every_tree_that_could_be_chosen_for_alpha_beta_has_a_cut(notebook):
    chosen = 0
    for position, mark in oracle.turns():
        if position.count(" ") == 4:
            board = [list(position[start : start + 3]) for start in (0, 3, 6)]
            if notebook["is_worth_tracing"](notebook["grow"](board, mark)):
                rows = {}
                search(position, mark, (), -100, 100, rows)
                assert len(rows) < len(drawn_nodes(position, mark))
                chosen += 1
    assert chosen


@pytest.mark.parametrize("seed", ODD_SEEDS, ids=range(len(ODD_SEEDS)))
def test_any_seed_stays_text_and_overprints_nothing(seed):
    names = run(seed, sheets=1)
    for kind, is_key in itertools.product(
        ["scoring_page", "tracing_page", "exam_page"], [False, True]
    ):
        page = names[kind](1, is_key)
        renderer = FigureCanvasAgg(page).get_renderer()
        with warnings.catch_warnings(action="error"):  # such as a letter that the font lacks
            boxes = [part.get_window_extent(renderer) for part in [*page.texts, *page.axes]]
        assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))
        assert all(page.bbox.contains(*corner) for box in boxes for corner in box.corners())
        assert any(text.get_text().startswith(f"Seed: {str(seed)[:5]}") for text in page.texts)


def test_seeds_that_look_alike_get_files_of_their_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for ending in "12":
        run_source(WRITE_PDFS, names=run(f"../7b/{'long ' * 99}{ending}", sheets=1))
    pages = [re.findall(rb"/Type /Page\b", path.read_bytes()) for path in tmp_path.iterdir()]
    assert list(map(len, pages)) == [2] * 6
    assert max(path.stat().st_size for path in tmp_path.iterdir()) < 70_000  # with its fonts


@pytest.mark.parametrize("sheets", [0, 2.5, "4", 61])
def test_a_bad_number_of_sheets_is_named(sheets):
    with pytest.raises(ValueError, match="SHEETS must be a whole number"):
        run(1, sheets)
