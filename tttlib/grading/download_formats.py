"""How learning platforms name the files and folders in a download of a class's work.

To add a platform, add an entry to FORMATS, and a row to the table in docs/grading.md.
"""

import contextlib
import re
from datetime import datetime
from typing import NamedTuple

Parts = tuple[str, ...]  # a path in the download. A folder's own entry ends in ""


class DownloadFormat(NamedTuple):
    """`pattern` matches a whole path. Its groups are named after the fields of Owner.

    Two groups are not: `file` is the learner's own path, and `time` is a time in TIME_FORMATS.
    """

    platform: str
    example: str  # a tested path: Ana's 06_minimax.ipynb, with the id 1234 if there is one
    pattern: str


class Owner(NamedTuple):
    """What a path says about a file."""

    learner: str
    parts: Parts  # as the learner named it; empty for a receipt
    platform: str = ""
    id: str = ""  # tells namesakes apart
    late: bool = False
    task: str = ""
    version: int | None = None  # a later upload has a higher one
    draft: bool = False  # not handed in


# The first that matches counts, so Canvas's, which is the least distinctive, comes last.
FORMATS = [
    DownloadFormat(
        platform="Moodle",
        example="Ana_1234_assignsubmission_file_/06_minimax.ipynb",
        pattern=r"(?P<learner>[^/]+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+_?/?(?P<file>.*)",
    ),
    DownloadFormat(
        platform="Blackboard",
        example="Week 6_Ana_attempt_2026-03-29-12-05-59_06_minimax.ipynb",
        pattern=r"(?P<task>[^/_]*)_(?P<learner>[^/]+?)_attempt_(?P<time>\d{4}(-\d\d){5})"
        r"(\.txt|[_/](?P<file>.*))",
    ),
    DownloadFormat(
        platform="Brightspace",
        example="1234-80551 - Ana - Mar 29, 2026 1205 PM - 06_minimax.ipynb",
        pattern=r"(?P<id>\d+)-\d+ - (?P<learner>[^/]+?) - (?P<time>((?! - )[^/])*\d{4}[^/]*?)"
        r"( - |/)(?P<file>.*)",
    ),
    DownloadFormat(
        platform="Teams",
        example="Submitted files/Ana/Week 6/Version 2/06_minimax.ipynb",
        pattern=r"(?i)(Submitted|(?P<draft>Working)) files/(?P<learner>[^/]+)/"
        r"((?P<task>[^/]+)/)?(Version (?P<version>\d+)/)?(?P<file>.*)",
    ),
    DownloadFormat(
        platform="Canvas",  # graded anonymously
        example="LATE_anon_1234_5678_06_minimax.ipynb",
        pattern=r"(?P<late>LATE_)?(?P<learner>anon)_(?!LATE_)(?P<id>[^\W_]+)_"
        r"(\d+_|(?=(text|link)\.html$))(?P<file>.+)",
    ),
    DownloadFormat(
        platform="Canvas",
        example="Ana_LATE_1234_5678_06_minimax.ipynb",
        pattern=r"(?P<learner>[^/]*?)(?P<late>_LATE|_late)?_(?P<id>\d+)_"
        r"(\d+_|(?=(text|link)\.html$))(?P<file>.+)",
    ),
]
TIME_FORMATS = ["%Y-%m-%d-%H-%M-%S", "%b %d, %Y %I%M %p", "%B %d, %Y %I%M %p"]


def owner_by_platform(path: str) -> Owner | None:
    """Whose file or folder this is, if it has a platform's form. "/" separates the folders."""
    for download_format in FORMATS:
        if match := re.fullmatch(download_format.pattern, path, re.DOTALL):
            found = match.groupdict(default="")
            return Owner(
                learner=found["learner"] or found["id"],
                parts=tuple(found["file"].split("/")) if found["file"] else (),
                platform=download_format.platform,
                id=found.get("id", ""),
                late=bool(found.get("late")),
                task=found.get("task", ""),
                version=_version(found),
                draft=bool(found.get("draft")),
            )
    return None


def _version(found: dict[str, str]) -> int | None:
    if found.get("version"):
        return int(found["version"])
    # Without its zero, "115 PM" would be read as five past eleven.
    time = re.sub(r" (\d{3}) ", r" 0\1 ", found.get("time", ""))
    for time_format in TIME_FORMATS:
        with contextlib.suppress(ValueError):
            return int(f"{datetime.strptime(time, time_format):%Y%m%d%H%M%S}")
    return None
