"""How learning platforms name the files and folders in a download of a class's work."""

import contextlib
import os
import re
from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from tttlib.grading.submissions import Parts
from tttlib.grading.works import ENDING, lesson_in

ANONYMOUS = "Canvas, anonymous"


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


# A pattern's groups are fields of Owner, or `file` and `time`.
# The first that matches counts, so Canvas's, which is the least distinctive, comes last.
FORMATS = {
    # Ana_1234_assignsubmission_file_/FILE
    "Moodle": r"(?P<learner>[^/]+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+_?/?(?P<file>.*)",
    # Week 6_Ana_attempt_2026-03-29-12-05-59_FILE
    "Blackboard": r"(?P<task>[^/_]*)_(?P<learner>[^/]+?)_attempt_(?P<time>\d{4}(-\d\d){5})"
    r"(\.txt|[_/](?P<file>.*))",
    # 1234-80551 - Ana - Mar 29, 2026 1205 PM - FILE
    "Brightspace": r"(?P<id>\d+)-\d+ - (?P<learner>[^/]+?) - (?P<time>((?! - )[^/])*\d{4}[^/]*?)"
    r"( - |/)(?P<file>.*)",
    # Submitted files/Ana/Week 6/Version 2/FILE
    "Teams": r"(?i)(Submitted|(?P<draft>Working)) files/(?P<learner>[^/]+)/"
    r"((?P<task>[^/]+)/)?(Version (?P<version>\d+)/)?(?P<file>.*)",
    # LATE_anon_1234_5678_FILE
    ANONYMOUS: r"(?P<late>LATE_)?(?P<learner>anon)_(?!LATE_)(?P<id>[^\W_]+)_"
    r"([1-9]\d*_|(?=(text|link)\.html$))(?P<file>.+)",
    # Ana_LATE_1234_5678_FILE
    "Canvas": r"(?P<learner>[^/]*?)(?P<late>_LATE|_late)?_(?P<id>\d+)_"
    r"([1-9]\d*_|(?=(text|link)\.html$))(?P<file>.+)",
}
TIME_FORMATS = ["%Y-%m-%d-%H-%M-%S"] + [
    f"{day} {hour}"
    for day in ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%Y-%m-%d")
    for hour in ("%I%M %p", "%H%M")
]


def owner_by_platform(path: str) -> Owner | None:
    """Whose file or folder this is, if it has a platform's form. "/" separates the folders."""
    for platform, pattern in FORMATS.items():
        if match := re.fullmatch(pattern, path, re.DOTALL):
            found = match.groupdict(default="")
            return Owner(
                learner=found["learner"] or found["id"],
                parts=tuple(found["file"].split("/")) if found["file"] else (),
                platform=platform,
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
    time = re.sub(r" (\d{3})\b", r" 0\1", found.get("time", "").replace(",", ""))
    for time_format in TIME_FORMATS:
        with contextlib.suppress(ValueError):
            return int(f"{datetime.strptime(time, time_format):%Y%m%d%H%M%S}")
    return None


def platform_owners(paths: list[Parts]) -> dict[Parts, Owner]:
    """The owner of each path that a platform has named."""
    owners = {path: owner for path in paths if (owner := owner_by_platform("/".join(path)))}
    canvas = {path: owner for path, owner in owners.items() if owner.platform == "Canvas"}
    others = {path: owner for path, owner in owners.items() if path not in canvas}
    # People put two numbers in a name too. Canvas gives an id to one user, and to one upload.
    users = {(owner.id, owner.learner) for owner in canvas.values()}
    ids = {owner.id for owner in canvas.values()}
    uploads = {path[0].removesuffix(owner.parts[0]) for path, owner in canvas.items()}
    is_canvas = len(users) == len(ids) and len(uploads) == len(canvas)
    return (owners if is_canvas else others) | _blackboard_users(others)


def _blackboard_users(owners: dict[Parts, Owner]) -> dict[Parts, Owner]:
    """Both the task and the user may hold a "_". What all names start with is the task's."""
    by_task: dict[str, dict[Parts, Owner]] = defaultdict(dict)
    for path, owner in owners.items():
        if owner.platform == "Blackboard":
            by_task[owner.task][path] = owner
    users = {}
    for task_owners in by_task.values():
        shared = os.path.commonprefix([each.learner[:-1] for each in task_owners.values()])
        rest_of_task = shared[: shared.rfind("_") + 1]
        for path, owner in task_owners.items():
            user = owner.learner.removeprefix(rest_of_task)
            users[path] = owner._replace(learner=user, id=user)
    return users


def replaced_uploads(uploads: dict[Parts, Owner]) -> list[Parts]:
    """Those of one learner's files of which a later upload holds a new version."""
    versions: dict[tuple[str, ...], dict[Parts, int]] = defaultdict(dict)
    for path, owner in uploads.items():
        if owner.version is not None:
            versions[_role(owner)][path] = owner.version
    return [
        path
        for rivals in versions.values()
        for path, version in rivals.items()
        if version < max(rivals.values())
    ]


def _role(owner: Owner) -> tuple[str, ...]:
    """Equal for two versions of a file, such as 01_board.ipynb and 01_board (1).ipynb."""
    *folders, filename = owner.parts
    lesson = lesson_in(filename)
    if lesson and "_mine_" not in filename:
        filename = lesson + os.path.splitext(filename)[1]
    return (owner.task, *folders, filename.casefold())


def original_names(owner: Owner) -> list[Parts]:
    """Canvas turns a second upload of moves.json into moves-1.json, which may also be its name."""
    *folders, filename = owner.parts
    first_name = re.sub(r"-\d\d?(?=\.\w+$)", "", filename)
    if owner.platform != "Canvas" or folders or first_name == filename:
        return [owner.parts]
    if filename.endswith(".py"):  # no module's name has a hyphen
        return [(first_name,)]
    return [owner.parts] if re.search(ENDING, filename) else [owner.parts, (first_name,)]
