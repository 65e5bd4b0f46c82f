"""The learner's record: the welcome page, predictions, the zip, and the teacher's report."""

import zipfile
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from support import Screen, run_source
from teacher import fill_in, notebook, rows_of, write

import tttlib as ttt
from tttlib.checker.learner_record import RECORD
from tttlib.cli import main
from tttlib.views import predict

pytestmark = pytest.mark.usefixtures("no_line_search")
RIGHT = 'return [[" "] * 3 for _ in range(3)]'
DOUBLE = "def double(number) -> int:\n    return 2 * number"


@pytest.fixture
def desk(tmp_path, monkeypatch):
    assert main(["start", str(tmp_path / "desk"), "--no-launch", "--lessons", "1-2"]) == 0
    monkeypatch.chdir(tmp_path / "desk")
    monkeypatch.setattr(predict, "_COMMITTED", {})
    return Path.cwd()


def check(body):
    return ttt.check(run_source(f"def new_board():\n    {body}")["new_board"])


def prediction(source=DOUBLE, number=4, guess=None):
    """As after a restart."""
    predict._COMMITTED.clear()
    screen = Screen(ttt.predict("What is <b>it?", run_source(source)["double"], number))
    if guess:
        screen.all("Text")[0].value = guess
        screen.control("Commit").click()
    return screen.text


def test_the_overview_follows_the_last_check(desk):
    assert "1. Board: 0 of 2" in repr(ttt.overview())
    assert check(RIGHT) and "1. Board: 1 of 2" in repr(ttt.overview())
    assert not check("return []") and "1. Board: 0 of 2" in repr(ttt.overview())
    assert repr(ttt.overview()).endswith("Go on with 1. Board.")


def test_a_pass_is_taken_back_by_a_stub_and_by_the_lessons_status(desk):
    assert check(RIGHT) and not check("pass") and "1. Board: 0 of 2" in repr(ttt.overview())
    for body, count in [(RIGHT, 1), ("return []", 0)]:
        run_source(f"import tttlib\ndef new_board():\n    {body}\ntttlib.status()")
        assert f"1. Board: {count} of 2" in repr(ttt.overview())


def test_it_goes_on_where_the_learner_was_and_links_only_to_what_is_here(desk):
    ttt.check(run_source("def is_valid_move(board, row, col): return 0")["is_valid_move"])
    assert repr(ttt.overview()).endswith("Go on with 2. Moves.")
    links = BeautifulSoup(ttt.overview()._repr_html_(), "html.parser").select("a")
    assert {link["href"] for link in links} == {"01_board.ipynb", "02_moves.ipynb"}


def test_examples_stubs_and_other_folders_leave_no_record(desk, tmp_path, monkeypatch):
    ttt.check(run_source("def never_full(board): return False")["never_full"], "is_full")
    check("pass")
    monkeypatch.chdir(tmp_path)
    check(RIGHT)
    assert not list(tmp_path.rglob(RECORD))


def test_a_prediction_survives_a_restart_until_its_code_changes(desk):
    assert "You guessed 7, and the result is 8" in prediction(guess="7") == prediction()
    assert "press Commit" in prediction(number=5)
    assert "press Commit" in prediction(DOUBLE.replace("2 *", "3 *"))


@pytest.mark.parametrize("damage", [b"\xff\x00", b'{"kind": "check", "ab', b"[" * 10**5, b"7"])
def test_damage_costs_only_its_own_line(desk, damage):
    prediction(guess="7")
    with open(RECORD, "ab") as file:
        file.write(b"\n" + damage)
    assert check(RIGHT) and "1 of 2" in repr(ttt.overview()) and "guessed 7" in prediction()


def test_a_record_that_cannot_be_written_stops_nothing(desk):
    (desk / RECORD).mkdir()
    assert check(RIGHT) and "guessed 7" in prediction(guess="7") and ttt.overview()


def test_a_zip_holds_the_work_and_nothing_private(desk, capsys):
    with pytest.raises(ValueError, match="No notebook"):
        ttt.hand_in()
    fill_in(desk / "01_board.ipynb", new_board=RIGHT)
    write(desk, {"diary.txt": "", "network.npz": "", "taxes/2026.py": ""})
    for _ in range(2):
        ttt.hand_in("Zoë Day")
    assert zipfile.ZipFile("Zoë Day.zip").namelist() == ["01_board.ipynb", "network.npz", RECORD]
    said = capsys.readouterr().out
    assert "01_board.ipynb, as saved on" in said and "network.npz, as saved on" in said
    assert "Left out: diary.txt, taxes. " in said


def test_a_game_is_handed_in_once_it_is_changed(desk, capsys):
    fill_in(desk / "01_board.ipynb", new_board=RIGHT)
    write(desk, {"games/nim.py": "GAME = None", "games/copy.ipynb": "{}"})
    ttt.hand_in()
    assert zipfile.ZipFile("my_work.zip").namelist() == ["01_board.ipynb", "games/nim.py", RECORD]
    assert f"Left out: {Path('games/copy.ipynb')}. " in capsys.readouterr().out


def test_the_zips_name_is_the_learners(desk):
    fill_in(desk / "01_board.ipynb", new_board=RIGHT)
    for name in ("../Ana", "  ", ".zip", None):
        with pytest.raises(ValueError, match="cannot name a file"):
            ttt.hand_in(name)
    ttt.hand_in(" Ana.zip ")
    assert [path.name for path in desk.glob("*.zip")] == ["Ana.zip"]


def test_the_zips_are_graded_and_their_records_show_the_struggle(desk, tmp_path):
    fill_in(desk / "01_board.ipynb", new_board=RIGHT)
    for copy in ("before", "Untitled"):
        (desk / f"{copy}.ipynb").write_bytes((desk / "01_board.ipynb").read_bytes())
    (tmp_path / "in").mkdir()
    for name, bodies, guess in [
        ("Ana", ["return 1", "return 1", "return 2"], "7"),
        ("Ben", [], "8"),
    ]:
        for body in [*bodies, RIGHT, "return 3"]:
            check(body)
        prediction(guess=guess)
        ttt.hand_in(name)
        Path(f"{name}.zip").rename(tmp_path / "in" / f"{name}.zip")
        Path(RECORD).unlink()
    assert main(["grade", str(tmp_path / "in"), f"--out={tmp_path / 'out'}"]) == 0
    grades = rows_of(tmp_path / "out/grades.csv")
    assert {name: row["points"] for name, row in grades.items()} == {"Ana": "1", "Ben": "1"}
    report = BeautifulSoup((tmp_path / "out/report.html").read_bytes(), "html.parser")
    row = report.find("h2", string="Where the class struggled").find_next("table").select("td")
    assert [cell.get_text() for cell in row] == ["2", "0", "1.0", "2"]
    assert "1 of 2: What is <b>it?" in report.get_text() and RECORD not in report.get_text()
    assert main(["grade", str(tmp_path / "in/Ana.zip"), f"--out={tmp_path / 'one'}"]) == 0
    assert list(rows_of(tmp_path / "one/grades.csv")) == ["Ana"]


def test_a_stray_record_does_not_make_a_class_one_learner(tmp_path):
    work = notebook(f"def new_board():\n    {RIGHT}")
    write(tmp_path / "in", {"Ana_01_board.ipynb": work, "Ben.ipynb": work, RECORD: ""})
    assert main(["grade", str(tmp_path / "in"), f"--out={tmp_path / 'out'}"]) == 0
    assert list(rows_of(tmp_path / "out/grades.csv")) == ["Ana", "Ben"]
