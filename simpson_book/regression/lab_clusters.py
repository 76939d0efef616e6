"""Drag three clusters of points, and watch the pooled slope leave the slope within them."""

from fractions import Fraction
from itertools import chain

from simpson_lib.display import Real, decimal, percent
from simpson_lib.drawing import Panel
from simpson_lib.drawing.layout import text_width
from simpson_lib.drawing.palette import Colour
from simpson_lib.drawing.shapes import Shape
from simpson_lib.labs import Count, CountGrid, Frame, Lab, Slider, State
from simpson_lib.tables.covariance import split_covariance
from simpson_lib.tables.exact import sign

GROUPS: dict[str, tuple[str, Colour, Shape]] = {
    "young": ("Young", "treated", "circle"),
    "middle": ("Middle-aged", "control", "square"),
    "old": ("Old", "third", "triangle"),
}
# Distances from the centre and from the line. They are symmetric, so each cluster's slope is exactly the one asked for.
OFFSETS = [(side * dx, dy) for dx, dy in ((1, -4), (5, 5), (8, -4), (12, 3)) for side in (-1, 1)]
RING, CLUSTER = 24, 84  # The widths, in pixels, of a handle and of a cluster.
XX = sum(dx**2 for dx, _ in OFFSETS)


def centres(*points: tuple[int, int]) -> State:
    return {
        f"{k}_{axis}": n for k, point in zip(GROUPS, points, strict=True) for axis, n in zip("xy", point, strict=True)
    }


START = centres((25, 28), (50, 50), (75, 72))


def draw(slope: float, **state: int) -> Frame:
    within, n = Fraction(str(slope)), len(OFFSETS)
    means = [(state[f"{key}_x"], state[f"{key}_y"]) for key in GROUPS]
    variance = split_covariance((n, n * x, n * x, n * x * x + XX) for x, _ in means)
    covariance = split_covariance((n, n * x, n * y, n * x * y + within * XX) for x, y in means)
    pooled, eta = covariance.total / variance.total, variance.between / variance.total
    verdict = "Reversed." if within * pooled < 0 else "Not reversed."
    if sign(within) != sign(pooled) and not within * pooled:
        verdict = "A slope from nothing." if pooled else "The slope vanishes."
    sentence = f"The slope is {_signed(within)} in every age group and {_signed(pooled)} in the pool. " + (
        f"The slope between the centres is {_signed(covariance.between / variance.between)}, "
        f"and its weight η is {percent(eta, 0)}."
        if eta
        else "The groups exercise equally, so η is 0 and the heights of their centres do not matter."
    )
    parts = _parts(within=(1 - eta) * within, pooled=pooled)
    return Frame([_cloud(slope, state, float(pooled)), parts], sentence, verdict=verdict)


def _places(value: Real) -> int:
    return 3 if 0 < abs(float(value)) < 0.005 else 2


def _signed(value: Real) -> str:
    return decimal(value, _places(value), signed=True)


def _figures(*, within: Fraction, pooled: Fraction) -> list[str]:
    """The within part, the between part and the pooled slope, rounded so that the first two add up to the third."""
    places = _places(pooled)
    total = sign(pooled) * Fraction(int(abs(pooled) * 10**places + Fraction(1, 2)), 10**places)
    # The parts share the total's rounding error, so each is still one of the two figures nearest to its true value.
    first = round(within + (total - pooled) / 2, places)
    return [decimal(value, places, signed=True) for value in (first, total - first, total)]


def _cloud(slope: float, state: State, pooled: float) -> Panel:
    x0, y0 = (sum(state[f"{key}_{axis}"] for key in GROUPS) / len(GROUPS) for axis in "xy")
    panel = Panel(
        "Three age groups (constructed)",
        alt=f"Three clusters, each of slope {_signed(slope)}, and a pooled line of slope {_signed(pooled)}.",
        x=(0, 100),
        y=(0, 100),
        height=310,
        margin=(16, 18, 44, 54),
    )
    panel.x_axis("Exercise", range(0, 101, 25))
    panel.y_axis("Cholesterol", range(0, 101, 25))
    # The pooled line stops at whichever edge it meets first.
    room = (y0, 100 - y0) if pooled > 0 else (100 - y0, y0)
    left, right = (min(side, up / (abs(pooled) or 1e-9)) for side, up in zip((x0, 100 - x0), room, strict=True))
    end = (x0 + right, y0 + pooled * right)
    panel.line((x0 - left, y0 - pooled * left), end, dashed=True)
    for key, (name, colour, shape) in GROUPS.items():
        x, y = state[f"{key}_x"], state[f"{key}_y"]
        for dx, dy in OFFSETS:
            panel.dot((x + dx, y + slope * dx + dy), colour=colour, shape=shape, radius=3.2, opacity=0.65)
        panel.line((x - 14, y - 14 * slope), (x + 14, y + 14 * slope), colour=colour, width=2.5)
        panel.handle((x, y), label=f"{name}: centre", value=f"{x}, {y}", x=f"{key}_x", y=f"{key}_y", colour=colour)
    _label(panel, slope, state, end, falling=pooled < -0.25)
    return panel


def _label(panel: Panel, slope: float, state: State, end: tuple[float, float], *, falling: bool) -> None:
    """Name the pooled line at its `end`, and each cluster at the nearest place that is clear of rings and names."""
    right, top = panel.pixel(end)
    # A falling line would cross a name above its end, so the name goes below if there is room.
    drop = 11 if falling and top < panel.bottom - 18 else -11
    panel.text(end, "Pooled", anchor="end", dy=drop, bold=True, halo=True)
    rings = [(state[f"{key}_x"], state[f"{key}_y"]) for key in GROUPS]
    # Each obstacle's centre and width, in pixels.
    taken = [(right - text_width("Pooled") / 2, top + drop, text_width("Pooled"))]
    pixels = [panel.pixel(ring) for ring in rings]
    taken += [(x, y, RING) for x, y in pixels]
    below = 30 + 12 * abs(slope)
    for (name, colour, _), ring in zip(GROUPS.values(), rings, strict=True):
        (x, y), width = panel.pixel(ring), text_width(name)
        # In a stack, a name above or below its cluster would seem to belong to the next one.
        stacked = any(abs(x - u) < CLUSTER / 2 and abs(y - v) > RING for u, v in pixels)
        beside = [(side * (CLUSTER + width) / 2, 0.0) for side in (1, -1) if stacked]
        in_line = ((0.0, side * (below + step)) for step in range(0, 200, 6) for side in (1, -1))
        clear = (
            (dx, dy)
            for dx, dy in chain(beside, in_line)
            if panel.top < y + dy < panel.bottom - 6
            and panel.left < x + dx - width / 2 < panel.right - width
            and all(abs(x + dx - u) > (width + w) / 2 + 8 or abs(y + dy - v) > 18 for u, v, w in taken)
        )
        dx, dy = next(clear, (0, below))
        taken.append((x + dx, y + dy, width))
        panel.text(ring, name, colour=colour, dx=dx, dy=dy, bold=True, halo=True)


def _parts(*, within: Fraction, pooled: Fraction) -> Panel:
    reach = 1 if max(abs(within), abs(pooled)) <= 1 else 3
    names = ["Within part", "Between part", "Pooled slope"]
    labels = [f"{name} {figure}" for name, figure in zip(names, _figures(within=within, pooled=pooled), strict=True)]
    panel = Panel(
        "The two parts add up",
        alt=", ".join(labels) + ".",
        x=(-reach, reach),
        y=(3.5, 0),
        height=310,
        margin=(16, 24, 44, 24),
    )
    panel.x_axis("Slope", [-reach, 0, reach], lambda n: decimal(n, 0, signed=True), grid=True)
    spans: list[tuple[Real, Real, Colour]] = [
        (0, within, "fourth"),
        (within, pooled, "muted"),
        (0, pooled, "ink"),
    ]
    for row, (label, (start, end, colour)) in enumerate(zip(labels, spans, strict=True), 1):
        panel.line((start, row - 0.1), (start, row + 0.1), colour=colour)
        panel.arrow((start, row), (end, row), colour=colour, width=3)
        panel.text(((start + end) / 2, row), label, colour=colour, dy=-22, bold=True, halo=True)
    return panel


def _row(key: str, name: str) -> list[Count]:
    axes = {"x": "exercise", "y": "cholesterol"}
    return [
        Count(f"{key}_{a}", f"{name}: mean {what}", 20, 80, default=START[f"{key}_{a}"]) for a, what in axes.items()
    ]


LAB = Lab(
    title="Within, between and pooled",
    instruction="Drag the ring at the centre of each cluster. Can you make the dashed line agree with the solid "
    "ones by moving the clusters only sideways?",
    controls=[
        Slider("slope", "Slope within each group", -1, 1, default=-0.7, step=0.1),
        CountGrid(["Mean exercise", "Mean cholesterol"], {name: _row(k, name) for k, (name, *_) in GROUPS.items()}),
    ],
    presets={
        "Equal exercise": centres((50, 22), (50, 50), (50, 78)),
        "Equal cholesterol": centres((20, 50), (50, 50), (80, 50)),
        "A slope from nothing": {"slope": 0},
    },
    draw=draw,
)
