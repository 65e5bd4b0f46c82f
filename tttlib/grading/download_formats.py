"""How learning platforms name the files and folders in a download of a class's work.

To add a platform, add an entry to FORMATS, and a row to the table in docs/grading.md.
"""

import re
from typing import NamedTuple


class DownloadFormat(NamedTuple):
    """`pattern` matches a whole file or folder name, and has a group for each field of Owner."""

    platform: str
    example: str  # a tested name, of a learner called Ana with the number 1234
    pattern: str


class Owner(NamedTuple):
    learner: str
    number: str  # the platform's number for the learner, which tells namesakes apart
    filename: str  # as the learner named it; empty for a folder


# The first that matches counts.
FORMATS = [
    DownloadFormat(
        platform="Moodle",
        example="Ana_1234_assignsubmission_file_06_minimax.ipynb",
        pattern=r"(?P<learner>.+?)_(?P<number>\d+)_assignsubmission_[a-z]+_?(?P<filename>.*)",
    ),
    DownloadFormat(
        platform="Canvas",
        example="Ana_LATE_1234_5678_06_minimax.ipynb",
        pattern=r"(?P<learner>.+?)(?:_LATE|_late)?_(?P<number>\d{3,})_\d{3,}_(?P<filename>.+)",
    ),
]


def owner_by_platform(name: str) -> Owner | None:
    """Whose file or folder this is, if a platform has named it."""
    for download_format in FORMATS:
        if match := re.fullmatch(download_format.pattern, name, re.DOTALL):
            return Owner(match["learner"], match["number"], match["filename"])
    return None
