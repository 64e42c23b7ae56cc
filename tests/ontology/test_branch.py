import pytest

from ontology import formats
from ontology.branch import Branches
from ontology.checks import errors
from ontology.errors import InputError
from ontology.spec import CourseSpec
from resources import bundled_courses


def branches(*rows):
    links = [tuple(row.split("/")) for row in rows]
    return Branches(
        CourseSpec(concepts={it: {} for s, _, t in links for it in (s, t)}, links=links)
    )


def cut(tree, *labels, depth=None):
    return set(tree.cut([tree.find(it) for it in labels], depth).concepts)


def test_a_branch_follows_kinds_and_parts_to_a_depth():
    tree = branches(
        *("bird/is a/animal", "fish/is a/animal", "bird/has part/wing"),
        *("feather/is part of/wing", "bird/eats/fish"),
    )
    assert cut(tree, "Birds") == {"bird", "wing", "feather"}
    assert cut(tree, "bird", "fish", depth=1) == {"bird", "wing", "fish"}
    assert cut(tree, depth=1) == {"animal", "bird", "fish"}
    assert tree.links_within(tree.within([], 1)) == len(tree.cut([], 1).links) == 3
    with pytest.raises(InputError, match="Try “feather”"):
        tree.find("feater")


def test_a_drawn_map_branches_along_its_arrows_even_in_a_circle():
    tree = branches("sun/warms/sea", "sea/makes/cloud", "cloud/drops/rain", "rain/fills/sea")
    assert cut(tree, "cloud") == {"cloud", "rain", "sea"}


def test_a_branch_of_a_course_is_a_sound_course():
    whole = formats.read(bundled_courses()["photosynthesis"]).as_course()
    before, tree = whole.version(), Branches(whole)
    parts = [tree.cut(tree.tops[start::3]) for start in range(3)]
    assert not [problem for part in parts for problem in errors(part)]
    assert any(0 < len(part.questions) < len(whole.questions) for part in parts)
    assert whole.version() == before
