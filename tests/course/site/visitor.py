"""A plain web server for a built site, and a learner's browser that visits it."""

import contextlib
import copy
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, urlsplit

from lab import KERNEL_READY, command

NOTEBOOK = "jupyterapp.shell.currentWidget.content"
IS_LOADED = "() => jupyterapp.shell.currentWidget?.context?.isReady"


@contextlib.contextmanager
def serving(site, host):
    """What `python -m http.server` does, two folders above the site. Gives its URL and a log."""
    root, served = site.parents[1], []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            served.append(Path(self.translate_path(self.path)))

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        folder = quote(site.relative_to(root).as_posix())
        try:
            yield f"http://{host}:{server.server_port}/{folder}/", served
        finally:
            server.shutdown()


class Visitor:
    """One browser profile, with storage of its own."""

    def __init__(self, browser, url, python="ready", slowdown=1):
        """Python may be "ready", "starting" or "absent". Its start takes most of a visit."""
        self.with_python, self.slowdown = python == "ready", slowdown
        self.url, self.hosts_asked = url, set()
        self.context = browser.new_context(viewport={"width": 1280, "height": 900})
        self.context.on("request", self._note_host)
        if python == "absent":
            self.context.route("**/pyodide.mjs", lambda route: None)  # it never arrives
        self._new_page()

    def _new_page(self):
        self.page = self.context.new_page()
        self.page.set_default_timeout(120_000)
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.devtools = self.context.new_cdp_session(self.page)

    def another_tab(self):
        tab = copy.copy(self)
        tab._new_page()
        tab.arrive()
        return tab

    def _note_host(self, request):
        if request.url.startswith("http"):
            self.hosts_asked.add(urlsplit(request.url).hostname)

    def arrive(self, at=None):
        """At the front page, or by a link to a lesson. Only then does the computer slow down."""
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        self.page.goto(f"{self.url}lab/index.html?path={at}" if at else self.url)
        self.wait_for(at or "00_welcome.ipynb")
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": self.slowdown})

    def open(self, name):
        self.file(name).dblclick()
        self.wait_for(name)

    def wait_for(self, name):
        is_shown = "name => window.jupyterapp?.shell.currentWidget?.context?.path === name"
        self.page.wait_for_function(is_shown, arg=name, timeout=120_000)
        self.page.wait_for_function(
            KERNEL_READY if self.with_python else IS_LOADED, timeout=120_000
        )

    def file(self, name):
        return self.page.locator(".jp-DirListing-item").get_by_text(name, exact=True)

    def sources(self):
        return self.page.evaluate(f"{NOTEBOOK}.widgets.map(w => w.model.sharedModel.getSource())")

    def text(self):
        return "\n".join(self.sources())

    def type(self, text):
        """With the keyboard, at the end of the first code cell."""
        self.page.evaluate(
            f"""async () => {{
                const notebook = {NOTEBOOK};
                const index = notebook.widgets.findIndex(cell => cell.model.type === "code");
                await notebook.scrollToItem(index, "center");
            }}"""
        )
        self.page.locator(".jp-NotebookPanel:visible .jp-CodeCell .cm-content").first.click()
        self.page.keyboard.press("Control+End")
        self.page.keyboard.type(text)
        assert text in self.text(), "the keys did not reach the editor"

    def choose(self, item):
        self.page.get_by_role("menuitem", name="File", exact=True).click()
        self.page.locator(".lm-Menu").get_by_text(item, exact=True).click()

    def choose_for(self, name, item):
        self.file(name).click(button="right")
        self.page.locator(".lm-Menu").get_by_text(item, exact=True).click()

    def run(self, start, source=None):
        """Run the cell that starts with this text, after typing `source` over it. Its output."""
        index = next(i for i, text in enumerate(self.sources()) if text.startswith(start))
        self.page.evaluate(
            f"""async ([index, source]) => {{
                const notebook = {NOTEBOOK};
                notebook.deselectAll();
                notebook.activeCellIndex = index;
                if (source) notebook.activeCell.model.sharedModel.setSource(source);
                await notebook.scrollToItem(index, "start");
            }}""",
            [index, source],
        )
        if self.with_python:
            command(self.page, "notebook:run-cell")
        cell = f'.jp-NotebookPanel:visible .jp-Cell[data-windowed-list-index="{index}"]'
        return self.page.locator(f"{cell} .jp-OutputArea")
