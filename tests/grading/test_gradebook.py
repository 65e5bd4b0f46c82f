import csv
import io
import zipfile

import pytest

from tttlib.cli import main
from tttlib.grading.gradebook import fill_in, moodle_feedback
from tttlib.grading.gradebook_formats import read_gradebook
from tttlib.grading.marks import scheme_for
from tttlib.grading.results import Learner, Result

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (76),Games (77),Current Score (2026)
,,,,,Manual Posting,,
    Points Possible,,,,,20.00,10.00,(read only)
"López, Ana",12,00451,alopez,9B,17.50,,87.50
"Okafor, Ben",345,00452,bokafor,9B,-1,,55.00
"Okafor, Ben",346,00453,bokafor2,9B,EX,,
"""
MOODLE = """\
ID;Vollständiger Name;Status;Bewertung;Bestwertung;Änderbar;Zuletzt geändert;Kommentar
Teilnehmer/in12;Ana López;Abgegeben;;10,00;Ja;-;- Gut
Teilnehmer/in345;Ben Okafor;Keine Abgabe;;10,00;Ja;-;
"""
EXERCISES = ["check_winner", "is_full", "game_result"]


def learner(name, passed=3, **fields):
    statuses = ["passed"] * passed + ["failed"] * (3 - passed)
    return Learner(name, results=dict(zip(EXERCISES, map(Result, statuses), strict=True)), **fields)


def table(text, delimiter=","):
    return list(csv.reader(io.StringIO(text), delimiter=delimiter))


@pytest.fixture
def fill(tmp_path):
    def fill(text, *everyone, column=None, encoding="utf-8"):
        (tmp_path / "export.csv").write_bytes(text.encode(encoding))
        book = read_gradebook(tmp_path / "export.csv", column)
        return fill_in(book, list(everyone), scheme_for(["03_winner"], {}))

    return fill


@pytest.mark.parametrize("column", ["77", "games", "Games (77)"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CANVAS, "utf-8-sig"),
        ("Class 9B, autumn\n\n" + CANVAS.replace("\n", "\r\n,,,\r\n"), "utf-8"),
        (CANVAS.replace("Student,ID", "STUDENT,id").replace("Section", "section"), "utf-8"),
        ("\n".join(map("\t".join, table(CANVAS))), "utf-16"),
    ],
)
def test_canvas_gets_its_own_export_back_with_the_marks(fill, text, encoding, column):
    everyone = learner("Ana Lopez", 2), learner("okaforben", id="346", platform="Canvas")
    filled = fill(text, *everyone, column=column, encoding=encoding)
    expected = table(CANVAS)
    expected[3][6], expected[5][6] = "6.67", "10"
    assert table(filled.content.decode("utf-8-sig")) == expected
    assert (filled.absent, filled.unplaced) == (["Okafor, Ben"], [])


def test_moodles_worksheet_is_read_in_any_language_and_goes_back_with_commas(fill):
    text = "Informatik\nAufgabe 3;Herbst\n" + MOODLE
    filled = fill(text, learner("Participant", 1, id="12", platform="Moodle"))
    expected = table(MOODLE, ";")
    expected[1][3] = "3,33"
    assert table(filled.content.decode("utf-8-sig")) == expected


def test_canvass_maximum_is_found_under_any_label(fill):
    filled = fill(CANVAS.replace("Points Possible", "Puntos"), learner("alopez"), column="77")
    assert filled.marks == {"alopez": "10"}


def test_rounding_never_lifts_a_mark_above_the_maximum(fill):
    filled = fill(CANVAS.replace("10.00", "6.6666"), learner("alopez"), column="77")
    assert filled.marks == {"alopez": "6.66"}


@pytest.mark.parametrize(
    ("everyone", "reason"),
    [
        ([learner("Ben Okafor")], "fits the rows on lines 5, 6"),
        ([learner("Ben Okafor", id="345", platform="Moodle")], "fits the rows on lines 5, 6"),
        ([learner("Ana")], "no row"),
        ([learner("lopezana", id="99", platform="Canvas")], "has the id 12"),
        ([learner("Ana Lopez"), learner("alopez")], "also fits the work of"),
        ([learner("Ana Lopez", id="452", platform="Moodle")], "different rows"),
        ([learner("bokafor2")], "excused"),
        (
            [Learner("alopez", results={"is_full": Result("missing")})],
            "nothing of theirs",
        ),
    ],
)
def test_a_doubtful_mark_is_listed_and_not_written(fill, everyone, reason):
    filled = fill(CANVAS, *everyone, column="Essay")
    assert table(filled.content.decode("utf-8-sig")) == table(CANVAS)
    assert [reason in sentence for sentence in filled.unplaced] == [True] * len(everyone)


def test_the_teacher_is_told_of_a_mark_that_changes(fill):
    everyone = learner("alopez"), learner("bokafor")
    filled = fill(CANVAS.replace("-1", "20.00"), *everyone, column="Essay")
    assert filled.replaced == ["alopez (17.50 becomes 20)"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ana López\nBen Okafor\n", "Ana López,2\nBen Okafor,\n"),
        ("Name\nLópez, Ana\nOkafor, Ben\n", 'Name,points\n"López, Ana",2\n"Okafor, Ben",\n'),
        ("Surname;Name;ID\nLópez;Ana;007\n", "Surname;Name;ID;points\nLópez;Ana;007;2\n"),
        ("Student,ID,Mark\nAna López,007,\n", "Student,ID,Mark\nAna López,007,2\n"),
        ("Name,Grade\nAna López,9\n", "Name,Grade,points\nAna López,9,2\n"),
        ("Name,Note\n-Ana López,=1+1\n", "Name,Note,points\n-Ana López,'=1+1,2\n"),
        ("Name\nAna López\n+ cmd|x\n@SUM(1)", "Name,points\nAna López,2\n'+ cmd|x,\n'@SUM(1),\n"),
    ],
)
def test_a_plain_list_gets_a_column_of_points(fill, text, expected):
    content = fill(text, learner("ana_lopez", 2)).content
    assert content.decode("utf-8-sig").replace("\r\n", "\n") == expected


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        (CANVAS, [], 'one of:\n  --column "Essay (76)"\n  --column "Games (77)"\n'),
        (CANVAS, ["--column", "Quiz"], "no assignment 'Quiz'"),
        (CANVAS.replace("Section", "Class"), [], "Section column"),
        (CANVAS.replace("10.00", "0"), ["--column", "77"], "worth no points"),
        (CANVAS.replace('"', ""), ["--column", "77"], "line 4 has more cells"),
        (MOODLE.replace("10,00", "gut, schlecht"), [], "not on a scale"),
        (CANVAS.replace("Student,ID", "ID,Student"), [], "columns in order"),
        (CANVAS.replace("Games", "Lab Final Grade"), ["--column", "77"], "Rename the"),
        ("Nom;Note\nAna;\n", ["--column", "Note"], "needs a row of headings"),
        ("Name\n", [], "lists no learners"),
    ],
)
def test_a_fault_in_the_gradebook_shows_before_any_grading(tmp_path, capsys, text, flags, message):
    export, out = tmp_path / "export.csv", tmp_path / "out"
    export.write_text(text, encoding="utf-8")
    assert main(["grade", "absent.zip", "--out", str(out), "--gradebook", str(export), *flags]) == 2
    assert message in capsys.readouterr().err


def test_the_teachers_export_is_never_overwritten(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/Ana.py").write_text("def new_board():\n    return 0")
    export = tmp_path / "gradebook.csv"
    export.write_text("Ana\n")
    options = ["--out", str(tmp_path), "--gradebook", str(export)]
    assert main(["grade", str(tmp_path / "in"), *options]) == 0
    assert export.read_text() == "Ana\n"
    assert (tmp_path / "gradebook (2).csv").read_text(encoding="utf-8-sig") == "Ana,0\n"


def test_other_cells_that_are_not_utf_8_go_back_as_they_came(fill):
    filled = fill("Name;Prüfung\r\nAl;1\r\n", learner("Al"), encoding="mac_roman")
    assert filled.content == "Name;Prüfung;points\r\nAl;1;3\r\n".encode("mac_roman")


@pytest.mark.parametrize(
    ("listed", "typed"),
    [("Łukasz Wąs", "Lukasz Was"), ("Soren Aebelo", "Søren Æbelø"), ("Đỗ Işık", "do_isik")],
)
def test_a_letter_with_a_stroke_matches_the_plain_one(fill, listed, typed):
    assert fill(f"Name\n{listed}\nAl\n", learner(typed)).count == 1


def test_a_login_that_begins_the_name_makes_no_group(fill):
    text = CANVAS + '"Smith, John",7,,smithj,9B,,,\n'
    john, group = (
        learner(name, id=n, platform="Canvas") for name, n in [("smithjohn", "7"), ("red", "12")]
    )
    filled = fill(text, john, group, column="77")
    assert filled.marks == {"smithjohn": "10"} and "a group's" in filled.unplaced[0]


def test_moodles_feedback_zip_has_a_folder_for_each_participant(fill):
    everyone = [learner("Okafor_Ben (345)", id="345", platform="Moodle"), learner("Ana Lopez")]
    everyone.append(learner("Cy", id="7", platform="Canvas"))
    pages = {each.name: each.name.encode() for each in everyone}
    with zipfile.ZipFile(io.BytesIO(moodle_feedback(pages, fill(MOODLE, *everyone)))) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == {
            "Okafor Ben_345_assignsubmission_file_/feedback.html": b"Okafor_Ben (345)",
            "Ana Lopez_12_assignsubmission_file_/feedback.html": b"Ana Lopez",
        }


def test_from_a_moodle_download_to_the_files_to_import(tmp_path):
    code = "def new_board():\n    return [[' '] * 3 for _ in range(3)]\n"
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        archive.writestr("Ana López_12_assignsubmission_file/01_board.py", code)
    (tmp_path / "export.csv").write_text(MOODLE, encoding="utf-8")
    (tmp_path / "points.csv").write_text("new_board,3\n")
    command = ["grade", tmp_path / "in.zip", "--out", tmp_path / "out", "--lessons", "1"]
    command += ["--gradebook", tmp_path / "export.csv", "--points", tmp_path / "points.csv"]
    assert main(list(map(str, command))) == 0
    rows = table((tmp_path / "out/gradebook.csv").read_text(encoding="utf-8-sig"))
    assert [row[3] for row in rows] == ["Bewertung", "7,5", ""]
    with zipfile.ZipFile(tmp_path / "out/moodle_feedback.zip") as archive:
        assert b"3 of 4" in archive.read("Ana López_12_assignsubmission_file_/feedback.html")


def test_each_member_of_a_moodle_group_gets_its_mark(fill):
    rows = [(12, "Ana Li", "Blue team"), (13, "Ben Ode", "Red team"), (14, "Cy Wu", "Red team")]
    text = "Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified\n"
    text += "".join(f"Participant {n},{name},Submitted,{team},,9,-\n" for n, name, team in rows)
    red = learner("Red team", id="12", platform="Moodle")
    filled = fill(text, red, learner("Blue team", 1, id="7", platform="Moodle"))
    assert [row[4] for row in table(filled.content.decode())[1:]] == ["3", "9", "9"]
    filled = fill(text.replace("Red", "Green"), red)
    assert not filled.marks and "belongs to Ana Li" in filled.unplaced[0]


def test_a_groups_feedback_goes_to_its_members_and_not_to_the_participant_with_its_number(fill):
    rows = [(7, "Ana Li", "Blue"), (13, "Ben Ode", "Red"), (14, "Cy Wu", "Red")]
    text = "Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified\n"
    text += "".join(f"Participant {n},{name},Submitted,{team},,9,-\n" for n, name, team in rows)
    red, blue = (
        learner("Red", id="7", platform="Moodle"),
        learner("Blue", id="8", platform="Moodle"),
    )
    folders = [name.split("_assign")[0] for name in fill(text, red, blue).moodle_folders]
    assert folders == ["Red_13", "Red_14", "Blue_8"]
