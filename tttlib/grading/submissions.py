"""The files in a folder or a zip of submissions. A zip is read, never unpacked."""

import contextlib
import io
import os
import re
import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

Parts = tuple[str, ...]  # a path. A folder's own entry ends in ""
Files = dict[Parts, bytes]
MAX_FILE_MB, MAX_ZIP_MB, MAX_ZIP_ENTRIES = 25, 2000, 100_000
CLUTTER = {"__MACOSX", "__pycache__", "venv", "site-packages", "Thumbs.db", "desktop.ini"}
REFUSED_BY_SOME_SYSTEM = re.compile(
    r'(?i)[<>:"/\\|?*\x00-\x1f\ud800-\udfff]|[. ]$|^(?=(con|prn|aux|nul|(com|lpt)\d) *(\.|$))'
)
LEAST_FREE_MB = 10
LONGEST_NAME = 60


class File(NamedTuple):
    parts: Parts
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


@contextlib.contextmanager
def files_in(source: Path) -> Iterator[list[File]]:
    if source.is_dir():
        yield list(_folder_files(source))
    elif zipfile.is_zipfile(source):
        with _open_zip(source) as archive:
            yield _zip_files(archive)
    elif source.exists():
        raise ValueError(f"{source} is neither a folder nor a complete zip file.")
    else:
        raise ValueError(f"{source} does not exist.")


def _open_zip(source: Path | io.BytesIO) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(source)
    except zipfile.BadZipFile as error:
        raise ValueError(f"The zip file is damaged: {error}") from error


def _is_clutter(name: str) -> bool:
    return name in CLUTTER or name.startswith(".")


def _folder_files(root: Path) -> Iterator[File]:
    """Every file, and an entry with an empty name for each folder, so that empty ones count."""
    for place, folders, names in os.walk(root, onerror=_fail):
        folder = Path(place)
        folders[:] = sorted(name for name in folders if not _is_clutter(name))
        parts = folder.relative_to(root).parts
        yield from (File((*parts, name, ""), 0, bytes) for name in folders)
        for path in (folder / name for name in sorted(names) if not _is_clutter(name)):
            if path.is_file() or not path.exists():  # a link to nowhere is an unreadable file
                size = path.stat().st_size if path.exists() else 0
                yield File((*parts, path.name), size, path.read_bytes)


def _fail(error: OSError) -> None:
    raise error


def _zip_files(archive: zipfile.ZipFile) -> list[File]:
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
    inner = _zip_files(_open_zip(io.BytesIO(file.read())))
    return [each._replace(parts=file.parts + each.parts) for each in inner if each.name]


def scratch_path(parts: Parts) -> str:
    """A relative path that stays inside its folder, whatever names a zip holds."""
    return "/".join(REFUSED_BY_SOME_SYSTEM.sub("_", part[-LONGEST_NAME:]) or "_" for part in parts)


@contextlib.contextmanager
def scratch_copy(files: Files) -> Iterator[Path]:
    """A folder for a worker. A learner's notebooks run in its `work`."""
    with tempfile.TemporaryDirectory(prefix="tttlib-", ignore_cleanup_errors=True) as name:
        for parts, content in files.items():
            path = Path(name, "work", scratch_path(parts))
            # A zip may hold a file and a folder of the same name.
            with contextlib.suppress(FileExistsError, NotADirectoryError, IsADirectoryError):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
        yield Path(name).resolve()
        if shutil.disk_usage(name).free < LEAST_FREE_MB * 2**20:  # right code may have failed
            raise OSError(f"The disk with {tempfile.gettempdir()} is full. Free some space.")
