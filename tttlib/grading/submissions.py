"""Finds the learners and their files in a folder or a zip. A zip is read, never unpacked."""

import contextlib
import io
import os
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from tttlib.course.lessons import lesson_exercises, sources
from tttlib.grading.download_formats import Owner, owner_by_platform

MAX_FILE_MB, MAX_ZIP_MB, MAX_ZIP_ENTRIES = 25, 2000, 100_000
CLUTTER = {"__MACOSX", "__pycache__", "venv", "site-packages", "Thumbs.db", "desktop.ini"}
COURSE_FOLDERS = {"notebooks", "tic-tac-toe", "solutions"}
COPY_MARKS = r"(?i)^copy[ _]of[ _]|\s*\(\d+\)|[ _-]+copy ?\d*$|_mine_\d+$"


class File(NamedTuple):
    parts: tuple[str, ...]
    size: int
    open: Callable[[], bytes]

    @property
    def name(self) -> str:
        return self.parts[-1]

    def read(self) -> bytes:
        if self.size > MAX_FILE_MB * 2**20:
            raise ValueError(f"it is too large, at over {MAX_FILE_MB} MB")
        try:
            return self.open()
        except Exception as error:  # zipfile has many: a bad checksum, a password, a method
            raise ValueError(f"it could not be opened ({type(error).__name__})") from error


@dataclass
class Learner:
    name: str
    files: list[File] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    id: str = ""  # on the learning platform
    late: bool = False
    platform: str = ""  # the name of its download format


@contextlib.contextmanager
def find_learners(source: Path, out: Path) -> Iterator[list[Learner]]:
    with contextlib.ExitStack() as stack:
        if source.is_dir():
            files = list(_folder_files(source, out.resolve()))
        elif zipfile.is_zipfile(source):
            files = zip_files(stack.enter_context(_open_zip(source)))
        elif source.exists():
            raise ValueError(f"{source} is neither a folder nor a complete zip file.")
        else:
            raise ValueError(f"{source} does not exist.")
        learners = _group(files, source.resolve().stem)
        if not any(learner.files for learner in learners):
            raise ValueError(f"There are no submissions in {source}.")
        yield learners


def _open_zip(source: Path | io.BytesIO) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(source)
    except zipfile.BadZipFile as error:
        raise ValueError(f"The zip file is damaged: {error}") from error


def _is_clutter(name: str) -> bool:
    return name in CLUTTER or name.startswith(".")


def _folder_files(root: Path, out: Path) -> Iterator[File]:
    """Every file, and an entry with an empty name for each folder, so that empty ones count."""
    for place, folders, names in os.walk(root):
        folder = Path(place)
        folders[:] = sorted(
            f for f in folders if not _is_clutter(f) and (folder / f).resolve() != out
        )
        parts = folder.relative_to(root).parts
        yield from (File((*parts, name, ""), 0, bytes) for name in folders)
        for path in (folder / name for name in sorted(names) if not _is_clutter(name)):
            if path.is_file():
                yield File((*parts, path.name), path.stat().st_size, path.read_bytes)


def zip_files(archive: zipfile.ZipFile) -> list[File]:
    entries = archive.infolist()
    if len(entries) > MAX_ZIP_ENTRIES or sum(e.file_size for e in entries) > MAX_ZIP_MB * 2**20:
        raise ValueError(
            f"The zip file is too large: the limits are {MAX_ZIP_MB} MB unpacked, "
            f"and {MAX_ZIP_ENTRIES:,} entries."
        )

    def read(entry: zipfile.ZipInfo) -> bytes:
        with archive.open(entry) as file:
            return file.read(entry.file_size)  # no more than it claims to hold

    files = []
    for entry in entries:
        name = entry.filename
        if not entry.flag_bits & 0x800:  # macOS writes UTF-8 without saying so
            with contextlib.suppress(UnicodeError):
                name = name.encode("cp437").decode()
        *folders, last = name.replace("\\", "/").split("/")
        parts = (*(part for part in folders if part.strip(".")), last)
        if not any(map(_is_clutter, parts)):
            files.append(File(parts, entry.file_size, partial(read, entry)))
    return files


def unpacked(file: File) -> list[File]:
    """The files in a zip that a learner handed in."""
    inner = zip_files(_open_zip(io.BytesIO(file.read())))
    return [each._replace(parts=file.parts + each.parts) for each in inner if each.name]


def _group(files: list[File], fallback_name: str) -> list[Learner]:
    while _is_wrapper(files):
        files = [file._replace(parts=file.parts[1:]) for file in files if file.parts[1:] != ("",)]
    prefix = _shared_prefix([file.name for file in files if len(file.parts) == 1])
    learners: dict[tuple[str, str], Learner] = {}
    for file in files:
        in_folder = len(file.parts) > 1
        name, number, rest = _owner(file.parts[0], in_folder, prefix)
        if not in_folder and not number and not _is_work(rest):
            print(f"Passed over {rest!r}: it is no notebook, and in no learner's folder.")
            continue
        name = unicodedata.normalize("NFC", name or fallback_name)
        name = name.encode(errors="replace").decode()
        learner = learners.setdefault(
            (name if in_folder else name.casefold(), number), Learner(name)
        )
        if file.name:
            learner.files.append(file._replace(parts=file.parts[1:] if in_folder else (rest,)))
    namesakes = Counter(learner.name for learner in learners.values())
    for (_, number), learner in learners.items():
        if namesakes[learner.name] > 1 and number:
            learner.name += f" ({number})"
    return sorted(learners.values(), key=lambda learner: learner.name.casefold())


def _is_wrapper(files: list[File]) -> bool:
    """True if everything lies in one folder that holds a class, not one learner's work."""
    tops = {file.parts[0] if len(file.parts) > 1 else "" for file in files}
    if len(tops) != 1 or "" in tops or _owner(tops.pop(), True).number:
        return False
    if {file.parts[1] for file in files if len(file.parts) > 2} - COURSE_FOLDERS:
        return True
    loose = [file.name for file in files if len(file.parts) == 2 and _is_work(file.name)]
    prefix = _shared_prefix(loose)
    owners = [_owner(name, False, prefix) for name in loose]
    names = {name.casefold() for name, _, _ in owners}
    return any(number for _, number, _ in owners) or (len(names) > 1 and "" not in names)


def _is_work(filename: str) -> bool:
    return filename.lower().endswith((".ipynb", ".py", ".zip")) or lesson_in(filename) is not None


def _owner(name: str, is_folder: bool, prefix: str = "") -> Owner:
    if owner := owner_by_platform(name):
        return owner
    if is_folder:
        return Owner(name, number="", filename="")
    before, after = _around_lesson(name)
    learner = after if before.casefold() in ("", prefix) else before
    return Owner(learner, number="", filename=name)


def _shared_prefix(filenames: list[str]) -> str:
    """The "hw" of hw_03_winner_Ana and hw_03_winner_Ben: it names the task, not a learner."""
    work = list(filter(_is_work, filenames))
    pairs = list(map(_around_lesson, work))
    befores = {before.casefold() for before, _ in pairs}
    repeats_a_lesson = len(set(map(lesson_in, work))) < len(work)
    is_shared = len(befores) == 1 and all(after for _, after in pairs) and repeats_a_lesson
    return befores.pop() if is_shared else ""


def _around_lesson(filename: str) -> tuple[str, str]:
    """What stands before the lesson in a file's name, and what stands after it."""
    stem = re.sub(COPY_MARKS, "", Path(filename).stem)
    for pattern in _lesson_patterns():
        before, *after = re.split(rf"(?i)[ _.-]*{pattern}(?:-\d+$)?[ _.-]*", stem, maxsplit=1)
        if after:
            return before, after[0]
    return stem, ""


@cache
def _lesson_patterns() -> list[str]:
    """From the surest way of naming a lesson to the least sure."""
    pairs = [name.partition("_")[::2] for name in sources() if "_" in name]
    full = "|".join(
        f"0?{int(number)}[ _.-]*{words.replace('_', '[ _-]?')}" for number, words in pairs
    )
    titles = "|".join(words.replace("_", "[ _-]?") for _, words in pairs)
    return [
        rf"(?:lesson[ _-]?)?(?:{full})",
        r"lesson[ _-]?\d\d?",
        rf"(?<![^\W_])(?:{titles}|play)$",
    ]


def lesson_in(filename: str) -> str | None:
    """The lesson that a file's name points to."""
    for lesson in reversed(lesson_exercises()):
        number, _, words = lesson.partition("_")
        if re.search(
            rf"(?i)lesson[ _-]?0?{int(number)}(?!\d)|{number}[ _.-]*{words.replace('_', '.?')}",
            filename,
        ):
            return lesson
    return None
