# expected: a cause or a line: wins score alike at every depth (best_move has slow_win for this)
import tttlib as ttt
GAME = ttt.CONNECT_FOUR


def value(board, mark, left):
    end = GAME.result(board)
    if end or left == 0:
        return {"O": 1, "X": -1}.get(end, 0)
    best = -1 if mark == "O" else 1
    for square in GAME.moves(board):
        score = value(GAME.after(board, square, mark), "X" if mark == "O" else "O", left - 1)
        best = max(best, score) if mark == "O" else min(best, score)
        if best == (1 if mark == "O" else -1):
            break
    return best


def league_move(board, seconds=0.2):
    return max(GAME.moves(board), key=lambda square: value(GAME.after(board, square, "O"), "X", 2))
