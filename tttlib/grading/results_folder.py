"""Writes a run's files all together or not at all, and over nothing that a teacher has edited."""

import contextlib
import hashlib
import json
import tempfile
from pathlib import Path

RECORD = ".tttlib-written.json"  # the digest of each file, as we wrote it


class ResultsFolder:
    """It may hold the teacher's own files, and files that are open."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.warnings: list[str] = []
        self._new: dict[str, bytes] = {}
        self._asked: set[str] = set()
        self._digests: dict[str, str] = {}
        with contextlib.suppress(OSError, ValueError):
            self._digests = json.loads((path / RECORD).read_bytes())

    def add(self, name: str, content: bytes) -> str:
        """Returns the name that it will have."""
        place, count = name, 1
        while (self.path / place).exists() and not self._is_replaceable(place):
            count += 1
            place = name.replace(".", f" ({count}).")
        if place != name:
            self.warnings.append(
                f"{name} may be edited or open, and was kept. The new one is {place}."
            )
        self._asked.add(name)
        self._new[place] = content
        return place

    def left_over(self, pattern: str) -> list[str]:
        names = (path.relative_to(self.path).as_posix() for path in self.path.glob(pattern))
        return sorted(set(names) - self._asked - set(self._new))

    def save(self) -> None:
        digests = self._digests | {name: _digest(content) for name, content in self._new.items()}
        drafts = {}
        try:
            for name, content in (self._new | {RECORD: json.dumps(digests).encode()}).items():
                path = self.path / name
                path.parent.mkdir(parents=True, exist_ok=True)
                drafts[path] = path.with_name(f".{path.name}.new")
                drafts[path].write_bytes(content)
        except BaseException:
            for draft in drafts.values():
                draft.unlink(missing_ok=True)
            raise
        for path, draft in drafts.items():
            while draft.exists():
                with contextlib.suppress(KeyboardInterrupt):  # half a set is worse than either
                    draft.replace(path)

    def _is_replaceable(self, name: str) -> bool:
        # Windows refuses to open a file for writing while Excel has it open.
        with contextlib.suppress(OSError), (self.path / name).open("r+b") as file:
            return _digest(file.read()) == self._digests.get(name)
        return False


def require_writable(path: Path) -> None:
    path.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=path).close()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
