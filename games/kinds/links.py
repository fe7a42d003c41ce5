"""Load balancing: weighted jobs choose among parallel links."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from typing import Annotated, Any, Literal

from .. import limits
from ..finite import FiniteGame, Profile, arrangements
from ..ledger import Ledger, Use, load_codes
from ..model import NonEmpty, Positive
from ..numbers import Exact, divide, written


class LinksGame(FiniteGame):
    """A job pays its link's load over the link's speed.

    The social cost is the largest cost (`makespan`), the sum of the costs (`total`), or the sum of
    weight times cost (`weighted`).
    """

    kind: Literal["links"] = "links"
    speeds: Annotated[tuple[Positive, ...], NonEmpty]
    weights: Annotated[tuple[Positive, ...], NonEmpty]
    objective: Literal["makespan", "total", "weighted"] = "makespan"

    def check(self) -> None:
        limits.within(len(self.weights), limits.PLAYERS, "jobs")
        limits.within(len(self.speeds), limits.PLAYERS, "links")

    @cached_property
    def shape(self) -> tuple[int, ...]:
        return (len(self.speeds),) * len(self.weights)

    @property
    def maximises(self) -> bool:
        return False

    @cached_property
    def is_uniform(self) -> bool:
        """Whether the jobs are identical and so are the links."""
        return len(set(self.speeds)) == len(set(self.weights)) == 1

    @property
    def work(self) -> float:
        return min(super().work, 10 + len(self.weights)) if self.is_uniform else super().work

    def loads(self, profile: Profile) -> list[Exact]:
        loads: list[Exact] = [0] * len(self.speeds)
        for weight, link in zip(self.weights, profile):
            loads[link] += weight
        return loads

    def losses(self, profile: Profile) -> list[Exact]:
        loads = self.loads(profile)
        return [divide(loads[link], self.speeds[link]) for link in profile]

    def social_loss(self, profile: Profile) -> Exact:
        costs = self.losses(profile)
        if self.objective == "weighted":
            return sum(weight * cost for weight, cost in zip(self.weights, costs))
        return max(costs) if self.objective == "makespan" else sum(costs)

    def deviations(self, profile: Profile) -> list[list[Exact]]:
        links = list(enumerate(zip(self.loads(profile), self.speeds)))
        return [
            [divide(load + weight * (link != mine), speed) for link, (load, speed) in links]
            for weight, mine in zip(self.weights, profile)
        ]

    def roles(self) -> Sequence[Hashable]:
        return self.weights

    def representatives(self) -> Iterator[tuple[Profile, int]]:
        if not self.is_uniform:
            yield from super().representatives()
            return
        from sympy.utilities.iterables import partitions

        split: Any
        for listed, split in enumerate(partitions(len(self.weights), m=len(self.speeds)), start=1):
            limits.within(listed * len(self.weights), limits.LISTED_PROFILES * 10, "placings of jobs to list")
            yield self.with_crowds([crowd for crowd, links in split.items() for _ in range(links)])

    def with_crowds(self, crowds: Sequence[int]) -> tuple[Profile, int]:
        """A profile with `crowds[e]` jobs on link e, and how many profiles have these crowds on some links."""
        profile = tuple(link for link, crowd in enumerate(crowds) for _ in range(crowd))
        return profile, arrangements(profile) * arrangements([*crowds, *[0] * (len(self.speeds) - len(crowds))])

    def ledger(self) -> Ledger:
        limits.within(len(self.weights) * len(self.speeds), limits.TABLE_ENTRIES // 10, "pairs of job and link")
        codes, loads = load_codes(self.weights)
        payers = loads if self.objective == "weighted" else [1] * len(loads)
        if self.objective == "total":
            # The state must also tell how many jobs pay the link's cost.
            jobs = range(len(self.weights) + 1)
            limits.within(len(loads) * len(jobs), limits.TABLE_ENTRIES // 10, "possible loads")
            codes = [code + len(loads) for code in codes]
            payers, loads = [count for count in jobs for _ in loads], [load for _ in jobs for load in loads]
        ledger, places = Ledger(bottleneck=self.objective == "makespan"), []
        for link, speed in enumerate(self.speeds):
            costs = [divide(load, speed) for load in loads]
            social = [count * cost for count, cost in zip(payers, costs)]
            places.append((ledger.add_resource(social, link), ledger.store(costs)))
        ledger.uses = [[[Use(resource, code, charges)] for resource, charges in places] for code in codes]
        return ledger

    def table(self) -> list[tuple[str, ...]]:
        return [
            ("parallel links", ""),
            ("speeds", ", ".join(map(written, self.speeds))),
            ("weights", ", ".join(map(written, self.weights))),
            ("social cost", self.objective),
        ]
