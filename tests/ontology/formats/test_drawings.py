import base64
import io
import zlib
from urllib.parse import quote
from xml.sax.saxutils import quoteattr

import networkx
import pytest

from ontology import formats
from ontology.formats import drawio


def cxl(concepts, phrases="", lines=""):
    ends = (line.split(">") for line in lines.split())
    joins = "".join(f'<connection from-id="{a}" to-id="{b}"/>' for a, b in ends)
    return f"<cmap><map>{concepts}{phrases}{joins}</map></cmap>"


def test_cxl_oddities(parse, links):
    concepts = (
        '<concept id="1" label=" red&#10;fox "/><concept label="wolf" parent-id="1"/>'
        '<concept id="3" label="hare"/><concept id="4" label="hare"/>'
        '<concept id="5" label="????"/><concept label="moon"/>'
    )
    phrases = '<linking-phrase label="eats"/><linking-phrase id="p" label="????"/>'
    lines = "1>eats wolf>eats eats>3 eats>5 4>wolf 3>p"
    source = parse(cxl(concepts, phrases, lines), "Foxes.cmap.cxl")
    assert links(source) == [
        ("hare", "", "wolf"),
        ("red fox", "eats", "hare"),
        ("wolf", "eats", "hare"),
    ]
    assert (source.title, len(source.as_map().concepts)) == ("Foxes", 5)
    assert source.notice() == (
        "Left out: unlabelled concepts (1), phrases with a loose end (1), "
        "links to unlabelled concepts (2)."
    )


def test_a_phrase_cannot_multiply_into_too_many_links(refusal):
    text = cxl('<concept label="a"/>', '<linking-phrase label="p"/>', "a>p p>a " * 600)
    assert "over 300,000 links" in refusal(text, "map.cxl")


MODEL = """<mxGraphModel><root><mxCell id="0"/><mxCell id="1" parent="0"/>
<mxCell id="g" vertex="1" parent="1"><mxGeometry x="100" y="0" width="9" height="9"/></mxCell>
<mxCell id="a" value="red&lt;br&gt;&lt;b&gt;f&lt;/b&gt;ox&amp;nbsp;" style="html=1" vertex="1"
 parent="g"><mxGeometry x="10" y="20" width="80" height="60"/></mxCell>
<object id="b" label="x &lt;y&gt;"><mxCell vertex="1" parent="1"/></object>
<mxCell id="t" value="Week 1" style="text;" vertex="1" parent="1"/>
<mxCell id="p" value="fears" style="text;" vertex="1" parent="1"/>
<mxCell id="e" edge="1" source="a" target="b" parent="1"/>
<mxCell id="l" value="eats" vertex="1" parent="e"/>
<mxCell id="f" value="feeds" style="startArrow=classic;endArrow=none" edge="1" source="a"
 target="b"/><mxCell id="h" edge="1" source="a"/>
<mxCell id="i" style="endArrow=none" edge="1" source="b" target="p"/>
<mxCell id="j" edge="1" source="p" target="a"/></root></mxGraphModel>"""


def packed(text):
    return base64.b64encode(zlib.compress(quote(text).encode(), wbits=-15)).decode()


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (MODEL, "map.xml"),
        (f"<mxfile><diagram>{MODEL}</diagram></mxfile>", "map.drawio"),
        (f"<mxfile><diagram>{packed(MODEL)}</diagram></mxfile>", "map.drawio"),
        (f"<svg content={quoteattr(f'<mxfile><diagram>{MODEL}</diagram></mxfile>')}/>", "a.svg"),
    ],
    ids=["bare", "plain", "deflated", "svg"],
)
def test_drawio(text, name, parse, links):
    source, fox, other = parse(text, name), "red fox", "x <y>"
    assert links(source) == [(fox, "eats", other), (other, "feeds", fox), (other, "fears", fox)]
    assert source.notice() == "Left out: lines with a loose end (1), captions (1)."
    assert source.as_map().concepts["a"][1:] == (150 * drawio.SPREAD, 50 * drawio.SPREAD)


def test_drawio_pages_are_all_read_within_a_limit(parse, links, refusal, monkeypatch):
    text = f"<mxfile>{f'<diagram>{packed(MODEL)}</diagram>' * 2}</mxfile>"
    assert len(links(parse(text, "map.drawio"))) == 6
    monkeypatch.setattr(drawio, "LARGEST_PAGES", len(quote(MODEL)) + 10)
    assert "unpacks to over" in refusal(text, "map.drawio")
    assert "only a picture" in refusal("<svg/>", "map.svg")


def test_drawio_groups_cannot_hold_themselves(refusal):
    assert "nested" in refusal(
        MODEL.replace('"g" vertex="1" parent="1"', '"g" parent="a"'), "a.xml"
    )


def test_graphml_goes_to_and_from_networkx(parse, links):
    graph, stream = networkx.MultiDiGraph(), io.BytesIO()
    graph.add_edges_from([("fox", "hare", {"label": it}) for it in ("eats", "chases")])
    networkx.write_graphml(graph, stream)
    source = parse(stream.getvalue(), "map.graphml")
    assert links(source) == [("fox", "eats", "hare"), ("fox", "chases", "hare")]
    back = networkx.parse_graphml(formats.WRITERS[".graphml"](source).decode())
    assert [label for _, label in back.nodes(data="label")] == ["fox", "hare"]
    assert [label for *_, label in back.edges(data="label")] == ["eats", "chases"]


def test_graphml_from_yed(parse, links):
    node = (
        '<node id="{0}"><data key="d"><y:ShapeNode><y:Geometry x="5" y="0" width="10" height="4"/>'
        "<y:NodeLabel>{1}<y:LabelModel/></y:NodeLabel></y:ShapeNode></data></node>"
    )
    source = parse(
        f'<graphml xmlns:y="urn:y"><graph>{node.format(0, "fox")}{node.format(1, "hare")}'
        '<edge source="0" target="1"><data key="e"><y:Arc><y:EdgeLabel>eats</y:EdgeLabel></y:Arc>'
        '</data></edge><edge source="0" target="9"/><hyperedge/></graph></graphml>',
        "map.graphml",
    )
    assert links(source) == [("fox", "eats", "hare")]
    assert source.as_map().concepts["0"][1:] == (10, 2)
    assert source.notice() == "Left out: lines with a loose end (1), hyperedges (1)."


@pytest.mark.parametrize("ending", [".cxl", ".drawio", ".graphml", ".owl", ".xml", ".svg"])
def test_xml_cannot_expand_nest_or_read_files(ending, refusal, tmp_path):
    (other := tmp_path / "other.txt").write_text("private")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for declared, body, message in (
        (f'<!ENTITY e0 "">{laughs}', "&e9;", "expands too far"),
        (f'<!ENTITY e "{"x" * 400}">', "&e;" * 10_000, "expands too far"),
        (f'<!ENTITY e SYSTEM "{other.as_uri()}">', "&e;", "another file"),
        ('<!ATTLIST b c CDATA "long">', "<b/>", "defaults"),
        ("", "<b>" * 300, "nested more than"),
    ):
        assert message in refusal(f"<!DOCTYPE a [{declared}]><a>{body}</a>", f"map{ending}")


def test_packs_and_other_programs_files_are_explained(refusal):
    assert "student view" in refusal("title: x", "week1.MTPACK")
    assert "student view" in refusal('{"maptutor":"pack","course":1}', "week1.yaml")
    assert "Export Cmap As" in refusal("", "map.cmap")
