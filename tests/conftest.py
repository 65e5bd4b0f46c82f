import os
import shutil
import signal

import pytest
from filelock import FileLock
from kernel import started_kernel
from lab import CHROMIUM_FLAGS, Lab, jupyterlab
from playwright.sync_api import expect, sync_playwright
from support import NOTEBOOKS

import tttlib as ttt
from tttlib.arena import referee
from tttlib.checker import all_cases, examination
from tttlib.checker.exercise import DECLARED
from tttlib.checker.line_search import Finding
from tttlib.checker.symptoms import CAUSES, SEARCH_CAUSES
from tttlib.cli import main

collect_ignore = ["exercises/samples"]
# A shell starts a background job with Ctrl+C ignored, and some tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        fixtures = getattr(item, "fixturenames", ())
        if "site" in fixtures or "lab" in fixtures:
            item.add_marker("slow")
        # A notebook's cells share a kernel, and a file's browser tests share their pages.
        if item.path.suffix == ".ipynb" or "lab" in fixtures:
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


@pytest.fixture(autouse=True)
def no_faulty_checks(request, monkeypatch):
    """A check that crashes gives a verdict that does not pass, and most tests would believe it."""

    def fail(exercise, error):
        raise error

    if "faulty" not in request.node.name:
        monkeypatch.setattr(examination, "faulty_check", fail)


@pytest.fixture(autouse=True)
def declared_exercises_are_forgotten():
    yield
    DECLARED.clear()


@pytest.fixture
def impatient(monkeypatch):
    """Shorter time limits, so that the tests of endless loops are quick."""
    monkeypatch.setattr(all_cases, "SECONDS", 0.5)
    monkeypatch.setattr(referee, "patience", lambda board: 0.5)


@pytest.fixture
def no_line_search(monkeypatch):
    """For tests that look at no line, and at no cause that only an edit confirms."""
    monkeypatch.setattr(examination, "search_lines", lambda *_: Finding())


@pytest.fixture
def check_for(request):
    """`ttt.check`, which edits the code only if the mistake that is expected can need that."""
    causes = [*CAUSES.values(), *SEARCH_CAUSES.values()]

    def check(mistake, *args):
        if mistake is None or mistake not in [cause.name for cause in causes]:
            request.getfixturevalue("no_line_search")
        return ttt.check(*args)

    return check


@pytest.fixture(scope="session", autouse=True)
def own_record_of_trust(tmp_path_factory):
    """`start --solutions` signs notebooks. Keep that out of the developer's own Jupyter."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.mktemp("jupyter")))
        yield


@pytest.fixture(scope="session")
def kernel(tmp_path_factory):
    with started_kernel(tmp_path_factory.mktemp("kernel")) as started:
        yield started


@pytest.fixture(scope="session")
def lab_server(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("lab")
    root = shutil.copytree(NOTEBOOKS, scratch / "root")
    with jupyterlab(root, scratch) as url:
        yield url, root


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """The whole course as `tttlib site` writes it, built once for all workers."""
    if not (shutil.which("npm") and shutil.which("node")) and not os.environ.get("CI"):
        pytest.skip("needs Node.js and npm on PATH")
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "site"
    with FileLock(folder.with_suffix(".lock")):
        assert folder.exists() or main(["site", str(folder)]) == 0
    return folder


@pytest.fixture(scope="module")
def browser():
    """Chromium. Playwright's event loop ends with the module, as nbclient needs."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium and not os.environ.get("CI"):
        pytest.skip("needs chromium on PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        yield launched
        launched.close()


@pytest.fixture(scope="module")
def lab(browser, request):
    """JupyterLab in Chromium."""
    opened = Lab(browser, *request.getfixturevalue("lab_server"))  # not started for a skip
    yield opened
    opened.close_pages()
