import csv

import pytest

from ontology.labels import LabelIndex

NAMES = [
    *("preemptive scheduling", "mitosis", "detection", "attack", "leaf", "stoma", "CPU burst"),
    *("Virtual Private Network (VPN)", "C", "C++", "CO", "Co", "vitamin A", "layer 2 switch"),
    *(
        "abaxial surface",
        "algorithm",
        "policy and practice",
        "1.10",
        "ID",
        "synchronous",
        "ethanol",
    ),
]
INDEX = LabelIndex(((name, name) for name in NAMES), [("cell division", "mitosis")])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("The  Pre-emptive Scheduling", "preemptive scheduling"),
        ("attacks", "attack"),
        ("leaves", "leaf"),
        ("stomata", "stoma"),
        ("cpu bursts", "CPU burst"),
        ("a cell division", "mitosis"),
        ("VPNs", "Virtual Private Network (VPN)"),
        ("virtual private networks", "Virtual Private Network (VPN)"),
        ("c++", "C++"),
        ("CO", "CO"),
        ("algoritm", "algorithm"),
        ("premptive sheduling", "preemptive scheduling"),
        ("policy/practice", "policy and practice"),
    ],
)
def test_matches(typed, meant):
    assert INDEX.match(typed) == meant


@pytest.mark.parametrize(
    "typed",
    [
        *("non-preemptive scheduling", "nonpreemptive scheduling", "meiosis", "meitosis"),
        *("deception", "attacker", "co", "C#", "vitamin", "layer 3 switch", "adaxial surface"),
        *("1.1", "11.0", "IDS", "asynchronous", "ethanal", "", "???"),
    ],
)
def test_never_matches(typed):
    assert INDEX.match(typed) is None


def test_a_near_miss_is_only_suggested():
    assert INDEX.suggest("non-preemptive scheduling")[0] == "preemptive scheduling"
    assert INDEX.suggest("volcano") == []


def test_real_misspellings_are_rarely_misread(shared):
    with (shared / "labels" / "toefl_spell.tsv").open() as stream:
        rows = list(csv.DictReader(stream, delimiter="\t"))[:1500]
    pairs = {row["Misspelling"].lower(): row["Correction"].lower() for row in rows}
    index = LabelIndex((word, word) for word in set(pairs.values()))
    found = {typed: index.match(typed) for typed in pairs}
    wrong = [it for it in pairs if found[it] and found[it][:4] != pairs[it][:4]]
    assert sum(found[it] == pairs[it] for it in pairs) > 0.5 * len(pairs)
    assert len(wrong) < 0.015 * len(pairs)
