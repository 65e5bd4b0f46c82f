"""Finds each submission's row in a gradebook. What is not certain is left to the teacher."""

import re
import unicodedata
from collections import defaultdict
from typing import NamedTuple

from tttlib.grading.downloads import ANONYMOUS
from tttlib.grading.gradebook_formats import Entry, Gradebook
from tttlib.grading.results import Learner

LATIN = re.compile(r"LATIN SMALL (LETTER|LIGATURE) (DOTLESS )?(?P<plain>\w\w?)( WITH .*)?")


class Match(NamedTuple):
    learner: Learner
    entries: list[Entry]  # one, or a group's members. With a problem, those that it could be
    problem: str = ""
    is_group: bool = False


def match_learners(everyone: list[Learner], book: Gradebook) -> list[Match]:
    by_name = defaultdict(list)
    for entry in book.entries:
        for spelling in _spellings(entry.name) | set(map(_id_key, entry.aliases)):
            by_name[spelling].append(entry)
    by_name.pop("", None)
    matches = []
    for learner in everyone:
        name = name_without_id(learner)
        named = by_name.get("".join(_words(name))) or by_name.get(_id_key(name), [])
        matches.append(_match(learner, named, book))
    claims = defaultdict(list)
    for match in matches:
        if not match.problem:
            for entry in match.entries:
                claims[entry.row.line].append(match)
    return [match if match.problem else _unless_contested(match, claims) for match in matches]


def require_places(everyone: list[Learner], book: Gradebook) -> None:
    """Raise, before any grading, if these learners' marks cannot go into this gradebook."""
    if any(learner.platform == ANONYMOUS for learner in everyone):
        raise ValueError(
            "This download is anonymous. Its ids are not those of the gradebook, and Canvas takes "
            "no import for anonymous work until it is posted. Grade without --gradebook, and "
            "enter the marks from grades.csv in SpeedGrader."
        )
    matches = match_learners(everyone, book)
    if all(match.problem for match in matches):
        example = f"{matches[0].learner.name}: {matches[0].problem}"
        raise ValueError(f"No submission can be placed in the gradebook. For one, {example}.")


def name_without_id(learner: Learner) -> str:
    """Namesakes carry their id in brackets."""
    return learner.name.removesuffix(f" ({learner.id})")


def _match(learner: Learner, named: list[Entry], book: Gradebook) -> Match:
    same_platform = bool(book.platform) and learner.platform.startswith(book.platform)
    numbered = _with_id(learner.id, book, same_platform)
    words = _words(name_without_id(learner))
    members = [entry for entry in book.entries if words in map(_words, entry.groups)]
    is_another = same_platform and numbered and not _is_called(numbered[0], words)
    # Moodle puts a group's number where a participant's would stand.
    if words and members and (is_another or not numbered):
        return Match(learner, members, is_group=True)
    if is_another:
        problem = f"the row with its id belongs to {numbered[0].name}"
        return Match(learner, [], f"{problem}. If it is a group's, enter each member's mark")
    if numbered and named and not same_platform:
        # The school's own numbers may meet a platform's by chance.
        agreed = [entry for entry in numbered if entry in named]
        if not agreed:
            return Match(learner, numbered + named, "its id and its name point to different rows")
        numbered = agreed
    entries = numbered or named
    if not entries:
        return Match(
            learner, [], "no row has this id or name, so give the work the name that its row has"
        )
    if len(entries) > 1:
        lines = ", ".join(str(entry.row.line) for entry in entries)
        return Match(learner, entries, f"it fits the rows on lines {lines}")
    if same_platform and learner.id and entries[0].id and not numbered:
        problem = f"its id is {learner.id}, but the row with this name has the id {entries[0].id}"
        return Match(learner, entries, problem)
    return Match(learner, entries)


def _is_called(entry: Entry, words: list[str]) -> bool:
    """Moodle may put a group's name in front, or hide the name behind "Participant"."""
    names = [entry.name, *entry.aliases, entry.row.cell(0).removesuffix(entry.id), "participant"]
    is_spelt = any("".join(words) in _spellings(name) for name in names)
    return is_spelt or words == [entry.id] or set(_words(entry.name)) <= set(words)


def _with_id(number: str, book: Gradebook, same_platform: bool) -> list[Entry]:
    key = _id_key(number)
    if not key:
        return []
    if same_platform:
        return [entry for entry in book.entries if key == _id_key(entry.id)]
    return [entry for entry in book.entries if key in map(_id_key, entry.aliases)]


def _unless_contested(match: Match, claims: dict[int, list[Match]]) -> Match:
    rivals = [
        other.learner.name
        for entry in match.entries
        for other in claims[entry.row.line]
        if other is not match
    ]
    if rivals:
        return match._replace(problem=f"its row also fits the work of {', '.join(rivals)}")
    return match


def _id_key(text: str) -> str:
    """A spreadsheet drops leading zeros."""
    return text.strip().casefold().lstrip("0")


def _words(name: str) -> list[str]:
    """Without case, accents or punctuation, which platforms drop from a file's name."""
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    return "".join(map(_as_typed, plain)).split()


def _as_typed(letter: str) -> str:
    """Unicode does not take "ł" or "ø" apart, but its names for them hold the plain letter."""
    if latin := LATIN.fullmatch(unicodedata.name(letter, "")):
        return latin["plain"].lower()
    return letter if unicodedata.category(letter)[0] in "LMN" else " "


def _spellings(name: str) -> set[str]:
    """The name "Lopez, Ana Maria" is also "Ana Maria Lopez", and "lopezanamaria" in Canvas."""
    words = _words(name)
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}
