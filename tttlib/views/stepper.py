"""`step_through`: watch a minimax function search, one call at a time."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from tttlib.ai import players, tree
from tttlib.drawing.boards import GREY
from tttlib.drawing.markup import brief, panel, paragraphs, to_html
from tttlib.game import rules
from tttlib.game.rules import Board
from tttlib.learner_code.faults import NOT_WRITTEN, FaultKind
from tttlib.learner_code.inspection import accepts, is_stub, name_of
from tttlib.learner_code.recording import TOO_MANY_CALLS, Record, record_calls
from tttlib.views.panel import Panel, button
from tttlib.views.search_story import Step, Story

MAX_CALLS = 400


def step_through(
    minimax: Callable[..., Any], board: Board, *, player: str | None = None
) -> widgets.Widget:
    """Record the calls of `minimax(board, 0, is_maximizing)`, and play them on the game tree."""
    if not callable(minimax):
        raise ValueError(f"step_through needs a function, without brackets, not {brief(minimax)}.")
    rules.require_classic(board, "step_through")
    board, player = rules.copy_board(board), rules.side_to_move(board, player)
    name = name_of(minimax)
    if not accepts(minimax, 3):
        return _message(f"`{name}` has to take `(board, depth, is_maximizing)` to be followed.")
    if minimax is players.minimax:
        record = _plain_search(board, player)
    else:
        record = record_calls(minimax, [board, 0, player == "O"], limit=MAX_CALLS)
    if obstacle := _obstacle(minimax, record):
        return _message(f"`{name}` {obstacle}")

    story = Story()
    story.tell(record, [])
    if fault := record.fault:
        broke = next(
            step.path for step in reversed(story.steps) if step.path[-1] not in story.values
        )
        story.steps.append(Step(broke, f"Here `{name}` {fault.what}. {fault.where} {fault.advice}"))
    return _controls(story)


def _plain_search(board: Board, player: str) -> Record:
    """The calls that plain minimax would make. The library's own uses a cache."""

    def record(node: tree.Node) -> Record:
        children = [record(child) for child in node.children]
        return Record(node.board, (node.level, node.player == "O"), children, True, node.score)

    if tree.count_ends(board, player, 9, MAX_CALLS) > MAX_CALLS // 3:
        return Record(board, (), fault=TOO_MANY_CALLS)
    return record(tree.grow(board, player, 9))


def _obstacle(minimax: Callable[..., Any], record: Record) -> str | None:
    if is_stub(minimax) or record.fault == NOT_WRITTEN:
        return "is not written yet. Write it, then run this cell again."
    if record.fault and record.fault.kind is FaultKind.TOO_MANY_CALLS:
        return "makes too many calls here to watch. Pick a board with at most five empty squares."
    boards = [call.board if len(call.args) > 1 else None for call in record.walk()]
    if not all(board and (len(board), len(board[0])) == (3, 3) for board in boards):
        return "cannot be followed: each of its calls has to get a board, a depth and a side."
    if record.returned and not record.children and not rules.game_result(record.board or []):
        return (
            f"returned {brief(record.value)} without calling itself, so there is nothing to show. "
            "A search that is left to a helper function, or answered from a full cache, cannot be "
            "followed. `ttt.check` can still test it."
        )
    return None


def _message(text: str) -> widgets.Widget:
    return Panel("Search stepper", widgets.HTML(panel(paragraphs(text), GREY)))


def _controls(story: Story) -> widgets.Widget:
    last = len(story.steps) - 1
    slider = widgets.IntSlider(max=last, description="Step", layout={"flex": "1 1 220px"})
    player = widgets.Play(max=last, interval=1200, show_repeat=False)
    widgets.jslink((player, "value"), (slider, "value"))
    sentence, picture = widgets.HTML(), widgets.HTML()

    def go_to(step: int) -> None:
        slider.value = step

    def draw(_: object = None) -> None:
        text = to_html(story.steps[slider.value].sentence)
        sentence.value = f'<div role="status" style="font-size:16px;min-height:2.9em">{text}</div>'
        picture.value = story.picture(slider.value)

    controls = [
        button("Back", lambda: go_to(slider.value - 1)),
        button("Forward", lambda: go_to(slider.value + 1)),
        player,
        slider,
    ]
    if story.first_wrong is not None:
        controls.append(button("First wrong return", lambda: go_to(story.first_wrong or 0)))
    slider.observe(draw, "value")
    draw()
    bar = widgets.HBox(controls, layout={"flex_flow": "row wrap", "max_width": "920px"})
    return Panel("Search stepper", widgets.VBox([bar, sentence, picture], layout={"width": "100%"}))
