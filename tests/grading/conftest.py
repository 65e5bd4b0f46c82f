import pytest
from grading.small_course import write_small_course

from tttlib import cli
from tttlib.checker.course import OURS, chosen, course_at


@pytest.fixture(scope="session")
def small_course(tmp_path_factory):
    return write_small_course(tmp_path_factory.mktemp("course") / "small")


@pytest.fixture
def our_course():
    """For the few tests that are about our own lessons."""


@pytest.fixture(autouse=True)
def course(request, small_course, monkeypatch):
    folder = OURS if "our_course" in request.fixturenames else small_course
    monkeypatch.setattr(cli, "OURS", folder)
    with chosen(course_at(folder)):
        yield folder
