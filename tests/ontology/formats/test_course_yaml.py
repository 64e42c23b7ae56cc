import random

import pytest
import yaml

from ontology.formats import course_yaml
from ontology.spec import ConceptSpec, CourseSpec, Triple
from resources import bundled_courses

BY_HAND = """\
# Mine.
title:   'Gases'   # short
settings: {feedback: immediate}

concepts:
    # Toxic
    NO: {topic: Oxides}   # nitric oxide
    on:
    air:      # everyday
        description: >
            What we
            breathe.
        aliases: sky

links:
- [NO, is in, air]   # traces
- [on,   is in, air]  # odd
# Versions
- [air, has, NO]
# The end.
"""


def resaved(change, text=BY_HAND):
    spec = course_yaml.read(text.encode(), "a.yaml")
    change(spec)
    data = course_yaml.write(spec, text.encode())
    assert course_yaml.parse(data, "a.yaml").spec == spec
    return data.decode()


def rename(spec, old, new):
    spec.concepts = {new if label == old else label: it for label, it in spec.concepts.items()}
    spec.links = [Triple(*(new if it == old else it for it in link)) for link in spec.links]


def test_saving_an_unchanged_course_changes_no_byte():
    for text in (BY_HAND, "\ufeff" + BY_HAND.replace("\n", "\r\n")):
        assert resaved(lambda spec: None, text) == text


def test_a_renamed_concept_keeps_its_comments():
    assert resaved(lambda spec: rename(spec, "NO", "1.10")) == BY_HAND.replace("NO", '"1.10"')


def test_comments_follow_a_moved_concept_and_a_turned_link_but_not_a_new_link():
    def change(spec):
        rename(spec, "NO", "NO2")
        del spec.concepts["NO2"]
        spec.concepts["NO2"] = ConceptSpec(topic="Brown")

    assert "    # Toxic\n" in (text := resaved(change))
    assert "    NO2: {topic: Brown}   # nitric oxide\n" in text
    turned = resaved(lambda spec: spec.links.__setitem__(1, Triple("air", "holds", "on")))
    assert "# odd" in turned
    assert "# odd" not in resaved(lambda spec: spec.links.__setitem__(1, Triple("NO", "x", "NO")))


def test_a_deleted_link_takes_only_its_own_comment():
    expected = BY_HAND.replace("- [on,   is in, air]  # odd\n", "")
    assert resaved(lambda spec: spec.links.pop(1)) == expected
    assert resaved(lambda spec: spec.links.pop()) == BY_HAND.replace("- [air, has, NO]\n", "")


def test_additions_follow_the_files_style():
    def change(spec):
        spec.title, spec.settings.word_bank = "Air", True
        spec.concepts["NO"].aliases = ["a, b"]
        spec.concepts["on"].topic = "Words"
        spec.concepts["air"].aliases.append("wind")
        spec.concepts["argon"] = ConceptSpec()
        spec.links.append(Triple("argon", "", "air"))

    assert resaved(change) == (
        BY_HAND.replace("title:   'Gases'", "title: Air")
        .replace("{feedback:", "{word_bank: yes, feedback:")
        .replace("Oxides}", 'Oxides, aliases: ["a, b"]}')
        .replace("on:\n    air", "on:\n      topic: Words\n    air")
        .replace("aliases: sky", "aliases: [sky, wind]\n    argon:")
        .replace("# The end", '- [argon, "", air]\n# The end')
    )


def test_random_edits_of_a_real_course_stay_in_place():
    text = next(iter(bundled_courses().values())).read_text(encoding="utf-8")
    for seed in range(3):
        rng = random.Random(seed)

        def change(spec, rng=rng):
            rename(spec, rng.choice(list(spec.concepts)), "yes: #1")
            rng.choice(list(spec.concepts.values())).position = (1.5, -2)
            rng.choice(spec.questions).hint = "One.\nTwo."
            rng.choice(spec.problems).steps[0].concepts = []
            for items in (spec.links, spec.questions, spec.misconceptions):
                items.insert(0, items.pop(rng.randrange(len(items))))
                items.pop(rng.randrange(len(items)))

        lost = set(text.splitlines()) - set(resaved(change, text).splitlines())
        assert len(lost) < 50
        assert not [line for line in lost if line.lstrip().startswith("#")]


def test_a_list_of_concepts_can_gain_details():
    text = "concepts:\n  - a  # first\n  # others\n  - b\n"
    assert resaved(lambda spec: rename(spec, "a", "c"), text) == text.replace("- a", "- c")
    result = resaved(lambda spec: setattr(spec.concepts["a"], "topic", "t"), text)
    assert "# first" in result and "# others" in result


def test_a_fresh_file_reads_well_and_is_text_to_other_programs():
    concepts = {"NO": {"aliases": ["1.10"], "position": (3, 4)}, "air": {}}
    spec = CourseSpec(title="Gases", concepts=concepts, links=[("NO", "is in", "air")])
    text = course_yaml.write(spec).decode()
    assert text == (
        'format: 2\ntitle: Gases\n\nconcepts:\n  "NO":\n    aliases: ["1.10"]\n'
        '    position: [3, 4]\n  air:\n\nlinks:\n  - ["NO", is in, air]\n'
    )
    assert yaml.safe_load(text)["links"] == [["NO", "is in", "air"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: &a [x, x]\nb: [*a, *a]", "line 2: YAML aliases"),
        ("links: " + "[" * 30 + "]" * 30, "nested more than"),
        ("concepts:\n  a b:\n  a  b:", "line 3: “a b” is already on line 2"),
        ("concepts: [a]\nlinks:\n  - [a, is]", "line 3: write a link as"),
        ("concepts: [a]\nlinks:\n  - [a, is, b]", "line 3: “b” is not a concept"),
        ("title: x\nconcept: [a]", "line 2: concept: there is no such key"),
        ("format: " + "9" * 5000, "newer MapTutor"),
    ],
    ids=range(7),
)
def test_a_bad_course_is_explained(text, message, refusal):
    assert message in refusal(text, "a.yaml")
