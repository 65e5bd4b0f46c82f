"""`tttlib site`: what it writes, and what it leaves alone when something goes wrong."""

import io
import json
import shutil
import tarfile
import zipfile

import pytest

from tttlib.cli import main
from tttlib.course.site import runtime

PYODIDE = "static/pyodide"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def archive(path, files):
    with tarfile.open(path, "w") as tar:
        for name, content in files.items():
            member = tarfile.TarInfo(f"pyodide/{name}")
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return str(path)


def test_no_solution_is_published(site):
    [wheel] = site.glob(f"{PYODIDE}/tttlib-*.whl")
    assert not [name for name in zipfile.ZipFile(wheel).namelist() if ".ipynb" in name]
    pages = [path.read_text(encoding="utf-8") for path in site.glob("files/**/*.ipynb")]
    assert len(pages) > 11 and not any("BEGIN SOLUTION" in page for page in pages)


def test_every_listed_package_is_served(site):
    packages = json.loads((site / PYODIDE / runtime.LOCK).read_text())["packages"]
    assert all((site / PYODIDE / each["file_name"]).is_file() for each in packages.values())
    assert "matplotlib" not in packages


def test_a_full_release_brings_matplotlib_and_a_rebuild_keeps_other_files(site, tmp_path):
    """The full release is made up: the site's own Pyodide, and a file named as matplotlib."""
    files = {path.name: path.read_bytes() for path in (site / PYODIDE).iterdir()}
    lock = json.loads(files[runtime.LOCK])
    for name in ("matplotlib", "pandas"):
        lock["packages"][name] = {"name": name, "file_name": f"{name}.whl", "depends": []}
        files[f"{name}.whl"] = b"a wheel"
    full = archive(tmp_path / "full.tar", files | {runtime.LOCK: json.dumps(lock).encode()})
    folder = shutil.copytree(site, tmp_path / "site")
    (folder / "CNAME").write_text("ours")

    assert main(["site", str(folder), "--pyodide", full, "--lessons", "1-2"]) == 0
    packages = json.loads((folder / PYODIDE / runtime.LOCK).read_text())["packages"]
    assert "matplotlib" in packages["tttlib"]["depends"] and "pandas" not in packages
    assert (folder / PYODIDE / "matplotlib.whl").exists() and (folder / "CNAME").exists()
    pages = sorted(path.stem for path in folder.glob("files/*"))
    assert pages == ["00_welcome", "01_board", "02_moves", "games", "glossary", "help", "play"]
    assert "handed out separately" in (folder / "files/02_moves.ipynb").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "variables, words",
    [
        ({"PATH": ""}, "npm, which is missing"),
        ({"npm_config_offline": "true", "npm_config_cache": "empty"}, "npm could not fetch"),
        ({"PIP_NO_INDEX": "1"}, "pip could not fetch"),
    ],
)
def test_a_failure_leaves_the_earlier_site_whole(site, variables, words, monkeypatch, capsys):
    before = contents(site)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert main(["site", str(site)]) == 2
    assert words in capsys.readouterr().err and contents(site) == before


def test_an_archive_that_is_not_the_pinned_pyodide_is_refused(tmp_path, capsys):
    other_version = dict.fromkeys([*runtime.RUNTIME, runtime.LOCK], b'"0.27.0"')
    (tmp_path / "text.tgz").write_text("a page that says 404")
    for file, words in {
        str(tmp_path / "absent.tgz"): "There is no file",
        str(tmp_path / "text.tgz"): "is no tar archive",
        archive(tmp_path / "else.tar", {"README": b""}): "has no pyodide.mjs",
        archive(tmp_path / "old.tar", other_version): "another version",
    }.items():
        assert main(["site", str(tmp_path / "site"), "--pyodide", file]) == 2
        assert words in capsys.readouterr().err and not (tmp_path / "site").exists()


def test_a_folder_of_other_files_is_refused(tmp_path, capsys):
    (tmp_path / "index.html").write_text("the school's own page")
    assert main(["site", str(tmp_path)]) == 2
    assert "holds other files" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]


def test_unpacking_needs_no_filters_which_python_3_11_2_lacks(tmp_path, monkeypatch):
    monkeypatch.delattr(tarfile.TarInfo, "replace", raising=False)
    monkeypatch.delattr(tarfile.TarFile, "extract")
    files = dict.fromkeys([*runtime.RUNTIME, runtime.LOCK], f'"{runtime.VERSION}"'.encode())
    archive(tmp_path / "core.tar", files)
    runtime.unpack(tmp_path / "core.tar", tmp_path / "out")
    assert {path.name: data for path, data in contents(tmp_path / "out").items()} == files
