"""File > All My Work, and the record, in Chromium."""

import contextlib
import zipfile

from course.site.visitor import Visitor, serving
from playwright.sync_api import expect
from teacher import fill_in, rows_of

import tttlib as ttt
from tttlib.cli import main

LESSON = "01_board.ipynb"
RIGHT = 'def new_board():\n    return [[" "] * 3 for _ in range(3)]  # für ✓'
SAVE = "([path, file]) => jupyterapp.serviceManager.contents.save(path, file)"


def download(learner, folder, name):
    learner.choose("All My Work")
    learner.page.get_by_label("Your name").fill(name)
    with learner.page.expect_download() as event:
        learner.page.get_by_role("button", name="Download it").click()
    event.value.save_as(path := folder / event.value.suggested_filename)
    learner.page.locator("dialog").get_by_role("button", name="Close").click()
    return path


def restore(learner, path, said):
    learner.choose("All My Work")
    learner.page.get_by_label("Or restore it").set_input_files(path)
    expect(learner.page.locator("dialog output")).to_contain_text(said)
    learner.page.locator("dialog").get_by_role("button", name="Close").click()


def test_one_zip_is_graded_and_restores_the_work_elsewhere(arrive, tmp_path):
    ana = arrive(LESSON, python="absent")
    ana.run("def new_board", RIGHT)
    work = download(ana, tmp_path / "in", "Ana Lopez")
    assert zipfile.ZipFile(work).namelist() == ["my_record.txt", LESSON]
    assert main(["grade", str(tmp_path / "in"), f"--out={tmp_path / 'out'}"]) == 0
    assert rows_of(tmp_path / "out/grades.csv")["Ana Lopez"]["new_board"] == "passed"

    other = arrive(LESSON, python="absent")
    other.type("# other work")
    other.page.evaluate("window.confirm = () => false, 0")
    restore(other, work, "Nothing changed")
    assert "# other work" in other.text()
    other.page.evaluate("window.confirm = () => true, 0")
    for _ in range(2):
        restore(other, work, f"Restored {LESSON}")
    other.open(LESSON)
    assert RIGHT in other.sources()
    kept = zipfile.ZipFile(download(other, tmp_path, ""))
    assert kept.namelist()[1:] == [LESSON, "01_board_mine_1.ipynb"]
    assert b"# other work" in kept.read("01_board_mine_1.ipynb")


def test_a_desktops_zip_is_restored_and_a_damaged_one_is_not(arrive, tmp_path):
    assert main(["start", str(tmp_path), "--no-launch", "--lessons", "1"]) == 0
    fill_in(tmp_path / LESSON, new_board="return 'from the desktop'")
    with contextlib.chdir(tmp_path):
        ttt.hand_in()
    whole = (tmp_path / "my_work.zip").read_bytes()
    (tmp_path / "damaged.zip").write_bytes(whole[:200] + b"?" * 20 + whole[220:])
    learner = arrive(python="absent")
    restore(learner, tmp_path / "damaged.zip", "is damaged")
    restore(learner, tmp_path / "my_work.zip", "Restored")
    learner.open(LESSON)
    assert "from the desktop" in learner.text()


def test_a_zip_that_was_packed_again_is_restored_with_its_record_in_order(arrive, tmp_path):
    record = "passed\nfailed\npassed"
    with zipfile.ZipFile(tmp_path / "again.zip", "w") as packed:
        packed.writestr("__MACOSX/Ana/._my_record.txt", "")
        packed.writestr("Ana/my_record.txt", record)
        packed.writestr("Ana/mine.py", "# mine")
    learner = arrive(python="absent")
    restore(learner, tmp_path / "again.zip", "Restored mine.py.")
    again = zipfile.ZipFile(download(learner, tmp_path, "a/b"))
    assert again.read("my_record.txt").decode().strip() == record
    assert again.filename.endswith("a_b.zip")


def test_the_dialog_names_what_the_zip_leaves_out(arrive, tmp_path):
    learner = arrive(LESSON, python="absent")
    learner.run("def new_board", RIGHT)
    for path in ("data.csv", "games/copy.ipynb"):
        file = {"type": "file", "format": "text", "content": "{}"}
        learner.page.evaluate(SAVE, [path, file])
    learner.choose("All My Work")
    learner.page.get_by_role("button", name="Download it").click()
    expect(learner.page.locator("dialog output")).to_contain_text(
        f"{LESSON}. Left out: data.csv, games/copy.ipynb."
    )


def test_the_record_follows_the_work_to_another_browser(browser, own_site, tmp_path):
    with serving(own_site, "127.0.0.1") as (url, _):
        first = Visitor(browser, url)
        first.arrive()
        first.run("import tttlib")
        guess = first.run("ttt.predict")
        guess.locator(".ttt-board button").nth(4).click()
        guess.get_by_role("button", name="Commit").click()
        expect(guess).to_contain_text("Your guess matches")
        first.open(LESSON)
        first.run("import tttlib")
        first.run("def new_board", RIGHT)
        expect(first.run("ttt.check(new_board)")).to_contain_text("Passed.")
        work = download(first, tmp_path, "Ana")
        first.context.close()

        second = Visitor(browser, url)
        second.arrive()
        restore(second, work, "Restored")
        second.run("import tttlib")
        expect(second.run("ttt.predict")).to_contain_text("Your guess matches")
        overview = second.run("import tttlib as ttt\n\nttt.overview")
        expect(overview).to_contain_text("1 of 2 passed")
        overview.get_by_role("link", name="1. Board").first.click()
        second.wait_for(LESSON)
        second.context.close()
