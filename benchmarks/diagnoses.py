"""Verdicts, lines and times of `check` on the sample solutions."""

import statistics
import time
from collections import Counter
from math import inf
from pathlib import Path

import support

import tttlib as ttt
from tttlib.drawing import progress
from tttlib.drawing.progress import Progress

SAMPLES = Path(__file__).parent / "samples"


def outcome(verdict: ttt.Verdict) -> str:
    if verdict.passed:
        return "passed"
    if verdict.line is None:
        return "failed, no line"
    return "failed, a marked line" if "# the slip" in verdict.line else "failed, another line"


def measure(plain: float) -> None:
    progress.QUIET_SECONDS = inf
    outcomes: Counter[tuple[str, str]] = Counter()
    shares, facts, shown = [], [], []
    Progress.draw = lambda *_: shown.append(time.perf_counter())
    for path in sorted(SAMPLES.glob("*/*.py")):
        function, name = support.sample(path)
        shown.clear()
        start = time.perf_counter()
        verdict = ttt.check(function, name)
        if not verdict.passed:
            shares.append((time.perf_counter() - start) / plain)
            facts.append((min(shown, default=time.perf_counter()) - start) / plain)
        has_marks = "# the slip" in path.read_text(encoding="utf-8")
        kind = "wrong, with marked lines" if has_marks else path.parent.name
        outcomes[kind, outcome(verdict)] += 1
    for (kind, result), count in sorted(outcomes.items()):
        print(f"{kind}: {count} {result}")
    slow = statistics.quantiles(shares, n=20)[-1]
    print(f"a failing check, in plain first moves of {plain:.2f} s:")
    print(f"median {statistics.median(shares):.2f}, 95th percentile {slow:.2f}")
    print(f"its fact shows within {statistics.quantiles(facts, n=10)[-1]:.2f} for 9 in 10")
