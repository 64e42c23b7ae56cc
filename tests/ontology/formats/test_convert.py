import subprocess
import sys
from collections import Counter

import pytest

from ontology import formats
from ontology.branch import Branches
from ontology.checks import problems
from ontology.course import Course
from ontology.verdicts import Judge, Verdict

ZOO = """@prefix : <urn:zoo:> . @prefix s: <http://www.w3.org/2004/02/skos/core#> .
:1 s:prefLabel "animal"@en, "Tier"@de . :2 s:prefLabel "dog"@en, "Hund"@de; s:broader :1 .
:3 s:prefLabel "hound"@en, "Jagdhund"@de; s:broader :2 . :4 s:prefLabel "beagle"; s:broader :3 ."""


def test_convert_picks_a_branch_a_depth_and_a_language(cli, tmp_path, links):
    (zoo := tmp_path / "zoo.ttl").write_text(ZOO)
    out = tmp_path / "out.yaml"
    said = cli("convert", zoo, "-o", out, "--branch", "hund", "--depth", 1, "--language", "German")
    assert links(formats.read(out)) == [("Jagdhund", "is a kind of", "Hund")]
    assert "Outside the branch: 2 concepts, 2 links." in said.err
    cli("convert", zoo, "-o", out, "--branch", "hound", "--language", "de")
    assert links(formats.read(out)) == [("beagle", "is a kind of", "Jagdhund")]
    assert "Try “hound”" in cli("convert", zoo, "-o", out, "--branch", "hounf", ok=False).err
    assert "en, de" in cli("convert", zoo, "-o", out, "--language", "fr", ok=False).err
    assert "also an input" in cli("convert", zoo, "-o", zoo, ok=False).err


def test_convert_says_what_a_format_cannot_hold(cli, tmp_path):
    said = cli("convert", "photosynthesis", "-o", tmp_path / "a.csv").err.splitlines()[0]
    assert "aliases" in said and "questions" in said
    assert "leaves out" not in cli("convert", "photosynthesis", "-o", tmp_path / "a.ttl").err


def test_convert_names_the_spellings_that_it_joins(cli, tmp_path):
    (table := tmp_path / "a.csv").write_text("from,link,to\nfox,eats,hares\nHare,eats,hay")
    assert "(1): “Hare”." in cli("convert", table, "-o", tmp_path / "a.yaml").err
    assert "Joined" not in cli("convert", table, "-o", tmp_path / "a.cxl").err


def test_a_link_table_loads_no_heavy_library():
    code = (
        "import sys; from ontology import formats; formats.parse(b'from,link,to', 'a.csv');"
        "print({'rdflib', 'openpyxl', 'matplotlib', 'ruamel'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_cxl_gives_the_links_of_cmaptools_own_export(shared, links):
    paths = sorted((shared / "maps" / "cmaptools").glob("*.cxl"))
    assert len(paths) == 5
    for path in paths:
        ours = Counter(it for it in links(formats.read(path)) if it[0] != it[2])
        assert ours == Counter(links(formats.read(path.with_suffix(".txt"))))


def test_the_real_class(shared, cli, tmp_path):
    cli("convert", *(shared / "class" / "instructor").glob("*.cxl"), "-o", tmp_path / "a.yaml")
    assert len(formats.read(tmp_path / "a.yaml").content.links) == 135
    students = (shared / "class" / "students").glob("*.cxl")
    judge = Judge(Course(formats.read(tmp_path / "a.yaml").content))
    drawn = [it for path in students for it in formats.read(path).content.triples().values()]
    assert len(drawn) == 734
    assert sum(judge.judge(link).verdict is not Verdict.UNKNOWN for link in drawn) >= 114


@pytest.mark.parametrize(
    ("name", "terms", "branch"),
    [
        ("po.obo", 1793, "flower"),
        ("physh_skos_compat.ttl", 3925, "Quantum optics"),
        ("pizza.owl", 99, "Pizza"),
    ],
)
def test_real_ontologies_keep_every_term(shared, name, terms, branch):
    source = formats.read(shared / "ontologies" / name)
    course = source.as_course()
    assert len(course.concepts) + source.skipped["obsolete terms"] == terms
    assert not [it for it in problems(course) if it.fatal or "circle" in it.message]
    branches = Branches(course)
    assert 2 < len(branches.cut([branches.find(branch)], 2).concepts) < terms / 2
