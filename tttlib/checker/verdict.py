"""What a check found, as plain data, and the one place where that becomes text and HTML."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from tttlib.drawing.boards import GREY, Drawing
from tttlib.drawing.markup import code_block, panel, paragraphs, to_html
from tttlib.game.notation import board_text
from tttlib.game.rules import Board


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_ATTEMPTED = "not attempted"
    UNCHECKED = "could not be checked"


HEADINGS = dict(zip(Status, ["Passed.", "Not yet.", "Not attempted.", "Not checked."], strict=True))
COLOURS = dict(zip(Status, ["#2da44e", "#d4a72c", GREY, GREY], strict=True))


@dataclass(frozen=True, repr=False)
class Verdict:
    """`board` is a position where the function is wrong, and `mistake` names what kind of wrong."""

    status: Status
    fact: str  # what the function did
    details: Sequence[str] = ()  # remarks on a pass; the advice and the place of a failure
    mistake: str | None = None
    advice: str = ""  # the part of the details that explains the mistake
    line: str | None = None  # to look at: one that a small edit mends, or one that crashed
    position: Drawing | None = None
    illustration: Drawing | None = None
    printed: str = ""
    code: str = ""  # repeats the failure
    cause: "Verdict | None" = None  # on a helper

    @property
    def passed(self) -> bool:
        return self.status is Status.PASSED

    @property
    def attempted(self) -> bool:
        return self.status is not Status.NOT_ATTEMPTED

    @property
    def earns_points(self) -> bool:
        """One slip costs one mark: the helper's own."""
        return self.passed or self.mistake == "broken_helper"

    @property
    def board(self) -> Board | None:
        return self.position.boards[0] if self.position else None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        lines = [f"{HEADINGS[self.status]} {self.fact}"]
        if self.board:
            lines += ["    " + " ".join(row) for row in board_text(self.board).split("/")]
        lines += self.details
        if self.illustration:
            captions = self.illustration.captions or [""] * len(self.illustration.boards)
            for board, caption in zip(self.illustration.boards, captions, strict=True):
                lines.append(f"    {board_text(board)}  {caption}".rstrip())
        if self.printed:
            lines.append(f"It printed:\n{self.printed}")
        if self.code:
            separator = "\n" if "\n" in self.code else " "
            lines.append(f"Try it yourself:{separator}{self.code}")
        if self.cause is not None:
            lines += ["", repr(self.cause)]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        def block(html: str) -> str:
            return f'<div style="margin-bottom:.6em">{html}</div>'

        words = block(f"<b>{HEADINGS[self.status]}</b> {to_html(self.fact)}")
        words += paragraphs(*self.details)
        if self.printed:
            words += paragraphs("It printed:") + code_block(self.printed)
        beside = block(self.position.picture().svg) if self.position else ""
        html = (
            '<div style="display:flex;flex-wrap:wrap;gap:0 1.2em">'
            f'<div style="flex:1 1 22em;min-width:0">{words}</div>{beside}</div>'
        )
        if self.illustration:
            html += block(self.illustration.picture().svg)
        if self.code:
            html += paragraphs("Try it yourself:") + code_block(self.code)
        if self.cause is not None:
            html += block(self.cause._repr_html_())
        return panel(html, COLOURS[self.status])
