"""Who meets whom."""

from collections.abc import Iterator, Sequence


def rounds(names: Sequence[str]) -> Iterator[list[tuple[str, str]]]:
    """All against all, again and again. Each pair is to play one opening from both sides.

    Nobody plays twice in a round. With an odd number of players, each sits out in turn.
    """
    ring = list(range(len(names) + len(names) % 2))
    while True:
        facing = zip(ring[: len(ring) // 2], reversed(ring), strict=False)
        yield [(names[min(two)], names[max(two)]) for two in facing if len(names) not in two]
        ring.insert(1, ring.pop())  # the first stays, and the others move round it
