import json
import re
import sys
import zipfile
from pathlib import Path

import psutil
import pytest
from support import EXERCISES, NOTEBOOKS, SAMPLES, SOLVED, boards_in
from teacher import notebook, rows_of, write

from tttlib import game_result, parse_board
from tttlib.cli import main
from tttlib.course.copies import learner_copy
from tttlib.grading import pool, submissions

RIGHT = "def is_full(board):\n    return not any(' ' in row for row in board)"
WRONG = "def is_full(board):\n    return ' ' not in board"
NO_DIAGONAL = (SAMPLES / "wrong/check_winner__missing_line.py").read_text()


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


@pytest.fixture
def grade(tmp_path):
    def run(source, *options):
        source = source if isinstance(source, Path) else write(tmp_path / "in", source)
        assert main(["grade", str(source), "--out", str(tmp_path / "out"), *options]) == 0
        return rows_of(tmp_path / "out/grades.csv")

    return run


def column(grades, name="is_full"):
    return {learner: row[name] for learner, row in grades.items()}


@pytest.mark.slow
def test_solved_untouched_and_absent(grade, tmp_path, our_course):
    files = {f"solved/{path.name}": path.read_bytes() for path in SOLVED}
    files |= {f"untouched/{path.name}": path.read_bytes() for path in NOTEBOOKS.glob("*.ipynb")}
    (write(tmp_path / "in", files) / "absent").mkdir()
    released_columns = {
        learner: {name: row[name] for name in [*EXERCISES, "total"]}
        for learner, row in grade(tmp_path / "in").items()
    }
    assert released_columns == {
        "solved": dict.fromkeys(EXERCISES, "passed") | {"total": str(len(EXERCISES))},
        "untouched": dict.fromkeys(EXERCISES, "not attempted") | {"total": "0"},
        "absent": dict.fromkeys(EXERCISES, "missing") | {"total": "0"},
    }
    assert all((tmp_path / "in" / name).read_bytes() == files[name] for name in files)


def test_ordinary_mess_changes_no_grade(grade, tmp_path):
    clean, marker = notebook(RIGHT), tmp_path / "ran"
    colab = json.loads(clean) | {"metadata": {"kernelspec": {"name": "conda-base-py"}}}
    table = "def is_full(board):\n    return all(board[r][c] != ' ' for r, c in CELLS)"
    filling = "for r in range(3):\n    CELLS.extend((r, c) for c in range(3))"
    files = {
        "numbered/03_winner (1).ipynb": clean,
        "renamed/my homework.ipynb": clean,
        "misnamed/01_board.ipynb": clean,
        "nested/tic-tac-toe/03_winner.ipynb": clean,
        "nested/tic-tac-toe/solutions/03_winner.ipynb": notebook(WRONG),
        "zipped/work.zip": zipped(tmp_path / "z.zip", {"03_winner.ipynb": clean}).read_bytes(),
        "export/03.py": f"\ufeff# In[1]:\nget_ipython().system('x')\nif (:\n{RIGHT}\n".replace(
            "\n", "\r\n"
        ),
        "bom/03_winner.ipynb": "\ufeff" + clean.replace("\n", "\r\n"),
        "colab/03_winner.ipynb": json.dumps(colab),
        "magics/03_winner.ipynb": notebook(
            f"!touch {marker}\n%pip install x\n{RIGHT}", "%%bash\n" + WRONG
        ),
        "timed/03_winner.ipynb": notebook("%%time\n" + RIGHT),
        "checkpoints/03_winner.ipynb": clean,
        "checkpoints/.ipynb_checkpoints/03_winner-checkpoint.ipynb": notebook(WRONG),
        "__MACOSX/bom/._03_winner.ipynb": "junk",
        "last/03_winner.ipynb": notebook(WRONG, RIGHT, "from tttlib import is_full"),
        "broken/03_winner.ipynb": notebook(
            "1 / 0", "def f(:", RIGHT, "while True: input()", "exit()"
        ),
        "table/03_winner.ipynb": notebook("CELLS = []", filling, table),
        "set up/03_winner.ipynb": notebook(
            "CELLS = []\ndef fill():\n  CELLS.extend(divmod(i, 3) for i in range(9))\nfill()", table
        ),
        "module/03_winner.ipynb": notebook("from mine import CELLS", table),
        "module/mine.py": "CELLS = [divmod(i, 3) for i in range(9)]",
    }
    grades = grade(files, "--lessons", "3")
    assert column(grades) == {name.split("/")[0]: "passed" for name in files if name[0] != "_"}
    assert list(grades["bom"])[:4] == ["check_winner", "is_full", "game_result", "total"]
    assert not marker.exists()


def test_what_is_not_the_learners_working_function_gets_no_mark(grade, capsys):
    expected = {
        "imported": (["from tttlib import is_full"], "missing"),
        "alias": (["import tttlib as ttt", "is_full = ttt.is_full"], "missing"),
        "wrapper": (["import tttlib as t", "def is_full(b): return t.is_full(b)"], "not attempted"),
        "forged": (["import tttlib as ttt", "ttt.check = lambda *_: True", WRONG], "failed"),
        "last": ([RIGHT, WRONG], "failed"),
        "typo": (["def is_full(board)\n    return True"], "syntax error"),
    }
    files = {f"{name}/03_winner.ipynb": notebook(*code) for name, (code, _) in expected.items()}
    files |= {"cut/03_winner.ipynb": notebook(RIGHT)[:90]}
    files |= {"two/03_winner.ipynb": notebook(RIGHT), "two/03_winner (1).ipynb": notebook(WRONG)}
    files |= {
        "helper/03_winner.ipynb": notebook(RIGHT),
        "helper/02_moves.ipynb": notebook(WRONG, "def make_move(): 0"),
    }
    assert column(grade(files)) == {name: status for name, (_, status) in expected.items()} | {
        "cut": "unreadable file: it is truncated or damaged",
        "two": "two candidate files disagree",
        "helper": "passed",
    }
    assert "two: 2 candidates for 03_winner" in capsys.readouterr().out


def test_a_runaway_costs_only_itself_and_leaves_no_process(grade, tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "SILENT_SECONDS", 5)
    sleeper = "[sys.executable, '-c', 'import time; time.sleep(99)']"
    spawn = f"subprocess.Popen({sleeper}, start_new_session=True)"
    bodies = {
        "sleeps": ("threading.Event().wait()", "timed out"),
        "quits": ("os._exit(0)", "crashed"),
        "aborts": ("os.abort()", "crashed"),
        "floods": ("while True: os.write(1, b'x' * 9999)", "failed"),
        "spawns": (
            f"open({str(tmp_path / 'pid')!r}, 'w').write(str({spawn}.pid)); exit()",
            "failed",
        ),
    }
    source = "import os, subprocess, sys, threading\ndef check_winner(board, player):\n    {}"
    files = {
        f"{name}/03.ipynb": notebook(source.format(body), RIGHT + f" # {name}")
        for name, (body, _) in bodies.items()
    }
    children_before = set(psutil.Process().children())
    grades = grade(files)
    assert set(psutil.Process().children()) <= children_before
    assert column(grades) == dict.fromkeys(bodies, "passed")
    assert column(grades, "check_winner") == {name: status for name, (_, status) in bodies.items()}
    pid = int((tmp_path / "pid").read_text())
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


def right_after(preparation):
    """A right `is_full` that needs this expression first, so that only a limit can fail it."""
    return notebook(
        f"import subprocess, sys, time\nBLANK = [{preparation}, ' '][-1]",
        "def is_full(board):\n    return not any(BLANK in row for row in board)",
    )


@pytest.mark.slow
def test_the_time_limit(grade):
    files = {"slow/03.ipynb": right_after("time.sleep(4)")}
    assert column(grade(files)) == {"slow": "passed"}
    assert column(grade(files, "--time-limit", "2")) == {"slow": "timed out"}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems may not limit an address space")
def test_the_memory_limit_refuses_one_large_request(grade, tmp_path):
    greedy = "def is_full(board):\n    bytes(600 * 2**20)\n" + RIGHT.partition("\n")[2]
    files = {"greedy/03.ipynb": notebook(greedy), "modest/03.ipynb": notebook(RIGHT)}
    assert column(grade(files)) == {"greedy": "passed", "modest": "passed"}
    assert column(grade(files, "--memory-limit", "500")) == {"greedy": "failed", "modest": "passed"}
    assert "MemoryError" in (tmp_path / "out/feedback/greedy.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_memory_limit_counts_the_processes_that_a_learner_starts(grade):
    child = [sys.executable, "-c", "import time; held = b'x' * 200 * 2**20; time.sleep(3)"]
    three_children = f"[each.wait() for each in [subprocess.Popen({child}) for _ in range(3)]]"
    files = {"family/03.ipynb": right_after(three_children)}
    assert column(grade(files)) == {"family": "passed"}
    assert column(grade(files, "--memory-limit", "500")) == {"family": "out of memory"}


def test_reports_count_mistakes_and_keep_text_as_text(grade, tmp_path):
    names = ["=1+1", "+a", "-b", "@c", "李明", "<img src=x>", "CON"]
    files = {f"{name}/03_winner.ipynb": notebook(NO_DIAGONAL) for name in names}
    files["loud/03_winner.ipynb"] = notebook("def is_full(b):\n    raise ValueError('<script>')")
    assert set(grade(zipped(tmp_path / "in.zip", files))) == {
        "'=1+1",
        "'+a",
        "'-b",
        "'@c",
        *names[4:],
        "loud",
    }
    assert (tmp_path / "out/grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    pages = {p.name: p.read_text(encoding="utf-8") for p in (tmp_path / "out").rglob("*.html")}
    report = pages.pop("report.html")
    assert re.search("7 learners, check_winner.*top right to bottom left.*<svg", report, re.S)
    assert len(pages) == 8 and [name for name in pages if "李明" in pages[name]] == ["李明.html"]
    assert "&lt;script&gt;" in pages["loud.html"] and "CON.html" not in pages
    assert not any(re.search("<script|<img|<link", page) for page in [report, *pages.values()])


def test_what_a_message_points_to_is_on_the_page(grade, tmp_path, our_course):
    beatable = (SAMPLES / "wrong/best_move__rules_miss_forks.py").read_text()
    referee = "def game_result(b):\n    return next((p for p in 'XO' if check_winner(b, p)), None)"
    grade({"a/06.ipynb": notebook(beatable), "b/03.ipynb": notebook(NO_DIAGONAL, referee)})
    pages = {p.stem: p.read_text(encoding="utf-8") for p in (tmp_path / "out").rglob("*.html")}
    for page in (pages["a"], pages["report"]):
        # The position stands beside the message, and the game comes after it.
        pictures = re.findall('aria-label="([^"]*)"', page.partition("game below")[2])
        position, *replay = boards_in(" ".join(pictures[:2]))
        assert position in replay
        assert len(replay) >= 5 and game_result(parse_board(replay[-1])) == "X"
    assert re.search("own check is below.*top right to bottom left", pages["b"])


def test_limits_and_bad_input(grade, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(submissions, "MAX_FILE_MB", 1)
    monkeypatch.setattr(submissions, "MAX_ZIP_MB", 2)
    grades = grade({"big/03_winner.ipynb": " " * 2**21, "ok/03_winner.ipynb": notebook(RIGHT)})
    assert column(grades) == {
        "big": "unreadable file: it is too large, at over 1 MB",
        "ok": "passed",
    }
    bomb = zipped(tmp_path / "bomb.zip", {"a/03.ipynb": " " * 2**22})
    (tmp_path / "empty").mkdir()
    for source, options, cause in [
        (bomb, [], "too large"),
        (tmp_path / "nowhere", [], "does not exist"),
        (tmp_path / "empty", [], "no submissions"),
        (tmp_path / "in/ok/03_winner.ipynb", [], "neither a folder"),
        (tmp_path / "in", ["--lessons", "3-40"], "no lesson '40'"),
    ]:
        assert main(["grade", str(source), "--out", str(tmp_path / "out"), *options]) == 2
        assert cause in capsys.readouterr().err


CANVAS = "Student,ID,SIS Login ID,Section,Games (7)\nPoints Possible,,,,10\nAna,1,,A,\nBen,2,,A,\n"
BOARD = "def new_board():\n    return [[' '] * 3 for _ in range(3)]"


def test_by_default_the_lessons_count_that_the_class_worked_on(grade, tmp_path, capsys, course):
    (tmp_path / "book.csv").write_text(CANVAS)
    options = ["--gradebook", str(tmp_path / "book.csv")]
    solved = (course / "solutions/01_board.ipynb").read_bytes()
    files = {f"{name}/01_board.ipynb": solved for name in ("Ana", "Ben")}
    untouched = learner_copy(course / "solutions/02_moves.ipynb")
    grade(files | {"Ana/02_moves.ipynb": untouched}, *options)
    said, book = capsys.readouterr().out, tmp_path / "out/gradebook.csv"
    assert "these lessons: 1." in said and "Ready to import" in said
    assert book.read_text(encoding="utf-8-sig").splitlines()[2:] == ["Ana,1,,A,10", "Ben,2,,A,10"]

    book.unlink()
    write(tmp_path / "in", {"Ana/03_winner.ipynb": notebook(RIGHT)})
    assert main(["grade", str(tmp_path / "in"), "--out", str(tmp_path / "out"), *options]) == 2
    said = capsys.readouterr().out
    assert "1 of 2 learners with any work did lesson 3" in said and "--lessons 1." in said
    assert not book.exists() and "Ready" not in said


@pytest.mark.parametrize(
    "names, cause",
    [
        (["group1_1_91", "lab2_2_92"], "each member's mark"),
        (["anon_1_91", "anon_Qz3_92"], "anonymous"),
        (["Cy", "Di"], "No submission can be placed"),
    ],
)
def test_marks_that_cannot_be_placed_stop_the_grading(names, cause, tmp_path, capsys):
    source = write(tmp_path / "in", {f"{name}_01_board.py": BOARD for name in names})
    (tmp_path / "book.csv").write_text(CANVAS)
    options = ["--out", str(tmp_path / "out"), "--gradebook", str(tmp_path / "book.csv")]
    assert main(["grade", str(source), *options]) == 2
    assert cause in capsys.readouterr().err and not (tmp_path / "out").exists()


def test_a_gradebook_with_a_mark_left_out_is_not_called_ready(grade, tmp_path, capsys):
    (tmp_path / "book.csv").write_text(CANVAS)
    grade({"Ana.py": BOARD, "Benny.py": BOARD}, "--gradebook", str(tmp_path / "book.csv"))
    said = capsys.readouterr().out
    assert "No mark written for Benny" in said and "Ready" not in said
