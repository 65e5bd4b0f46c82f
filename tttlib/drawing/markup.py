"""Messages as safe HTML."""

import re
import reprlib
from dataclasses import dataclass
from html import escape

_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxtuple = 9
_SHORT.maxstring = _SHORT.maxother = 60


@dataclass(frozen=True, repr=False)
class Message:
    """HTML for Jupyter, and plain text for everywhere else."""

    html: str
    text: str

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.text


def to_html(text: str) -> str:
    """Escape the text, and set what stands in `backticks` as code."""
    return re.sub(r"`([^`]*)`", r"<code>\1</code>", escape(text))


def paragraphs(*texts: str) -> str:
    return "".join(f'<p style="margin:0 0 .6em">{to_html(text)}</p>' for text in texts if text)


def code_block(text: str) -> str:
    return (
        '<pre style="margin:0 0 .6em;padding:.4em .6em;white-space:pre-wrap;line-height:1.35;'
        f'background:rgba(128,128,128,.14);border-radius:4px">{escape(text)}</pre>'
    )


def first_lines(printed: str, count: int = 8) -> str:
    lines = [line[:100] for line in printed.splitlines()]
    if len(lines) > count:
        lines[count:] = ["..."]
    return "\n".join(lines)


def panel(content: str, colour: str) -> str:
    """A box with a coloured edge. Its text takes the theme's colour."""
    return (
        f'<div style="border-left:5px solid {colour};padding:.6em 1em .1em;max-width:54em;'
        f'line-height:1.5;background:rgba(128,128,128,.07)">{content}</div>'
    )


def brief(value: object) -> str:
    """A value as code in a message, cut short if it is long."""
    try:
        return f"`{_SHORT.repr(value).replace('`', '')}`"
    except ValueError:
        return "a huge number"
