"""Generated courses and maps, which nothing was tuned to."""

from random import Random

from ontology.spec import ConceptSpec, CourseSpec, RelationSpec, Triple
from ontology.words import dictionary

RELATIONS = ("feeds", "limits", "signals", "protects", "follows", "is a part of")
_SYLLABLES = [a + b for a in "bdfgklmnprstvz" for b in ("a", "e", "i", "o", "u", "an", "or")]


def generated_course(concepts, links, seed=0):
    """A taxonomy with random links across it."""
    rng, names = Random(seed), {}
    while len(names) < concepts:
        names[" ".join("".join(rng.choices(_SYLLABLES, k=3)) for _ in range(2))] = None
    labels = list(names)
    triples = {(n, rng.randrange(n // 2, n) // 2): "is a kind of" for n in range(1, concepts)}
    while len(triples) < links:
        triples.setdefault(
            tuple(sorted(rng.sample(range(concepts), 2), reverse=True)), rng.choice(RELATIONS)
        )
    return CourseSpec(
        title=f"Generated {concepts}",
        relations={name: RelationSpec() for name in RELATIONS[:-1]},
        concepts={
            it: ConceptSpec(topic=f"Topic {n * 8 // concepts}") for n, it in enumerate(labels)
        },
        links=[Triple(labels[a], relation, labels[b]) for (a, b), relation in triples.items()],
    )


def english_course(base, concepts):
    """The course, padded to this many concepts with generated ones that have English names."""
    rng, spec = Random(0), base.model_copy(deep=True)
    if concepts:
        words = sorted(
            word
            for word, lemma in dictionary().items()
            if word == lemma and word.islower() and 4 < len(word) < 10
        )
        padding = generated_course(concepts - len(base.concepts), 2 * concepts)
        names = {label: " ".join(rng.sample(words, 2)) for label in padding.concepts}
        spec.concepts |= {names[label]: concept for label, concept in padding.concepts.items()}
        spec.links += [
            Triple(names[source], phrase, names[target]) for source, phrase, target in padding.links
        ]
    return spec
