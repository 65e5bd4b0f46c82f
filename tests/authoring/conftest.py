import shlex
from pathlib import Path

import pytest
from authoring.mine import write_mine

from tttlib.cli import main


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def mine(in_an_empty_folder):
    return write_mine(Path("mine")).resolve()


@pytest.fixture
def tttlib(capsys):
    """Runs a command that has to end with this status, and gives what it said."""

    def run(command, status=0):
        found, said = main(shlex.split(command)), "".join(capsys.readouterr())
        assert found == status, said
        return said

    return run
