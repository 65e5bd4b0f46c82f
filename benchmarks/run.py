"""Measures the figures in docs/performance.md:  python benchmarks/run.py [PART ...]

`--help` lists the parts. Each timing starts in a new process, so it is cold; imports are not timed.
"""

import argparse
import gc
import io
import multiprocessing
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import connect_four
import league_of_a_class
import peers

import tttlib as ttt
from tttlib.ai import tree
from tttlib.ai.players import THINKING_SECONDS
from tttlib.game.rules import OTHER, after, seen_by

sys.path.append(str(Path(__file__).parent.parent / "tests"))
import support  # noqa: E402

Job = Callable[[], object]
PATIENCE = 60
TREE = ttt.parse_board("XOX/.../OX.")
BOARDS = [(3, 3, 3), (4, 4, 4), (5, 5, 4), (6, 5, 4), (6, 6, 4), (6, 6, 5), (7, 4, 4)]


def _measure(prepare: Callable[..., Job], *args: object) -> tuple[float, int]:
    import resource

    job = prepare(*args)
    gc.collect()  # or the garbage of the imports may be collected during the job
    start = time.perf_counter()
    job()
    return time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def cold(prepare: Callable[..., Job], *args: object) -> tuple[float, int]:
    """Seconds (the median of five runs, if they are short) and peak megabytes on Linux."""
    runs: list[tuple[float, int]] = []
    while len(runs) < 5 and sum(seconds for seconds, _ in runs) < 10:
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            try:
                runs.append(pool.apply_async(_measure, (prepare, *args)).get(PATIENCE))
            except multiprocessing.TimeoutError:
                return float("inf"), 0
    return statistics.median_low(runs)


def first_move(whose: str) -> Job:
    return partial(
        ttt.best_move if whose == "ours" else support.solved(6)["best_move"], ttt.new_board()
    )


def with_own_helpers(name: str) -> Job:
    """The same search with a check_winner of its own, as most learners write it."""
    names = support.sample(support.SAMPLES / "wrong/best_move__gives_up_when_lost.py")[
        0
    ].__globals__
    if name == "check":
        return partial(ttt.check, names["minimax"])
    return partial(names["best_move"], ttt.new_board())


def checking(lesson: int, name: str) -> Job:
    return partial(ttt.check, support.solved(lesson)[name])


def drawing() -> Job:
    plot_tree = ttt.plot_tree
    return lambda: plot_tree(TREE).savefig(io.BytesIO(), dpi=150)


def stepping() -> Job:
    stepper = ttt.step_through(support.solved(6)["minimax"], ttt.parse_board("XO./.X./..O"))
    return support.Screen(stepper).control("Forward").click


def solving(rows: int, cols: int, k: int) -> Job:
    return partial(ttt.solve, ttt.new_board(rows, cols), k)


def lessons() -> None:
    plain, ours = cold(first_move, "lesson")[0], cold(first_move, "ours")[0]
    print(f"first move: plain {plain:.2f} s, library {ours:.4f} s, {plain / ours:.0f} times faster")
    nodes = len(list(tree.grow(ttt.Game(), TREE, "O", 9).walk()))
    print(f"a tree of {nodes} nodes: {cold(drawing)[0]:.2f} s; one step: {cold(stepping)[0]:.4f} s")
    check, move = (cold(with_own_helpers, job)[0] for job in ("check", "move"))
    print(f"minimax with its own helpers: check {check:.2f} s, {check / move:.2f} of {move:.2f} s")
    for lesson, path in enumerate(support.SOLVED, 1):
        for name in support.exercises(path):
            seconds = cold(checking, lesson, name)[0]
            print(f"check {name}: {seconds:.2f} s, {seconds / plain:.2f} of a plain first move")


def solver() -> None:
    for board in BOARDS:
        ours, megabytes = cold(solving, *board)
        line = f"{board}: ours {ours:.4f} s, {megabytes} MB"
        for peer in [peers.easyai_solver, peers.openspiel_solver] * (board <= (5, 5, 4)):
            theirs = cold(peer, *board)[0]
            line += f"; {peer.__name__} {theirs:.4f} s ({theirs / ours:.1f} times ours)"
        print(line)


def strength() -> None:
    times: dict[str, list[float]] = {"hard": [], "MCTS": []}
    mcts = peers.openspiel_mcts(9, 5, THINKING_SECONDS, times["MCTS"])

    def hard(board: ttt.Board) -> ttt.Move:
        start = time.perf_counter()
        move = ttt.opponent("hard", k=5)(board)
        times["hard"].append(time.perf_counter() - start)
        return move

    points = 0.0
    for game in range(20):
        board, side, ours = ttt.new_board(9, 9), "X", "XO"[game % 2]
        while not (result := ttt.game_result(board, 5)):
            move = (hard if side == ours else mcts)(seen_by(board, side))
            board, side = after(board, move, side), OTHER[side]
        points += {ours: 1, "draw": 0.5}.get(result, 0)
        print(f"game {game + 1}: hard is {ours}, result {result}, {points:g} points so far")
    print({name: f"{statistics.mean(each):.2f} s a move" for name, each in times.items()})


def sampling() -> None:
    for rounds in (20, 200):
        wins, draws, losses = support.solved(12)["match"](rounds, 40).totals["tree"]
        print(f"{rounds} rounds a move: the tree search won {wins}, drew {draws} and lost {losses}")


def four() -> None:
    connect_four.accuracy()
    connect_four.against_peers()


def finale() -> None:
    import last_lessons

    last_lessons.measure()


def others() -> None:
    import other_games

    other_games.measure()


def tools() -> None:
    import waits

    plain = cold(first_move, "lesson")[0]
    for job, sizes in waits.JOBS.items():
        shares = [f"{size:,}: {cold(job, size)[0] / plain:.2f}" for size in sizes]
        print(f"{job.__doc__}, in plain first moves. {'; '.join(shares)}")


def league() -> None:
    league_of_a_class.overhead()


def site() -> None:
    import website

    website.measure(desktop=cold(checking, 6, "minimax")[0])


def diagnosis() -> None:
    import diagnoses

    diagnoses.measure(plain=cold(first_move, "lesson")[0])


def widgets() -> None:
    import boards

    boards.compare()


def grading() -> None:
    import classes

    classes.compare(quick=True)  # `python benchmarks/classes.py` adds 300 learners


if __name__ == "__main__":
    every = [lessons, diagnosis, widgets, solver, strength, sampling, four, finale]
    every += [others, tools, league, site, grading]
    parts = {part.__name__: part for part in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="*", help=", ".join(parts))
    chosen = parser.parse_args().part or list(parts)
    if unknown := set(chosen) - set(parts):
        parser.error(f"there is no part called {unknown.pop()}")
    for name in chosen:
        parts[name]()
