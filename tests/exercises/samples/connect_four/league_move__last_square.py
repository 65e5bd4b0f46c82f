# expected: fails: no limit on the depth, so it never returns on .OXXOXX/XOOOXXX/OXXXOOX/OOOXOXO/OOXXXOO/XOXOXOX
import tttlib as ttt
import time

GAME = ttt.CONNECT_FOUR


def value(board, mark, left, stop):
    """For O. None when the time is over."""
    end = GAME.result(board)
    if end or left == 0:
        return {"O": 1 + left, "X": -1 - left}.get(end, 0)
    if time.monotonic() > stop:
        return None
    below = [value(GAME.after(board, s, mark), "X" if mark == "O" else "O", left - 1, stop) for s in GAME.moves(board)]
    return None if None in below else (max if mark == "O" else min)(below)


def look(board, depth, stop):
    table = {s: value(GAME.after(board, s, "O"), "X", depth - 1, stop) for s in GAME.moves(board)}
    return None if None in table.values() else max(table, key=table.get)


def league_move(board, seconds=0.2):
    stop, depth = time.monotonic() + seconds, 2
    choice = look(board, depth, float("inf"))
    while deeper := look(board, depth + 1, stop):
        choice, depth = deeper, depth + 1
    return choice
