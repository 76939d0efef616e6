"""The Price (1970) equation for a trait that offspring inherit faithfully: w̄ Δz̄ = Cov(w, z), split by group."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from .display import Grid, Real, Tabular, decimal
from .tables.covariance import CovarianceSplit, split_covariance
from .tables.exact import exact, total


@dataclass(frozen=True, kw_only=True, slots=True)
class Kind:
    """A `number` of individuals who have the same `trait` z and each leave w `offspring`."""

    trait: Real
    offspring: Real
    number: Real = 1


@dataclass(frozen=True, repr=False, kw_only=True)
class Selection(Tabular):
    """One generation's `change` in the mean trait, as selection `between` groups plus selection `within` them.

    `groups` holds each group's mean trait (before, after), with None after if it left no offspring. `covariance` is
    the split of Cov(w, z) before it is divided by the `mean_fitness` w̄.
    """

    groups: dict[Any, tuple[Fraction, Fraction | None]]
    before: Fraction
    mean_fitness: Fraction
    covariance: CovarianceSplit

    @cached_property
    def between(self) -> Fraction:
        return self.covariance.between / self.mean_fitness

    @cached_property
    def within(self) -> Fraction:
        return self.covariance.within / self.mean_fitness

    @cached_property
    def change(self) -> Fraction:
        return self.between + self.within

    @cached_property
    def after(self) -> Fraction:
        return self.before + self.change

    def grid(self) -> Grid:
        def row(name: object, before: Fraction, after: Fraction | None) -> list[object]:
            change = None if after is None else after - before
            return [name, decimal(before, 3), decimal(after, 3), decimal(change, 3, signed=True)]

        between, within = (decimal(part, 3, signed=True) for part in (self.between, self.within))
        return Grid(
            ["Group", "Parents", "Offspring", "Change"],
            [row(name, *means) for name, means in self.groups.items()],
            total=row("All", self.before, self.after),
            note=f"Mean trait. Selection between groups contributes {between}, and selection within them {within}.",
        )


def price_equation(groups: Mapping[Any, Iterable[Kind]]) -> Selection:
    """Split one generation of selection. Empty groups are ignored; if nobody has offspring, raise a `ValueError`.

    Here altruists (trait 1) lose ground in each group, and gain overall:

    >>> selection = price_equation({
    ...     "few": [Kind(trait=1, offspring=1), Kind(trait=0, offspring=2, number=3)],
    ...     "many": [Kind(trait=1, offspring=4, number=3), Kind(trait=0, offspring=5)],
    ... })
    >>> selection.between, selection.within, selection.after
    (Fraction(5, 48), Fraction(-1, 16), Fraction(13, 24))
    """
    sums = {name: _sums(name, kinds) for name, kinds in groups.items()}
    sums = {name: group for name, group in sums.items() if group[0]}
    parents, traits, offspring = (total(group[place] for group in sums.values()) for place in range(3))
    if not offspring:
        raise ValueError("Nobody has any offspring, so there is no next generation")
    return Selection(
        groups={name: (z / n, zw / w if w else None) for name, (n, z, w, zw) in sums.items()},
        before=traits / parents,
        mean_fitness=offspring / parents,
        covariance=split_covariance(sums.values()),
    )


BASELINE = 10
# The (altruists, egoists) in the group that starts with few altruists, and in the one that starts with many.
Headcount = tuple[tuple[float, float], tuple[float, float]]


def generations(
    count: int, *, benefit: float, cost: float, gap: float, regroup_every: int | None = None
) -> list[dict[str, tuple[Kind, Kind]]]:
    """A model of altruism in two large groups, "Few" and "Many": their (altruists, egoists) in each generation.

    An egoist leaves 10 + `benefit` × x offspring, where x is its group's share of altruists, and an altruist leaves
    `cost` fewer. Half of the founders are altruists, and the groups' shares differ by `gap`. Every so often everyone
    is pooled and sorted into new groups with that gap. Numbers are shares of the whole population.

    >>> run = generations(61, benefit=8, cost=1, gap=0.6)
    >>> [round(float(price_equation(run[t]).before), 2) for t in (0, 5, 60)]
    [0.5, 0.64, 0.03]
    """
    run = headcounts(count, benefit=benefit, cost=cost, gap=gap, regroup_every=regroup_every)
    return [kinds_in(groups, benefit=benefit, cost=cost) for groups in run]


def headcounts(count: int, *, benefit: float, cost: float, gap: float, regroup_every: int | None) -> list[Headcount]:
    """The run that `generations` describes, as bare numbers."""
    if not (benefit >= 0 and 0 <= cost < BASELINE and 0 <= gap <= 1):
        raise ValueError(
            f"Give benefit ≥ 0, 0 ≤ cost < {BASELINE} and 0 ≤ gap ≤ 1, not benefit={benefit}, cost={cost}, gap={gap}"
        )

    def sort(p: float, q: float) -> Headcount:
        # Groups of sizes q and p, whose shares of altruists are p − gap × p and p + gap × q.
        return (q * p * (1 - gap), q * (q + gap * p)), (p * (p + gap * q), p * q * (1 - gap))

    def born(altruists: float, egoists: float) -> tuple[float, float]:
        fewer, more = _broods(altruists, egoists, benefit, cost)
        return float(altruists * fewer), float(egoists * more)

    run, groups = [], sort(0.5, 0.5)
    for generation in range(1, count + 1):
        run.append(groups)
        (a, b), (c, d) = born(*groups[0]), born(*groups[1])
        everyone = (a + b) + (c + d)
        groups = (a / everyone, b / everyone), (c / everyone, d / everyone)
        if regroup_every and generation % regroup_every == 0:
            groups = sort(groups[0][0] + groups[1][0], groups[0][1] + groups[1][1])
    return run


def kinds_in(groups: Headcount, *, benefit: float, cost: float) -> dict[str, tuple[Kind, Kind]]:
    """One generation of `headcounts`, as `price_equation` takes it."""

    def kinds(altruists: float, egoists: float) -> tuple[Kind, Kind]:
        fewer, more = _broods(altruists, egoists, benefit, cost)
        return Kind(trait=1, offspring=fewer, number=altruists), Kind(trait=0, offspring=more, number=egoists)

    return {"Few": kinds(*groups[0]), "Many": kinds(*groups[1])}


def _broods(altruists: float, egoists: float, benefit: float, cost: float) -> tuple[float, float]:
    """The offspring of each altruist in a group, and of each egoist."""
    fitness = BASELINE + benefit * altruists / (altruists + egoists or 1)
    return fitness - cost, fitness


def _sums(group: object, kinds: Iterable[Kind]) -> list[Fraction]:
    """A group's size, Σz, Σw and Σzw."""
    terms = []
    for kind in kinds:
        z, w, n = (exact(getattr(kind, f), f"In group {group!r}, {f}") for f in ("trait", "offspring", "number"))
        if w < 0 or n < 0:
            raise ValueError(f"In group {group!r}, neither number nor offspring can be negative: {kind}")
        terms.append((n, n * z, n * w, n * z * w))
    return [total(term[place] for term in terms) for place in range(4)]
