"""The replay: its data, what it refuses, and what a person sees of it."""

import json

import pytest
from lab import output_of
from playwright.sync_api import expect

import tttlib as ttt
from tttlib.arena.record import Record
from tttlib.views import replay as module
from tttlib.views.replay_data import replay_data

NIM = ttt.load_game("nim")
SOURCES = "() => jupyterapp.shell.currentWidget.model.toJSON().cells.map(cell => cell.source)"


def review_of(game):
    view = ttt.replay(game).children[0]
    assert view.review == {}  # the replay does not wait for it
    view._handle_custom_msg({}, [])
    return json.loads(json.dumps(view.review))


@pytest.mark.parametrize("name", ["four", "nim", "othello", "kalah"])
def test_the_steps_add_up_to_each_position(name):
    game = ttt.CONNECT_FOUR if name == "four" else ttt.load_game(name)
    record = ttt.tournament({"a": "easy", "b": "easy"}, games=1, game=game).games[0]
    data = json.loads(text := json.dumps(replay_data(record)))
    shown = data["start"]
    for (_, _, changes), (board, _) in zip(data["steps"], record.positions()[1:], strict=True):
        shown |= changes
        rows, cols = range(shown["rows"]), range(shown["cols"])
        assert [[shown.get(f"{r},{c}", " ") for c in cols] for r in rows] == game.squares(board)
    assert name != "four" or len(text) < 300 + 32 * len(record.moves)


def test_it_takes_a_loss_and_refuses_what_is_not_one_game():
    assert review_of(ttt.find_loss(lambda board: ttt.empty_cells(board)[0]))["is_proved"]
    table = ttt.tournament({"a": "easy", "b": "easy"}, games=2)
    for wrong in [table, table.games, None, ttt.CONNECT_FOUR, ttt.new_board()]:
        with pytest.raises(ValueError, match="one game"):
            ttt.replay(wrong)


@pytest.mark.parametrize("fault, said", [("crash", "`after` crashed"), ("loop", "rules")])
def test_a_rule_that_fails_in_the_search_is_named(fault, said, monkeypatch):
    class Faulty(type(NIM)):
        heaps = (3,)

        def after(self, board, move, mark):
            while move == (0, 2) and fault == "loop":
                pass
            assert move != (0, 2)
            return super().after(board, move, mark)

    monkeypatch.setattr(module, "MOST_SECONDS", 0.3 if fault == "loop" else 60)
    (words,) = review_of(Record(Faulty(), "a", "b", [(0, 1), (0, 0)], "O"))["words"]
    assert "cannot be searched" in words and said in words


def test_by_keys_and_buttons_in_a_small_window(lab):
    page = lab.run_cells(
        "from tttlib.arena.record import Record\n"
        "moves = [(1, 1), (0, 1), (0, 0), (2, 2), (2, 1), (1, 0), (0, 2), (1, 2), (2, 0)]",
        'ttt.replay(Record(ttt.Game(), "Ada", "<i>Bo</i> " * 9, moves, "X", opening=1))',
        size=(1024, 600),
    )
    shown, sources = output_of(page, "ttt.replay"), page.evaluate(SOURCES)
    news, back = shown.get_by_role("status"), shown.get_by_role("button", name="Back")
    expect(news).to_have_text("Move 8 of 9: O played (1, 2), which lost.")
    expect(shown).to_contain_text("<i>Bo</i>")
    expect(shown.locator("pre")).to_have_text('board = ttt.parse_board("XOX/OX./.XO")')
    shown.get_by_role("button", name="Show (2, 0) instead").click()
    expect(shown.locator(".ttt-board button").nth(6)).to_have_text("O")
    back.click()
    place, board = back.bounding_box(), shown.locator(".ttt-board").bounding_box()
    assert board["width"] > 300 and place["y"] + place["height"] - board["y"] < 400
    for key, words in [
        ("Home", "The start."),
        ("ArrowRight", "Move 1 of 9: X played (1, 1), in the random opening."),
        ("x", "Move 1 of 9: X played (1, 1), in the random opening."),
        ("End", "Move 9 of 9: X played (2, 0)."),
    ]:
        page.keyboard.press(key)
        expect(news).to_have_text(words)
        assert back.bounding_box() == place
    expect(shown.locator(".ttt-won")).to_have_count(3)
    assert page.evaluate(SOURCES) == sources
