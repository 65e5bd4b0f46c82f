"""`tttlib site`: the lessons, JupyterLite and Pyodide in one folder of static files."""

import importlib.util
import json
import shutil
import socket
import sys
import tempfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from jupyter_core.paths import jupyter_path

from tttlib.course.copies import learner_copies
from tttlib.course.games import hand_out_games
from tttlib.course.lessons import choose_lessons, pages_left_out
from tttlib.course.site import runtime

HERE = Path(__file__).parent
# Marks a folder as ours, and names what a rebuild may replace in it.
CONTENTS = "tttlib-site.json"
EXTENSIONS = [
    "@jupyterlite/pyodide-kernel-extension",
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
]
CONFIG = {
    "appName": "Build a Tic Tac Toe AI",
    # Learners' work is stored under this name. A release that changed it would hide all of it.
    "contentsStorageName": "tttlib",
    # Its menu item, next to "Download", would wipe every lesson.
    "disabledExtensions": ["@jupyterlite/application-extension:clear-browser-data"],
    "exposeAppInBrowser": True,  # for the tests
    "litePluginSettings": {
        "@jupyterlite/pyodide-kernel-extension:kernel": {
            "disablePyPIFallback": True,
            "loadPyodideOptions": {"packages": ["tttlib"]},
        }
    },
}
OUR_MENU_ITEMS = [{"command": f"tttlib:{name}", "rank": 5} for name in ("afresh", "work")]
SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
    "@jupyterlab/mainmenu-extension:plugin": {
        "menus": [{"id": "jp-mainmenu-file", "items": OUR_MENU_ITEMS}]
    },
}


def site(folder: Path, lessons: list[str], pyodide: Path | None) -> None:
    """Nothing in the folder changes until the whole new site is ready."""
    if importlib.util.find_spec("jupyterlite_pyodide_kernel") is None:
        raise ValueError('Building the site needs JupyterLite. Get it with: pip install ".[site]"')
    pages = learner_copies(pages_left_out(choose_lessons(lessons)))
    earlier = _earlier_site(folder)
    with tempfile.TemporaryDirectory(prefix="tttlib-site-") as name:
        scratch = Path(name)
        lock = runtime.unpack(pyodide or runtime.download(scratch), scratch / "unpacked")
        project = scratch / "project"
        has_matplotlib = runtime.assemble(lock, scratch / "unpacked", project / "static/pyodide")
        _write_pages(project / "files", pages)
        built = _run_jupyterlite(project)
        _add_our_files(built)
        _swap_in(folder, built, earlier)
    print(f"Wrote the site to {folder.resolve()}.")
    if has_matplotlib:
        print("It includes matplotlib, which makes the first visit a larger download.")
    print(f"To try it, run: tttlib serve {folder}")


class _Handler(SimpleHTTPRequestHandler):
    # Windows may call a script plain text, which a browser then refuses to run.
    extensions_map = {  # noqa: RUF012
        ".html": "text/html",
        ".css": "text/css",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".svg": "image/svg+xml",
        ".wasm": "application/wasm",
    }


def serve(folder: Path, port: int, share: bool) -> None:
    """Serve a built site to this computer or, with `share`, to its network."""
    if not (folder / CONTENTS).is_file():
        raise ValueError(f"{folder} holds no site. Build one with: tttlib site {folder}")
    handler = partial(_Handler, directory=str(folder))
    with ThreadingHTTPServer(("" if share else "127.0.0.1", port), handler) as server:
        host = socket.gethostname() if share else "localhost"
        print(f"Open http://{host}:{port}. To stop, press Ctrl+C.", flush=True)
        server.serve_forever()


def _earlier_site(folder: Path) -> list[str]:
    if (folder / CONTENTS).is_file():
        ours = json.loads((folder / CONTENTS).read_text(encoding="utf-8"))
        return [path.name for path in folder.iterdir() if path.name in ours]
    if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise ValueError(f"{folder} holds other files. Name a new or empty folder for the site.")
    return []


def _write_pages(folder: Path, pages: dict[str, bytes]) -> None:
    folder.mkdir()
    hand_out_games(folder)
    for name, content in pages.items():
        (folder / name).write_bytes(content)


def _run_jupyterlite(project: Path) -> Path:
    print("Building with JupyterLite.", flush=True)
    build = {
        "apps": ["lab"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "ignore_sys_prefix": ["federated_extensions"],
        "federated_extensions": [*map(_extension, EXTENSIONS), str(HERE / "extension")],
        "output_dir": "site",
    }
    for name, content in {
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": CONFIG},
        "overrides.json": SETTINGS,
    }.items():
        (project / name).write_text(json.dumps(content), encoding="utf-8")
    runtime.run(
        [sys.executable, "-m", "jupyterlite_core", "build"],
        project,
        "JupyterLite could not build the site.",
    )
    return project / "site"


def _add_our_files(site: Path) -> None:
    shutil.copy(HERE / "index.html", site)
    (site / ".nojekyll").touch()  # or GitHub Pages drops the files that start with an underscore
    names = [CONTENTS, *(path.name for path in site.iterdir())]
    (site / CONTENTS).write_text(json.dumps(sorted(names)), encoding="utf-8")


def _extension(name: str) -> str:
    for folder in jupyter_path("labextensions", name):
        if Path(folder).is_dir():
            return folder
    raise ValueError(f'The JupyterLab extension {name} is missing. Run: pip install ".[site]"')


def _swap_in(folder: Path, site: Path, earlier: list[str]) -> None:
    """Copy first, and then only rename, so that a full disk leaves the earlier site whole."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".building-", dir=folder) as name:
        new = shutil.copytree(site, Path(name, "new"))
        for entry in earlier:
            (folder / entry).rename(Path(name, f"old-{entry}"))
        for path in list(new.iterdir()):
            path.replace(folder / path.name)
