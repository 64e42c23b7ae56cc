"""Apply changes to a hand-edited YAML file, leaving the rest of its text as it was.

ruamel.yaml says where each node lies. Its own writer isn't used, because it indents and folds the
whole file anew, and deletes the heading that follows a deleted entry.
"""

import json
import re
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, ScalarNode, SequenceNode

from ontology.formats.yaml_text import after_key, entry, inline, quoted
from ontology.spec import tidy

Path = tuple[str, ...]
Item = tuple[str | None, Any]
_NAMED = (("concepts",), ("relations",))
_COLON = re.compile(r"\s*:")
_DASH = re.compile(r"(?:\s|#.*)*-")
_REST_OF_LINE = re.compile(r".*")


@dataclass
class _Entry:
    """One key and value, or one item of a list. `lead` is the text since the entry before."""

    key: Any
    value: Any
    lead: str
    start: int
    head_end: int
    end: int


def comments(text: str) -> list[str]:
    """Whatever looks like a comment, on a line of its own or beside a value."""
    return re.findall(r"(?:^|(?<=\s))#.*", text)


def edited(text: str, old: dict[str, Any], new: dict[str, Any]) -> str:
    """The text, which holds `old`, changed to hold `new`; or empty if that can't be done."""
    try:
        root = YAML(typ="base", pure=True).compose(text)
    except YAMLError:
        return ""
    if not isinstance(root, MappingNode) or not root.value:
        return ""
    editor = _Editor(text, _former_names(old, new))
    start, end = editor.span(root)
    return text[:start] + editor.collection(root, old, new, ()) + text[end:]


def _former_names(old: dict[str, Any], new: dict[str, Any]) -> dict[str, str]:
    """A new concept is an old one renamed if it has its links, or its name as an alias."""

    def neighbourhoods(tree: dict[str, Any], other: dict[str, Any]) -> dict[str, frozenset[str]]:
        mine, shared = tree.get("concepts", {}), other.get("concepts", {})
        found: dict[str, set[str]] = {label: set() for label in mine if label not in shared}
        for link in tree.get("links", ()):
            for end in found.keys() & link[::2]:
                found[end].add(json.dumps(["" if it in found else it for it in link]))
        return {label: frozenset(links) for label, links in found.items()}

    gone = neighbourhoods(old, new)
    by_links = {links: label for label, links in gone.items() if links}
    former = {}
    for label, links in neighbourhoods(new, old).items():
        aliases = (it for it in new["concepts"][label].get("aliases", ()) if it in gone)
        if name := next(aliases, by_links.get(links)):
            former[label] = name
    return former


def _is_blank(node: Any) -> bool:
    return isinstance(node, ScalarNode) and not node.value and not node.style


def _is_block(node: Any) -> bool:
    return not isinstance(node, ScalarNode) and not node.flow_style


class _Editor:
    def __init__(self, text: str, former: dict[str, str]) -> None:
        self.text, self.former = text, former

    def _as_before(self, item: Item) -> Item:
        key, value = item
        if isinstance(value, list) and key is None:
            value = [self.former.get(it, it) for it in value]
        return key and self.former.get(key, key), value

    def _past(self, pattern: re.Pattern[str], start: int) -> int:
        found = pattern.match(self.text, start)
        return found.end() if found else start

    def _column(self, index: int) -> int:
        return index - self.text.rfind("\n", 0, index) - 1

    def span(self, node: Any) -> tuple[int, int]:
        """Where the node lies. A block takes in the comment beside its last line."""
        if _is_block(node):
            entries = self._entries(node)
            return entries[0].start, entries[-1].end
        start, end = node.start_mark.index, node.end_mark.index
        return start, start + len(self.text[start:end].rstrip())

    def _entries(self, node: Any) -> list[_Entry]:
        entries: list[_Entry] = []
        # A list that isn't indented under its key is marked from after its first dash.
        end = node.start_mark.index
        end -= isinstance(node, SequenceNode) and _is_block(node) and self.text[end - 1] == "-"
        for item in node.value:
            key, value = item if isinstance(node, MappingNode) else (None, item)
            if key is not None:
                start, head_end = key.start_mark.index, self._past(_COLON, key.end_mark.index)
            elif node.flow_style:
                start = head_end = value.start_mark.index
            else:
                head_end = self._past(_DASH, end)
                start = head_end - 1
            lead = self.text[end:start] if entries else ""
            end = head_end if _is_blank(value) else self.span(value)[1]
            end = end if node.flow_style else self._past(_REST_OF_LINE, end)
            entries.append(_Entry(key, value, lead, start, head_end, end))
        return entries

    def collection(self, node: Any, old: Any, new: Any, path: Path) -> str:
        """The new text for the node's span."""
        entries, flow = self._entries(node), bool(node.flow_style)
        indent = self._column(entries[0].start)
        if isinstance(new, dict):
            olds: list[Item] = [(name := tidy(it.key.value), old.get(name)) for it in entries]
            news = list(new.items()) if path in _NAMED else _in_file_order(olds, new)
        else:
            olds, news = [(None, it) for it in old], [(None, it) for it in new]
        may_rename = isinstance(new, list) or path in _NAMED
        pairs = _paired(olds, list(map(self._as_before, news)) if may_rename else news, may_rename)
        leads = _leads(entries, set(pairs.values()), flow)
        gap = ", " if flow else "\n" + " " * indent
        spaced = len(entries) > 1 and all(it.lead.startswith("\n\n") for it in entries[1:])
        parts: list[str] = []
        for place, (key, value) in enumerate(news):
            if place in pairs:
                lead, it = leads[pairs[place]] or gap, entries[pairs[place]]
                body = self._entry(it, olds[pairs[place]], (key, value), flow, path)
            elif flow:
                lead, body = gap, inline(value, True) if key is None else inline({key: value})[1:-1]
            else:
                spaced = spaced or (not path and isinstance(value, dict | list))
                lead, body = "\n" * spaced + gap, entry(key, value, indent, path)
            parts += [lead if parts else lead.lstrip(", \n"), body]
        start, end = self.span(node)
        opening, closing = self.text[start : entries[0].start], self.text[entries[-1].end : end]
        return opening + "".join(parts) + leads[-1] + closing

    def _entry(self, it: _Entry, before: Item, after: Item, flow: bool, path: Path) -> str:
        text, (key, new), old = self.text, after, before[1]
        head = text[it.start : it.head_end]
        if key != before[0]:
            head = inline(key, flow) + text[it.key.end_mark.index : it.head_end]
        if json.dumps(old) == json.dumps(new):
            return head + text[it.head_end : it.end]
        node, inner = it.value, path if key is None else (*path, key)
        start, end = (it.head_end,) * 2 if _is_blank(node) else self.span(node)
        if inner == ("concepts",) and isinstance(node, SequenceNode) and not any(new.values()):
            old, new = list(old or ()), list(new)
        same_shape = isinstance(node, MappingNode if isinstance(new, dict) else SequenceNode)
        if same_shape and node.value and new and isinstance(new, dict | list):
            value = self.collection(node, old or type(new)(), new, inner)
            return head + text[it.head_end : start] + value + text[end : it.end]
        indent = self._column(it.start)
        if getattr(node, "style", None) == '"' and isinstance(new, str):
            fresh = " " * bool(head) + quoted(new)
        elif flow or key is None:
            fresh = " " * bool(head) + inline(new, flow)
        else:
            fresh = after_key(new, indent, inner)
        notes = comments(text[it.head_end : start if isinstance(node, ScalarNode) else end])
        beside = text[end : it.end] or (f"  {notes.pop(0)}" if notes and not flow else "")
        first, newline, rest = fresh.partition("\n")
        below = "".join(f"\n{' ' * indent}{note}" for note in notes if not flow)
        return head + first + beside + newline + rest + below


def _leads(entries: list[_Entry], kept: set[int], flow: bool) -> list[str]:
    """What precedes each entry, and then the end. Comments above a deleted entry stay."""
    leads, waiting = [], ""
    for number, it in enumerate(entries):
        if number in kept:
            leads.append(waiting + it.lead)
            waiting = ""
        else:
            leads.append("")
            waiting += it.lead.rstrip() if "#" in it.lead and not flow else ""
    return [*leads, waiting]


def _in_file_order(olds: Sequence[Item], new: dict[str, Any]) -> list[Item]:
    """The fields where the author put them, with those that only spell out a default."""
    keys = [key for key, value in olds if key in new or value is None]
    order = list(new)
    for place, key in enumerate(order):
        if key not in keys:
            keys.insert(keys.index(order[place - 1]) + 1 if place else 0, key)
    return [(key, new.get(key or "")) for key in keys]


def _signatures(may_rename: bool) -> list[Callable[[Any, Any], object]]:
    """Ways to recognise an entry after an edit, surest first."""

    def link_without(part: int) -> Callable[[Any, Any], object]:
        return lambda _, it: isinstance(it, list) and it[:part] + it[part + 1 :]

    signatures: list[Callable[[Any, Any], object]] = [lambda key, it: [it] if key is None else key]
    if may_rename:
        signatures.append(lambda _, it: isinstance(it, dict) and (it.get("id") or it))
        signatures += map(link_without, range(3))
        signatures.append(lambda _, it: isinstance(it, list) and sorted(it[::2]))
    return signatures


def _paired(olds: Sequence[Item], news: Sequence[Item], may_rename: bool) -> dict[int, int]:
    """For each new entry that continues an old one, the old one's place."""
    pairs: dict[int, int] = {}
    free = dict(enumerate(olds))
    for signature in _signatures(may_rename):
        waiting: dict[str, deque[int]] = defaultdict(deque)
        for number, item in free.items():
            if mark := signature(*item):
                waiting[json.dumps(mark)].append(number)
        for place, item in enumerate(news):
            if place not in pairs and (queue := waiting.get(json.dumps(signature(*item)))):
                pairs[place] = queue.popleft()
                del free[pairs[place]]
    for place in range(len(news) if may_rename else 0):
        # What is left, links aside, continues the entry whose place it took.
        number = pairs.get(place - 1, place - 1) + 1
        if place not in pairs and number in free and not isinstance(news[place][1], list):
            pairs[place] = number
            del free[number]
    return pairs
