"""The Python that the site serves: Pyodide, its packages, and its list of them."""

import base64
import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path, PurePosixPath
from typing import Any

from tttlib.checker.course import CHECKS, current

# jupyterlite-pyodide-kernel, which pyproject.toml pins, is made for this version.
VERSION = "314.0.8"
NPM_SHA512 = (
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
LOCK = "pyodide-lock.json"
RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
OTHER_WAY = (
    f"download pyodide-core-{VERSION}.tar.bz2 from Pyodide's releases, and give it to --pyodide"
)
Packages = dict[str, dict[str, Any]]  # as in Pyodide's lock file

PACKAGE = Path(__file__).parents[2]
NOT_IN_THE_BROWSER = {"notebooks", "site", "grading", "authoring", "cli.py", "__pycache__"}
KERNEL_NEEDS = ["micropip", "ipython", "jedi", "comm"]
# Pyodide lists none of these. Their versions are the installed ones, whose scripts the site copies.
WIDGETS = {
    "comm": [],
    "psygnal": [],
    "ipywidgets": ["comm", "ipython", "traitlets"],
    "anywidget": ["ipywidgets", "psygnal", "typing-extensions"],
}
# No package needs it, so a browser fetches it only for a cell that imports it.
NUMPY_VERSION, PLATFORM = "2.6.0", "pyemscripten_2026_0_wasm32"
LINES_SHOWN = 8


def download(scratch: Path) -> Path:
    npm = shutil.which("npm")
    if npm is None:
        raise ValueError(
            f"Pyodide comes through npm, which is missing. Install Node.js, or {OTHER_WAY}."
        )
    print(f"Fetching Pyodide {VERSION} with npm.", flush=True)
    command = [npm, "pack", f"pyodide@{VERSION}", "--fetch-retries=1", "--loglevel=error"]
    run(command, scratch, f"npm could not fetch Pyodide. Try again, or {OTHER_WAY}.")
    archive = scratch / f"pyodide-{VERSION}.tgz"
    if base64.b64encode(hashlib.sha512(archive.read_bytes()).digest()).decode() != NPM_SHA512:
        raise ValueError(f"What npm fetched is not Pyodide {VERSION}. Try again, or {OTHER_WAY}.")
    return archive


def unpack(archive: Path, folder: Path) -> dict[str, Any]:
    """Put the archive's files side by side in the folder, and return its list of packages."""
    if not archive.is_file():
        raise ValueError(f"There is no file {archive}. Leave --pyodide out, or {OTHER_WAY}.")
    folder.mkdir()
    try:
        with tarfile.open(archive) as opened:
            for member in opened:
                parts = PurePosixPath(member.name).parts
                if member.isfile() and len(parts) == 2 and (file := opened.extractfile(member)):
                    (folder / Path(parts[1]).name).write_bytes(file.read())
    except (tarfile.TarError, EOFError) as error:
        raise ValueError(f"{archive} is damaged, or is no tar archive.") from error
    if missing := [name for name in [*RUNTIME, LOCK] if not (folder / name).exists()]:
        raise ValueError(f"{archive} is not Pyodide {VERSION}: it has no {missing[0]}.")
    if f'"{VERSION}"' not in (folder / "pyodide.mjs").read_text(encoding="utf-8"):
        raise ValueError(f"{archive} is another version of Pyodide. The site needs {VERSION}.")
    lock: dict[str, Any] = json.loads((folder / LOCK).read_text(encoding="utf-8"))
    return lock


def assemble(lock: dict[str, Any], unpacked: Path, target: Path) -> bool:
    """Write Pyodide with only the packages that the course needs. True if matplotlib is one."""
    packages: Packages = lock["packages"]
    # Only Pyodide's full release has it: no other source builds it for the browser.
    has_matplotlib: bool = (unpacked / packages["matplotlib"]["file_name"]).exists()
    for name, needs in WIDGETS.items():
        packages[name] = _entry(name, f"{name}-{version(name)}-py3-none-any.whl", needs)
    needs = ["anywidget", "matplotlib"] if has_matplotlib else ["anywidget"]
    packages["tttlib"] = _entry("tttlib", _write_our_wheel(unpacked), needs)

    if not has_matplotlib:  # the full release has its own
        wheel_name = f"numpy-{NUMPY_VERSION}-cp314-cp314-{PLATFORM}.whl"
        packages["numpy"] |= {"version": NUMPY_VERSION, "file_name": wheel_name}

    chosen = _with_their_needs([*KERNEL_NEEDS, "tttlib", "numpy"], packages)
    missing = [each for each in chosen.values() if not (unpacked / each["file_name"]).exists()]
    if missing:
        _download(missing, unpacked)
    target.mkdir(parents=True)
    for name in RUNTIME:
        shutil.move(unpacked / name, target)
    for package in chosen.values():
        wheel = Path(shutil.move(unpacked / package["file_name"], target))
        package["sha256"] = hashlib.sha256(wheel.read_bytes()).hexdigest()
    # Pyodide fetches whatever a cell imports and this lists, so it lists only what is here.
    (target / LOCK).write_text(json.dumps(lock | {"packages": chosen}), encoding="utf-8")
    return has_matplotlib


def _entry(name: str, file_name: str, needs: list[str]) -> dict[str, Any]:
    return {
        "name": name,
        "version": version(name),
        "file_name": file_name,
        "imports": [name],
        "depends": needs,
        "install_dir": "site",
        "package_type": "package",
    }


def _with_their_needs(names: Iterable[str], packages: Packages) -> Packages:
    chosen: Packages = {}
    waiting = list(names)
    while waiting:
        name = waiting.pop().lower().replace("_", "-")
        if name not in chosen:
            chosen[name] = packages[name]
            waiting += packages[name]["depends"]
    return chosen


def _download(packages: list[dict[str, Any]], folder: Path) -> None:
    print(f"Fetching {len(packages)} Python packages with pip.", flush=True)
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--retries=1", "--no-deps"]
    command += ["--only-binary=:all:", f"--platform={PLATFORM}", "--python-version=3.14"]
    command += [f"{package['name']}=={package['version']}" for package in packages]
    run(command, folder, "pip could not fetch the packages that run in the browser.")


def _write_our_wheel(folder: Path) -> str:
    """Pack the installed tttlib, under a name that changes with it: browsers cache by name."""
    files = {
        path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes()
        for path in sorted(PACKAGE.rglob("*"))
        if path.is_file() and NOT_IN_THE_BROWSER.isdisjoint(path.relative_to(PACKAGE).parts)
    }
    files[f"tttlib/notebooks/{CHECKS}"] = current().packed()  # where our own course would lie
    release = version("tttlib")
    files[f"tttlib-{release}.dist-info/METADATA"] = (
        f"Metadata-Version: 2.1\nName: tttlib\nVersion: {release}\n".encode()
    )
    digest = hashlib.sha256(repr(files).encode()).hexdigest()[:12]
    name = f"tttlib-{release}-0{digest}-py3-none-any.whl"
    with zipfile.ZipFile(folder / name, "w") as wheel:
        for path, content in files.items():
            wheel.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    return name


def run(command: list[str], folder: Path, failure: str) -> None:
    result = subprocess.run(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    if result.returncode:
        last_words = result.stdout.strip().splitlines()[-LINES_SHOWN:]
        raise ValueError("\n  ".join([f"{failure} It said:", *last_words]))
