"""What "Ready to import" promises, held over generated classes."""

import csv
import errno
import html
import io
import random
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from grading.small_course import LESSONS, RIGHT, one_point_each
from teacher import contents, notebook

from tttlib.cli import main
from tttlib.grading import grade as grading
from tttlib.grading.gradebook import fill_in
from tttlib.grading.gradebook_formats import read_gradebook
from tttlib.grading.report import write_reports
from tttlib.grading.results import Learner, Result

NAMES = ["Ida Berg", "Hélène Roy", "李明", "Zoë O'Neil", "Jo Li", "Ann-Mari Ås", "J. Doe", "Con"]
SCHEME = one_point_each("02_moves", "03_winner")
EXERCISES = list(SCHEME.worth)
BOARD = "def new_board():\n    return [[' '] * 3 for _ in range(3)]"
PRINTER = "def print_board(board):\n    pass"


def rows_of(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def marked(chance, name, **fields):
    results = {each: Result(chance.choice(["passed", "failed"])) for each in EXERCISES}
    return Learner(name, results=results, **fields)


@pytest.fixture
def run(tmp_path, capsys):
    """Grades these files with a class list. Gives the exit status, and what the console said."""

    def run(files, names, lessons):
        shutil.rmtree(tmp_path / "in", ignore_errors=True)
        for name, text in files.items():
            (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "in" / name).write_text(text, encoding="utf-8")
        (tmp_path / "list.csv").write_text("\n".join(["Name", *names]), encoding="utf-8")
        command = ["grade", tmp_path / "in", "--out", tmp_path / "out", "--lessons", lessons]
        status = main([*map(str, command), "--gradebook", str(tmp_path / "list.csv")])
        return status, "".join(capsys.readouterr())

    return run


def marks_in(tmp_path):
    return dict(rows_of((tmp_path / "out/gradebook.csv").read_bytes())[1:])


LAYOUTS = [
    ["{name} - {file}{ending}", "{file} - {name}{ending}", "{name} - Copy of {file}{ending}"],
    ["{name}/{file}{ending}"],
    ["{name}_{id}_assignsubmission_file/{file}{ending}"],
]


@pytest.mark.parametrize("seed", range(len(LAYOUTS)))
def test_every_file_is_graded_or_named(seed, run, tmp_path):
    chance, files, to_name, graded = random.Random(seed), {}, [], []
    endings = chance.sample(
        [".ipynb", "", ".txt", ".ipynb.json", ".pdf", ".odt", ".7z", ".html"], 8
    )
    for number, (name, ending) in enumerate(zip(NAMES, endings, strict=True)):
        layout = chance.choice(LAYOUTS[seed])
        path = layout.format(name=name, id=number + 1, file="01_board", ending=ending)
        if ending in (".pdf", ".odt", ".7z", ".html"):
            files[path] = "no notebook"
            to_name.append(Path(path).name)
        else:
            files[path] = notebook(BOARD)
            graded.append(name)
    files["from the office.docx"] = ""
    _, said = run(files, NAMES, "1")
    report = html.unescape((tmp_path / "out/report.html").read_text(encoding="utf-8"))
    assert marks_in(tmp_path) == {name: "1" if name in graded else "" for name in NAMES}
    for name in [*to_name, "from the office.docx"]:
        assert name in said and name in report


# What stands for lesson 2, beside a lesson 1 that earns 1 point. No mark means doubt.
SECOND_LESSONS = [
    ({"02_moves.ipynb": notebook(RIGHT["is_valid_move"])}, "2"),
    ({"02_moves.ipynb": notebook("def is_valid_move(b, r, c):\n    return True")}, "1"),
    ({}, "1"),
    ({"02_moves.ipynb": notebook(RIGHT["is_valid_move"])[:70]}, ""),
    ({"02_moves.ipynb": ""}, ""),
    ({"02_moves.odt": "no notebook"}, ""),
    ({"02_moves.ipynb": notebook("import absent\ndef make_move(b, r, c, p): absent.go()")}, ""),
    (
        {
            "02_moves.ipynb": notebook(RIGHT["is_valid_move"]),
            "02_moves (1).ipynb": notebook("def is_valid_move(b, r, c):\n    return True"),
        },
        "",
    ),
]


def test_a_zero_is_only_for_work_that_is_wrong_or_absent(run, tmp_path):
    drawn = dict(zip(random.Random(1).sample(NAMES, 8), SECOND_LESSONS, strict=True))
    files = {f"{name}/01_board.ipynb": notebook(BOARD, PRINTER) for name in NAMES}
    files |= {f"{name}/{file}": text for name in NAMES for file, text in drawn[name][0].items()}
    _, said = run(files, NAMES, "1-2")
    expected = {name: mark for name, (_, mark) in drawn.items()}
    grades = rows_of((tmp_path / "out/grades.csv").read_bytes())[1:]
    assert marks_in(tmp_path) == {row[0]: row[-3] for row in grades} == expected
    assert set(re.findall("No mark written for (.*?):", said)) == {
        name for name in NAMES if not expected[name]
    }
    assert "Ready" not in said


@pytest.mark.parametrize("fault", ["scratch write", "scratch full", "results write", "ctrl-c"])
def test_a_fault_of_the_computer_leaves_the_earlier_results_whole(
    fault, run, tmp_path, monkeypatch
):
    write_reports([marked(random.Random(0), name) for name in NAMES], SCHEME, tmp_path / "out")
    before, write_bytes, usage = contents(tmp_path / "out"), Path.write_bytes, shutil.disk_usage

    def fill_the_disk(path, content):
        if ("report" if fault == "results write" else "01_board") in path.name:
            write_bytes(path, content[:9])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write_bytes(path, content)

    def interrupt(*_):
        raise KeyboardInterrupt

    if fault == "scratch full":
        monkeypatch.setattr(shutil, "disk_usage", lambda path: usage(path)._replace(free=8000))
    elif fault == "ctrl-c":
        monkeypatch.setattr(grading, "grade_learners", interrupt)
    else:
        monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    status, said = run({"Jo Li_01_board.ipynb": notebook(BOARD)}, NAMES, "1")
    assert status and "No results were written" in said and "Ready" not in said
    assert ("Stopped" if fault == "ctrl-c" else "space") in said
    assert contents(tmp_path / "out") == before


SLIPS = [
    lambda cell: cell.replace(":\n", "\n", 1),
    lambda cell: cell + "\n    print('unclosed'",
    lambda cell: cell.replace("def ", "def my_", 1),
    lambda cell: cell.replace("(board", "(board: Bord", 1),
    lambda cell: cell.partition("\n")[0] + "\n    return 'wrong'",
    lambda cell: "",
]


def test_one_slip_costs_one_mark_and_reteach_blames_no_right_code(run, tmp_path):
    chance, files, slipped = random.Random(3), {}, {}
    for name, slip in zip(NAMES, [*SLIPS, SLIPS[0], SLIPS[1]], strict=True):
        slipped[name] = ["is_valid_move", chance.choice(["check_winner", "is_full"])]
        for lesson in ("02_moves", "03_winner"):
            own = {e: slip(RIGHT[e]) if e in slipped[name] else RIGHT[e] for e in LESSONS[lesson]}
            cells = [cell for each in own for cell in (own[each], f"ttt.check({each})")]
            if name == NAMES[-2]:  # all in one cell
                cells = ["\n\n".join(own.values())]
            if name == NAMES[-1]:  # the helper was right, until a later cell spoilt it
                cells = [*(RIGHT[each] for each in own if each in slipped[name]), *cells]
            files[f"{name}/{lesson}.ipynb"] = notebook("import tttlib as ttt", *cells)
    run(files, NAMES, "2-3")
    assert marks_in(tmp_path) == dict.fromkeys(NAMES, "3")
    report = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert set(re.findall(r"\d learners?, (\w+):", report)) == set(slipped[NAMES[4]])


@pytest.mark.parametrize("seed", range(5))
def test_nothing_that_a_teacher_edited_is_overwritten(seed, tmp_path):
    chance, out, edited = random.Random(seed), tmp_path / "out", {}
    (tmp_path / "list.csv").write_text("\n".join(["Name", *NAMES]), encoding="utf-8")
    for _ in range(4):
        everyone = [marked(chance, name) for name in chance.sample(NAMES, 5)]
        said = write_reports(everyone, SCHEME, out, read_gradebook(tmp_path / "list.csv"))
        assert edited.items() <= contents(out).items()
        [ready] = [line.partition(": ")[2] for line in said if line.startswith("Ready")]
        marks = {row[0]: row[1] for row in rows_of(Path(ready).read_bytes())[1:] if row[1]}
        assert marks == {each.name: str(len(each.passed)) for each in everyone}
        for path in chance.sample(sorted(out.rglob("[!.]*.*")), 3):
            edited[path] = path.read_bytes() + b"A note."
            path.write_bytes(edited[path])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252", "mac_roman", "cp1250"])
def test_no_name_is_changed_on_its_way_into_a_gradebook(encoding, tmp_path):
    for seed in range(20):
        chance = random.Random(seed)
        names = [*chance.sample(NAMES, 2), "Al Ode", "- Sukarno", "@lex  de Wit "]
        content = "\r\n".join(["Name", *names]).encode(encoding, "replace")
        (tmp_path / "list.csv").write_bytes(content)
        try:
            book = read_gradebook(tmp_path / "list.csv")
        except ValueError as refusal:
            assert "CSV UTF-8" in str(refusal) and "utf" not in encoding and not content.isascii()
            continue
        filled = fill_in(book, [marked(chance, "Al Ode")], SCHEME)
        assert [row[0] for row in rows_of(filled.content)] == content.decode(encoding).split("\r\n")


@pytest.mark.parametrize("seed", range(30))
def test_no_feedback_reaches_another_learner(seed, tmp_path):
    """Moodle takes a folder's number for a participant's or, in later versions, for a group's."""
    chance = random.Random(seed)
    group_of = {
        str(n): chance.choice(["Red", "Blue", "Tan"]) for n in chance.sample(range(1, 12), 6)
    }
    groups = sorted(set(group_of.values()))
    numbered = dict(zip(map(str, chance.sample(range(1, 12), 3)), groups, strict=False))
    rows = [f"Participant {n},Kim {'x' * int(n)},-,{group},,9,-" for n, group in group_of.items()]
    header = "Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified"
    (tmp_path / "sheet.csv").write_text("\n".join([header, *rows]))
    everyone = [marked(chance, name, id=n, platform="Moodle") for n, name in numbered.items()]
    del everyone[chance.choice([2, 3]) :]
    said = write_reports(everyone, SCHEME, tmp_path, read_gradebook(tmp_path / "sheet.csv"))
    delivered = {}
    if (tmp_path / "moodle_feedback.zip").exists():
        with zipfile.ZipFile(tmp_path / "moodle_feedback.zip") as archive:
            for path in archive.namelist():
                owner = re.search(r"Feedback for (\w+)", archive.read(path).decode())[1]
                assert delivered.setdefault(path.split("_")[1], owner) == owner
    for reading in (group_of, numbered):
        for number, group in reading.items():
            assert delivered.get(number, group) == group
            if number not in delivered and group in [each.name for each in everyone]:
                assert f"Check that {group} gets" in " ".join(said)


@pytest.mark.parametrize(
    "headings",
    [
        ["Last Name", "First Name", "Username", "Week 6 [Total Pts: 10 Score] |664617"],
        ["Nachname", "Vorname", "Woche 6 [Gesamtpunktzahl: 10 Punkte] |664617"],
        ["Last Name", "First Name", "Week 6 Points Grade <Numeric MaxPoints:10>"],
        ["OrgDefinedId", "Username", "End-of-Line Indicator"],
        ["Full name", "Grade", "Maximum Grade"],
        ["First Name", "Last Name", "Max Points", "Points"],
    ],
)
def test_a_gradebook_that_is_not_understood_is_refused(headings, tmp_path):
    for seed in range(10):
        chance = random.Random(seed)
        rows = [chance.sample(headings, len(headings)), ["Al"] * len(headings)]
        lines = ["Class 7b"] * (seed % 2) + list(map(chance.choice(",;\t").join, rows))
        (tmp_path / "book.csv").write_text("\n".join(lines), chance.choice(["utf-8", "utf-16"]))
        with pytest.raises(ValueError, match="Give one of those, or a plain list"):
            read_gradebook(tmp_path / "book.csv", chance.choice([None, headings[-1]]))
