"""Whatever frame came before, a lab's view must hold what the browser would have parsed."""

from random import Random

import pytest

from simpson_lib.labs import Slider, find_lab, lab_names
from simpson_lib.web import assets

# Returns the frames that were drawn wrongly, and how many had to be parsed whole.
PLAY = """([frames, meddle]) => {
  const [shown, parsed] = [document.createElement("div"), document.createElement("div")];
  document.body.replaceChildren(shown);
  const draw = retoucher(shown);
  window.patches = 0;
  const wrong = frames.filter((html) => {
    eval(meddle);
    draw(html);
    parsed.innerHTML = html;
    return !shown.isEqualNode(parsed);
  });
  return [wrong, patches];
}"""
DOT, SQUARE, LABEL = '<circle cx="1" r="2"/>', '<polygon points="0,0 1,1 1,0"/>', '<text x="1">A</text>'


@pytest.fixture(scope="module")
def play(chromium):
    with chromium.new_page() as page:
        page.add_script_tag(content=assets.joined("dom.js", "retouch.js"))
        page.evaluate("() => { const whole = patch; patch = (...given) => (patches++, whole(...given)) }")
        yield lambda *frames, meddle="": page.evaluate(PLAY, [frames, meddle])


def picture(*shapes):
    return f'<svg viewBox="0 0 9 9"><g>{"".join(shapes)}</g></svg>'


@pytest.mark.parametrize("name", lab_names())
def test_every_frame_of_a_walk_through_a_lab_is_drawn_exactly(play, name):
    lab, random = find_lab(name), Random(name)
    state, frames = lab.state(), []
    for _ in range(8 if lab.small else 30):
        control = random.choice([*lab.inputs.values()])
        values = control.extremes()
        value = control.nearest(random.uniform(*values)) if isinstance(control, Slider) else random.choice(values)
        events = [{"set": {control.name: value}}] * 6 + [{"preset": label} for label in lab.presets]
        reply = lab.respond(state, [random.choice(events)])
        state = reply["state"]
        frames += [reply["parts"]] if "parts" in reply else []
    for part in frames[0]:
        assert play(*(frame[part] for frame in frames))[0] == []


def test_shapes_and_labels_come_and_go_in_any_order(play):
    random = Random(0)
    shapes = [DOT, SQUARE, LABEL, DOT.replace("1", "3"), LABEL.replace("A", "B"), LABEL.replace("A", "")]
    shapes += [LABEL.replace("A", "A &amp; B"), f"<g>{DOT}</g>", f'<g opacity="1">{LABEL}{SQUARE}</g>']
    frames = [picture(*random.choices(shapes, k=random.randint(0, 5)), DOT) for _ in range(2000)]
    wrong, patches = play(*frames)
    assert wrong == []
    assert 100 < patches < 1900


def test_new_values_and_a_new_shape_need_no_parsing(play):
    frames = (
        picture(DOT, LABEL),
        picture(SQUARE, LABEL.replace("A", "B")),
        picture(DOT, SQUARE, LABEL.replace("1", "2")),
    )
    assert play(*frames) == [[], 1]


@pytest.mark.parametrize(
    "frames",
    [
        ["<p>a</p>", "<p>&lt;img src=x&gt;</p>", "<p>b</p>", "<p></p>", "<p>c</p>", "<p><br></p>", ""],
        ['<p title="a">a</p>', '<p title="&quot;">a</p>', '<p title="a>b">a</p>', '<p title="c>d">a</p>'],
        [
            "<p title='a=\"1\"'>a</p>",
            "<p title='a=\"2\"'>a</p>",
            "<p title='b a=\"2\"'>a</p>",
            "<p title='b a=\"3\"'>a</p>",
        ],
        ['<p title="a">a</p>', '<p lang="a">a</p>', '<b lang="a">a</b>', '<b lang="a" hidden>a</b>'],
        [f"<table><tr><td>{cell}</td></tr></table>" for cell in "ab"],
        [f"<pre>{words}</pre>" for words in ("a", "\nb", "c", "d\r\ne")],
        [f"<p><!-- {words} -->{words}</p>" for words in ("a", 'a b="c"', 'a b="d"')],
        [f'<p title="{words}">{words}</p>' for words in ("a", "&amp;lt;", "&#x27;", "&nbsp;", "R&D", "&amp", "b")],
        [f"<style>{rule}</style>" for rule in ("a{}", "a&gt;b{}")],
        [f"<p>{words}</p>" for words in ("1 < 2", "1 < 3", "2 <3")],
    ],
)
def test_what_a_parser_would_read_differently_is_left_to_it(play, frames):
    assert play(*frames, *frames[::-1])[0] == []


def test_words_that_a_translator_has_replaced_are_still_brought_up_to_date(play):
    translate = "if (shown.firstChild) shown.firstChild.innerHTML = '<font>mots</font>'"
    assert play("<p>a</p>", "<p>b</p>", "<p>c</p>", meddle=translate)[0] == []
    assert play("<p>a</p>", "<p>b</p>", "<p>c</p>", meddle=f"if (html.includes('c')) {translate}")[0] == []
