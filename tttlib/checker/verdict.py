"""The one place where a report becomes text and HTML."""

from dataclasses import dataclass

from tttlib.checker.report import Report, Status
from tttlib.drawing.boards import GREY
from tttlib.drawing.markup import code_block, panel, paragraphs, to_html
from tttlib.game.notation import board_text
from tttlib.game.rules import Board

HEADINGS = {
    Status.PASSED: "Passed.",
    Status.FAILED: "Not yet.",
    Status.NOT_ATTEMPTED: "Not attempted.",
}
COLOURS = {Status.PASSED: "#2da44e", Status.FAILED: "#d4a72c", Status.NOT_ATTEMPTED: GREY}


@dataclass(frozen=True, repr=False)
class Verdict:
    """`board` is a position where the function is wrong, and `mistake` names what kind of wrong."""

    passed: bool
    board: Board | None
    mistake: str | None
    attempted: bool
    _report: Report

    @property
    def line(self) -> str | None:
        """The text of the line to look at: one that a small edit mends, or one that crashed."""
        return self._report.line

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return as_text(self._report)

    def _repr_html_(self) -> str:
        return as_html(self._report)


def verdict_of(report: Report) -> Verdict:
    passed, attempted = report.status is Status.PASSED, report.status is not Status.NOT_ATTEMPTED
    return Verdict(passed, report.board, report.mistake, attempted, report)


def as_text(report: Report) -> str:
    lines = [f"{HEADINGS[report.status]} {report.fact}"]
    if report.board:
        lines += ["    " + " ".join(row) for row in board_text(report.board).split("/")]
    lines += report.details
    if report.illustration:
        captions = report.illustration.captions or [""] * len(report.illustration.boards)
        for board, caption in zip(report.illustration.boards, captions, strict=True):
            lines.append(f"    {board_text(board)}  {caption}".rstrip())
    if report.printed:
        lines.append(f"It printed:\n{report.printed}")
    if report.code:
        separator = "\n" if "\n" in report.code else " "
        lines.append(f"Try it yourself:{separator}{report.code}")
    if report.cause:
        lines += ["", as_text(report.cause)]
    return "\n".join(lines)


def as_html(report: Report) -> str:
    def block(html: str) -> str:
        return f'<div style="margin-bottom:.6em">{html}</div>'

    words = block(f"<b>{HEADINGS[report.status]}</b> {to_html(report.fact)}")
    words += paragraphs(*report.details)
    if report.printed:
        words += paragraphs("It printed:") + code_block(report.printed)
    beside = block(report.position.picture().svg) if report.position else ""
    html = (
        '<div style="display:flex;flex-wrap:wrap;gap:0 1.2em">'
        f'<div style="flex:1 1 22em;min-width:0">{words}</div>{beside}</div>'
    )
    if report.illustration:
        html += block(report.illustration.picture().svg)
    if report.code:
        html += paragraphs("Try it yourself:") + code_block(report.code)
    if report.cause:
        html += block(as_html(report.cause))
    return panel(html, COLOURS[report.status])
