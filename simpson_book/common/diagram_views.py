"""What both diagram labs show: a diagram coloured by its open paths, and those paths in a list."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape

from simpson_lib.causal import Found, Path
from simpson_lib.causal.results import braces
from simpson_lib.drawing import Panel
from simpson_lib.drawing.graphs import FULL_ROW, Link, Sketch, path_links
from simpson_lib.drawing.palette import PAINT, Colour
from simpson_lib.drawing.shapes import WIDTH

MOST_SETS = 16
STYLES = """
.sl-lab .sl-column :is(p,button),.sl-lab .sl-choices button{overflow-wrap:anywhere}
.sl-lab .sl-choices button[aria-pressed=true]{background:var(--sl-ink);color:var(--sl-paper)}
.sl-lab button[data-colour]{display:block;width:100%;margin:0 0 6px;padding:3px 8px;font:inherit;font-size:15px;
line-height:1.3;color:inherit;text-align:left;cursor:pointer;border:0;border-left:4px solid var(--sl-path);
background:var(--sl-page)}
.sl-lab button[data-colour][aria-pressed=true]{background:var(--sl-wash)}
.sl-lab button[data-colour=muted]{border-left-style:dotted}
[data-colour] b+br+b{color:var(--sl-path)}
""" + "".join(f"[data-colour={name}]{{--sl-path:{PAINT[name]}}}" for name in ("third", "control", "muted"))


class Column(Panel):
    """A panel with HTML above and below it, so that buttons and reasons stay next to the picture they concern."""

    def __init__(self, panel: Panel, *, above: str = "", below: str = "") -> None:
        vars(self).update(vars(panel))
        self.panel, self.above, self.below = panel, above, below

    def _repr_html_(self) -> str:
        style = FULL_ROW if self.right > WIDTH else ""
        parts = f"<div>{self.above}</div>{self.panel._repr_html_()}<div>{self.below}</div>"
        return f'<div class="sl-panel sl-column" style="{style}">{parts}</div>'


def on_screen(instruction: str) -> str:
    """Words about clicking, which paper and slides leave out."""
    return f'<span class="sl-instruction">{escape(instruction)}</span>' if instruction else ""


def note(words: str, *, warning: bool = False, instruction: str = "") -> str:
    """A line of small print, or a warning, after any `instruction` for the screen."""
    kind = "sl-error" if warning else "sl-note"
    return f'<p class="{kind}">{on_screen(instruction)}{escape(words)}</p>'


def ruling(words: str, *, good: bool) -> str:
    """A verdict, with a tick or a cross."""
    style = f"font-weight:650;color:{PAINT['third' if good else 'control']}"
    return f'<p style="{style}">{"✓" if good else "✗"} {escape(words)}</p>'


def path_colour(path: Path) -> Colour:
    return "muted" if not path.is_open else "third" if path.kind == "causal" else "control"


def edge_colours(paths: Sequence[Path]) -> dict[Link, Colour]:
    """A colour for each edge of an open path. Where a causal path shares an edge with another, the other wins."""
    ordered = sorted((path for path in paths if path.is_open), key=lambda path: path.kind != "causal")
    return {link: path_colour(path) for path in ordered for link in path_links(path)}


def draw_edge(sketch: Sketch, link: Link, colours: Mapping[Link, Colour]) -> None:
    """Thick if it lies on an open path, and otherwise thin and grey."""
    sketch.edge(link, colour=colours.get(link, "muted"), width=3.6 if link in colours else 1.3)


def draw_glow(sketch: Sketch, link: Link, *, visible: bool = True) -> None:
    """A broad band under an edge, which marks it or, unseen, makes it easy to click."""
    paint = PAINT["wash"] if visible else "transparent"
    sketch.panel.add(f'<path d="{sketch.curves[link].path}" fill="none" stroke="{paint}" stroke-width="20"/>')


def draw_trace(sketch: Sketch, path: Path) -> None:
    """Mark the route of one path, with a cross beside each node that blocks it."""
    for link in sorted(path_links(path)):
        draw_glow(sketch, link)
    for node in (*path.blockers, *path.closed_colliders):
        box = sketch.boxes[node]
        sketch.panel.text((box.x + box.across + 9, box.y - box.down + 2), "✕", size=18, bold=True)


def path_list(paths: Sequence[Path], traced: str, *, kinds: bool) -> str:
    """Each path as a button that traces it, with whether it is open and why."""
    rows = []
    for path in paths:
        chosen = path.text == traced
        status = ("Open" if path.is_open else "Blocked") + f", {path.kind}" * kinds
        rows.append(
            f'<button type="button" data-press="trace:{escape(path.text)}" aria-pressed="{str(chosen).lower()}" '
            f'data-colour="{path_colour(path)}"><b>{escape(path.text)}</b><br><b>{status}:</b> '
            f"{escape(path.reason)}.</button>"
        )
    return f'<p class="sl-panel-title">Paths{on_screen(" (click one to trace it)")}</p>{"".join(rows)}' if rows else ""


def choices(name: str, labels: Mapping[str, str], chosen: str) -> str:
    """A row of buttons, from each one's action to its label, in which the `chosen` action stands out."""
    buttons = "".join(
        f'<button type="button" data-press="{escape(action)}" aria-pressed="{str(action == chosen).lower()}">'
        f"{escape(label)}</button>"
        for action, label in labels.items()
    )
    return f'<div class="sl-buttons sl-choices" role="group" aria-label="{escape(name)}">{buttons}</div>'


@dataclass(frozen=True)
class SetList:
    """The smallest adjustment sets as buttons that try them, and how many more there are."""

    sets: Found[frozenset[str]]
    chosen: frozenset[str]

    def _repr_html_(self) -> str:
        def action(nodes: frozenset[str]) -> str:
            return f"use:{json.dumps(sorted(nodes))}"

        shown, more = self.sets[:MOST_SETS], len(self.sets[MOST_SETS:])
        if not self.sets.complete:
            words = f"{len(shown)} of over {len(self.sets):,} valid sets with nothing to spare, smallest first:"
        elif more:
            words = f"The {len(shown)} smallest valid sets with nothing to spare (there are {more:,} more):"
        elif len(shown) > 1:
            every = "Both" if len(shown) == 2 else f"All {len(shown)}"
            words = f"{every} valid sets with nothing to spare, smallest first:"
        else:
            words = "The only valid set with nothing to spare:"
        labels = {action(each): f"Adjust for {braces(each) if each else 'nothing'}" for each in shown}
        heading = f'<p style="text-align:left;font-size:15px;font-weight:650">{on_screen(words)}</p>'
        return heading + choices("Valid sets", labels, action(self.chosen))
