"""The write-up holds the learner's words."""

import nbformat
import pytest
from support import NOTEBOOKS, cells

from tttlib.checker.course import SOLVED_ONLY, is_tagged
from tttlib.grading.grade import grade_learners
from tttlib.grading.results import Learner
from tttlib.grading.submissions import File
from tttlib.grading.works import own_words

pytestmark = pytest.mark.usefixtures("our_course")
PROJECT = "11_project.ipynb"
TEXTS = [cell.source for cell in cells(NOTEBOOKS / PROJECT) if cell.cell_type == "markdown"]


def grades_of(project_cells):
    content = nbformat.writes(nbformat.v4.new_notebook(cells=project_cells))
    learner = Learner("Ana", [File((PROJECT,), len(content), content.encode)])
    [grades] = grade_learners([learner], ["11_project"], 60, 2000)
    return grades


def write_up_of(texts):
    return grades_of(list(map(nbformat.v4.new_markdown_cell, texts))).write_up


def test_the_untouched_choices_are_no_attempt_at_the_exercise():
    grades = grades_of(cells(NOTEBOOKS / PROJECT))
    assert (grades.results["misere_move"].status, grades.write_up) == ("not attempted", "")


def test_answers_are_found_among_the_prompts():
    texts = [
        text.replace("with which first move?", "with which first move? The first player.")
        for text in TEXTS
    ]
    assert write_up_of([*texts, "I swapped\n\nthe scores."]) == (
        "The first player.\n\nI swapped\n\nthe scores."
    )


def test_an_answer_copied_from_the_solved_project_reaches_the_teacher():
    solved = cells(NOTEBOOKS / "solutions" / PROJECT)
    answers = [c.source for c in solved if is_tagged(c, SOLVED_ONLY) and c.cell_type == "markdown"]
    assert own_words([answers[-1]]) == answers[-1]
