"""Seeded random use of every control. After each use, the page is compared with a model."""

import random
from collections import Counter

import pytest
from lab import output_of, squares
from playwright.sync_api import expect
from support import boards_in
from views.screen_model import (
    READ_BOARD,
    assert_shows,
    board_screen,
    children,
    free,
    games,
    mover,
    outlooks,
    placed,
    result,
    score,
    settled,
)

SIZES = [(3, 3), (4, 4), (5, 4), (9, 5), (15, 5)]
TWO_PEOPLE = "two people"
READ_GAME = f"""output => ({{
    ...({READ_BOARD})(output),
    score: [...output.querySelectorAll('.ttt-score b')].map(each => Number(each.innerText)),
}})"""
READ_STEPPER = """output => ({
    step: Number(output.querySelector('.widget-readout').innerText),
    sentence: output.querySelector('[role=status]').innerText,
    labels: [...output.querySelectorAll('svg g[font-weight=bold]')].map(each => each.textContent)
        .filter(text => !text.includes('to move')),
    outlined: output.querySelectorAll('svg path[stroke-width="2.78"]').length,
})"""
# This test clicks faster than a person, and so must not be taken for clicks in a queue.
NO_WAITING = """import random
from tttlib.ai import players
from tttlib.views import play
random.seed(0)
players.THINKING_SECONDS, play.SLOW_REPLY = 0.02, float("inf")"""
SEARCHED = "XOXOO  X "


@pytest.fixture(scope="module")
def page(lab):
    return lab.run_cells(
        NO_WAITING,
        'ttt.play("easy", choose_size=True, stand_in="medium")',
        "ttt.explore()",
        'ttt.step_through(ttt.minimax, ttt.parse_board("XOX/OO./.X."))',
    )


class GameModel:
    def __init__(self):
        self.opponent, self.you, self.hints = "easy", "X", False
        self.side, self.k = SIZES[0]
        self.new_match()

    def new_match(self):
        self.moves, self.earlier = [], Counter()

    @property
    def position(self):
        position = " " * self.side**2
        for square in self.moves:
            position = placed(position, square, mover(position))
        return position

    @property
    def result(self):
        return result(self.position, self.k)

    @property
    def computer_is_next(self):
        return self.opponent != TWO_PEOPLE and not self.result and mover(self.position) != self.you

    def undo(self):
        own = range(len(self.moves))
        if self.opponent != TWO_PEOPLE:
            own = own["XO".index(self.you) :: 2]
        if own:
            del self.moves[own[-1] :]

    def status(self):
        if self.result == "draw":
            return "It is a draw."
        if self.opponent == TWO_PEOPLE:
            return f"{self.result} wins." if self.result else f"{mover(self.position)} to move."
        if self.result:
            return f"{self.result} wins." + (" You won." if self.result == self.you else "")
        return f"Your turn. You are {self.you}."

    def screen(self):
        labels = outlooks(self.position) if self.hints and self.side == 3 else {}
        last = self.moves[-1] if self.moves else None
        tally = self.earlier + Counter([self.result])
        sides = "OX" if self.opponent != TWO_PEOPLE and self.you == "O" else "XO"
        screen = board_screen(self.position, last, labels, self.status(), self.k)
        return screen | {"score": [tally[each] for each in [*sides, "draw"]]}

    def accepts(self, screen, stand_in):
        """The computer may pick any empty square, so take its moves from the screen."""
        if len(screen["texts"]) != self.side**2:
            return False
        before, move_is_due = list(self.moves), stand_in and not self.result
        while move_is_due or self.computer_is_next:
            mark = mover(self.position)
            new = [square for square in free(self.position) if screen["texts"][square] == mark]
            if not new:
                break
            self.moves.append(new[0])
            move_is_due = False
        if screen == self.screen() and not (move_is_due or self.computer_is_next):
            return True
        self.moves = before
        return False


def use_a_control(chance, game, model):
    """Use one control on the page, do the same to the model, and return the control's name."""
    weights = {"click": 36, "key": 14, "Undo": 10, "New game": 5, "Let": 8, "hints": 8}
    weights |= {"Opponent": 4, "You play": 4, "Board": 3 if model.side == 3 else 12}
    if model.side > 3:
        del weights["hints"]
    if model.opponent == TWO_PEOPLE:
        del weights["You play"]
    (control,) = chance.choices(list(weights), list(weights.values()))
    if control in ("click", "key"):
        square = chance.choice(2 * free(model.position) + list(range(model.side**2)))
        if control == "click":
            squares(game).nth(square).click()
        else:
            squares(game).nth(square).press(chance.choice(["Enter", "Space"]))
        if square in free(model.position) and not model.result:
            model.moves.append(square)
    elif control == "hints":
        game.get_by_role("checkbox").click()
        model.hints = not model.hints
    elif control in ("Undo", "New game", "Let"):
        game.get_by_role("button", name=control).click()
        if control == "Undo":
            model.undo()
        elif control == "New game":
            model.earlier[model.result] += 1
            model.moves = []
    else:
        if control == "Opponent":
            others = {"easy", "medium", "hard", TWO_PEOPLE} - {model.opponent}
            label = model.opponent = chance.choice(sorted(others))
        elif control == "You play":
            label = model.you = "O" if model.you == "X" else "X"
        else:
            model.side, model.k = chance.choice(SIZES[1:]) if model.side == 3 else SIZES[0]
            label = f"{model.side}x{model.side}, {model.k} in a row"
        game.get_by_label(control, exact=True).select_option(label=label)
        model.new_match()
    return control


def test_play(page):
    game, model = output_of(page, "ttt.play("), GameModel()
    expect(squares(game)).to_have_count(9)
    chance, history, sides, results = random.Random(1), [], set(), set()
    for _ in range(200):
        history.append(use_a_control(chance, game, model))
        if history[-1] in ("Opponent", "You play", "Board", "New game"):
            wait_for_the_kernel(page)  # the old game may look like a new one
        screen = settled(
            lambda: game.evaluate(READ_GAME), lambda seen: model.accepts(seen, history[-1] == "Let")
        )
        assert screen == model.screen(), f"after {history[-8:]}"
        sides.add(model.side)
        results.add(model.result)
    assert len(set(history)) == 9 and len(sides) > 2 and {"X", "O"} <= results


def wait_for_the_kernel(page):
    page.wait_for_timeout(50)
    page.evaluate("""async () => {
        await jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestKernelInfo();
    }""")
    page.wait_for_timeout(50)


def explorer_screen(position, last):
    def count(position):
        return "1 game" if games(position) == 1 else f"{games(position):,} games"

    words = outlooks(position)
    labels = {at: f"{words[at]}\n{count(child)}" for at, child in children(position).items()}
    endings = {None: f"{mover(position)} to move: {count(position)} from here."}
    endings |= {"draw": "The game is over: a draw."}
    status = endings.get(result(position), f"The game is over: {result(position)} wins.")
    return board_screen(position, last, labels, status)


def test_explore(page):
    explorer, chance = output_of(page, "ttt.explore("), random.Random(0)
    expect(squares(explorer)).to_have_count(9)
    path, history, leaves = [(" " * 9, None)], [], 0
    for _ in range(80):
        (use,) = chance.choices([*range(9), "Back up", "To the top"], [4] * 9 + [6, 2])
        history.append(use)
        if isinstance(use, str):
            explorer.get_by_role("button", name=use).click()
            del path[max(1, len(path) - 1) if use == "Back up" else 1 :]
        else:
            squares(explorer).nth(use).click()
            if child := children(path[-1][0]).get(use):
                path.append((child, use))
        assert_shows(lambda: explorer.evaluate(READ_BOARD), explorer_screen(*path[-1]), history)
        trail = [as_text(position) for position, _ in path]
        assert_shows(
            lambda: boards_in(explorer.locator(".ttt svg").get_attribute("aria-label")),
            trail,
            history,
        )
        leaves += result(path[-1][0]) is not None
    assert leaves > 0


def as_text(position):
    return "/".join(position[start : start + 3] for start in (0, 3, 6)).replace(" ", ".")


def search_events(position, depth=0, opening="A call begins"):
    """For each step: words of its sentence, and the score that it returns, if any."""
    yield opening, None
    for square, child in children(position).items():
        yield from search_events(child, depth + 1, f"{mover(position)} tries {divmod(square, 3)}")
    yield f"the call returns {score(position, depth)}.", score(position, depth)


def test_step_through(page):
    stepper, chance = output_of(page, "ttt.step_through("), random.Random(0)
    events, step, history = list(search_events(SEARCHED)), 0, []
    last = len(events) - 1

    def read():
        screen = stepper.evaluate(READ_STEPPER)
        labels = sorted(label.replace("−", "-").lstrip("+") for label in screen["labels"])
        return screen["step"], events[step][0] in screen["sentence"], labels, screen["outlined"]

    expect(stepper.get_by_role("status")).to_be_visible()
    for _ in range(50):
        (use,) = chance.choices(
            ["Forward", "Back", "ArrowRight", "ArrowLeft", "type"], [5, 3, 3, 2, 1]
        )
        history.append(use)
        if use == "type":
            step = chance.randint(0, last)
            stepper.locator(".widget-readout").fill(str(step))
            stepper.locator(".widget-readout").press("Enter")
        else:
            if use.startswith("Arrow"):
                stepper.get_by_role("slider").press(use)
            else:
                stepper.get_by_role("button", name=use).click()
            step = min(last, step + 1) if use in ("Forward", "ArrowRight") else max(0, step - 1)
        returned = [str(value) for _, value in events[: step + 1] if value is not None]
        waiting = ["?"] * (step + 1 - 2 * len(returned))
        assert_shows(read, (step, True, sorted(returned + waiting), 1), history)
    assert len(set(history)) == 5
