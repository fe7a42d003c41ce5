"""A game's best smoothness pair, from the compiled tables."""

from typing import Any

import numpy as np

from ...games import limits
from ...games.finite import Classes, FiniteGame, Profile, count_orbits
from ...games.numbers import divide, whole
from ..case import Case
from ..definitions import shortcut
from ..quantities.smoothness import Bound, Points, best_bound, guarantee_of, pair_of, weights_in
from .finite import tables

LONG_NUMBER_PROFILES = 10_000  # of a game whose numbers floats cannot hold
MOST_LOOKUPS = 500_000_000


def _compiled(case: Case[FiniteGame]) -> Bound:
    from ...solvers.certified import as_integers
    from ...solvers.incentives import Incentives
    from ...solvers.tables import all_orbits

    game = case.instance
    limits.within(game.orbit_count, limits.LISTED_PROFILES, "profiles to list")
    arrays, (weights, unit) = case.shared(tables), whole(weights_in(game))
    limits.within(game.orbit_count * len(arrays.arrays.uses), MOST_LOOKUPS, "table lookups for each optimum")

    def listed(classes: Classes) -> tuple[Any, Any]:
        if not arrays.is_exact:
            limits.within(count_orbits(game.shape, classes), LONG_NUMBER_PROFILES, "profiles with such long numbers")
        profiles = all_orbits(game.shape, classes)
        return profiles, as_integers(arrays.social_losses(profiles, exactly=True))

    def points(optimum: Profile, classes: Classes) -> Points:
        incentives, (profiles, losses) = Incentives(arrays, classes, swaps=False), listed(classes)
        rows = [incentives.layout.start[group[0]] + optimum[group[0]] for group in classes]
        batches = np.array_split(profiles, 1 + len(profiles) * incentives.height // 2**22)
        gains = np.hstack([as_integers(incentives.columns(batch, exactly=True)[rows]) for batch in batches])
        totals = np.array([weights[group[0]] for group in classes], object) @ gains
        highest = dict(sorted(set(zip(totals, losses))))
        return [(divide(gain, unit * arrays.scale), divide(loss, arrays.scale)) for gain, loss in highest.items()]

    profiles, losses = listed(game.classes)
    return best_bound(case, list(map(tuple, profiles[losses == losses.min()].tolist())), points)


@shortcut(FiniteGame)
def robust_value(case: Case[FiniteGame]) -> Any:
    return guarantee_of(case, case.shared(_compiled))


@shortcut(FiniteGame)
def smooth_lambda(case: Case[FiniteGame]) -> Any:
    return pair_of(case, case.shared(_compiled))[0]


@shortcut(FiniteGame)
def smooth_mu(case: Case[FiniteGame]) -> Any:
    return pair_of(case, case.shared(_compiled))[1]
