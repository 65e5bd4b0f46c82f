"""A plain web server for a built site, and a learner's browser that visits it."""

import contextlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, urlsplit

from lab import KERNEL_READY, command

NOTEBOOK = "jupyterapp.shell.currentWidget.content"
IS_LOADED = "() => jupyterapp.shell.currentWidget.context.isReady"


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

    def __init__(self, browser, url, with_python=True):
        """Starting Python for each notebook takes most of a visit's time."""
        self.with_python = with_python
        self.url, self.hosts_asked = url, set()
        self.context = browser.new_context(viewport={"width": 1280, "height": 900})
        self.context.on("request", self._note_host)
        if not with_python:
            self.context.route("**/pyodide.mjs", lambda route: None)  # it never arrives
        self.page = self.context.new_page()
        self.page.on("dialog", lambda dialog: dialog.accept())

    def _note_host(self, request):
        if request.url.startswith("http"):
            self.hosts_asked.add(urlsplit(request.url).hostname)

    def arrive(self):
        self.page.goto(self.url)
        self._wait_for("00_welcome.ipynb")

    def open(self, name):
        self.file(name).dblclick()
        self._wait_for(name)

    def _wait_for(self, name):
        is_shown = "name => window.jupyterapp?.shell.currentWidget?.context?.path === name"
        self.page.wait_for_function(is_shown, arg=name, timeout=120_000)
        self.page.wait_for_function(
            KERNEL_READY if self.with_python else IS_LOADED, timeout=120_000
        )

    def file(self, name):
        return self.page.locator(".jp-DirListing-item").get_by_text(name, exact=True)

    def sources(self):
        return self.page.evaluate(f"{NOTEBOOK}.widgets.map(w => w.model.sharedModel.getSource())")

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
