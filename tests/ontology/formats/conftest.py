import pytest

from ontology import formats
from ontology.errors import InputError


def _parse(content, name):
    return formats.parse(content.encode() if isinstance(content, str) else content, name)


@pytest.fixture
def parse():
    return _parse


@pytest.fixture
def links():
    return lambda source: [tuple(it) for it in source.as_map().triples().values()]


@pytest.fixture
def refusal():
    def message(content, name):
        with pytest.raises(InputError) as caught:
            _parse(content, name)
        assert name in str(caught.value)
        return str(caught.value)

    return message
