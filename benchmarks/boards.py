"""The time from running a cell to a drawn board, in JupyterLab under Chromium."""

import shutil
import statistics
import tempfile
from pathlib import Path

from lab import CHROMIUM_FLAGS, Lab, jupyterlab
from playwright.sync_api import sync_playwright

RUNS = 7
RUN_AND_WAIT = """async (count) => {
    await jupyterapp.commands.execute("notebook:clear-all-cell-outputs");
    const start = performance.now();
    jupyterapp.commands.execute("notebook:run-cell");
    do await new Promise(requestAnimationFrame);
    while (document.querySelectorAll(".ttt-board button").length < count);
    await new Promise(requestAnimationFrame);
    return (performance.now() - start) / 1000;
}"""


def seconds_to_draw(lab: Lab, side: int) -> float:
    page = lab.run_cells(f"ttt.play(None, rows={side}, cols={side})")
    page.locator(".ttt-board button").nth(side * side - 1).wait_for()
    times = []
    for _ in range(RUNS):
        page.wait_for_timeout(500)
        times.append(page.evaluate(RUN_AND_WAIT, side * side))
    lab.close_pages()
    return statistics.median(times)


def compare() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        jupyterlab(Path(folder), Path(folder)) as url,
        sync_playwright() as playwright,
    ):
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        lab = Lab(browser, url, Path(folder))
        small, large = seconds_to_draw(lab, 3), seconds_to_draw(lab, 15)
    print(f"to a drawn board: 3x3 {small:.2f} s, 15x15 {large:.2f} s, {large / small:.1f} times")
