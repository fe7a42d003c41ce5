"""Location games: sellers choose sites, and customers go to the best occupied site that they accept."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from .. import limits
from ..errors import FieldError, unknown
from ..finite import Profile
from ..ledger import FREE, Ledger, Use
from ..model import NonNegative, Record
from ..numbers import Exact, divide, whole, written
from ..sellers import FranchiseGame
from ..set_games import Scale, as_set, unions


class Customer(Record):
    """A mass of customers. `ranking` lists tiers of tied locations, best first; they refuse the rest."""

    mass: NonNegative = 1
    ranking: tuple[tuple[str, ...], ...]


class LocationGame(FranchiseGame):
    """A customer's mass is split equally among the sellers who have a shop in her best occupied tier.

    Welfare is the least of the sellers' time-averaged sales. If every customer ranks every location,
    this is a Hotelling game.
    """

    kind: Literal["location"] = "location"
    customers: tuple[Customer, ...]

    def check(self) -> None:
        super().check()
        known = set(self.locations)
        for index, customer in enumerate(self.customers):
            ranked = [name for tier in customer.ranking for name in tier]
            if len(known.intersection(ranked)) != len(ranked):
                strangers = [name for name in ranked if name not in known]
                cause = unknown("location", strangers[0], known) if strangers else "a location is ranked twice"
                raise FieldError(("customers", index, "ranking"), str(cause))

    @property
    def demand(self) -> Exact:
        return sum(customer.mass for customer in self.customers)

    def most_sold(self) -> Exact:
        # Only who buys matters, and not from whom.
        buyers = {
            as_set(customer for customer, tiers in enumerate(self.tiers) if tiers[site] < math.inf)
            for site in range(self.shape[0])
        }
        return max(map(Scale([customer.mass for customer in self.customers]), unions([buyers] * self.sellers)))

    @cached_property
    def tiers(self) -> list[list[float]]:
        """`[customer][strategy]`: the number of the best tier that it occupies, infinite if she refuses it."""
        numbered = [{name: n for n, tier in enumerate(each.ranking) for name in tier} for each in self.customers]
        rows = [[numbers.get(name, math.inf) for name in self.locations] for numbers in numbered]
        return [[min(map(row.__getitem__, sites)) for sites in self.placements] for row in rows]

    @cached_property
    def _masses(self) -> tuple[list[int], int]:
        """The masses in a unit so small that every share is whole, and how many of those make 1."""
        masses, denominator = whole(customer.mass for customer in self.customers)
        splits = math.lcm(*range(1, self.sellers + 1))
        return [mass * splits for mass in masses], denominator * splits

    def losses(self, profile: Profile) -> list[Exact]:
        return [self._losses_against(profile, seller, [site])[0] for seller, site in enumerate(profile)]

    def deviations(self, profile: Profile) -> list[list[Exact]]:
        return [self._losses_against(profile, seller, range(self.shape[0])) for seller in range(self.sellers)]

    def _losses_against(self, profile: Profile, seller: int, sites: Sequence[int]) -> list[Exact]:
        masses, denominator = self._masses
        rivals, sales = profile[:seller] + profile[seller + 1 :], [0] * len(sites)
        for mass, tiers in zip(masses, self.tiers):
            theirs = [tiers[site] for site in rivals]
            best = min(theirs, default=math.inf)
            for index, site in enumerate(sites):
                if tiers[site] < best:
                    sales[index] += mass
                elif tiers[site] == best != math.inf:
                    sales[index] += mass // (theirs.count(best) + 1)
        return [divide(-sold, denominator) for sold in sales]

    def ledger(self) -> Ledger:
        # One resource for each tier of each customer. Its state counts the sellers in that tier,
        # plus `outbid` for each seller in a better one.
        masses, denominator = self._masses
        outbid = self.sellers + 1
        unsold = [0] * (outbid * self.sellers)
        tier_count = sum(len(customer.ranking) for customer in self.customers)
        limits.within(tier_count * sum(self.shape) // 2, limits.TABLE_ENTRIES, "table entries")
        ledger, uses = Ledger(denominator=denominator), [[] for _ in self.placements]
        for part, (mass, tiers) in enumerate(zip(masses, self.tiers)):
            charges = ledger.store([0, *[-mass // sharing for sharing in range(1, outbid)], *unsold])
            for tier in sorted(set(tiers) - {math.inf}):
                resource = ledger.add_resource([0, *[-mass] * self.sellers, *unsold], part)
                for site, own in enumerate(tiers):
                    if own <= tier:
                        uses[site].append(Use(resource, 1, charges) if own == tier else Use(resource, outbid, FREE))
        ledger.uses = [uses] * self.sellers
        return ledger

    def table(self) -> list[tuple[str, ...]]:
        rankings = [
            (
                f"mass {written(each.mass)}",
                " > ".join(" = ".join(tier) for tier in each.ranking) or "buys nothing",
            )
            for each in self.customers
        ]
        return [("location game", ""), self.choice_row(), *rankings]
