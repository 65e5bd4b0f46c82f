"""`export_game`: one web page in which anyone can play a learner's 3x3 player."""

import base64
import math
import random
import string
from collections import Counter
from html import escape
from pathlib import Path

import ipywidgets as widgets

from tttlib.arena.referee import Contestant, Referee, as_player
from tttlib.checker.verdict import Status, Verdict
from tttlib.drawing.boards import Drawing
from tttlib.drawing.markup import brief
from tttlib.drawing.progress import Progress
from tttlib.game.game import Game
from tttlib.game.notation import board_code, board_text
from tttlib.game.rules import Board, Move, Player, after, empty_cells, game_result, new_board
from tttlib.learner_code.faults import NOT_WRITTEN, Fault
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import name_of
from tttlib.learner_code.shortcut import has_own_chance
from tttlib.views.panel import FOLDER, Panel

SIGNATURE = b"<!doctype html><!-- Written by tttlib.export_game -->"
TRIES_PER_SQUARE = 8  # a random player then misses a given square once in 3,000 positions


def export_game(
    player: Player | str, path: str | Path = "my_game.html", *, title: str = "Can you beat my AI?"
) -> widgets.Widget | Verdict:
    """Write a page that holds the player's answer in every position that it can reach."""
    if not isinstance(path, str | Path) or Path(path).suffix.lower() not in (".html", ".htm"):
        raise ValueError(f'The file\'s name has to end in ".html", unlike {brief(path)}.')
    path, player = Path(path), as_player(player, Game())
    if path.exists() and not (path.is_file() and path.read_bytes().startswith(SIGNATURE)):
        raise ValueError(f"{path} exists, and is not an exported game. Choose another name.")
    if not path.parent.is_dir():
        raise ValueError(f"There is no folder {path.parent}.")
    with Guard(seed=0) as guard, Progress("Asking your player. Positions so far:") as progress:
        answers = _answers(Contestant(player), Referee(Game(), guard), progress)
    if isinstance(answers, Verdict):
        return answers
    template = string.Template((FOLDER / "export.html").read_text(encoding="utf-8"))
    html = template.substitute(title=escape(str(title)), answers=" ".join(answers))
    page = SIGNATURE + html.encode()
    path.write_bytes(page)
    # On the website, Python's files may not show beside the notebook.
    content = base64.b64encode(page).decode()
    link = f'download="{escape(path.name)}" href="data:text/html;base64,{content}"'
    words = (
        f"Your game is in <code>{escape(path.name)}</code>. Open it in any browser, or send it on."
    )
    return Panel("Exported game", widgets.HTML(f"{words} <a {link}><b><u>Download it</u></b></a>"))


def _answers(contestant: Contestant, referee: Referee, progress: Progress) -> list[str] | Verdict:
    """For each position: its number, and then a letter for how often it picks each square."""
    boards = [new_board(), *(after(new_board(), move, "X") for move in empty_cells(new_board()))]
    seen, answers, varies = set(), [], has_own_chance(contestant.player)
    for board in boards:
        if board_text(board) in seen or game_result(board):
            continue
        seen.add(board_text(board))
        progress.update(len(seen))
        free, picks, chance = empty_cells(board), Counter[Move](), random.getstate()
        for tries in range(1, TRIES_PER_SQUARE * len(free) + 1):
            try:
                move, _, fault = contestant.ask(referee, board, "O")
            except ValueError:  # one of our players for another game
                move, _, fault = referee.ask(contestant.player, board, "O")
            if move is None:
                return _refusal(contestant.player, board, fault or NOT_WRITTEN)
            picks[move] += 1
            if tries == 2 and not (varies or len(picks) > 1 or random.getstate() != chance):
                break
        number = int("".join(str(" XO".index(mark)) for row in board for mark in row), 3)
        weights = [math.ceil(25 * picks[move] / max(picks.values())) for move in free]
        answers.append(f"{number}{''.join(string.ascii_lowercase[each] for each in weights)}")
        for child in (after(board, move, "O") for move in picks):
            if not game_result(child):
                boards += [after(child, reply, "X") for reply in empty_cells(child)]
    return answers


def _refusal(player: Player, board: Board, fault: Fault) -> Verdict:
    name = name_of(player)
    if fault == NOT_WRITTEN:
        return Verdict(
            Status.NOT_ATTEMPTED, f"`{name}` is not written yet, so no file was written."
        )
    return Verdict(
        Status.FAILED,
        f"No file was written. The page is for 3x3 only, and here `{name}` {fault.account}",
        position=Drawing([board], coordinates=True),
        code=f"{name}({board_code(board)})",
    )
