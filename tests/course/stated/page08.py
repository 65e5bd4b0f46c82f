from course.figures import (
    CENTRE,
    CORNER,
    EDGE,
    chance,
    children,
    opening,
    position,
)
from support import games_from, oracle


def safe_replies(move):
    return [reply for reply, score in oracle.move_scores(opening(move)).items() if score >= 0]


def safe_corners_and_losing_edges():
    corners, edges = {(0, 0), (0, 2), (2, 0), (2, 2)}, {(0, 1), (1, 0), (1, 2), (2, 1)}
    return len(corners & set(safe_replies(CENTRE))), len(edges - set(safe_replies(CENTRE)))


def trap_replies():
    return [after for move, after in oracle.moves(opening(CORNER), "O").items() if move != CENTRE]


def corner_trap():
    """How often the trap wins, out of how many, how often it draws, and how often it is blocked."""
    results = [oracle.move_scores(reply, "X").get((2, 2)) for reply in trap_replies()]
    wins = [score for score in results if score is not None and score < 0]
    return len(wins), len(results), results.count(0), results.count(None)


def odds_in_the_small_tree():
    root = position("08", "XOX/OO./.X.")
    counts, chances = [], []
    for child in children(root, "X"):
        games = games_from(child, "O")
        counts += [chance(child, "O") * games, games]
        chances.append(chance(child, "O"))
    return *counts, *chances, chance(root, "X")


def expert_misses():
    corner, centre = (1 - chance(opening(move), "O", expert="X") for move in (CORNER, CENTRE))
    return corner.numerator, corner.denominator, centre / corner


def lines_through(move):
    return len([line for line in oracle.LINES if oracle.SQUARES.index(move) in line])


def forks_on_the_board():
    options = children(position("08", "XO./.X./..O"), "X")
    return len([child for child in options if len(oracle.winning_moves(child, "X")) >= 2])


def replies_that_the_repaired_trap_beats():
    """Every corner that the rule allows has to win, and there has to be one."""
    beaten = 0
    for reply in trap_replies():
        lines = {(0, 2): reply[:3], (2, 0): reply[::3]}
        scores = oracle.move_scores(reply, "X")
        allowed = [scores[corner] for corner, line in lines.items() if "O" not in line]
        beaten += bool(allowed) and max(allowed) < 0
    return beaten


FIGURES = {
    "There are {} forks": forks_on_the_board,
    "That keeps the win after all {} replies": replies_that_the_repaired_trap_beats,
    "All {} corners are safe, and all {} edges lose": safe_corners_and_losing_edges,
    "A corner leaves only {}": lambda: len(safe_replies(CORNER)),
    "a corner leaves O only {} safe reply": lambda: len(safe_replies(CORNER)),
    "O has {} replies other than the centre": lambda: len(trap_replies()),
    "each of O's {} replies": lambda: len(trap_replies()),
    "X can force a win after all {}": lambda: len(
        [reply for reply in trap_replies() if oracle.score(reply, "X") < 0]
    ),
    "works in {} cases out of {}. In {} it throws a won game away, and in {} it": corner_trap,
    "It works after {} of the {} replies": lambda: corner_trap()[:2],
    "All {}. Against a perfect opponent every opening draws": lambda: list(
        oracle.move_scores(oracle.START, "X").values()
    ).count(0),
    "X wins {} of {}, {} of {} and {} of {} games. The average of {}, {} and {} is {}": (
        odds_in_the_small_tree
    ),
    # The error of an average falls with the square root of the number of games.
    "each extra correct digit costs about a {} times": lambda: 10**2,
    "It lies on {} lines, a corner on {}, and an edge on {}": lambda: [
        lines_through(move) for move in (CENTRE, CORNER, EDGE)
    ],
    "fails to win {} game in {}, and the centre fails {} as often": expert_misses,
}
