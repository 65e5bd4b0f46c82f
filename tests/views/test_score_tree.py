"""`score_tree` agrees with an independent search, and all that it says is true."""

import html
import itertools
import random
import re
from collections import Counter

import pytest
from views.score_tree_model import (
    OTHER,
    Position,
    alpha_beta_steps,
    lesson_alphabeta,
    minimax,
    minimax_steps,
)

import tttlib as ttt
from tttlib.ai import tree
from tttlib.views.score_tree_quiz import Quiz, another_quiz
from tttlib.views.score_tree_words import mark

BOARD = "XOX/OO./.X."
NUMBERS = [*range(-18, 19), -100, 100]
SCORE = r"[≤≥]?(?:[+−]\d+|0)"


class Learner:
    """Uses the widget as its page does."""

    def __init__(self, text=BOARD, **options):
        self.widget = ttt.score_tree(ttt.parse_board(text), **options)
        self.sheet, side = self.widget.children[:2]
        self.task = side.children[0]
        self.start_again, self.another = side.children[-1].children

    @property
    def blanks(self):
        return self.sheet.page["blanks"]

    @property
    def words(self):
        return html.unescape(re.sub("<[^>]*>", "", self.task.value.replace("</p>", " ")))

    @property
    def scores(self):
        return re.findall(f">({SCORE})</text>", self.sheet.page["svg"])

    def answer(self, text, blank=None):
        message = {"key": (blank or self.blanks[0])["key"], "text": str(text)}
        self.sheet._handle_custom_msg(message, [])
        return self.words


def random_positions(seed, count):
    chance = random.Random(seed)
    while count:
        player, empty = chance.choice("XO"), chance.choice([1, 2, 3, 3, 4, 4])
        marks = [*((OTHER[player] + player) * 4)[: 9 - empty], *"." * empty]
        squares, order = "".join(chance.sample(marks, 9)), tuple(chance.sample(range(9), 9))
        root = Position(squares, player, chance.random() < 0.7, order)
        if root.children and sum(not each.children for each in root.walk()) <= 14:
            count -= 1
            yield root


def options_of(root):
    order = [divmod(at, 3) for at in root.order]
    return {"player": root.player, "order": order, "use_depth": root.use_depth}


def quiz_of(root, prune):
    game, options = ttt.Game(), options_of(root)
    use_depth = options.pop("use_depth")
    grown = tree.grow(game, ttt.parse_board(root.text), depth=9, **options)
    return Quiz(tree.scored(game, grown, use_depth), prune, use_depth, game)


def number(text):
    return int(text.replace("−", "-"))


def claims(step, given):
    """Each thing that a reason can say, with whether it is true of this step and this answer."""
    position, scores, (alpha, beta) = step.position, step.scores, step.window
    player, winner, leaf = position.player, position.winner, not position.children
    own, old = ("alpha", alpha) if player == "O" else ("beta", beta)
    if step.kind == "branch":
        return {"Alpha is below beta": alpha < beta, "alpha >= beta": alpha >= beta}
    return {
        "above zero means that O wins": given > 0,
        "below zero means that X wins": given < 0,
        "nobody has won": leaf and not winner,
        "score of a draw": given == 0,
        "X has (three|won)": winner == "X",
        "O has (three|won)": winner == "O",
        "the only scores are": not position.use_depth and abs(given) > 1,
        "leaves out the depth": position.use_depth and given == {"O": 10, "X": -10}.get(winner),
        "is a win for": position.use_depth and 0 < abs(given) < 10,
        **{f"for O at depth {depth}": given == 10 - depth for depth in range(10)},
        **{f"for X at depth {depth}": given == depth - 10 for depth in range(10)},
        "that far from zero": abs(given) > 10,
        "O's turn|O wants|O has (a|just)|O can play": player == "O",
        "X's turn|X wants|X has (a|just)|X can play": player == "X",
        "the highest child": given == max(scores, default=None),
        "the lowest child": given == min(scores, default=None),
        "One child scores": given in scores,
        "has a better move": scores and position.best([given, *scores]) != given,
        "sum of the children": len(scores) > 1 and given == sum(scores),
        "No child scores": given not in scores and len(scores) == len(position.children),
        "No child that was searched": given not in scores,
        "keeps its sign": -given in scores,
        "counts only once": position.use_depth and {given - 1, given + 1} & set(scores),
        "(only|old|board's|but) alpha": own == "alpha",
        "(only|old|board's|but) beta": own == "beta",
        "can change here": step.kind != own,
        "came from above|is the old": given == old,
        "found something better": scores and position.best([old, scores[-1]]) != old,
        "is the child's score": scores[-1:] == (given,),
        "never goes down": given < alpha,
        "never goes up": given > beta,
        "is neither": given not in (old, *scores[-1:]),
    }


def test_every_wrong_answer_is_refused_for_a_true_reason():
    reasons = set()
    for root, prune in itertools.product(random_positions(1, 25), [False, True]):
        quiz = quiz_of(root, prune)
        for step in alpha_beta_steps(root) if prune else minimax_steps(root):
            answers = ["Search", "Cut"] if step.kind == "branch" else NUMBERS
            for given in set(answers) - {step.answer}:
                words = mark(quiz, quiz.open[0], str(given))
                said = {
                    key: true for key, true in claims(step, given).items() if re.search(key, words)
                }
                assert said and all(said.values()), (step, given, words, said)
                reasons |= said.keys()
                if "the only scores" not in words:  # which lists all three
                    assert set(map(number, re.findall(r"[+−]\d+", words))) <= {given}
            assert mark(quiz, quiz.open[0], str(step.answer)) is None
        assert not quiz.open
    assert {key for key in claims(step, 0) if "at depth" not in key} < reasons


def test_the_cuts_are_those_of_lesson_9_and_every_bound_is_true():
    bounds = Counter()
    for root in random_positions(2, 400):
        visited, quiz = [], quiz_of(root, prune=True)
        assert lesson_alphabeta(root, visited) == minimax(root) == quiz.root.score
        scored = [each.node for each in quiz.questions if each.kind.value == "score"]
        for node, position in zip(scored, visited, strict=True):
            assert node.board == ttt.parse_board(position.text)
            error = minimax(position) - node.score
            assert {"": error == 0, "≥": error >= 0, "≤": error <= 0}[node.bound]
            bounds[node.bound] += 1
    assert bounds["≥"] and bounds["≤"]


@pytest.mark.parametrize("prune", [False, True])
def test_a_finished_tree_is_that_of_plot_tree_and_says_what_its_score_means(prune):
    for root in random_positions(3, 25):
        learner = Learner(root.text, prune=prune, **options_of(root))
        for step in alpha_beta_steps(root) if prune else minimax_steps(root):
            assert learner.blanks[0]["label"] == step.label and "Done" not in learner.words
            assert "Right." in learner.answer(step.answer)
        figure = ttt.plot_tree(ttt.parse_board(root.text), prune=prune, **options_of(root))
        texts = [text.get_text() for text in figure.axes[0].texts]
        assert learner.scores == [text for text in texts if re.fullmatch(SCORE, text)]

        score, words = minimax(root), learner.words
        assert number(re.search(f"top board scores ({SCORE})", words)[1]) == score
        meaning = re.search(r"If (.*?)\.", words)[1]
        assert ("draw" if score == 0 else "O" if score > 0 else "X") in meaning
        if score and root.use_depth:
            moves = 10 - abs(score)
            assert ("the next move" if moves == 1 else f"after {moves} moves") in meaning
        cut = len(root.walk()) - len(learner.scores)
        assert (f"You cut {cut} of the {len(root.walk())} " in words) == (cut > 0)


def test_nothing_shows_that_a_branch_is_cut_until_the_learner_cuts_it():
    learner = Learner(prune=True)
    for step in alpha_beta_steps(Position(BOARD.replace("/", ""), "X")):
        assert not re.search('cut|dasharray|0[.]22"|≥', learner.sheet.page["svg"])
        assert learner.blanks[0]["choices"] == (["Search", "Cut"] if step.kind == "branch" else [])
        learner.answer(step.answer)
        if step.answer == "Cut":
            break
    assert all(sign in learner.sheet.page["svg"] for sign in [">cut<", "dasharray", '0.22"'])


@pytest.mark.parametrize("text", ["-7", "−7", " - 7 ", "–7", "-07"])
def test_ways_to_write_a_number(text):
    assert "Right." in Learner().answer(text)


@pytest.mark.parametrize(
    "text", ["", " ", "seven", "-7.5", "--7", "7-", "1 0", "<b>", "inf", "nan", "²"]
)
def test_what_is_no_number_gets_a_plain_message(text):
    learner = Learner()
    assert "Type a whole number" in learner.answer(text)
    assert learner.scores == [] and "<b><b>" not in learner.task.value


def test_infinity_will_do_for_the_start_of_alpha_and_beta():
    learner = Learner("XOX/XOO/.X.", prune=True)
    for score in [" 0 ", "+0"]:
        learner.answer(score)
    alpha, beta = learner.blanks
    assert "Not yet." in learner.answer("-inf", beta)
    assert "Not yet." in learner.answer("-inf", alpha)
    assert "Beta stays +100" in learner.answer("Inf", beta)


def test_a_parent_waits_for_its_children_even_with_the_right_number():
    learner = Learner()
    assert "below it first" in learner.answer(0, learner.blanks[-1])
    assert learner.scores == [] and learner.blanks[-1]["refused"] is None


def test_an_answer_that_arrives_twice_or_late_changes_nothing():
    learner = Learner()
    first = learner.blanks[0]
    assert learner.answer(-7, first) == learner.answer(-7, first)
    learner.start_again.click()
    learner.answer(-7, first)
    assert learner.scores == [] and "0 of 14" in learner.words


@pytest.mark.parametrize("use_depth", [False, True])
@pytest.mark.parametrize("prune", [False, True])
def test_other_trees_are_varied_and_instructive(prune, use_depth):
    quiz = quiz_of(Position(BOARD.replace("/", ""), "X", use_depth), prune)
    roots, chance = [], random.Random(4)
    for _ in range(30):
        quiz = another_quiz(quiz, chance)
        squares = "".join(map("".join, quiz.root.board)).replace(" ", ".")
        roots.append(Position(squares, quiz.root.player, use_depth))
        steps = alpha_beta_steps(roots[-1]) if prune else minimax_steps(roots[-1])
        assert [mark(quiz, quiz.open[0], str(step.answer)) for step in steps] == [None] * len(steps)
        assert len(steps) < 30 and len({step.answer for step in steps}) > 1
        assert not prune or {"Cut", "Search"} <= {step.answer for step in steps}
    assert len(set(roots)) > 25 and {root.player for root in roots} == {"X", "O"}
    assert set(map(minimax, roots)) == ({-9, -7, 0, 7, 9} if use_depth else {-1, 0, 1})


def test_it_leaves_the_board_and_the_learners_seed_alone():
    board, state = ttt.parse_board(BOARD), random.getstate()
    learner = Learner()
    learner.another.click()
    assert random.getstate() == state
    widget = ttt.score_tree(board)
    before = widget.children[0].page["svg"]
    board[1][2] = "X"
    widget.children[1].children[-1].children[0].click()
    assert widget.children[0].page["svg"] == before


@pytest.mark.parametrize("prune", [False, True])
def test_the_saved_output_is_the_blank_tree_whatever_was_answered(prune):
    fresh, used = Learner(prune=prune), Learner(prune=prune)
    used.answer(-7)
    used.another.click()
    saved = [learner.widget._repr_mimebundle_() for learner in (fresh, used)]
    for kind in ["text/plain", "image/svg+xml"]:
        assert saved[0][kind] == saved[1][kind]
    assert BOARD in saved[0]["text/plain"] and "row 0: X, O, X" in saved[0]["image/svg+xml"]
    assert not re.search(f">{SCORE}<", saved[0]["image/svg+xml"])


@pytest.mark.parametrize(
    ("board", "options", "message"),
    [
        (ttt.parse_board("XXX/OO./..."), {}, "X has won"),
        (ttt.parse_board("XOX/XOO/OXX"), {}, "it is a draw"),
        (ttt.new_board(), {}, "too large to score by hand"),
        (ttt.new_board(4, 4), {}, "too large"),
        (BOARD, {}, "parse_board"),
        ([["X", "O"], ["X"]], {}, "rows differ"),
        (ttt.parse_board(BOARD), {"player": "x"}, "player must be"),
        (ttt.parse_board(BOARD), {"prune": "O"}, "prune must be True or False"),
        (ttt.parse_board(BOARD), {"order": (2, 0)}, "order must be"),
    ],
)
def test_what_cannot_be_scored_gets_a_clear_error(board, options, message):
    with pytest.raises(ValueError, match=message):
        ttt.score_tree(board, **options)
