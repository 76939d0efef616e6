"""Run generations of altruists and egoists in two groups, with and without regrouping."""

from functools import lru_cache

from simpson_lib.display import decimal, percent, percents
from simpson_lib.drawing import Panel
from simpson_lib.drawing.layout import spread
from simpson_lib.drawing.palette import Colour
from simpson_lib.drawing.shapes import Shape
from simpson_lib.labs import Choice, Frame, Lab, Slider
from simpson_lib.price import Headcount, Selection, headcounts, kinds_in, price_equation

LAST = 60
MARKS: dict[str, tuple[Colour, Shape]] = {
    "Many": ("treated", "circle"),
    "Few": ("control", "square"),
    "All": ("ink", "diamond"),
}


def shares(run: list[Headcount]) -> dict[str, list[float]]:
    """The share of altruists in each group and in all, generation by generation."""
    few, many = ([a / (a + e) for a, e in group] for group in zip(*run, strict=True))
    return {"Few": few, "Many": many, "All": [first[0] + second[0] for first, second in run]}


def history(run: list[Headcount], title: str) -> Panel:
    """The share of altruists over a run."""
    lines, last = shares(run), len(run) - 1
    overall = lines["All"]
    panel = Panel(
        title,
        alt=f"The overall share of altruists starts at {percent(overall[0], 0)}, is at most "
        f"{percent(max(overall), 0)}, and ends at {percent(overall[-1], 0)}.",
        x=(0, last),
        margin=(22, 56, 44, 46),
    )
    panel.x_axis("Generation", range(0, last + 1, 20))
    panel.y_axis("", [0, 0.25, 0.5, 0.75, 1], "{:.0%}".format)
    order = ["Few", "All", "Many"]
    for name, height in zip(order, spread([lines[name][-1] for name in order], 0.08, 0, 1), strict=True):
        colour, pooled = MARKS[name][0], name == "All"
        panel.line(*enumerate(lines[name]), colour=colour, width=3 if pooled else 1.8, dashed=name == "Few")
        panel.text((last, height), name, colour=colour, anchor="start", dx=13, bold=True)
    return panel


# Dragging through the generations does not change the run.
_run = lru_cache(maxsize=1)(headcounts)


def draw(generation: int, regroup: str, gap: int, benefit: int, cost: float) -> Frame:
    run = _run(LAST + 1, benefit=benefit, cost=cost, gap=gap / 100, regroup_every=int(regroup) or None)
    step = price_equation(kinds_in(run[generation], benefit=benefit, cost=cost))
    lines = history(run, "Share of altruists (a model)")
    lines.line((generation, 0), (generation, 1), colour="muted", width=1)
    lines.dot((generation, step.before), shape="diamond")
    lines.handle((generation, step.before), label="Generation", value=str(generation), x="generation")
    verdict, sentence = _outcome(step, generation)
    return Frame([lines, _one_step(step, generation)], sentence, verdict=verdict)


def _outcome(step: Selection, generation: int) -> tuple[str, str]:
    before, after = percents(step.before, step.after)
    opening = f"In generation {generation} their share"
    if before == after and percent(step.before) in ("0.0%", "100.0%"):
        verdict = "Altruists have all but " + ("taken over." if step.before > 0.5 else "died out.")
        return verdict, f"{opening} rounds to {percent(step.before, 0)}, and any change is too small to show."
    between, within = (decimal(100 * round(part, 4), 2, signed=True) for part in (step.between, step.within))
    parts = f"Selection between the groups contributes {between} points, and selection within them {within}."
    if before == after:
        return "Altruists hold level.", f"{opening} stays at {before}. {parts}"
    if between == within == "0.00":
        parts = "Selection between the groups and within them each contribute less than 0.01 of a point."
    return f"Altruists {'gain' if step.change > 0 else 'lose'}.", f"{opening} goes from {before} to {after}. {parts}"


def _one_step(step: Selection, generation: int) -> Panel:
    pairs = {name: (float(a), float(b or 0)) for name, (a, b) in step.groups.items()}
    rows = {"Few": pairs["Few"], "All": (float(step.before), float(step.after)), "Many": pairs["Many"]}
    panel = Panel(
        f"Generation {generation}, close up",
        alt=" ".join(f"{name}: {percent(a)} to {percent(b)}." for name, (a, b) in rows.items()),
        margin=(22, 105, 44, 105),
    )
    panel.x_axis("", {0: "Parents", 1: "Offspring"}, grid=True)
    left, right = (spread([pair[side] for pair in rows.values()], 0.08, 0, 1) for side in (0, 1))
    for (name, (before, after)), first, second in zip(rows.items(), left, right, strict=True):
        colour, shape = MARKS[name]
        panel.line((0, before), (1, after), colour=colour, width=3 if name == "All" else 1.8, dashed=name == "Few")
        panel.dot((0, before), colour=colour, shape=shape)
        panel.dot((1, after), colour=colour, shape=shape)
        change = round(100 * after, 1) - round(100 * before, 1)
        arrow = " ↑" if change > 0 else " ↓" if change < 0 else ""
        panel.text((0, first), f"{name} {percent(before)}", colour=colour, anchor="end", dx=-10, bold=True)
        panel.text((1, second), percent(after) + arrow, colour=colour, anchor="start", dx=10, bold=True)
    return panel


LAB = Lab(
    title="Generations",
    instruction="Drag the diamond through the generations to find where altruism peaks. Then let the groups re-form, "
    "and see how small a gap between them keeps it rising.",
    controls=[
        Slider("generation", "Generation", 0, LAST, default=3),
        Slider("gap", "Gap between new groups (points)", 0, 100, default=60),
        Slider("benefit", "Benefit, b", 0, 10, default=8),
        Slider("cost", "Cost, c", 0.5, 3, default=1, step=0.5),
        Choice("regroup", "Groups re-form", {"0": "Never", "1": "Every generation", "10": "Every tenth"}, default="0"),
    ],
    presets={
        "Regroup": {"regroup": "1"},
        "Now and then": {"regroup": "10"},
        "Poorly sorted": {"regroup": "1", "gap": 20},
        "Pure groups": {"gap": 100},
    },
    draw=draw,
)
