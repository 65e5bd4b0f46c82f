"""The scratch copy of a learner's files, in which their notebooks run."""

import contextlib
import re
from pathlib import Path

Files = dict[tuple[str, ...], bytes]  # by the parts of their paths
REFUSED_BY_SOME_SYSTEM = re.compile(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]|[. ]$')
LONGEST_NAME = 60


def scratch_path(parts: tuple[str, ...]) -> str:
    """A relative path that stays inside its folder, whatever names a zip holds."""
    return "/".join(REFUSED_BY_SOME_SYSTEM.sub("_", part[-LONGEST_NAME:]) or "_" for part in parts)


def write_files(folder: Path, files: Files) -> None:
    for parts, content in files.items():
        path = folder / scratch_path(parts)
        with contextlib.suppress(OSError):  # such as a file and a folder of the same name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
