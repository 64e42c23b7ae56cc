"""YAML laid out as a teacher would type it: a link a line, and quotes only where needed."""

import re
from typing import Any

from yaml import ScalarNode
from yaml.resolver import Resolver

from ontology.spec import FORMAT

WIDTH = 100
# YAML allows a key on its value's line to be 1,024 characters long.
LONGEST_KEY = 1_000
_SYNTAX = re.compile(r"""^[\s\-?:,\[\]{}#&*!|>'"%@`]|^\.\.\.|: | #|[\s:]$""")
_FLOW_SYNTAX = re.compile(r"[,\[\]{}:?]")
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}
_RESOLVER: Any = Resolver()


def quoted(text: str) -> str:
    def escaped(letter: str) -> str:
        if letter.isprintable() or letter in _ESCAPES:
            return _ESCAPES.get(letter, letter)
        return f"\\u{ord(letter):04x}" if ord(letter) < 2**16 else f"\\U{ord(letter):08x}"

    return f'"{"".join(map(escaped, text))}"'


def inline(value: Any, in_flow: bool = False) -> str:
    if isinstance(value, dict):
        pairs = (f"{inline(key, True)}: {inline(it, True)}" for key, it in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(inline(it, True) for it in value)}]"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, str):
        return str(value).removesuffix(".0")
    # We read NO and 1.10 as text in any case; the quotes are for other programs.
    is_text = _RESOLVER.resolve(ScalarNode, value, (True, False)).endswith(":str")
    clashes = _SYNTAX.search(value) or (in_flow and _FLOW_SYNTAX.search(value))
    return value if is_text and value.isprintable() and not clashes else quoted(value)


def entry(key: str | None, value: Any, indent: int, path: tuple[str, ...]) -> str:
    """A `key: value`, or with no key a `- value`, to stand at the column `indent`."""
    if key is None:
        if isinstance(value, dict) and value:
            return f"- {_block(value, indent + 2, path)}"
        return f"- {inline(value)}"
    head = inline(key)
    if len(head) > LONGEST_KEY:
        head = f"? {head}\n{' ' * indent}"
    return f"{head}:{after_key(value, indent, (*path, key))}"


def after_key(value: Any, indent: int, path: tuple[str, ...]) -> str:
    """What follows the colon of the key at `path`."""
    below = "\n" + " " * (indent + 2)
    if value == {} and len(path) == 2 and path[0] in ("concepts", "relations"):
        return ""
    if isinstance(value, str) and _suits_literal(value):
        lines = value.removesuffix("\n").split("\n")
        head = " |" if value.endswith("\n") else " |-"
        return head + "".join(below + line if line else "\n" for line in lines)
    if value and isinstance(value, dict | list):
        is_flat = isinstance(value, list) and not isinstance(value[0], dict | list)
        if not is_flat or indent + len(path[-1] + inline(value)) + 2 > WIDTH:
            return below + _block(value, indent + 2, path)
    return f" {inline(value)}"


def _suits_literal(text: str) -> bool:
    body = text.removesuffix("\n")
    return "\n" in body and body == body.strip() and body.replace("\n", "").isprintable()


def _block(value: dict[str, Any] | list[Any], indent: int, path: tuple[str, ...]) -> str:
    items = value.items() if isinstance(value, dict) else ((None, it) for it in value)
    spaced = path in (("misconceptions",), ("rulings",), ("questions",), ("problems",))
    gap = "\n" * (1 + spaced) + " " * indent
    return gap.join(entry(key, it, indent, path) for key, it in items)


def course_text(tree: dict[str, Any]) -> str:
    return "".join(
        "\n" * isinstance(value, dict | list) + entry(key, value, 0, ()) + "\n"
        for key, value in ({"format": FORMAT} | tree).items()
    )
