"""Click variables to condition on them, and see each path open or close while the association comes and goes."""

from fractions import Fraction
from functools import cache
from itertools import product

from simpson_lib.display import listing, percent
from simpson_lib.drawing import Panel
from simpson_lib.drawing.graphs import Sketch, describe, place_nodes
from simpson_lib.drawing.palette import Colour
from simpson_lib.labs import Choice, Frame, Lab, State, Text

from ..common.diagram_views import STYLES, Column, draw_edge, draw_trace, edge_colours, path_list
from .stories import STORIES, value_name

Rates = tuple[Fraction | None, Fraction | None]


def draw(story: str, given: str, traced: str) -> Frame:
    graph, (x, y), boxed = STORIES[story].model.graph, STORIES[story].ends, tuple(given.split())
    paths, rows = graph.paths(x, y, boxed), rates(story, boxed)
    places, height = place_nodes(graph, STORIES[story].places, 200)
    sketch = Sketch(graph, places, f"From {x} to {y}", alt=describe(graph, boxed), height=height)
    colours = edge_colours(paths)
    for path in paths:
        if path.text == traced:
            draw_trace(sketch, path)
    for link in sketch.curves:
        draw_edge(sketch, link, colours)
    for node in graph.order:
        if node in (x, y):
            sketch.node(node, colour="treated" if node == x else "fourth")
        else:
            with sketch.panel.button(f"given:{node}", label=f"Condition on {node}", pressed=node in boxed):
                sketch.node(node, boxed=node in boxed)
    opened = sum(path.is_open for path in paths)
    gaps = sum(None not in pair and pair[0] != pair[1] for pair in rows.values())
    where = f" in {gaps} of the {len(rows)} strata" if 0 < gaps < len(rows) else " in every stratum"
    finding = f"{x} and {y} are {'associated' if gaps else 'independent'}{where * bool(boxed)}"
    state = f"{opened} {'path is' if opened == 1 else 'paths are'} open" if opened else "every path is blocked"
    condition = f"Given {listing(boxed)}" if boxed else "With nothing conditioned on"
    return Frame(
        [Column(sketch.panel, below=path_list(paths, traced, kinds=False)), _rates_panel(story, rows)],
        f"{condition}, {state}. In these numbers, {finding}.",
        verdict="d-connected." if opened else "d-separated.",
    )


@cache
def rates(story: str, given: tuple[str, ...]) -> dict[str, Rates]:
    """In each stratum, the chance of the second end with the first and without it; None where nobody is."""
    chances = STORIES[story].model.distribution([*given, *STORIES[story].ends])

    def rate(*values: int) -> Fraction | None:
        whole = chances[*values, 0] + chances[*values, 1]
        return chances[*values, 1] / whole if whole else None

    return {
        ", ".join(map(value_name, given, values)) or "everyone": (
            rate(*values, 1),
            rate(*values, 0),
        )
        for values in product((1, 0), repeat=len(given))
    }


def _rates_panel(story: str, rows: dict[str, Rates]) -> Panel:
    def shown(rate: Fraction | None) -> str:
        return "nobody" if rate is None else percent(rate)

    x, y = STORIES[story].ends
    # Every rate is an average of those in the finest strata, so one scale serves whatever is clicked.
    finest = rates(story, tuple(node for node in STORIES[story].model.graph.order if node not in (x, y)))
    longest = max(rate or 0 for pair in finest.values() for rate in pair)
    panel = Panel(
        f"The chance of {value_name(y, 1)}",
        alt="; ".join(f"{name}: {shown(p)} with {x}, {shown(q)} without" for name, (p, q) in rows.items()) + ".",
        x=(0, longest),
        y=(len(rows), 0),
        height=(96 if len(rows) < 4 else 62) * len(rows),
        margin=(0, 56, 0, 100),
    )
    for row, (name, pair) in enumerate(rows.items()):
        panel.text((0, row + 0.2), f"Given {name}" if len(rows) > 1 else "Everyone", anchor="start", dx=-100, bold=True)
        for arm, rate in enumerate(pair):
            colour: Colour = "control" if arm else "treated"
            middle = row + 0.48 + 0.27 * arm
            panel.text((0, middle), value_name(x, 1 - arm), colour=colour, anchor="end", dx=-8, size=13)
            panel.box((0, rate or 0), (middle - 0.11, middle + 0.11), fill=colour)
            panel.text((rate or 0, middle), shown(rate), colour=colour, anchor="start", dx=5, size=13)
    return panel


def on_press(state: State, action: str) -> State:
    verb, _, subject = action.partition(":")
    if verb == "trace":
        return {"traced": "" if subject == state["traced"] else subject}
    return {"given": " ".join(set(state["given"].split()) ^ {subject})}


def settle(state: State) -> State:
    story = STORIES[state["story"]]
    return {"given": " ".join(sorted(set(state["given"].split()) & set(story.model.graph.nodes) - set(story.ends)))}


LAB = Lab(
    title="Open and blocked paths",
    instruction="Click any variable but the two coloured ones to condition on it, or Tab to it and press Enter. "
    "Before each click, predict whether the paired bars will be level. All the chances are constructed.",
    controls=[
        Choice("story", "Diagram", {key: story.label for key, story in STORIES.items()}, default="collider"),
        Text("given", "Conditioned on", rows=0),
        Text("traced", "Traced path", rows=0, private=True),
    ],
    presets={
        "Only the dog is heard": {"given": "bark"},
        "Shut three, open one": {"story": "four-paths", "given": "C"},
        "Light babies": {"story": "birth-weight", "given": "light"},
    },
    styles=STYLES,
    draw=draw,
    on_press=on_press,
    settle=settle,
)
