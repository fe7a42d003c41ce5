"""What a search covered: the sizes that it tried, and whether the closest call was still rising at their edge."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping

import sympy

from ..core.evaluation import relations_in, sides
from ..core.formula import as_condition
from ..core.numbers import rounded
from .results import Result
from .verifying.proof import Proof

RISE = 1e-6


def covered(peaks: Mapping[str, Mapping[int, float]], bounded: Collection[str]) -> dict[str, object]:
    """The fields of a result. `peaks[size][value]` is the best closeness at that value."""

    def rises(by_value: Mapping[int, float]) -> bool:
        *smaller, largest = (by_value[value] for value in sorted(by_value))
        return bool(smaller) and math.isfinite(largest) and largest > max(smaller) + RISE * abs(largest)

    return {
        "searched": {size: (min(each), max(each)) for size, each in peaks.items() if each},
        "rising": tuple(size for size, each in peaks.items() if each and size not in bounded and rises(each)),
        "peaks": {size: tuple(sorted(each.items())) for size, each in peaks.items()},
        "bounded": tuple(bounded),
    }


def reaches(score: float, limit: float | None, enough: float) -> bool:
    """Whether a score, or the limit that scores approach, leaves a search for the largest nothing to find."""
    return math.isfinite(enough) and max(score, limit or -math.inf) >= enough * (1 - 1e-9)


def ceiling(proof: Proof | None) -> sympy.Expr:
    """The constant in a proof that an expression is at most that."""
    return sides(relations_in(as_condition(proof.claim))[0])[1] if proof else sympy.oo


def until_settled(results: Iterable[Result]) -> Result:
    """The restarts of one search as one result, stopping once they refute, prove, or meet a proved bound."""

    def is_settled(result: Result) -> bool:
        if result.verdict in ("refuted", "proved"):
            return True
        return reaches(rounded(result.closeness or 0), result.limit, rounded(ceiling(result.proof)))

    results = iter(results)
    total = next(results)
    while not is_settled(total) and (result := next(results, None)):
        total = merged(total, result)
    return total


def merged(one: Result, other: Result) -> Result:
    order = ["vacuous", "held", "proved", "undecided", "refuted"]

    def rank(result: Result) -> tuple[bool, int, float]:
        closeness = -math.inf if result.closeness is None else rounded(result.closeness)
        return bool(result.instances), order.index(result.verdict), closeness

    best, rest = sorted((one, other), key=rank, reverse=True)
    peaks: dict[str, dict[int, float]] = {}
    for size, pairs in [*one.peaks.items(), *other.peaks.items()]:
        for value, score in pairs:
            peaks.setdefault(size, {})[value] = max(rounded(score), peaks.get(size, {}).get(value, -math.inf))
    totals = {
        name: getattr(one, name) + getattr(other, name) for name in ("instances", "vacuous", "skipped", "seconds")
    }
    is_alone = best.verdict == "refuted" or rest.never_applied
    notes = best.notes if is_alone else tuple(dict.fromkeys(best.notes + rest.notes))
    proofs = [each.proof for each in (best, rest) if each.proof]
    proof = min(proofs, key=ceiling) if len(proofs) > 1 else best.proof or rest.proof
    fields = totals | covered(peaks, best.bounded) | {"proof": proof}
    return best.model_copy(update=fields | {"ways": dict(Counter(one.ways) + Counter(other.ways)), "notes": notes})
