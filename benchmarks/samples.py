"""Generated courses and maps, which nothing was tuned to."""

from random import Random

from ontology.spec import ConceptSpec, CourseSpec, RelationSpec, Triple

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
