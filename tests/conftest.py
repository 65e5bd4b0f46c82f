import pytest

from tttlib import referee
from tttlib.checker import trials

collect_ignore = ["learner_code"]


@pytest.fixture
def impatient(monkeypatch):
    """Shorter time limits, so that the tests of endless loops are quick."""
    monkeypatch.setattr(trials, "SECONDS", 0.5)
    monkeypatch.setattr(referee, "patience", lambda board: 0.5)
