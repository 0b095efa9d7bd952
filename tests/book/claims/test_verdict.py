import pytest

from cltc_book.claims.verdict import BEATS, MATCHES, NO_WORSE, Claim
from cltc_lib.evaluation.intervals import Interval

UP, DOWN, WIDE, LEVEL = (
    Interval((low + high) / 2, low, high, 5)
    for low, high in [(0.03, 0.1), (-0.1, -0.03), (-0.1, 0.1), (-0.01, 0.01)]
)


@pytest.mark.parametrize(
    ("expected", "checks", "verdict"),
    [
        (BEATS, [UP, UP], "holds"),
        (BEATS, [UP, DOWN], "partly"),
        (BEATS, [UP, WIDE], "partly"),
        (BEATS, [DOWN, WIDE], "contradicted"),
        (BEATS, [WIDE, LEVEL], "inconclusive"),
        (NO_WORSE, [UP, LEVEL], "holds"),
        (MATCHES, [UP], "contradicted"),
        (MATCHES, [WIDE], "inconclusive"),
        (MATCHES, [], "not run"),
    ],
)
def test_the_main_benchmarks_checks_decide(expected, checks, verdict):
    evidence = {"news": dict(enumerate(checks)), "other": {"fr": LEVEL}}
    assert Claim("", "", "", evidence, expected, "", "", "").verdict == verdict
