"""What `replay.js` needs, in a notebook or in a page without Python."""

from pathlib import Path
from typing import Any

from tttlib.arena.record import Record
from tttlib.arena.review import review
from tttlib.game.game import Game, Position

SCRIPT, BOARD_STYLE, STYLE = (
    Path(__file__).with_name(name).read_text(encoding="utf-8")
    for name in ("replay.js", "style.css", "replay.css")
)


def replay_data(record: Record) -> dict[str, Any]:
    """Plain data. A step is a side, its move, and what that changed in the picture."""
    game, positions = record.game, record.positions()
    shown: dict[str, Any] = {}
    changes = []
    for board, _ in positions:
        now = picture(game, board)
        changes.append({key: now[key] for key in now if now[key] != shown.get(key, " ")})
        shown |= now
    marks = [mark for _, mark in positions]
    lines = game.by_rule("winning_lines", positions[-1][0]) if record.result != "draw" else []
    return {
        "X": record.x,
        "O": record.o,
        "result": record.result,
        "opening": record.opening,
        "forfeit": record.forfeit,
        "look": game.look,
        "start": changes[0],
        "steps": list(zip(marks, map(repr, record.moves), changes[1:], strict=False)),
        "won": [f"{row},{col}" for line in lines for row, col in line],
    }


def review_data(record: Record) -> dict[str, Any]:
    found = review(record)
    data = found._asdict() | {"swaps": not record.game.keeps_turn}
    if found.better is not None:
        board, mark = record.positions()[found.turn or 0]
        child, _ = record.game.take_move(board, found.better, mark)
        data["better"] = [repr(found.better), picture(record.game, child)]
    return data


def picture(game: Game, board: Position) -> dict[str, Any]:
    rows = game.drawn_squares(board)
    texts = {f"{r},{c}": text for r, row in enumerate(rows) for c, text in enumerate(row)}
    caption = str(game.by_rule("caption", board))
    return {"rows": len(rows), "cols": len(rows[0]), "caption": caption, **texts}
