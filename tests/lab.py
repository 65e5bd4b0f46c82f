"""A real JupyterLab on this machine, and a Chromium to look at it."""

import contextlib
import itertools
import json
import socket
import subprocess
import sys
import time
import urllib.request

import nbformat
from playwright.sync_api import expect

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
# This machine, under a name that a browser trusts no more than a server on a school's network.
SCHOOL = "school.test"
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {SCHOOL} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
KERNEL_READY = """() => {
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
    return kernel?.status === 'idle' && kernel.connectionStatus === 'connected';
}"""
NUMBERS = itertools.count()  # the server outlives a Lab, and remembers its workspaces
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false"},
    "notebook-extension/tracker": {"windowingMode": "none"},
}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(url, log):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(300):
        with contextlib.suppress(OSError):
            return direct.open(url).close()
        time.sleep(0.2)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")


def options(scratch):
    """JupyterLab then asks no other host for news, and leaves the developer's settings alone."""
    for plugin, values in SETTINGS.items():
        path = scratch / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    return [
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        f"--LabApp.user_settings_dir={scratch / 'settings'}",
        f"--LabApp.workspaces_dir={scratch / 'workspaces'}",
    ]


@contextlib.contextmanager
def jupyterlab(root, scratch):
    port, log = free_port(), scratch / "server.log"
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        f"--port={port}",
        f"--ServerApp.root_dir={root}",
        "--ServerApp.port_retries=0",
        "--IdentityProvider.token=t",
        *options(scratch),
    ]
    with log.open("w") as output:
        server = subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT)
    try:
        wait_for(f"http://127.0.0.1:{port}/api/status?token=t", log)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        try:
            server.wait(20)
        except subprocess.TimeoutExpired:
            server.kill()


class Lab:
    """Opens notebooks, each in a page and a kernel of its own."""

    def __init__(self, browser, url, root):
        self.browser, self.url, self.root = browser, url, root

    def open(self, notebook, size=(1150, 900), blocked=None):
        page = self.browser.new_page(viewport={"width": size[0], "height": size[1]})
        if blocked:
            page.route(blocked, lambda route: route.abort())
        page.goto(f"{self.url}/lab/workspaces/w{next(NUMBERS)}/tree/{notebook}?token=t")
        wait_until_ready(page)
        return page

    def run_all(self, notebook, **options):
        page = self.open(notebook, **options)
        command(page, "notebook:run-all-cells")
        return page

    def run_cells(self, *sources, **options):
        cells = map(nbformat.v4.new_code_cell, ["import tttlib as ttt", *sources])
        notebook = nbformat.v4.new_notebook(cells=list(cells), metadata={"kernelspec": KERNEL})
        name = f"trial_{next(NUMBERS)}.ipynb"
        nbformat.write(notebook, self.root / name)
        return self.run_all(name, **options)

    def close_pages(self):
        for context in self.browser.contexts:
            for page in context.pages:
                page.evaluate("() => window.jupyterapp?.serviceManager.sessions.shutdownAll()")
            context.close()


def wait_until_ready(page):
    page.wait_for_function(KERNEL_READY, timeout=90_000)
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def lose_two_games(page, game):
    """Against a perfect player, which has one good reply to each of these moves."""
    for games in (1, 2):
        for turn, square in enumerate([0, 1, 3], 1):
            squares(game).nth(square).click()
            expect(game.locator("button.ttt-O")).to_have_count(turn)
            page.wait_for_timeout(200)  # a click just after a slow reply is dropped
        expect(game.get_by_role("status")).to_have_text("O wins.")
        expect(game.locator(".ttt-won")).to_have_count(3)
        expect(game.locator(".ttt-score b").nth(1)).to_have_text(str(games))
        game.get_by_role("button", name="New game").click()
        expect(squares(game)).to_have_text([""] * 9)


def command(page, name, **arguments):
    page.evaluate(
        "([name, args]) => jupyterapp.commands.execute(name, args).then(() => 0)", [name, arguments]
    )


def output_of(page, code):
    cell = page.locator(".jp-CodeCell", has=page.locator(".jp-InputArea", has_text=code))
    return cell.first.locator(".jp-OutputArea")


def squares(output):
    return output.locator(".ttt-board button")
