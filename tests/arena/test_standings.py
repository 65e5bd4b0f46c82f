"""A table is a claim. Here the true strengths are known, so it can be held to them."""

import itertools
import random
from statistics import correlation, mean

import pytest

import tttlib as ttt
from tttlib.arena.record import Record
from tttlib.arena.schedule import rounds
from tttlib.arena.standings import standings

GAME = ttt.Game()


def simulated(elos, games, chance, draws=0.0, first_move=0, opening_luck=0, kinds=2**60):
    """There are `kinds` different games, and each always ends in the same way."""
    played, results = [], {}
    for pair in itertools.chain.from_iterable(rounds(list(elos))):
        luck = chance.gauss(first_move, opening_luck)
        for x, o in [pair, pair[::-1]]:
            if len(played) == games:
                return played
            result = (
                "X" if chance.random() < 1 / (1 + 10 ** ((elos[o] - elos[x] - luck) / 400)) else "O"
            )
            moves = (chance.randrange(kinds),)
            result = results.setdefault(moves, "draw" if chance.random() < draws else result)
            played.append(Record(GAME, x, o, moves, result))


def class_of(players, chance):
    """The strongest first."""
    elos = sorted((chance.gauss(0, 250) for _ in range(players)), reverse=True)
    return {f"p{rank}": elo for rank, elo in enumerate(elos, 1)}


def league_of(elos, games, chance):
    shuffled = dict(chance.sample(list(elos.items()), len(elos)))
    return standings(simulated(shuffled, games, chance)).rows


def claims_a_difference(table):
    is_narrowed = any((r.best_rank, r.worst_rank) != (1, len(table.rows)) for r in table.rows)
    return is_narrowed or "is stronger" in " ".join(table.verdict)


@pytest.mark.parametrize("players", [2, 3, 4, 7, 30])
def test_everybody_meets_everybody_once_and_no_round_favours_anyone(players):
    names, met = [f"p{number}" for number in range(players)], []
    for pairs in itertools.islice(rounds(names), players - 1 + players % 2):
        assert len({name for pair in pairs for name in pair}) == players // 2 * 2
        met += pairs
    assert sorted(met) == sorted(itertools.combinations(names, 2))


def test_a_rating_is_finite_and_allows_for_the_opponents_met():
    order = ["top", "unlucky", "middle", "lucky", "bottom"]
    scores = {("top", "unlucky"): "XXXO", ("top", "middle"): "XXXX", ("middle", "lucky"): "XXXX"}
    scores[("lucky", "bottom")] = "XXXX"
    games = [Record(GAME, *pair, [], result) for pair in scores for result in scores[pair]]
    rows = standings(games).rows
    assert [row.name for row in rows] == order and rows[1].points < rows[3].points
    assert all(0 < row.rating < 3000 for row in rows)


@pytest.mark.slow
@pytest.mark.parametrize("players, least", [(30, 0.97), (60, 0.94)])
def test_the_ranks_agree_with_the_truth_and_the_ranges_hold_it(players, least):
    chance, agreements, held = random.Random(0), [], []
    for _ in range(100):
        rows = league_of(class_of(players, chance), 1200, chance)
        truth = [int(row.name[1:]) for row in rows]
        agreements.append(correlation(truth, range(players)))
        held += [r.best_rank <= int(r.name[1:]) <= r.worst_rank for r in rows]
        assert mean(r.worst_rank - r.best_rank for r in rows) < 0.6 * players
    assert mean(agreements) >= least and mean(held) >= 0.99


CIRCUMSTANCES = {
    "plain": {},
    "draws": {"draws": 0.9},
    "first move": {"first_move": 400},
    "lucky openings": {"opening_luck": 400},
    "one game": {"kinds": 1},
    "few kinds": {"kinds": 3},
}


@pytest.mark.slow
@pytest.mark.parametrize("circumstances", CIRCUMSTANCES)
@pytest.mark.parametrize(
    "players, games, runs", [(2, 15, 400), (2, 201, 400), (4, 240, 200), (30, 1200, 40)]
)
def test_identical_players_are_told_apart_in_at_most_1_run_of_20(
    players, games, runs, circumstances
):
    chance, elos = random.Random(0), {f"p{number}": 0 for number in range(players)}
    tables = (
        standings(simulated(elos, games, chance, **CIRCUMSTANCES[circumstances]))
        for _ in range(runs)
    )
    assert sum(map(claims_a_difference, tables)) <= runs / 20


def wins(games, kinds):
    pair = [("a", "b", "X"), ("b", "a", "O")]
    return [
        Record(GAME, x, o, [n % kinds, x], won) for n in range(games // 2) for x, o, won in pair
    ]


def test_seven_openings_won_from_both_sides_show_a_gap_and_five_do_not():
    assert standings(wins(14, 7)).verdict == ["a is stronger than b."]
    assert standings(wins(10, 5)).verdict == ["The gap between a and b could be chance."]


def test_the_same_win_again_is_no_evidence():
    chance, repeats = standings(wins(200, 1)).verdict
    assert "could be chance" in chance and "198 of the 200" in repeats


def test_a_large_table_is_brief_and_careful_about_first_place():
    elos = {f"p{number}": 0 for number in range(8)}
    for strong, said in [("a", "a is stronger than all"), ("ab", "First place could be chance")]:
        games = simulated(elos | dict.fromkeys(strong, 500), 1800, random.Random(0))
        verdict = standings(games).verdict
        assert said in verdict[0] and len(verdict) == 2
