"""Who meets whom."""

from collections.abc import Iterator, Sequence


def rounds(names: Sequence[str]) -> Iterator[list[tuple[str, str]]]:
    """All against all, again and again. Each pair is to play one opening from both sides.

    Nobody plays twice in a round. With an odd number of players, each sits out in turn.
    """
    ring: list[str | None] = [*names, None] if len(names) % 2 else [*names]
    while True:
        facing = zip(ring[: len(ring) // 2], reversed(ring), strict=False)
        yield [(one, other) for one, other in facing if one is not None and other is not None]
        ring.insert(1, ring.pop())  # the first stays, and the others move round it
