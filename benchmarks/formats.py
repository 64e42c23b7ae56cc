"""Reading and writing maps and ontologies: python -m benchmarks.formats [read] [branch] [write]."""

import sys

import rdflib
import yaml

from benchmarks.measure import SHARED, figure, seconds
from ontology import formats
from ontology.branch import Branches
from ontology.formats import course_yaml
from resources import bundled_courses

ONTOLOGIES = SHARED / "ontologies"
PHYSH = ONTOLOGIES / "physh_skos_compat.ttl"


def compared(name, ours, peer_name, peer):
    time = seconds(ours, 3)
    figure(name, time * 1000, "ms")
    figure(f"  as a share of {peer_name}", time / seconds(peer, 3), "×")


def read():
    for path, syntax in ((PHYSH, "turtle"), (ONTOLOGIES / "pizza.owl", "xml")):
        compared(
            f"{path.name} to a course",
            lambda path=path: formats.read(path),
            "rdflib parsing it into a graph",
            lambda path=path, syntax=syntax: rdflib.Graph().parse(path, format=syntax),
        )
    plants = ONTOLOGIES / "po.obo"
    figure("po.obo to a course", seconds(lambda: formats.read(plants), 3) * 1000, "ms")
    data = course_yaml.write(formats.read(PHYSH).as_course())
    compared(
        "PhySH as a course file, read and checked",
        lambda: course_yaml.read(data, "physh.yaml"),
        "PyYAML's C loader",
        lambda: yaml.load(data, yaml.CSafeLoader),
    )


def branch():
    branches = Branches(formats.read(PHYSH).as_course())
    roots = [branches.find("Research Areas")]
    count = seconds(lambda: branches.links_within(branches.within(roots)))
    figure("live count of PhySH's Research Areas", count * 1000, "ms")


def write():
    physh = formats.read(PHYSH)
    for ending in (".yaml", ".ttl", ".graphml", ".cxl"):
        time = seconds(lambda ending=ending: formats.WRITERS[ending](physh), 1)
        figure(f"PhySH written as {ending}", time * 1000, "ms")
    path = bundled_courses()["photosynthesis"]
    source, original = formats.read(path), path.read_bytes()
    source.content.links.pop(0)
    time = seconds(lambda: course_yaml.write(source.content, original), 3)
    figure("an edit saved into the photosynthesis course's file", time * 1000, "ms")
    time = seconds(lambda: formats.WRITERS[".png"](source), 1)
    figure("the photosynthesis course as PNG", time * 1000, "ms")


if __name__ == "__main__":
    sections = {"read": read, "branch": branch, "write": write}
    for section in sys.argv[1:] or sections:
        sections[section]()
