"""Paste counts from a spreadsheet, answer two causal questions, and take away a memo."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from html import escape

from simpson_lib.causal import DAG
from simpson_lib.datasets import drug_b, kidney_stones, ramp_up
from simpson_lib.labs import Choice, Download, Frame, Lab, State, Text, Toggle
from simpson_lib.memo import ROLES, Report, Scan, assess_counts, report_styles
from simpson_lib.memo.causes import Causes, diagram
from simpson_lib.memo.pasted import Counts, interpret
from simpson_lib.reader.parts import PARTS
from simpson_lib.reader.paste import MOST_CHARACTERS
from simpson_lib.tables import Strata

UNSURE = "unsure"
AS_READ = "auto"
UNRECORDED = "something unrecorded"

# Sets the memo off as a sheet, and undoes what the book's theme does to its lists and notes.
SHEET_STYLES = """
.sl-memo.sl-memo{font-family:inherit;padding-top:1em;border-top:3px double var(--sl-muted)}
.sl-memo :is(h3,h4,h5){font-family:inherit!important}
.sl-memo dd{margin:0!important}
.sl-memo dl{margin-bottom:1em!important}
.sl-memo .sl-note{text-align:left!important}
.sl-memo-reading{display:grid;grid-template-columns:repeat(auto-fit,minmax(130px,1fr));gap:8px 12px;margin:0 0 12px}
.sl-memo-reading p.sl-note{grid-column:1/-1;margin:0!important;text-align:left!important}
.sl-memo-reading select{width:100%;min-width:0}
"""


def as_pasted(strata: Strata) -> str:
    """The counts as text for the box. Tabs would be read too, but they wrap badly on a phone."""
    rows: list[tuple[object, ...]] = [(strata.by, "Arm", strata.outcome, "Total")]
    for name, table in strata.items():
        rows += [(name, strata.treated, table.a, table.treated), (name, strata.control, table.c, table.control)]
    return "\n".join(", ".join(map(str, row)) for row in rows)


def swapped(strata: Strata) -> Strata:
    tables = {name: (table.c, table.d, table.a, table.b) for name, table in strata.items()}
    return Strata(tables, treated=strata.control, control=strata.treated, outcome=strata.outcome, by=strata.by)


@dataclass(frozen=True)
class Menus:
    """How the paste was read, with a menu for each part that the reader can correct."""

    counts: Counts

    def _repr_html_(self) -> str:
        menus = []
        choices = self.counts.choices
        for part in filter(choices.options.__contains__, PARTS):
            options, guess = choices.options[part], choices.guessed.get(part)
            values = {AS_READ if key == guess else key: words for key, words in options.items()}
            values = values if guess else {AS_READ: "Choose…"} | values
            # Until the lab's script sets it, a menu would otherwise show its first column.
            items = "".join(
                f'<option value="{key}"{" selected" * (key == AS_READ)}>{escape(words)}</option>'
                for key, words in values.items()
            )
            menus.append(f'<label class="sl-menu">{PARTS[part]}<select name="{part}">{items}</select></label>')
        said = f'<p class="sl-note">{escape(self.counts.reading)}</p>' if self.counts.reading else ""
        return f'<div class="sl-memo-reading">{"".join(menus)}{said}</div>' if menus else ""


# A reader goes back and forth between a paste and the three samples, and between readings of each.
@lru_cache(maxsize=16)
def _read(text: str, **corrections: str) -> Counts:
    return interpret(text, corrections)


# Answering a question changes only the advice.
@lru_cache(maxsize=16)
def assessed(text: str, swap: bool, **corrections: str) -> tuple[Counts, Scan | None]:
    counts = _read(text, **corrections)
    if counts.strata is None:
        return counts, None
    try:
        return counts, assess_counts(swapped(counts.strata) if swap else counts.strata)
    except ValueError as error:
        return replace(counts, problem=str(error)), None


def with_causes(scan: Scan, role: str, assignment: str) -> tuple[Scan, Causes | None]:
    """Turn the two answers into a statement of what causes what. Until both are given there is none."""
    if UNSURE in (role, assignment):
        return scan, None
    [by] = scan.examined[0].by
    if assignment == "chance":
        return scan, {by: role}
    ends = scan.comparison.treatment, scan.comparison.outcome
    edges = [*diagram(scan.comparison, {by: role}).edges, *((UNRECORDED, end) for end in ends)]
    claim = ROLES[role][0].format(x=ends[0], y=ends[1], z=by)
    stated = f"It was stated that {claim}, and that {UNRECORDED} influences {' and '.join(ends)}."
    return replace(scan, notes=(stated,)), DAG(edges=edges, latent=[UNRECORDED])


def forget_answers(state: State, values: State) -> State:
    """The answers were about one study, read in one way. They outlast a change in its numbers, but not in its words."""
    changed = state | values
    before, after = (re.findall(r"[^\W\d]+", str(each["counts"])) for each in (state, changed))
    unanswered = {"role": UNSURE, "assignment": UNSURE}
    if before != after or state["headings"] != changed["headings"]:
        return unanswered | dict.fromkeys(PARTS, AS_READ)
    if state["arm"] != changed["arm"]:
        return unanswered | {"segment": AS_READ}
    if state["total"] != changed["total"]:
        return {"successes": AS_READ}
    return unanswered if state["segment"] != changed["segment"] else {}


def draw(counts: str, swap: bool, role: str, assignment: str, **corrections: str) -> Frame:
    read, found = assessed(counts, swap, **corrections)
    # An error is drawn, and not raised, so that the memo for earlier counts cannot be downloaded by mistake.
    try:
        if found is None:
            raise ValueError(read.problem)
        scan, causes = with_causes(found, role, assignment)
        report = Report(scan, causes)
    except ValueError as error:
        return Frame([], str(error), verdict="No memo yet.", detail=[Menus(read)])
    split = scan.examined[0]
    advice = report.advice.answer if report.advice else "Answer both questions to learn which to report."
    about = split.comparison
    return Frame(
        [],
        f"{about.treated} minus {about.control} is {about.effect(split.pooled, unit=True)} pooled and "
        f"{about.effect(split.adjusted, unit=True)} adjusted. {advice}",
        verdict=f"{scan.title}.",
        detail=[Menus(read), Download("Download this memo", "memo.html", report.page), report],
    )


LAB = Lab(
    title="From counts to a memo",
    instruction="Copy your counts from a spreadsheet, paste them over these, and answer the two questions. "
    "Nothing is uploaded.",
    controls=[
        Text(
            "counts",
            "Counts with their headings, such as segment, arm, successes, total",
            default=as_pasted(ramp_up),
            rows=6,
            # Well above the reader's own limit, whose message says what to do with a whole file.
            most=100 * MOST_CHARACTERS,
            private=True,
        ),
        *(Text(part, label, default=AS_READ, rows=0, most=8) for part, label in PARTS.items()),
        Toggle("swap", "Subtract the other way round"),
        Choice(
            "role",
            "1. What decides which segment someone is in?",
            {
                "confounder": "It is settled first, and may sway the arm",
                "mediator": "The arm can change it",
                "collider": "The arm and the outcome can both change it",
                UNSURE: "Not sure",
            },
            default=UNSURE,
        ),
        Choice(
            "assignment",
            "2. Apart from the segment, what decides who gets which arm?",
            {
                "chance": "Only chance: nothing else changes the share",
                "choice": "Things that also affect the outcome",
                UNSURE: "Not sure",
            },
            default=UNSURE,
        ),
    ],
    presets={
        "The ramp-up": {"role": "confounder", "assignment": "chance"},
        "Drug B": {"counts": as_pasted(drug_b), "role": "mediator", "assignment": "chance"},
        "Kidney stones": {"counts": as_pasted(kidney_stones), "role": "confounder", "assignment": "choice"},
    },
    on_set=forget_answers,
    styles=report_styles() + SHEET_STYLES,
    draw=draw,
)
