"""Disjoint sets of profiles, one for each person, with cannot-link constraints."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

Pair = tuple[int, int]


class ProfileSets:
    """Profiles that have been joined, and those that must stay apart."""

    def __init__(self, networks: Sequence[int], apart: Iterable[Pair]) -> None:
        self.of = list(range(len(networks)))
        self._networks = networks
        self._members: dict[int, list[int]] = {}
        self._apart: defaultdict[int, list[int]] = defaultdict(list)
        for a, b in apart:
            self._apart[a].append(b)
            self._apart[b].append(a)

    def members(self, profile: int) -> list[int]:
        """The profiles of the same person."""
        return self._members.get(self.of[profile], [profile])

    def share_a_network(self, a: int, b: int) -> bool:
        """Whether joining would give a person two profiles on one network."""
        taken = {self._networks[member] for member in self.members(a)}
        return any(self._networks[member] in taken for member in self.members(b))

    def join(self, a: int, b: int) -> None:
        """Makes one person of two, unless some of their profiles must stay apart."""
        smaller, larger = sorted((self.members(a), self.members(b)), key=len)
        group = self.of[larger[0]]
        barred = (self.of[other] for member in smaller for other in self._apart.get(member, ()))
        if self.of[a] != self.of[b] and group not in barred:
            self._members.pop(self.of[smaller[0]], None)
            for member in smaller:
                self.of[member] = group
            larger.extend(smaller)
            self._members[group] = larger
