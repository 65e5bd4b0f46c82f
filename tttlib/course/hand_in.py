"""`hand_in`: all of a learner's work as one file."""

import re
import sys
import time
import zipfile
from pathlib import Path

from tttlib.checker.course import CHECKS, current
from tttlib.checker.learner_record import RECORD
from tttlib.course.copies import untouched_version

WORK = ["*.ipynb", "*.py", "*.npz", "games/*.py"]  # the folder may hold private files too
NO_WORK = re.compile(rf"\..*|.*\.zip|__pycache__|games|solutions|{CHECKS}|{RECORD}")
FILE_NAME = re.compile(r'(?!\.)[^<>:"/\\|?*\x00-\x1f]+')


def hand_in(name: str = "my_work") -> None:
    """Write NAME.zip, with your saved notebooks, your scripts and weights, and your record."""
    if sys.platform == "emscripten":  # only the page knows the latest edits
        print("On the website, choose File > All My Work.")
        return
    if not (isinstance(name, str) and FILE_NAME.fullmatch(name.strip())):
        raise ValueError(f'{name!r} cannot name a file. Write it as in ttt.hand_in("Ana Lopez").')
    zip_name = f"{name.strip().removesuffix('.zip')}.zip"
    wanted = [path for pattern in WORK for path in sorted(Path().glob(pattern)) if path.is_file()]
    paths = [path for path in wanted if not _is_as_handed_out(path)]
    if not any(path.suffix == ".ipynb" for path in paths):
        raise ValueError(f"No notebook in {Path.cwd()} has saved work in it. Save, and try again.")
    with zipfile.ZipFile(zip_name, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as work:
        for path in paths:
            work.write(path)
        work.writestr(RECORD, Path(RECORD).read_bytes() if Path(RECORD).is_file() else b"")
    for path in paths:
        saved = time.strftime("%d %B at %H:%M", time.localtime(path.stat().st_mtime))
        print(f"{path}, as saved on {saved}")
    print(f"These are in {zip_name}. Right-click it in the list of files, and choose Download.")
    others = sorted({*Path().glob("*"), *Path().glob("games/*")} - set(wanted))
    if left_out := [str(path) for path in others if not NO_WORK.fullmatch(path.name)]:
        print(f"Left out: {', '.join(left_out)}. If your work needs those, add them to the zip.")


def _is_as_handed_out(path: Path) -> bool:
    if path.parent.name != "games":
        return bool(untouched_version(path.read_bytes()))
    original = current().root / "games" / path.name
    return original.is_file() and original.read_bytes() == path.read_bytes()
