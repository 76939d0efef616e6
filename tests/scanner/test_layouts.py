"""Dressing a table as an export would never changes its result, and a clean table is never stopped."""

import csv
import sys
from itertools import groupby, product
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from simpson_lib import Table, decompose, scan
from simpson_lib.memo import read_counts
from simpson_lib.scanner import files

HEADER = ["region", "band", "arm", "won", "played"]
ASKED = {"treatment": "arm", "treated": "new", "outcome": "won", "trials": "played"}
NAMES = ["Total", "Yhteensä", "EU", "T", "", "Total:", "NULL", "All of them"]


def table(random, most=3_000):
    """Constructed counts, by two columns and the arm."""
    levels = [f"r{n}" for n in range(random.integers(2, 5))], [f"b{n}" for n in range(random.integers(2, 5))]
    sizes = ((labels, int(random.integers(most // 100 + 1, most))) for labels in product(*levels, ["new", "old"]))
    return [[*labels, int(random.binomial(n, random.uniform(0.1, 0.9))), n] for labels, n in sizes]


def summed(rows, *labels):
    """A total for each arm."""
    return [[*labels, arm, *(sum(row[at] for row in rows if row[2] == arm) for at in (3, 4))] for arm in ("new", "old")]


def with_totals(rows, random):
    name, other = random.choice(NAMES, 2)
    dressed = []
    first = random.random() < 0.5
    for region, block in ((region, list(block)) for region, block in groupby(rows, lambda row: row[0])):
        dressed += summed(block, region, name) + block if first else block + summed(block, region, name)
    grand = summed(rows, other, name) * (random.random() < 0.7)
    return grand + dressed if first else dressed + grand


def outlined(rows):
    """Each label once for its block."""
    dressed, above = [], [None, None]
    for row in rows:
        same = 0 if row[0] != above[0] or not row[0] else 1 if row[1] != above[1] or not row[1] else 2
        dressed.append([""] * same + row[same:])
        above = row
    return dressed


def result(path, rows, separator=",", **options):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=separator).writerows(rows)
    return scan(path, **options or ASKED).to_dict()


def same(one, other):
    return one | {"reading": ""} == other | {"reading": ""}


@pytest.mark.parametrize("seed", range(60))
def test_totals_notes_merged_labels_and_header_rows_change_nothing(tmp_path, seed):
    random = np.random.default_rng(seed)
    rows = table(random)
    clean = result(tmp_path / "x.csv", [HEADER, *rows])
    totals, outline, above, below, notes = (random.random(5) < 0.5).tolist()
    body = outlined(rows) if outline and not totals else with_totals(rows, random) if totals else rows
    header = (
        [["Place", "", "", "Games", ""]] * above
        + [HEADER]
        + [["Where?", "Which age?", "Arm", "(no.)", "(no.)"]] * below
    )
    top, foot = [["Results", " by region"], []], [[], ["Source: a model"], ["Notes: one", " two", " three"]]
    dressed = result(tmp_path / "x.csv", top * notes + header + body + foot * notes, random.choice([",", ";", "\t"]))
    assert same(dressed, clean)
    assert ("of totals" in dressed["reading"], "repeats the label" in dressed["reading"]) == (
        totals,
        outline and not totals,
    )


def test_a_pivot_table_with_blank_labels_and_subtotals(tmp_path):
    rows = table(np.random.default_rng(0))
    body = []
    for region, block in ((region, list(block)) for region, block in groupby(rows, lambda row: row[0])):
        body += [*outlined(block), [f"{region} Summa", "", "", *np.sum([row[3:] for row in block], 0)]]
    body.append(["Totalsumma", "", "", *np.sum([row[3:] for row in rows], 0)])
    assert same(result(tmp_path / "x.csv", [HEADER, *body]), result(tmp_path / "x.csv", [HEADER, *rows]))


@pytest.mark.parametrize("searched", [2_000, 0])
@pytest.mark.parametrize("name", ["Total", "Kaikki", None])
def test_margins_of_a_table_of_frequencies(stones, monkeypatch, name, searched):
    monkeypatch.setattr("simpson_lib.scanner.summaries.SEARCHED_ROWS", searched)
    asked = {"treatment": "method", "treated": "open", "outcome": "cured", "count": "count"}
    doubled = pd.concat([stones, stones.assign(size=name)]).value_counts(dropna=False).reset_index()
    assert same(scan(doubled, **asked).to_dict(), scan(stones.value_counts().reset_index(), **asked).to_dict())


@pytest.mark.parametrize("seed", range(40))
def test_a_clean_table_loses_nothing(tmp_path, seed):
    rows = table(np.random.default_rng(seed), most=[12, 60, 400, 10**6][seed % 4])
    found = result(tmp_path / "x.csv", [HEADER, *rows])
    assert (found["rows"], found["notes"]) == (sum(row[4] for row in rows), [])
    assert "Left out" not in found["reading"]


@pytest.mark.parametrize("names", [("All Saints", "St Mary", "Trinity"), ("total", "partial", "revision")])
def test_a_name_alone_makes_no_total(tmp_path, names):
    rows = [["r", name, arm, 10 + 7 * at, 90 + at] for at, (name, arm) in enumerate(product(names, ["new", "old"]))]
    assert result(tmp_path / "x.csv", [HEADER, *rows])["rows"] == 555


@pytest.mark.parametrize("name", ["Total", "All bands", "Yhteensä"])
def test_a_total_that_does_not_add_up_is_named(tmp_path, name):
    rows = [row for row in table(np.random.default_rng(1)) if row[0] == "r0"]
    totals = summed(rows, "r0", name)
    totals[1][4] += 11
    with pytest.raises(ValueError, match=rf"Line {len(rows) + 3}, '{name}', looks like a total"):
        result(tmp_path / "x.csv", [HEADER, *rows, *totals])
    assert result(tmp_path / "x.csv", [HEADER, *rows, *totals], totals=False, **ASKED)["rows"] > 0


def test_a_total_may_include_suppressed_counts(tmp_path):
    rows = table(np.random.default_rng(2))
    hidden = [["r9", "b0", "new", 3, 50], ["r9", "b0", "old", 4, 60]]
    shown = [[*row[:3], "Suppressed", row[4]] for row in hidden]
    found = result(tmp_path / "x.csv", [HEADER, *rows, *shown, *summed(rows + hidden, "Total", "")])
    assert (found["rows"], found["notes"]) == (sum(row[4] for row in rows), ["Left out: 2 rows where won is missing."])


@pytest.mark.parametrize(("name", "combine"), [("Total", np.sum), ("Nation", np.sum), ("Average", np.mean)])
@pytest.mark.parametrize("size", [12, 3_000])
def test_a_summary_under_one_row_a_unit(tmp_path, name, combine, size):
    values = np.random.default_rng(0).integers(100, 9_000, (size, 2))
    rows = [["state", "spend", "score"], *([f"s{at}", *pair] for at, pair in enumerate(values))]
    found = result(tmp_path / "x.csv", [*rows, [name, *combine(values, 0)]], treatment="spend", outcome="score")
    assert (found["rows"], found["pooled"]) == (size, pytest.approx(np.polyfit(*values.T, 1)[0]))


def test_a_missing_label_is_not_filled_from_above(tmp_path):
    rows = [[band, arm, 5 + at, 20 + at * at] for at, (band, arm) in enumerate(product(["a", "b", ""], ["new", "old"]))]
    [split] = result(tmp_path / "x.csv", [HEADER[1:], *rows])["examined"]
    assert (split["rows"], split["missing"]) == (94, 81)


@pytest.fixture
def log(stones):
    random = np.random.default_rng(0)
    times = pd.Timestamp("2026-01-01") + pd.to_timedelta(random.integers(0, 10**7, 700), "s")
    spend = np.where(random.random(700) < 0.1, np.nan, random.lognormal(size=700).round(4))
    return stones.assign(spend=spend, visits=random.integers(0, 4, 700), seen=times, id=range(700))


@pytest.mark.parametrize("options", [{}, {"sep": ";", "decimal": ","}, {"sep": "\t", "na_rep": "NA", "quoting": 1}])
@pytest.mark.parametrize("footer", ["", "\nExported today\n", "Source: one; two, three\tfour\n"])
def test_long_files_are_read_as_short_ones_and_as_frames(log, tmp_path, monkeypatch, options, footer):
    asked = {"treatment": "method", "treated": "open", "outcome": "cured"}
    (path := tmp_path / "x.csv").write_text("A title\n" + log.to_csv(index=False, **options) + footer)
    short = scan(path, **asked).to_dict()
    monkeypatch.setattr(files, "LONG_BYTES", 0)
    assert scan(path, **asked).to_dict() == short
    assert same(short, scan(log, **asked).to_dict())
    # A browser has neither of these.
    monkeypatch.setattr(files, "IN_BROWSER", True)
    for name in ("pandas", "pyarrow", "simpson_lib.scanner.long_files"):
        monkeypatch.setitem(sys.modules, name, None)
    assert scan(path, **asked).to_dict() == short


@pytest.mark.parametrize("stray", ["NA", "", "<0.5", "1_0", "unknown", "1e3", "12"])
@pytest.mark.parametrize("in_browser", [False, True])
def test_a_stray_cell_far_down_a_column_of_decimals(log, tmp_path, monkeypatch, stray, in_browser):
    spend = np.random.default_rng(1).lognormal(size=1400).round(5).astype(str)
    spend[-5] = stray
    pd.concat([log, log]).assign(spend=spend).to_csv(path := tmp_path / "x.csv", index=False)
    asked = {"treatment": "method", "treated": "open", "outcome": "cured", "by": "spend", "unit": "none"}
    short = scan(path, **asked).to_dict()
    monkeypatch.setattr(files, "LONG_BYTES", 0)
    monkeypatch.setattr(files, "IN_BROWSER", in_browser)
    assert scan(path, **asked).to_dict() == short


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_remembered_file_is_coded_once_and_answers_alike(log, tmp_path, monkeypatch, suffix):
    path = tmp_path / f"x{suffix}"
    (log.to_csv if suffix == ".csv" else log.to_excel)(path, index=False)
    asked = {"treatment": "method", "treated": "open", "outcome": "cured", "sheet": "Sheet1"}
    questions = [asked, asked | {"missing": ["visits=0"]}, asked | {"outcome": "spend"}, asked]
    fresh = [scan(path, **each).to_dict() for each in questions]
    monkeypatch.setattr(files, "LONG_BYTES", 0)
    monkeypatch.setattr(files, "IN_BROWSER", True)
    monkeypatch.setattr(files, "gather", counted := Mock(wraps=files.gather))
    with files.remembering({}):
        assert [scan(path, **each).to_dict() for each in questions] == fresh
    assert counted.call_count == 1


def test_any_kind_of_frame(log):
    class Foreign:
        def __arrow_c_stream__(self, requested_schema=None):
            return pa.table(log).__arrow_c_stream__(requested_schema)

    asked = {"treatment": "method", "treated": "open", "outcome": "cured"}
    expected = scan(log, **asked).to_dict()
    arrays = {name: column.to_numpy() for name, column in log.items()}
    for data in (Foreign(), pa.table(log), log.to_dict("list"), arrays, log.convert_dtypes(dtype_backend="pyarrow")):
        assert scan(data, **asked).to_dict() == expected
    with pytest.raises(TypeError, match="a data frame, a dict of columns or a path"):
        scan([1, 2], **asked)


STONES = [["small", "new", 81, 87], ["small", "old", 234, 270], ["large", "new", 192, 263], ["large", "old", 55, 80]]
COUNTED = {"treatment": "arm", "treated": "new", "outcome": "won", "success": "yes", "count": "n"}


@pytest.mark.parametrize(
    "rows",
    [
        [HEADER[1:], ["small"], *(["", *r[1:]] for r in STONES[:2]), ["large"], *(["", *r[1:]] for r in STONES[2:])],
        [HEADER[2:], ["Small stones"], *(r[1:] for r in STONES[:2]), ["Large stones"], *(r[1:] for r in STONES[2:])],
        [HEADER[1:], ["----", "---", "-", "-"], *STONES],
        [HEADER[1:], *([n, *row] for n, row in enumerate(STONES))],
        [HEADER[1:], *STONES, ["Average", "new", 136.5, 175], ["Average", "old", 144.5, 175]],
        [HEADER[1:], *STONES, ["of which: recurrent", "new", 40, 60], ["of which: recurrent", "old", 20, 30]],
    ],
)
def test_other_ways_of_setting_out_the_stones(tmp_path, rows):
    [split] = result(tmp_path / "x.csv", rows)["examined"]
    assert (split["rows"], split["adjusted"]) == (700, pytest.approx(0.0537, abs=1e-4))


@pytest.mark.parametrize("name", ["Total", "Razem"])
def test_a_total_among_the_outcomes_is_not_a_failure(tmp_path, name):
    rows = [[*labels, *each] for *labels, k, n in STONES for each in (("yes", k), ("no", n - k), (name, n))]
    found = result(tmp_path / "x.csv", [["band", "arm", "won", "n"], *rows], **COUNTED)
    assert (found["rows"], found["pooled"]) == (700, pytest.approx(-16 / 350))


def test_successes_go_with_their_suppressed_failures(tmp_path):
    rows = [
        [*labels, *each] for *labels, k, n in STONES for each in (("yes", k), ("no", n - k if n - k > 9 else "<10"))
    ]
    assert result(tmp_path / "x.csv", [["band", "arm", "won", "n"], *rows], **COUNTED)["rows"] == 613


def test_two_breakdowns_of_the_same_people_are_not_added(tmp_path):
    sexes = [["F", "new", 130, 170], ["F", "old", 150, 181], ["M", "new", 143, 180], ["M", "old", 139, 169]]
    with pytest.raises(ValueError, match="'sex', has the same totals as 'size'"):
        result(tmp_path / "x.csv", [HEADER, *(["size", *row] for row in STONES), *(["sex", *row] for row in sexes)])


def test_r_separates_by_spaces(tmp_path):
    rows = [HEADER[1:], *([n, f"{row[0]} stones", *row[1:]] for n, row in enumerate(STONES, 1))]
    assert result(tmp_path / "x.txt", rows, " ")["findings"][0]["rows"] == 700


@pytest.mark.parametrize("damage", [None, 30_000, 59_990])
def test_quotes_far_down_a_long_file(tmp_path, damage):
    note = '"first\nsecond,1,third\n' + "x" * 40 + '"'
    lines = [f"{n % 2},{n % 3 // 2},{note if n > 2_000 and not damage else 'x' * 40}" for n in range(60_000)]
    if damage:
        lines[damage] = '1,1,"never closed'
    (path := tmp_path / "x.csv").write_text("x,y,note\n" + "\n".join(lines) + "\n")
    if damage:
        with pytest.raises(ValueError, match=f"quotes in x.csv, from line {damage + 2}"):
            scan(path, treatment="x", outcome="y")
    else:
        assert scan(path, treatment="x", outcome="y").rows == 60_000


@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize("values", [np.arange(700) * 7919 % 10**5, np.random.default_rng(0).normal(size=700)])
def test_a_measurement_with_many_gaps_is_not_filled_from_above(stones, values, first):
    known = (np.random.default_rng(1).random(700) < 0.4) | (np.arange(700) == 0)
    stones.insert(0 if first else 1, "z", np.where(known, values, np.nan))
    [split] = scan(stones, treatment="method", treated="open", outcome="cured", by="z").examined
    assert split.rows == known.sum()


def test_labels_written_once_over_rows_of_units(stones):
    rows = stones.sort_values(["size", "method"])
    once = rows.assign(
        size=rows["size"].mask(rows.duplicated("size")), method=rows.method.mask(rows.duplicated(["size", "method"]))
    )
    assert scan(once, treatment="method", treated="open", outcome="cured").findings[0].rows == 700


def test_a_table_of_nothing_but_totals_is_refused(tmp_path):
    with pytest.raises(ValueError, match="No row has a treatment"):
        result(tmp_path / "x.csv", [HEADER[1:], ["Total", "", 1, 2], ["", "", 3, 4]])


def test_a_line_break_in_the_header_of_a_long_file_adds_no_row(stones, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "LONG_BYTES", 0)
    stones.rename(columns={"size": "stone\nsize"}).to_csv(path := tmp_path / "x.csv", index=False)
    assert scan(path, treatment="method", treated="open", outcome="cured").reading == "Read 700 rows of 3 columns."


def test_a_lone_quoted_label_far_down_a_long_file_is_the_same_label(stones, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "LONG_BYTES", 0)
    (path := tmp_path / "x.csv").write_text(stones.to_csv(index=False) + '"small","open",yes\n')
    assert scan(path, treatment="method", treated="open", outcome="cured").findings[0].rows == 701


def compact(rows, order, depth=0):
    """Excel's default pivot table: the levels in one column, and each subtotal above its rows."""
    if depth == len(order):
        return []
    blocks = {}
    for row in rows:
        blocks.setdefault(row[order[depth]], []).append(row)
    return [
        line
        for name, block in blocks.items()
        for line in [[name, *np.sum([row[3:] for row in block], 0)], *compact(block, order, depth + 1)]
    ]


@pytest.mark.parametrize("order", [(0, 2), (2, 0), (0, 1, 2), (0, 2, 1)])
@pytest.mark.parametrize("seed", range(4))
def test_a_compact_pivot_table_keeps_its_segments(tmp_path, order, seed):
    rows = table(np.random.default_rng(seed), most=[40, 3_000][seed // 2])
    total = [["Grand Total", *np.sum([row[3:] for row in rows], 0)]] * (seed % 2)
    pivot = result(tmp_path / "x.csv", [HEADER[2:], *compact(rows, order), *total])
    clean = result(tmp_path / "x.csv", [HEADER, *rows], by=[HEADER[at] for at in order if at != 2], **ASKED)
    assert pivot["rows"] == clean["rows"]
    assert len(pivot["examined"]) == len(order) - 1
    assert [each["adjusted"] for each in pivot["examined"]] == [each["adjusted"] for each in clean["examined"]]


def test_a_compact_pivot_table_in_a_paste_and_between_periods(tmp_path):
    lines = ["small,315,357", "2025,234,270", "2026,81,87", "large,247,343", "2025,55,80", "2026,192,263"]
    (path := tmp_path / "x.csv").write_text(text := "\n".join(["Row Labels,Sum of cured,Sum of total", *lines]))
    asked = {"period": "Row Labels", "outcome": "Sum of cured", "trials": "Sum of total"}
    [split] = decompose(path, before="2025", **asked).splits
    assert (split.by, split.rate) == (("section",), pytest.approx(0.0537, abs=1e-4))
    with pytest.raises(ValueError, match="'small' and 'large', and under those '2025' and '2026'"):
        decompose(path, **asked)
    pasted = read_counts(text.replace("2025", "control").replace("2026", "open"))
    assert dict(pasted) == {"small": Table(81, 6, 234, 36), "large": Table(192, 71, 55, 25)}


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-8"])
@pytest.mark.parametrize("copies", [1, 1_000])
def test_text_with_a_byte_order_mark_needs_no_encoding(tmp_path, encoding, copies):
    rows = [["Zürich " + row[0], *row[1:]] for row in table(np.random.default_rng(0))] * copies
    clean = result(tmp_path / "x.txt", [HEADER, *rows], "\t")
    (tmp_path / "x.txt").write_bytes(("\ufeff" + (tmp_path / "x.txt").read_bytes().decode()).encode(encoding))
    assert scan(tmp_path / "x.txt", **ASKED).to_dict() == clean


@pytest.mark.parametrize("copies", [1, 1_000])
def test_utf_16_that_is_cut_short_is_not_blamed_on_another_encoding(tmp_path, copies):
    rows = [HEADER, *table(np.random.default_rng(0)) * copies]
    (tmp_path / "x.txt").write_bytes("\n".join("\t".join(map(str, row)) for row in rows).encode("utf-16")[:-1])
    with pytest.raises(ValueError, match="starts as UTF-16 text, but is damaged or cut short"):
        scan(tmp_path / "x.txt", **ASKED)
