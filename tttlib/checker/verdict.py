"""The outcome of a check, as text and as HTML."""

from collections.abc import Sequence
from dataclasses import dataclass

from tttlib.markup import code_block, panel, paragraphs, to_html
from tttlib.notation import board_text
from tttlib.picture import GREY, Picture
from tttlib.rules import Board


@dataclass(frozen=True, repr=False)
class Report:
    """What a verdict has to say."""

    sentences: Sequence[str]
    picture: Picture | None = None
    illustration: Picture | None = None
    printed: str = ""
    code: str = ""
    cause: "Verdict | None" = None


@dataclass(frozen=True, repr=False)
class Verdict:
    """`board` is a position where the function is wrong, and `mistake` names what kind of wrong."""

    passed: bool
    board: Board | None
    mistake: str | None
    attempted: bool
    _report: Report

    def __bool__(self) -> bool:
        return self.passed

    def _heading(self) -> tuple[str, str]:
        if self.passed:
            return "Passed.", "#2da44e"
        return ("Not yet.", "#d4a72c") if self.attempted else ("Not attempted.", GREY)

    def __repr__(self) -> str:
        report = self._report
        lines = [f"{self._heading()[0]} {report.sentences[0]}"]
        if self.board:
            lines += ["    " + " ".join(row) for row in board_text(self.board).split("/")]
        lines += report.sentences[1:]
        lines += [report.illustration.text] if report.illustration else []
        lines += [f"It printed:\n{report.printed}"] if report.printed else []
        separator = "\n" if "\n" in report.code else " "
        lines += [f"Try it yourself:{separator}{report.code}"] if report.code else []
        lines += ["", repr(report.cause)] if report.cause is not None else []
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        report, (heading, colour) = self._report, self._heading()
        words = f'<p style="margin:0 0 .6em"><b>{heading}</b> {to_html(report.sentences[0])}</p>'
        words += paragraphs(*report.sentences[1:])
        if report.printed:
            words += paragraphs("It printed:") + code_block(report.printed)
        content = f'<div style="flex:1 1 22em;min-width:0">{words}</div>'
        if report.picture:
            content += f'<div style="margin-bottom:.6em">{report.picture.svg}</div>'
        content = f'<div style="display:flex;flex-wrap:wrap;gap:0 1.2em">{content}</div>'
        if report.illustration:
            content += f'<div style="margin-bottom:.6em">{report.illustration.svg}</div>'
        if report.code:
            content += paragraphs("Try it yourself:") + code_block(report.code)
        if report.cause is not None:
            content += f'<div style="margin-bottom:.6em">{report.cause._repr_html_()}</div>'
        return panel(content, colour)
