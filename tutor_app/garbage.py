"""Keep Python's cycle collector away from long work."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def sparing_collection() -> Iterator[None]:
    """Collect nothing meanwhile, and don't scan what was made until `gc.unfreeze` is called.

    A class or a large course is millions of objects, and one scan of them stops every thread for
    seconds. A scan on a background thread could also destroy a widget there.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.freeze()
            gc.enable()
