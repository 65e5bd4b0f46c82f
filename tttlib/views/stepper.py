"""`step_through`: watch a minimax function search, one call at a time."""

import inspect
from math import inf

import ipywidgets as widgets

from tttlib.ai import players, tree
from tttlib.arena.referee import Referee
from tttlib.drawing.boards import GREY
from tttlib.drawing.markup import brief, panel, paragraphs, to_html
from tttlib.drawing.tree_sketch import WIDTH
from tttlib.game.choice import game_of
from tttlib.game.game import BrokenRule, Game, Rule
from tttlib.game.rules import Board, copy_board, game_result, size_of
from tttlib.learner_code.faults import NOT_WRITTEN, FaultKind
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import Function, is_stub, name_of
from tttlib.learner_code.recording import TOO_MANY_CALLS, Record, record_calls
from tttlib.views.panel import Panel, button
from tttlib.views.search_judge import Judge
from tttlib.views.search_story import WRONG, Story

MAX_CALLS = 400
TITLE = "Search stepper"
WIDE = {"max_width": f"{WIDTH}px"}  # as the widest picture


def step_through(
    minimax: Function,
    board: Board,
    *,
    player: str | None = None,
    make_move: Rule | None = None,
    check_winner: Rule | None = None,
    game: Game | None = None,
) -> widgets.Widget:
    """Record the calls of `minimax(board, 0, is_maximizing)`, and play them on the game tree.

    The search may leave out the depth, and may take alpha and beta. The usual rules judge its
    returns, unless you give a `game`, or `make_move` and `check_winner`, as in `play`.
    """
    if not callable(minimax):
        raise ValueError(f"step_through needs a function, without brackets, not {brief(minimax)}.")
    game = game_of(game, board, make_move=make_move, check_winner=check_winner)
    if game.keeps_turn:
        raise ValueError(
            f"step_through needs X and O to take turns, and {game.title} has its own `to_move`. "
            "Use ttt.plot_tree or ttt.explore for it."
        )
    player, name, guard = game.whose_turn(board, player), name_of(minimax), Guard(seed=0)
    referee = Referee(game, guard)
    first_call = _first_call(minimax, copy_board(board), player)
    if first_call is None:
        return _message(
            f"To be followed, `{name}` needs parameters named `(board, depth, is_maximizing)`. "
            "It may leave out `depth`, and may add `alpha` and `beta`."
        )
    if minimax is players.minimax and (game.rows, game.cols) == (3, 3):
        record = _plain_search(copy_board(board), player)
    else:
        record = record_calls(minimax, first_call, limit=MAX_CALLS)
    try:
        with guard:
            if obstacle := _obstacle(minimax, record, referee):
                return _message(f"`{name}` {obstacle}")
            judge = Judge(record, referee)
            story = Story(record, referee, judge.first_wrong())
    except (BrokenRule, TimeoutError) as error:
        return _message(str(error))
    notice = f"After the last step, `{name}` {record.fault.account}" if record.fault else ""
    return _controls(story, notice, judge.standard)


def _first_call(search: Function, board: Board, player: str) -> inspect.BoundArguments | None:
    """None if the parameters' names do not say what to pass. Alpha and beta keep their defaults."""
    signature = inspect.signature(search)
    given: dict[str, float] = {"depth": 0, "is_maximizing": player == "O"}
    for name, parameter in signature.parameters.items():
        if name in ("alpha", "beta") and parameter.default is parameter.empty:
            given[name] = -inf if name == "alpha" else inf
    if "depth" not in signature.parameters:
        del given["depth"]
    try:
        return signature.bind(board, **given)
    except TypeError:
        return None


def _plain_search(board: Board, player: str) -> Record:
    """The calls that plain minimax would make. The library's own uses a cache."""

    def record(node: tree.Node) -> Record:
        arguments = {"depth": node.level, "is_maximizing": node.player == "O"}
        children = [record(child) for child in node.children]
        return Record(node.board, arguments, children, returned=True, value=node.score)

    if tree.count_ends(Game(), board, player, 9, MAX_CALLS) > MAX_CALLS // 3:
        return Record(board, {}, fault=TOO_MANY_CALLS)
    return record(tree.scored(Game(), tree.grow(Game(), board, player, 9)))


def _obstacle(minimax: Function, record: Record, referee: Referee) -> str | None:
    """Why there is no search to show, in words that follow the function's name."""
    if is_stub(minimax) or record.fault == NOT_WRITTEN:
        return "is not written yet. Write it, then run this cell again."
    if record.fault and record.fault.kind is FaultKind.TOO_MANY_CALLS:
        return "makes too many calls here to watch. Pick a board with at most five empty squares."
    if record.board is None or not all(_can_be_read(each, record.board) for each in record.walk()):
        if record.fault:
            return record.fault.account
        return "cannot be followed: each of its calls has to get a board, and True or False."
    # If only one of the two sets of rules ends the game here, the return is worth judging.
    is_over = referee.result(record.board) or game_result(record.board)
    if record.returned and not record.children and not is_over:
        return (
            f"returned {brief(record.value)} without calling itself, so there is nothing to show. "
            "A search that is left to a helper function, or answered from a full cache, cannot be "
            "followed. `ttt.check` can still test it."
        )
    return None


def _can_be_read(call: Record, first: Board) -> bool:
    has_a_side = call.arguments.get("is_maximizing") in (True, False)
    return has_a_side and call.board is not None and size_of(call.board) == size_of(first)


def _message(text: str) -> widgets.Widget:
    return Panel(TITLE, widgets.HTML(panel(paragraphs(text), GREY)))


def _controls(story: Story, notice: str, footnote: str) -> widgets.Widget:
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
    if (first_wrong := story.first_wrong) is not None:
        controls.append(button("First wrong return", lambda: go_to(first_wrong)))
    slider.observe(draw, "value")
    draw()
    bar = widgets.HBox(controls, layout={"flex_flow": "row wrap", **WIDE})
    parts = [bar, sentence, picture, widgets.HTML(paragraphs(footnote), layout=WIDE)]
    if notice:
        parts.insert(0, widgets.HTML(panel(paragraphs(notice), WRONG)))
    return Panel(TITLE, widgets.VBox(parts, layout={"width": "100%"}))
