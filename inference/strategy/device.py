"""Where torch runs: CUDA or Apple's MPS if there is one, and otherwise the CPU."""

from dataclasses import dataclass
from typing import Any

import torch
from numpy.typing import NDArray


@dataclass(frozen=True)
class Device:
    """`half` is the type for mixed precision, where that pays.

    A GPU waits on kernel launches with a network this small, so its batches are `width` times
    as large, and as many times fewer. Fewer steps cost accuracy, which batches that are only read
    or decoded don't, so those are wider still.
    """

    kind: str = "cpu"
    half: torch.dtype | None = None
    width: int = 1

    def __str__(self) -> str:
        if self.kind == "cuda":
            return f"CUDA ({torch.cuda.get_device_name()})"
        return "Apple's MPS" if self.kind == "mps" else "the CPU"

    @property
    def reading_width(self) -> int:
        return self.width**4

    def put(self, array: NDArray[Any]) -> torch.Tensor:
        return torch.from_numpy(array if array.flags.writeable else array.copy()).to(self.kind)

    def precision(self) -> torch.autocast:
        return torch.autocast(self.kind, self.half, enabled=self.half is not None)


def best_device() -> Device:
    if torch.cuda.is_available():
        return Device("cuda", torch.float16, 2)
    if torch.backends.mps.is_available():
        return Device("mps", None, 2)
    return Device()
