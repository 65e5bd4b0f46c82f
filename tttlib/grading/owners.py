"""Whose file is it? Three layouts decide that, and any other is refused.

1. A platform's download: the platform's names decide.
2. A folder each: the folder's name is the learner's.
3. A file each: the file's name, less the lesson's, is the learner's.

A folder that holds everything is left out, unless its lessons all have their own names. Then it is
one learner's.
"""

import contextlib
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NoReturn

from tttlib.checker.learner_record import RECORD
from tttlib.grading.downloads import Owner, original_names, platform_owners, replaced_uploads
from tttlib.grading.results import Learner
from tttlib.grading.submissions import File, Parts, files_in
from tttlib.grading.works import COURSE_FOLDERS, is_work, lesson_in, name_in, read_works

FILES_NAMED = 20
LAYOUTS = (
    "Give a platform's download as it came; or a folder for each learner, with the lessons under "
    "their own names; or only files with names such as Ana_06_minimax.ipynb."
)


@contextlib.contextmanager
def find_learners(source: Path, out: Path) -> Iterator[tuple[list[Learner], list[str]]]:
    """The learners, and the names of the files that are nobody's."""
    if out.resolve() == source.resolve() or out.is_file():
        raise ValueError(f"--out must be a folder of its own, and {out} is not.")
    with files_in(source) as files:
        files = _without_results(files, source, out)
        name = source.resolve().stem
        if name.casefold() == "submitted files":  # Teams's layout starts with this name
            files = [file._replace(parts=(name, *file.parts)) for file in files]
        owners = _owners(files, name)
        learners = _learners(owners)
        if not any(learner.files for learner in learners):
            raise ValueError(f"There are no submissions in {source}.")
        owned = {file.open for file in owners}  # their paths may have been shortened
        strays = [file for file in files if file.name and file.open not in owned]
        yield learners, ["/".join(file.parts) for file in strays]


def _owners(files: list[File], folder_name: str) -> dict[File, Owner]:
    work = [file for file in files if COURSE_FOLDERS.isdisjoint(file.parts[:-1]) and is_work(file)]
    loose = [file for file in work if len(file.parts) == 1]
    if named := platform_owners([file.parts for file in files]):
        if strays := [file.parts for file in work if file.parts not in named]:
            _refuse("These files lie in a platform's download, but it did not name them", strays)
        return {file: named[file.parts] for file in files if file.parts in named}
    folders = {file.parts[0] for file in files if len(file.parts) > 1}
    if not loose and len(folders) == 1:
        inside = [file._replace(parts=file.parts[1:]) for file in files if len(file.parts) > 1]
        return _owners([file for file in inside if file.parts != ("",)], folders.pop())
    if not loose:
        inside = [file for file in files if len(file.parts) > 1]
        return {file: Owner(file.parts[0], file.parts[1:]) for file in inside}
    spare = _spare_copies([file.parts for file in files])
    if _is_one_learners([file for file in work if file.parts not in spare]):
        return {file: Owner(folder_name, file.parts) for file in files}
    if loose != work:
        in_folders = [file.parts for file in work if file not in loose]
        both = [file.parts for file in loose[: FILES_NAMED // 2]] + in_folders
        _refuse("Some work lies in folders, and some beside them", both)
    if nameless := [file.parts for file in loose if not name_in(file.name)]:
        _refuse("These files' names do not say whose they are", nameless)
    # Two folders are two people, but Ana_01_board and ana_02_moves are one.
    spelling = {name_in(file.name).casefold(): name_in(file.name) for file in reversed(loose)}
    beside = [file for file in files if len(file.parts) == 1]
    names = {file: spelling.get(name_in(file.name).casefold()) for file in beside}
    return {file: Owner(name, file.parts) for file, name in names.items() if name}


def _is_one_learners(files: list[File]) -> bool:
    """True if each lesson is there once, under its own name, and in no further folder."""
    works = [work for work in read_works(files)[0] if work.lesson and not work.is_set_aside]
    if any(len(work.parts) > 1 or work.signature or "(" in work.name for work in works):
        return False
    return 0 < len(works) == len({work.lesson for work in works})


def _spare_copies(paths: list[Parts]) -> set[Parts]:
    """Beside a record and a lesson under its own name, "Untitled" is no other learner."""
    with_a_record = {path[:-1] for path in paths if path[-1] == RECORD}
    with_a_lesson = {path[:-1] for path in paths if lesson_in(path[-1]) and not name_in(path[-1])}
    desks = with_a_record & with_a_lesson
    return {path for path in paths if path[:-1] in desks and not lesson_in(path[-1])}


def _require_one_person(learner: Learner) -> None:
    """What seems to be one learner's folder or zip may hold a class."""
    works, files, _ = read_works(learner.files)
    spare = _spare_copies(list(files))
    signed = [work for work in works if work.lesson and work.parts not in spare]
    names = {work.signature.casefold() for work in signed} - {"", learner.name.casefold()}
    paths = [work.parts for work in works if work.lesson]
    if len(names) > 1 or len({path[:-1] for path in paths}) > 1:
        _refuse(f"{learner.name!r} has lessons under several names or in several folders", paths)


def _refuse(reason: str, paths: Iterable[Parts]) -> NoReturn:
    lines = [f"  {'/'.join(path)!r}" for path in paths]
    if len(lines) > FILES_NAMED:
        lines[FILES_NAMED:] = [f"  and {len(lines) - FILES_NAMED} more"]
    raise ValueError("\n".join([f"Nothing was graded. {reason}:", *lines, LAYOUTS]))


def _learners(owners: dict[File, Owner]) -> list[Learner]:
    people: dict[tuple[str, ...], list[tuple[File, Owner]]] = defaultdict(list)
    for file, owner in owners.items():
        name = unicodedata.normalize("NFC", owner.learner)  # macOS stores "é" as two characters
        people[owner.platform, owner.id, name].append((file, owner._replace(learner=name)))
    only_drafts = all(owner.draft for owner in owners.values() if owner.parts)
    learners = [_learner(uploads, only_drafts) for uploads in people.values()]
    has_one_name = len({learner.name for learner in learners}) == 1
    for learner in learners:
        # By Canvas's rule, cs_101_7_Ana and cs_101_8_Ben would be a class with one name.
        if not learner.platform or (learner.platform == "Canvas" and has_one_name):
            _require_one_person(learner)
    _tell_namesakes_apart(learners)
    return sorted(learners, key=lambda learner: learner.name.casefold())


def _learner(uploads: list[tuple[File, Owner]], drafts_count: bool) -> Learner:
    first = uploads[0][1]
    name = first.learner.encode(errors="replace").decode()
    late = any(owner.late for _, owner in uploads)
    learner = Learner(name, id=first.id, late=late, platform=first.platform)
    uploads = [(file, owner) for file, owner in uploads if file.name and owner.parts]
    handed_in = {file.parts: owner for file, owner in uploads if drafts_count or not owner.draft}
    if uploads and not handed_in:
        learner.notes.append("Nothing was handed in. The working files were not graded.")
    for path in replaced_uploads(handed_in):
        del handed_in[path]
        learner.notes.append(f"Not graded, because a later upload replaces it: {'/'.join(path)}")
    if learner.platform == "Teams" and len({owner.task for owner in handed_in.values()}) > 1:
        for path, owner in handed_in.items():  # two tasks may each have a file of one name
            handed_in[path] = owner._replace(parts=tuple(filter(None, (owner.task, *owner.parts))))
    taken = {owner.parts for owner in handed_in.values()}
    for file, _ in uploads:
        if file.parts in handed_in:
            owner = handed_in[file.parts]
            names = [each for each in original_names(owner) if each not in taken - {owner.parts}]
            learner.files += [file._replace(parts=parts) for parts in names or [owner.parts]]
    return learner


def _tell_namesakes_apart(learners: list[Learner]) -> None:
    namesakes = Counter(learner.name for learner in learners)
    for learner in learners:
        if namesakes[learner.name] > 1 and learner.id:
            learner.name += f" ({learner.id})"
    seen: Counter[str] = Counter()
    for learner in learners:
        seen[learner.name] += 1
        if seen[learner.name] > 1:
            learner.name += f" [{seen[learner.name]}]"


def _without_results(files: list[File], source: Path, out: Path) -> list[File]:
    """Leave out what an earlier run wrote among the submissions, but nobody's work."""
    if not out.resolve().is_relative_to(source.resolve()):
        return files
    place = out.resolve().relative_to(source.resolve()).parts
    inside = {file for file in files if file.parts[: len(place)] == place}
    if any(is_work(file) and not file.name.startswith("moodle_feedback") for file in inside):
        raise ValueError(f"{out} holds a learner's work. Give --out a folder of its own.")
    # The folders that only lead to the results are no learners either.
    above = {(*place[:depth], "") for depth in range(len(place))}
    return [file for file in files if file not in inside and file.parts not in above]
