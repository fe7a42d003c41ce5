"""Games in which players pick sets, and welfare is a function of the union. Valid games are of this form."""

import operator
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property, reduce

from .finite import FiniteGame, Profile
from .numbers import Exact


class SetGame(FiniteGame):
    """A set is a whole number, with one bit for each element."""

    @cached_property
    @abstractmethod
    def actions(self) -> Sequence[Sequence[int]]:
        """`[player][strategy]`: the set that she picks."""

    @abstractmethod
    def worth(self, chosen: int) -> Exact:
        """The welfare of any set, whether or not a profile gives it."""

    @cached_property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.actions))

    @property
    def maximises(self) -> bool:
        return True

    def picked(self, profile: Profile) -> list[int]:
        return [actions[strategy] for actions, strategy in zip(self.actions, profile)]

    def social_loss(self, profile: Profile) -> Exact:
        return -self.worth(union(self.picked(profile)))

    def gain(self, added: int, given: int) -> Exact:
        """What one set adds to the welfare of another."""
        return self.worth(given | added) - self.worth(given)

    def marginals(self, profile: Profile) -> list[Exact]:
        """What each player adds to the welfare of the others."""
        picked = self.picked(profile)
        return list(map(self.gain, picked, all_but_each(picked)))


def union(sets: Iterable[int]) -> int:
    return reduce(operator.or_, sets, 0)


def all_but_each(sets: Sequence[int]) -> list[int]:
    """For each of the sets, the union of the others."""
    return [union(sets[:index]) | union(sets[index + 1 :]) for index in range(len(sets))]


def as_set(elements: Iterable[int]) -> int:
    return union(1 << element for element in elements)


def elements_of(chosen: int) -> list[int]:
    return [element for element in range(chosen.bit_length()) if chosen >> element & 1]
