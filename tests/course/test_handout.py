import json
import os
import re
import subprocess
import sys
import zipfile

import lab
import nbformat
import pytest
from support import NOTEBOOKS, ROOT, cells

from tttlib.cli import main
from tttlib.course.copies import learner_copy
from tttlib.course.games import load_game

PAGES = {path.name: path.read_bytes() for path in NOTEBOOKS.glob("*.ipynb")}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["start", "--no-launch"]) == 0
    return tmp_path / "tic-tac-toe"


def test_start_copies_the_lessons_and_never_overwrites(folder):
    assert sorted(path.name for path in folder.iterdir()) == sorted(
        [*PAGES, "games", "course.checks"]
    )
    assert (folder / "06_minimax.ipynb").read_bytes() == PAGES["06_minimax.ipynb"]
    (folder / "01_board.ipynb").write_text("my work")
    (folder / "02_moves.ipynb").unlink()
    main(["start", str(folder), "--no-launch", "--solutions"])
    assert (folder / "01_board.ipynb").read_text() == "my work"
    assert (folder / "02_moves.ipynb").exists() and (folder / "solutions/worksheets.ipynb").exists()


@pytest.mark.parametrize("command", [["start", "--no-launch"], ["reset", "2"]])
def test_the_games_are_handed_out_and_an_edited_one_is_kept(folder, command, monkeypatch):
    nim, kalah = folder / "games/nim.py", folder / "games/kalah.py"
    nim.write_text(nim.read_text().replace("(3, 4, 5)", "(1, 2)"))
    kalah.unlink()
    assert main(command) == 0
    assert kalah.read_bytes() == (NOTEBOOKS / "games/kalah.py").read_bytes()
    monkeypatch.chdir(folder)
    assert load_game("nim").start() == ((1, 2), "X")


def start(folder, *options):
    assert main(["start", str(folder), "--no-launch", *options]) == 0


def dead_links(folder):
    return [
        (path.name, target)
        for path in folder.rglob("*.ipynb")
        for target in re.findall(r"\]\(([^)]*\.ipynb)", path.read_text(encoding="utf-8"))
        if not (path.parent / target).exists()
    ]


def test_a_part_of_the_course_has_no_dead_link_and_the_rest_can_follow(tmp_path):
    start(tmp_path, "--lessons", "1-2", "--solutions")
    lessons = {"01_board", "02_moves"}
    for_everybody = {"00_welcome", "glossary", "help", "play"}
    assert {path.stem for path in tmp_path.glob("*.ipynb")} == for_everybody | lessons
    assert {path.stem for path in tmp_path.glob("solutions/*")} == {"worksheets", *lessons}
    assert "The winner (handed out separately)" in cells(tmp_path / "02_moves.ipynb")[-1].source
    assert main(["reset", "2", str(tmp_path)]) == 0
    assert dead_links(tmp_path) == [] and not list(tmp_path.glob("*_mine_*"))
    start(tmp_path, "--lessons", "3-11")
    assert (tmp_path / "02_moves.ipynb").read_bytes() == PAGES["02_moves.ipynb"]


def run_and_save(notebook):
    code = next(cell for cell in notebook.cells if cell.cell_type == "code")
    code.outputs, code.execution_count = [nbformat.v4.new_output("stream", text="Hello")], 1
    notebook.metadata.language_info.version = "3.11.2"
    notebook.cells.append(nbformat.v4.new_code_cell())  # as Shift+Enter does in the last cell


CHANGES = {
    "none": (lambda notebook: None, True),
    "run and saved": (run_and_save, True),
    "edited": (lambda notebook: notebook.cells[0].update(source="Mine"), False),
    "added to": (lambda notebook: notebook.cells.append(nbformat.v4.new_code_cell("1")), False),
    "cut": (lambda notebook: notebook.cells.pop(), False),
    "of unknown origin": (lambda notebook: notebook.metadata.pop("tttlib"), False),
}


@pytest.mark.parametrize("change, is_updated", CHANGES.values(), ids=CHANGES)
def test_only_an_untouched_earlier_lesson_is_brought_up_to_date(change, is_updated, tmp_path):
    path = tmp_path / "01_board.ipynb"
    path.write_bytes(PAGES[path.name].replace(b"Recap", b"Summary"))
    earlier = nbformat.reads(learner_copy(path).decode(), as_version=4)
    change(earlier)
    nbformat.write(earlier, path)
    before = path.read_bytes()
    start(tmp_path)
    assert before != PAGES[path.name]
    assert path.read_bytes() == (PAGES[path.name] if is_updated else before)


def test_a_current_lesson_keeps_its_outputs(folder):
    notebook = nbformat.read(folder / "01_board.ipynb", as_version=4)
    run_and_save(notebook)
    nbformat.write(notebook, folder / "01_board.ipynb")
    start(folder)
    assert nbformat.read(folder / "01_board.ipynb", as_version=4) == notebook


def test_reset_keeps_every_version(folder, capsys):
    for version, words in enumerate(["6", "minimax", "06_minimax.ipynb"], 1):
        (folder / "06_minimax.ipynb").write_text(f"version {version}")
        assert main(["reset", words]) == 0
    assert [p.read_text()[-1] for p in sorted(folder.glob("*_mine_*"))] == ["1", "2", "3"]
    assert (folder / "06_minimax.ipynb").read_bytes() == PAGES["06_minimax.ipynb"]
    assert main(["reset", "99"]) == main(["reset", "6", "nowhere"]) == 2
    assert "06_minimax" in capsys.readouterr().err


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    """`tttlib start`, from a wheel. Gives the folder around it, and the server's facts."""
    folder = tmp_path_factory.mktemp("started")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder / "site")
    environment = os.environ | {
        "PYTHONPATH": str(folder / "site"),
        "JUPYTER_RUNTIME_DIR": str(folder / "run"),
    }
    where = [sys.executable, "-c", "import tttlib.checker.course as m; print(m.OURS)"]
    assert b"site" in subprocess.check_output(where, cwd=folder, env=environment)

    port, log = lab.free_port(), folder / "log"
    start = [sys.executable, "-m", "tttlib", "start", "mine", "--no-browser", f"--port={port}"]
    with log.open("w") as output:
        server = subprocess.Popen(
            start + lab.options(folder), cwd=folder, env=environment, stdout=output, stderr=output
        )
    try:
        lab.wait_for(f"http://127.0.0.1:{port}/api", log)
        yield folder, json.loads(next((folder / "run").glob("jpserver-*.json")).read_text())
    finally:
        server.terminate()
        server.wait(30)


@pytest.mark.xdist_group("started")
def test_a_wheel_carries_the_lessons_and_start_serves_them_behind_a_token(started):
    folder, facts = started
    assert facts["hostname"] == "localhost" and len(facts["token"]) > 20
    assert facts["root_dir"] == str((folder / "mine").resolve())
    assert "/lab/tree/00_welcome.ipynb?token=" in (folder / "log").read_text()
    assert sorted(path.name for path in (folder / "mine").glob("*.ipynb")) == sorted(PAGES)


@pytest.mark.xdist_group("started")
def test_two_games_on_the_page_that_start_opens(browser, started):
    _, facts = started
    page = browser.new_page()
    page.goto(f"http://127.0.0.1:{facts['port']}/?token={facts['token']}")
    lab.wait_until_ready(page)
    page.locator(".jp-CodeCell .jp-InputArea-editor").first.click()
    page.keyboard.press("Shift+Enter")
    lab.lose_two_games(page, lab.output_of(page, "ttt.play("))
