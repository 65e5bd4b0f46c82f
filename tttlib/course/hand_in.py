"""`hand_in`: all of a learner's work as one file."""

import re
import sys
import time
import zipfile
from pathlib import Path

from tttlib.checker.learner_record import RECORD
from tttlib.course.copies import untouched_version

WORK = ["*.ipynb", "*.py", "*.npz", "games/*.py"]  # the folder may hold private files too


def hand_in(name: str = "my_work") -> None:
    """Write NAME.zip, with your saved notebooks, your scripts and weights, and your record."""
    if sys.platform == "emscripten":  # only the page knows the latest edits
        print("On the website, choose File > All My Work.")
        return
    if not (isinstance(name, str) and re.fullmatch(r'[^<>:"/\\|?*\x00-\x1f.][^<>:"/\\|?*]*', name)):
        raise ValueError(f'{name!r} cannot name a file. Write it as in ttt.hand_in("Ana Lopez").')
    paths = [path for pattern in WORK for path in sorted(Path().glob(pattern))]
    paths = [path for path in paths if path.is_file() and not untouched_version(path.read_bytes())]
    if not (notebooks := [path for path in paths if path.suffix == ".ipynb"]):
        raise ValueError(f"No notebook in {Path.cwd()} has saved work in it. Save, and try again.")
    with zipfile.ZipFile(f"{name}.zip", "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as work:
        for path in paths:
            work.write(path)
        work.writestr(RECORD, Path(RECORD).read_bytes() if Path(RECORD).is_file() else b"")
    for path in notebooks:
        saved = time.strftime("%d %B at %H:%M", time.localtime(path.stat().st_mtime))
        print(f"{path}, as saved on {saved}")
    print(f"These are in {name}.zip. Right-click it in the list of files, and choose Download.")
