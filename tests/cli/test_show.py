from html.parser import HTMLParser
from xml.etree import ElementTree

import networkx

MONK = "Sokuhi was born in Fujian and was ordained at 17."
HOSTILE = 'We typed <script>alert("x")</script> and it printed <img src=x> & \x1b[31m.'


def tags(html):
    found = set()
    reader = HTMLParser()
    reader.handle_starttag = lambda tag, attributes: found.add(tag)
    reader.feed(html)
    return found


def test_the_terminal_marks_copied_and_dropped_words(command):
    source, first, second = command("show", MONK).out.splitlines()[:3]
    assert source == "Sokuhi was born in Fujian [-and-] was ordained at 17."
    assert first.startswith("  1. Sokuhi was born in Fujian.  (confidence")
    assert second.startswith('  2. [+Sokuhi+] was ordained at 17.  (linked to 1 by "and"')


def test_the_svg_names_each_edit(command, tmp_path):
    command("show", MONK, "-o", "x.svg")
    texts = list(ElementTree.parse(tmp_path / "x.svg").getroot().itertext())
    assert {"Fujian", "prep A", "conj B", "shared_subject C", "D", "2. Sokuhi was ordained at 17."} <= set(
        texts
    )


def test_a_page_has_every_sentence_of_a_file(command, tmp_path):
    (tmp_path / "in.txt").write_text(f"{MONK}\n" + "It rained. " * 12)
    command("show", "-i", "in.txt", "-o", "x.html")
    page = (tmp_path / "x.html").read_text("utf-8")
    assert page.count("<section") == 13 and '<span data-clauses="0 1">Sokuhi</span>' in page


def test_graphml_opens_in_networkx(command, tmp_path):
    command("show", MONK, HOSTILE, "-o", "x.graphml")
    graph = networkx.read_graphml(tmp_path / "x.graphml")
    assert graph.nodes["0:7"]["text"] == "ordained" and graph.nodes["0:7"]["clause"] == 1
    assert graph.edges["0:7", "0:0"]["edit"] == "copy" and graph.edges["0:5", "0:5"]["edit"] == "drop"


def test_text_stays_text(command, splitter, tmp_path):
    assert "\x1b" not in command("show", HOSTILE).out
    for name in ("x.svg", "x.html"):
        command("show", HOSTILE, "-o", name)
    assert ElementTree.parse(tmp_path / "x.svg").getroot().tag.endswith("svg")
    notebook = splitter.split(HOSTILE)._repr_html_()
    for html in (notebook, (tmp_path / "x.svg").read_text("utf-8"), (tmp_path / "x.html").read_text("utf-8")):
        assert "svg" in tags(html) and not {"script", "img"} & tags(html) and "&lt;script&gt;" in html


def test_an_unknown_ending(command):
    assert ".svg, .html or .graphml" in command("show", MONK, "-o", "x.png").err
