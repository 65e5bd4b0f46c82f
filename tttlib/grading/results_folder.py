"""Writes into the results folder, which may hold the teacher's own files and open ones."""

import hashlib
import itertools
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class ResultsFolder:
    path: Path
    warnings: list[str] = field(default_factory=list)

    def write(self, name: str, content: bytes) -> Path:
        """Windows locks a file that Excel has open. Its new content then goes beside it."""
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            path.write_bytes(content)
        except (PermissionError, IsADirectoryError):
            spares = (path.with_stem(f"{path.stem} ({count})") for count in itertools.count(2))
            spare = next(each for each in spares if not each.exists())
            spare.write_bytes(content)
            self.warnings.append(
                f"{name} is out of date: it could not be replaced, perhaps because it is open in "
                f"another program. The new one is {spare.name}."
            )
            return spare
        return path

    def write_feedback(self, pages: dict[str, str]) -> None:
        """Afterwards, no page is left from an earlier run, unless someone has changed it."""
        old = sorted((self.path / "feedback").glob("*.html"))
        kept = [path for path in old if path.name not in pages and not _remove_if_ours(path)]
        for name, html in pages.items():
            content = html.encode(errors="replace")
            self.write(f"feedback/{name}", content + _seal(name, content))
        if kept:
            names = ", ".join(path.name for path in kept)
            self.warnings.append(f"Not from this run, and left as it was in feedback/: {names}.")


def _seal(name: str, content: bytes) -> bytes:
    """A page's last line. It no longer fits once the page is edited, copied or renamed."""
    digest = hashlib.sha256(name.encode(errors="replace") + content).hexdigest()
    return f"\n<!-- tttlib {digest} -->\n".encode()


def _remove_if_ours(path: Path) -> bool:
    try:
        written = path.read_bytes()
        content = written[: -len(_seal("", b""))]
        if written != content + _seal(path.name, content):
            return False
        path.unlink()
    except OSError:
        return False
    return True
