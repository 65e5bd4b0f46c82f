"""Nothing typed is lost, on a computer six times as slow, over plain http."""

import base64
import csv
import json
import os

import pytest
from playwright.sync_api import expect

from tttlib.cli import main

FIRST_OPENINGS = int(os.environ.get("FIRST_OPENINGS", 2))
SLOWDOWN = 6
LESSON = "03_winner.ipynb"
COPY = "03_winner_mine_1.ipynb"
RIGHT = 'def is_full(board):\n    return not any(" " in row for row in board)  # Zoë'
IS_SAVED = "() => !jupyterapp.shell.currentWidget.context.model.dirty"
NEVER_FINISH_SAVING = """async () => {
    const storage = await jupyterapp.serviceManager.contents.defaultDrive.storage;
    storage.setItem = () => new Promise(() => {});
}"""
# The debugger stands in for a freeze. It would hold a transaction open, and so block the other tab.
FREEZE_BEFORE_A_SAVE = """async () => {
    const { transaction } = IDBDatabase.prototype;
    let open = 0;
    IDBDatabase.prototype.transaction = function (...args) {
        const begun = transaction.apply(this, args);
        open += 1;
        for (const end of ["complete", "abort"]) begun.addEventListener(end, () => (open -= 1));
        return begun;
    };
    const storage = await jupyterapp.serviceManager.contents.defaultDrive.storage;
    await storage.removeItem("nothing");  // a write waits for all earlier transactions
    const context = jupyterapp.shell.currentWidget.context;
    const freeze = () => {
        if (open) return setTimeout(freeze, 10);
        debugger;
        context.save();
    };
    setTimeout(freeze);
}"""
STORED = """async (path) => {
    const storage = await jupyterapp.serviceManager.contents.defaultDrive.storage;
    return JSON.stringify(await storage.getItem(path));
}"""
STORE = """async (file) => {
    const storage = await jupyterapp.serviceManager.contents.defaultDrive.storage;
    await storage.setItem(file.path, file);
}"""


@pytest.fixture
def learner(arrive):
    return arrive(LESSON, python="absent", slowdown=SLOWDOWN)


@pytest.fixture
def finished(site, tmp_path):
    notebook = json.loads((site / "files" / LESSON).read_text(encoding="utf-8"))
    [cell] = [cell for cell in notebook["cells"] if "".join(cell["source"]).startswith("def is_f")]
    cell["source"] = RIGHT
    (tmp_path / LESSON).write_text(json.dumps(notebook, ensure_ascii=False), encoding="utf-8")
    return tmp_path / LESSON


def copies(learner):
    return learner.page.locator(".jp-DirListing-itemText", has_text="_mine_").all_inner_texts()


def see(learner, words):
    expect(learner.page.get_by_text(words).first).to_be_visible()


def rename(learner, name, new_name):
    learner.choose_for(name, "Rename")
    learner.page.locator(".jp-DirListing-editor").fill(new_name)
    learner.page.keyboard.press("Enter")


def upload(learner, file):
    with learner.page.expect_file_chooser() as chooser:
        learner.page.get_by_role("button", name="Upload Files").click()
    chooser.value.set_files(file)
    learner.page.get_by_role("button", name="Overwrite").click()


def download(learner, name):
    with learner.page.expect_download() as started:
        learner.choose_for(name, "Download")
    return started.value.path().read_text(encoding="utf-8")


def assert_is_full_passes(notebook, tmp_path):
    (tmp_path / "in/Ana").mkdir(parents=True)
    (tmp_path / "in/Ana" / LESSON).write_text(notebook, encoding="utf-8")
    assert main(["grade", str(tmp_path / "in"), "--out", str(tmp_path / "out")]) == 0
    with (tmp_path / "out/grades.csv").open(encoding="utf-8-sig") as table:
        [row] = csv.DictReader(table)
    assert (row["learner"], row["is_full"], row["total"]) == ("Ana", "passed", "1")


@pytest.mark.parametrize("opening", range(FIRST_OPENINGS))
def test_typing_and_running_at_once_on_a_first_opening(arrive, opening):
    learner = arrive(LESSON, python="starting", slowdown=SLOWDOWN)
    learner.type(" # one")
    learner.page.keyboard.press("Control+Enter")
    learner.type(" two")
    learner.page.keyboard.press("Control+s")
    learner.page.keyboard.type(" three")
    learner.page.wait_for_function(IS_SAVED)
    assert "# one two three" in learner.text() and not copies(learner)
    expect(learner.page.locator(".jp-Dialog, .Toastify__toast")).to_have_count(0)
    assert "# one two three" in learner.page.evaluate(STORED, LESSON)


def test_slow_saves_that_overlap_are_not_taken_for_another_tab(learner):
    learner.type(" # one")
    learner.page.evaluate("""async () => {
        const storage = await jupyterapp.serviceManager.contents.defaultDrive.storage;
        const write = storage.setItem.bind(storage);
        const pause = () => new Promise(resume => setTimeout(resume, 1000));
        storage.setItem = (...file) => write(...file).then(pause);
        const context = jupyterapp.shell.currentWidget.context;
        await Promise.all([context.save(), pause().then(() => context.save())]);
    }""")
    assert "# one" in learner.text() and not copies(learner)


def test_a_tab_that_closes_before_it_has_saved(learner):
    learner.page.evaluate(NEVER_FINISH_SAVING)
    learner.type(" # last words")
    learner.page.close()
    for _ in range(2):
        tab = learner.another_tab()
        tab.open(LESSON)
        assert "# last words" in tab.text()
        tab.page.close()


def test_two_tabs_take_turns_with_one_version(learner):
    learner.type(" # first")
    second = learner.another_tab()
    second.open(LESSON)
    second.type(" second")
    see(learner, "Another tab took over")
    expect(learner.page.get_by_role("tab", name=LESSON)).to_have_count(0)
    learner.open(LESSON)
    learner.type(" third")
    expect(learner.page.get_by_text("Another tab took over")).to_have_count(0)
    see(second, "Another tab took over")
    second.open(LESSON)
    assert "# first second third" in second.text() and not copies(second)


def test_a_frozen_tab_hands_over_its_typing_and_overwrites_nothing_on_waking(learner):
    learner.devtools.send("Debugger.enable")
    learner.type(" # first")
    learner.page.evaluate(FREEZE_BEFORE_A_SAVE)
    second = learner.another_tab()
    second.open(LESSON)
    second.type(" second")
    second.page.wait_for_function(IS_SAVED)
    learner.devtools.send("Debugger.resume")
    see(learner, "Another tab took over")
    learner.open(LESSON)
    assert "# first second" in learner.text()


def test_fresh_starts_a_rebuild_and_a_rename_keep_every_version(learner, own_site):
    learner.type(" # try 1")
    assert main(["site", str(own_site), "--lessons", "3-4"]) == 0
    learner.arrive()
    for number in (1, 2):
        learner.open(LESSON)
        learner.choose("Start Lesson Afresh")
        see(learner, f"kept in 03_winner_mine_{number}")
        learner.wait_for(LESSON)
        assert "# try" not in learner.text()
        learner.type(f" # try {number + 1}")
    rename(learner, COPY, LESSON)
    see(learner, "kept as 03_winner_mine_3")
    learner.open(LESSON)
    assert "# try 1" in learner.text()
    learner.type(" again")
    assert "# try 1 again" in download(learner, LESSON)
    assert "# try 2" in download(learner, "03_winner_mine_2.ipynb")
    assert "# try 3" in download(learner, "03_winner_mine_3.ipynb")


def test_a_name_that_could_never_be_opened_is_refused(learner):
    learner.type(" # mine")
    rename(learner, LESSON, "100%.ipynb")
    see(learner, "A name cannot have % in it.")
    assert "# mine" in learner.text()


@pytest.mark.parametrize("padding", [0, 2_500_000], ids=["whole", "in chunks"])
def test_an_upload_over_an_open_lesson_shows_and_is_graded(learner, finished, padding, tmp_path):
    finished.write_bytes(b" " * padding + finished.read_bytes())
    learner.type(" # at school")
    upload(learner, finished)
    see(learner, f"kept as {COPY}")
    learner.wait_for(LESSON)
    assert RIGHT in learner.sources()
    learner.type(" # at home")
    with learner.page.expect_download() as started:
        learner.choose("Download")
    notebook = started.value.path().read_text(encoding="utf-8")
    assert "# at home" in notebook and "# at school" in download(learner, COPY)
    assert copies(learner) == [COPY]
    assert_is_full_passes(notebook, tmp_path)


def test_an_upload_is_downloaded_unopened_and_graded(arrive, finished, tmp_path):
    learner = arrive(python="absent", slowdown=SLOWDOWN)
    upload(learner, finished)
    learner.page.wait_for_function(
        "name => jupyterapp.shell.widgets('left').find(w => w.id === 'filebrowser')"
        ".model.items().some(file => file.name === name && file.format === 'base64')",
        arg=LESSON,
    )
    assert_is_full_passes(download(learner, LESSON), tmp_path)
    assert not copies(learner)


def test_what_the_first_release_stored_opens_whole(arrive, finished):
    learner = arrive(python="absent")
    notebook = json.loads(finished.read_bytes())
    uploaded = base64.b64encode(finished.read_bytes()).decode()
    uploaded_again = base64.b64encode(json.dumps(uploaded).encode()).decode()
    for name, kind, content in [
        ("01_board.ipynb", "json", notebook),
        ("02_moves.ipynb", "base64", uploaded),
        (LESSON, "base64", uploaded_again),
    ]:
        times = dict.fromkeys(["created", "last_modified"], "2026-01-01T00:00:00.000Z")
        file = {"name": name, "path": name, "type": "notebook", "writable": True, **times}
        learner.page.evaluate(STORE, file | {"format": kind, "content": content})
        assert json.loads(download(learner, name)) == notebook
        learner.open(name)
        assert RIGHT in learner.sources()
