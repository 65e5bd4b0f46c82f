"""Whose files are whose: one row for each learner, or a refusal that names the files."""

import io
import random
import zipfile

import pytest

from tttlib.cli import main
from tttlib.grading.downloads import FORMATS, owner_by_platform
from tttlib.grading.owners import find_learners

BOARD, MOVES = "01_board.ipynb", "02_moves.ipynb"


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def read(source, out):
    """Each learner, with the content of each of their files by its path."""
    with find_learners(source, out) as (learners, _):
        return [
            (learner, {"/".join(file.parts): file.read().decode() for file in learner.files})
            for learner in learners
        ]


@pytest.fixture
def download(tmp_path):
    def run(files):
        files = files if isinstance(files, dict) else {name: name for name in files}
        (tmp_path / "export.zip").write_bytes(zipped(files))
        return read(tmp_path / "export.zip", tmp_path / "out")

    return run


# Paths are separated by "|", and so are the learners.
READ = {
    "class/Ai/01_board.ipynb|class/Day/02_moves.ipynb": "Ai|Day",
    "01_board.ipynb|02_moves.ipynb|solutions/01_board.ipynb|data/wins.json": "export",
    "Al/01_board_stuck.ipynb|Al/02_moves.ipynb|Bo/game.ipynb|Bo/trials.ipynb": "Al|Bo",
    "A B_12_assignsubmission_file_/03.ipynb|Ç D_34_assignsubmission_file/x.ipynb": "A B|Ç D",
    "A_12_assignsubmission_file_03.ipynb|A_34_assignsubmission_file_x.ipynb": "A (12)|A (34)",
    "Default group_assignsubmission_file/x.ipynb": "Default group",
    "ab_1234_5678_03_winner-1.ipynb|cd_LATE_2345_6789_03_winner.ipynb": "ab|cd",
    "ab_7_8_x.ipynb|ab_7_9_y.ipynb|cd_12_text.html": "ab|cd",
    "group1_101_9001_03_winner.ipynb|lab2_113_9002_03_winner.ipynb": "group1|lab2",
    "anon_1_5_x.ipynb|LATE_anon_1_6_y.ipynb|anon_Qz3_7_x.ipynb": "anon (1)|anon (Qz3)",
    "A B_03_winner.ipynb|a b_01_board (1).ipynb|03_winner - C-D.ipynb|e.ipynb": "A B|C-D|e",
    "I B - Copy of 01_board.ipynb|I B (1) - 02_moves.ipynb|01_board_mine_1 - I B.ipynb": "I B",
    "Copy of 01_board - Al Copyn.ipynb|01_board - Copy (2) - Bo.ipynb": "Al Copyn|Bo",
    "class7/My_03_winner.ipynb": "My",
    "class7/My_03_winner.ipynb|class7/Weeks_03_winner.ipynb": "My|Weeks",
    "week 3/a_03_winner.ipynb|week 3/b_lesson3.ipynb": "a|b",
    "week 3/a.ipynb|week 3/b.ipynb|week 3/index.html": "a|b",
    "hw_03_winner_a.ipynb|hw_03_winner_b.ipynb": "hw_a|hw_b",
    "a/03_winner.ipynb|a/notes.ipynb|a/tools/lines.py|a/tables/lines.json": "a",
    "a/01_board.ipynb|a/01_board_mine_1.ipynb|a/01_board (1).ipynb|b/x.py": "a|b",
    "../../a/03_winner.ipynb|/b/03_winner.ipynb|c\\03_winner.ipynb": "a|b|c",
    "00_welcome.ipynb|01_board.ipynb|01_board_mine_1.ipynb|02_moves.ipynb|play.ipynb": "export",
    "Ana_01_board.ipynb|Ana_glossary.ipynb|Ben_01_board.ipynb": "Ana|Ben",
    "class/Ana/01_board.ipynb|class/Ben/01_board.ipynb|roster.csv": "Ana|Ben",
    "01_board-20261.ipynb|01_board-20262.ipynb": "20261|20262",
    "Al (12)_01_board.ipynb|Al (34)_01_board.ipynb": "Al (12)|Al (34)",
    "hw_2026_1101_Ana.ipynb|hw_2026_1101_Ben.ipynb": "hw_2026_1101_Ana|hw_2026_1101_Ben",
    "Ana_7_01_board.ipynb|Ben_7_01_board.ipynb": "Ana_7|Ben_7",
    "student_1_board.ipynb|student_2_moves.ipynb": "student_1_board|student_2_moves",
}
REFUSED = [
    "Ana.ipynb|late/ben.ipynb|late/cy.ipynb|late/di.ipynb",
    "01_board.ipynb|01_board(1).ipynb|01_board(2).ipynb",
    "01_board.ipynb|02_moves (1).ipynb",
    "TTT 3/03_winner.ipynb|TTT 3/03_winner(1).ipynb|TTT 3/Ana_03_winner.ipynb",
    "01_board.ipynb|02_moves.ipynb|Ana_01_board.ipynb",
    "red/01_board_Ana.ipynb|red/02_moves_Ben.ipynb|blue/01_board_Cy.ipynb",
    "red/Ana/01_board.ipynb|red/Ben/02_moves.ipynb|blue/Cy/01_board.ipynb",
    "Cy.ipynb|Di/01_board.ipynb|al_1_5_x.ipynb",
]


@pytest.mark.parametrize("paths", READ)
def test_layouts_that_are_read(paths, download):
    assert [learner.name for learner, _ in download(paths.split("|"))] == READ[paths].split("|")


@pytest.mark.parametrize("paths", REFUSED)
def test_a_refusal_names_the_files(paths, download):
    with pytest.raises(ValueError, match="Nothing was graded") as refusal:
        download(paths.split("|"))
    for path in paths.split("|")[:2]:
        assert path.split("/", 1)[-1] in str(refusal.value)


@pytest.mark.parametrize(
    "names", [["late/ben.py", "late/cy.py", "Ana/x.py"], ["cs_101_7_ben.py", "cs_101_8_cy.py"]]
)
def test_lessons_under_two_names_are_not_one_learners(names, download):
    code = ["def is_full(board): ...", "def new_board(): ...", "x = 1"]
    with pytest.raises(ValueError, match=r"(?s)under several names.*ben\.py.*cy\.py"):
        download(dict(zip(names, code, strict=False)))


def test_a_number_is_a_name_unless_it_is_that_of_the_lesson(download):
    winner, board = "def is_full(board): ...", "def new_board(): ..."
    for files, names in [
        ({"Ana/03.py": winner, "Ana/1.py": board}, ["Ana"]),
        ({"Ana/03.py": winner, "Ana/1.py": board, "Ben/03.py": winner}, ["Ana", "Ben"]),
        ({"7b/03.py": winner, "7b/04.py": winner}, ["03", "04"]),
    ]:
        assert [learner.name for learner, _ in download(files)] == names


def test_a_zip_of_the_class_is_not_one_learner(download):
    with pytest.raises(ValueError, match="Ben/01_board"):
        download({"all.zip": zipped({f"Ana/{BOARD}": "", f"Ben/{BOARD}": ""})})


EXAMPLES = {
    "Moodle": "Ana_1234_assignsubmission_file_/",
    "Blackboard": "Week 6_Ana_attempt_2026-03-29-12-05-59_",
    "Brightspace": "1234-80551 - Ana - Mar 29, 2026 1205 PM - ",
    "Teams": "Submitted files/Ana/Week 6/Version 2/",
    "Canvas, anonymous": "LATE_anon_1234_5678_",
    "Canvas": "Ana_LATE_1234_5678_",
}


@pytest.mark.parametrize("platform", FORMATS)
def test_a_download_format_reads_its_example(platform):
    owner = owner_by_platform(EXAMPLES[platform] + "06_minimax.ipynb")
    assert (owner.platform, owner.parts) == (platform, ("06_minimax.ipynb",))
    assert owner.learner in ("Ana", "anon")
    assert owner.id == ("1234" if "1234" in EXAMPLES[platform] else "")


def test_ids_lateness_and_the_learners_own_file_names(download):
    names = ["al_LATE_007_1_lines-1.py", "al_LATE_007_2_wins-2.json", f"bo_8_3_{BOARD}"]
    found = download([*names, "Cy_09_assignsubmission_file_/data/wins.json"])
    assert [(each.id, each.late, each.platform, list(files)) for each, files in found] == [
        ("007", True, "Canvas", ["lines.py", "wins-2.json", "wins.json"]),
        ("8", False, "Canvas", [BOARD]),
        ("09", False, "Moodle", ["data/wins.json"]),
    ]


@pytest.mark.parametrize(
    "earlier, later",
    [
        ("T_Ana_attempt_2026-03-09-23-00-00_", "T_Ana_attempt_2026-03-10-01-00-00_"),
        ("1-2 - Ana - Mar 9, 2026 115 PM - ", "1-2 - Ana - Mar 9, 2026 1001 PM - "),
        ("1-2 - Ana - Mar 29, 2026 1205 PM/", "1-2 - Ana - Apr 1, 2026 905 AM/"),
        ("1-2 - Ana - 12 September 2025 115 PM/", "1-2 - Ana - 13 September 2025 310 PM/"),
        ("1-2 - Ana - 30 Sep, 2025 905/", "1-2 - Ana - 30 Sep, 2025 1310/"),
        ("Submitted files/Ana/T/Version 9/", "Submitted files/Ana/T/Version 10/"),
    ],
)
def test_a_later_upload_replaces_only_the_same_lesson(earlier, later, download):
    again = "01_board (1).ipynb"
    uploads = {later + again: "new", earlier + BOARD: "old", earlier + MOVES: "kept"}
    [(learner, files)] = download(uploads)
    assert (learner.name, files) == ("Ana", {again: "new", MOVES: "kept"})
    assert [earlier + BOARD in note for note in learner.notes] == [True]


def test_working_files_in_teams_are_not_handed_in(download):
    places = ["Submitted files/Ana", "Working files/Ana", "Working files/Ben"]
    uploads = {f"Student Work/{place}/TTT/{BOARD}": place for place in places}
    (_, anas), (ben, bens) = download(uploads | {"Student Work/Working files/": ""})
    assert (anas, bens) == ({BOARD: "Submitted files/Ana"}, {})
    assert "Nothing was handed in" in ben.notes[0]


def test_two_tasks_in_teams_keep_their_files_apart(download):
    [(_, files)] = download([f"Submitted files/Ana/{task}/{BOARD}" for task in "AB"])
    assert list(files) == [f"A/{BOARD}", f"B/{BOARD}"]


@pytest.mark.parametrize("out", ["class/Ana/marks", "marks", "marks/May"])
def test_results_among_the_submissions_lose_nobody_and_add_nobody(out, tmp_path):
    results = ["grades.csv", "report.html", "moodle_feedback.zip", "feedback/Ana_01_board.html"]
    for name in [f"class/Ana/{BOARD}", f"class/Ben/{BOARD}", *(f"{out}/{r}" for r in results)]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    found = {learner.name: list(files) for learner, files in read(tmp_path, tmp_path / out)}
    assert found == {"Ana": [BOARD], "Ben": [BOARD]}


@pytest.mark.parametrize("out", ["class/Ana", "class"])
def test_the_results_do_not_go_among_a_learners_files(out, tmp_path):
    (tmp_path / "class/Ana").mkdir(parents=True)
    (tmp_path / "class/Ana" / BOARD).touch()
    with pytest.raises(ValueError, match="a folder of its own"):
        read(tmp_path, tmp_path / out)


NAMES = ["Ana", "Ana Li", "Bo_Li", "Zoë", "李明", "O'Neil-Ray", "s20261", "s202601", "J. Doe"]
PLATFORM_LAYOUTS = [
    "{name}_{id}_{upload}_{file}",
    "{name}_LATE_{id}_{upload}_{file}",
    "anon_{id}_{upload}_{file}",
    "{name}_{id}_assignsubmission_file_/{file}",
    "{name}_{id}_assignsubmission_file_{file}",
    "Tic_Tac_{name}_attempt_2026-03-01-10-00-{second}_{file}",
    "{id}-80551 - {name} - Mar 29, 2026 12{second} PM - {file}",
    "{id}-80551 - {name} - Mar 29, 2026 2{second} AM/{file}",
    "Student Work/Submitted files/{name}/TTT/{file}",
]
FOLDERS = ["{name}/{file}", "{name}/tic-tac-toe/{file}"]
FILES = ["{name}_{file}", "{lesson} - {name}.ipynb", "hw_{lesson}_{name}.ipynb"]
PLAIN_LAYOUTS = FOLDERS + FILES
AWKWARD_LAYOUTS = [
    "maths_{lesson}_{name}.ipynb",
    "hw_2026_03{second}_{name}_{file}",
    "red/{name}/{file}",
    "red/{name}_{file}",
    "blue/{name}_{id}_{upload}_{file}",
]


def random_download(chance, layouts):
    """Each file holds its learner's name."""
    wrapper = chance.choice(["", "class/", "Downloads/7b/"])
    files = {chance.choice(["", wrapper]) + "roster.csv": "nobody"}
    names = chance.sample(NAMES, chance.randint(2, 6))
    for name, number in zip(names, chance.sample(range(1, 3000), len(names)), strict=True):
        layout = chance.choice(layouts)
        for lesson in chance.sample(["01_board", "02_moves", "10_bigger_boards"], 2):
            path = layout.format(
                name=name,
                id=number,
                upload=chance.randint(13, 99999),
                second=chance.randint(10, 28),
                lesson=lesson,
                file=f"{lesson}.ipynb",
            )
            files[wrapper + path] = name
    return files, names


@pytest.mark.parametrize("layouts", [*([each] for each in PLATFORM_LAYOUTS), FOLDERS, FILES])
def test_every_learner_has_one_row_with_all_their_files(layouts, download):
    for seed in range(40):
        files, names = random_download(random.Random(seed), layouts)
        rows = [list(theirs.values()) for _, theirs in download(files)]
        assert sorted(rows) == sorted([name, name] for name in names), files


def test_no_mix_of_layouts_merges_two_people_or_loses_a_file(download):
    graded = 0
    for seed in range(300):
        chance = random.Random(seed)
        layouts = chance.sample(PLATFORM_LAYOUTS + PLAIN_LAYOUTS + AWKWARD_LAYOUTS, 2)
        files, names = random_download(chance, layouts)
        try:
            found = download(files)
        except ValueError as refusal:
            assert str(refusal).count(".ipynb") >= 2, files
            continue
        graded += 1
        rows = [[name for name in theirs.values() if name != "nobody"] for _, theirs in found]
        assert all(len(set(row)) <= 1 for row in rows), files
        assert sum(map(len, rows)) == 2 * len(names), files
        assert len({learner.name for learner, _ in found}) == len(found)
    assert graded > 60


def test_the_games_that_were_handed_out_are_nobodys_work(tmp_path):
    assert main(["start", str(tmp_path / "Ana"), "--no-launch", "--lessons", "1"]) == 0
    with find_learners(tmp_path / "Ana", tmp_path / "out") as (learners, _):
        assert [learner.name for learner in learners] == ["Ana"]
