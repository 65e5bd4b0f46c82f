"""The package's shape: a folder for each job, imports that point one way, and a small core."""

import ast
import functools
import graphlib
import importlib.util
import inspect
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import jedi
import pytest
from support import NOTEBOOKS, ROOT

import tttlib
import tttlib.judging

PACKAGE = ROOT / "tttlib"
# A folder may import only those before it.
FOLDERS = [
    "game",
    "ai",
    "drawing",
    "learner_code",
    "arena",
    "checker",
    "views",
    "course",
    "grading",
    "authoring",
]
CORE_LINES = 1300


def nodes(folder):
    """Every piece of syntax in a folder, with its file. "" is the top of the package."""
    paths = (PACKAGE / folder).rglob("*.py") if folder else PACKAGE.glob("*.py")
    for path in sorted(paths):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            yield path.relative_to(ROOT), node


def imported(path, node):
    """The full dotted names that a statement imports from tttlib."""
    names = []
    if isinstance(node, ast.Import):
        names = [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom):
        written = "." * node.level + (node.module or "")
        module = importlib.util.resolve_name(written, ".".join(path.parent.parts))
        names = [f"{module}.{alias.name}" for alias in node.names]
    return [name for name in names if name.split(".")[0] == "tttlib"]


def folder_of(name):
    return name.removeprefix("tttlib.").split(".")[0]


def is_private(name):
    """One underscore in front. Hooks such as `__name__` and `_repr_html_` are for everybody."""
    return name.startswith("_") and not name.endswith("_")


@functools.cache
def private_names_defined_in(folder):
    names = set()
    for _, node in nodes(folder):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            if ast.unparse(node.value) == "self":
                names.add(node.attr)
    return set(filter(is_private, names))


def field_used(node):
    """The name in `other.name`, `getattr(other, "name")` or `Other(name=...)`, or None."""
    if isinstance(node, ast.Attribute):
        return node.attr
    if isinstance(node, ast.keyword):
        return node.arg
    if isinstance(node, ast.Call) and ast.unparse(node.func) in ("getattr", "setattr"):
        return getattr(node.args[1], "value", None)
    return None


def test_every_folder_has_a_place_in_the_order():
    found = {path.relative_to(PACKAGE).parts[0] for path in PACKAGE.glob("*/**/*.py")}
    assert found == set(FOLDERS)


@pytest.mark.parametrize("folder", FOLDERS)
def test_imports_point_one_way(folder):
    allowed = FOLDERS[: FOLDERS.index(folder) + 1]
    # The top of the package hands on names from as far down as `views`, so it comes after that.
    if "views" in allowed[:-1]:
        allowed += ["tttlib", *tttlib.__all__]
    wrong = [
        f"{path}:{node.lineno} imports {name}"
        for path, node in nodes(folder)
        for name in imported(path, node)
        if folder_of(name) not in allowed
    ]
    assert wrong == []


@pytest.mark.parametrize("folder", [*FOLDERS, ""])
def test_private_names_stay_in_their_folder(folder):
    foreign = set().union(*map(private_names_defined_in, FOLDERS))
    foreign -= private_names_defined_in(folder)
    wrong = []
    for path, node in nodes(folder):
        if field_used(node) in foreign:
            wrong.append(f"{path}:{node.lineno} uses {field_used(node)}")
        for name in imported(path, node):
            if folder_of(name) != folder and any(map(is_private, name.split("."))):
                wrong.append(f"{path}:{node.lineno} imports {name}")
    assert wrong == []


def test_no_modules_import_each_other_in_a_circle():
    """Annotations may: an exercise has a judge, whose functions are given an examiner."""
    imports, for_annotations = {}, set()
    for path, node in (each for folder in FOLDERS for each in nodes(folder)):
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            for_annotations.update(node.body)
        if node in for_annotations:
            continue
        names = imported(path, node)
        modules = [*names, *(name.rpartition(".")[0] for name in names)]
        imports.setdefault(".".join(path.with_suffix("").parts), set()).update(modules)
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) > len(FOLDERS)


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("exercises/*.py")), ids=lambda p: p.stem)
def test_our_exercises_use_only_what_a_teacher_is_shown(path):
    """`tttlib new` copies them, so what they use has to stay."""
    docs = " ".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    shown = set(re.findall(r"(?:`(?!ttt\.)|\bttt\.)(\w+)", docs))
    allowed = {f"tttlib.{name}" for name in shown.intersection(tttlib.__all__)}
    allowed |= {f"tttlib.judging.{name}" for name in shown.intersection(vars(tttlib.judging))}
    used, source = set(), path.read_text(encoding="utf-8")
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            used |= {each.name for each in node.names if ast.unparse(each) != "tttlib as ttt"}
        elif isinstance(node, ast.ImportFrom) and node.level != 1:
            used |= {f"{node.module}.{each.name}" for each in node.names}
    used |= {f"tttlib.{name}" for name in re.findall(r"\bttt\.(\w+)", source)}
    everywhere = {*sys.stdlib_module_names, "ipywidgets", "numpy"}
    assert {name for name in used if name.split(".")[0] not in everywhere} - allowed == set()


def test_a_best_move_loads_only_the_small_core():
    program = (
        "import sys, tttlib\n"
        "tttlib.best_move(tttlib.new_board())\n"
        "for module in list(sys.modules.values()):\n"
        "    print(getattr(module, '__file__', None))"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    loaded = [Path(line) for line in printed.splitlines()]
    ours = [path for path in loaded if path.is_relative_to(PACKAGE)]
    assert {path.relative_to(PACKAGE).parts[0] for path in ours} == {"__init__.py", "game", "ai"}
    assert sum(len(path.read_text(encoding="utf-8").splitlines()) for path in ours) < CORE_LINES
    heavy = {"IPython", "ipywidgets", "matplotlib", "nbformat", "numpy"}
    assert heavy.isdisjoint(path.parent.name for path in loaded)


@pytest.mark.parametrize("folder", FOLDERS)
def test_the_tests_mirror_the_folders(folder):
    assert list((ROOT / "tests" / folder).glob("test_*.py"))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """Our package as an editor sees it. Jedi's cache has no lock, so each worker has its own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jedi.settings, "cache_directory", tmp_path_factory.mktemp("jedi"))
        yield jedi.Project(ROOT)


@pytest.mark.parametrize("name", tttlib.__all__)
def test_an_editor_finds_each_name_with_its_signature_and_help(name, project):
    value = getattr(tttlib, name)
    script = jedi.Script(f"import tttlib as ttt\nttt.{name}(", project=project)
    assert script.goto(2, 5, follow_imports=True)[0].module_name.startswith("tttlib.")
    if inspect.isfunction(value) and value.__name__ == name:
        [signature] = script.get_signatures()
        assert {each.name for each in signature.params} >= set(
            value.__code__.co_varnames[: value.__code__.co_argcount]
        )
        assert signature.docstring(raw=True)


def test_the_version_is_the_changelogs_first_heading():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"][
        "version"
    ]
    assert (
        re.findall(r"(?m)^## (.*)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"))[0]
        == version
    )
