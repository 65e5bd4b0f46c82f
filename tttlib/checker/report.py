"""What a check found, as plain data that can cross from one process to another."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from tttlib.drawing.boards import Drawing
from tttlib.game.rules import Board


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_ATTEMPTED = "not attempted"


@dataclass(frozen=True)
class Report:
    status: Status
    fact: str  # what the function did
    details: Sequence[str] = ()  # remarks on a pass; the advice and the place of a failure
    mistake: str | None = None
    advice: str = ""  # the part of the details that explains the mistake
    line: str | None = None
    position: Drawing | None = None
    illustration: Drawing | None = None
    printed: str = ""
    code: str = ""  # repeats the failure
    cause: "Report | None" = None  # of a helper

    @property
    def board(self) -> Board | None:
        return self.position.boards[0] if self.position else None

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Report":
        """The reverse of `dataclasses.asdict`. Raises ValueError or TypeError on other data."""
        parts = {
            "status": Status,
            "position": Drawing.from_json,
            "illustration": Drawing.from_json,
            "cause": cls.from_json,
        }
        read = {name: part(fields[name]) for name, part in parts.items() if fields.get(name)}  # type: ignore[operator]
        return cls(**fields | read)
