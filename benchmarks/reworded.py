"""Simulated classes with planted misconceptions, whose students write in their own words."""

from pathlib import Path
from random import Random

import yaml

from benchmarks.planted import KIND, PART, World

MATERIAL = yaml.safe_load((Path(__file__).with_name("material") / "physiology.yaml").read_text())
# The shares of boxes and of phrases that are reworded, and of those phrases that run backwards.
BOXES, PHRASES, BACKWARDS = 0.6, 0.85, 0.3


def physiology(rng):
    concepts, links = list(MATERIAL["concepts"]), [tuple(link) for link in MATERIAL["links"]]
    topics = {
        concept: f"topic {'ABC'[3 * place // len(concepts)]}"
        for place, concept in enumerate(concepts)
    }
    parents = {source: target for source, relation, target in links if relation == KIND}
    others = tuple(name for name in MATERIAL["relations"] if name not in (KIND, PART))
    return World(concepts, links, topics, parents, others)


def reword(simulated, seed):
    """Put each map into its student's own words, and return what each reworded link stood for."""
    rng, meanings = Random(seed), {}
    for student, links in simulated.maps.items():
        names = {
            concept: str(rng.choice(wordings)) if rng.random() < BOXES else concept
            for concept, wordings in MATERIAL["concepts"].items()
        }
        simulated.maps[student] = reworded = {}
        for source, relation, target in links:
            words, phrases = (
                (names[source], relation, names[target]),
                MATERIAL["relations"][relation],
            )
            if rng.random() < PHRASES:
                if rng.random() < BACKWARDS:
                    words = names[target], rng.choice(phrases["backward"]), names[source]
                else:
                    words = names[source], rng.choice(phrases["forward"]), names[target]
            reworded[words] = meanings[student, *words] = source, relation, target
    return meanings
