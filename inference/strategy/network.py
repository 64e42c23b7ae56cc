"""The network that writes a strategy one KC at a time, and stops by writing STOP."""

from collections.abc import Mapping
from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from inference.strategy.embeddings import SIZE
from inference.strategy.evidence import CHANNELS, FEATURES
from inference.strategy.memory import BEGIN, KINDS, LONGEST, STOP
from inference.strategy.settings import Settings
from inference.strategy.situations import TRAITS

State = tuple[Tensor, Tensor]
Votes = tuple[Tensor, Tensor, Tensor]  # the fields of Evidence
WIDTH = 64
JUDGE = 48
IMPOSSIBLE = -1e4


class Member(nn.Module):
    """Every KC has a score from the LSTM. Candidates get a second from the neighbours' votes."""

    def __init__(self, ids: int, vocabulary: int, settings: Settings) -> None:
        super().__init__()
        self.learned = nn.Embedding(ids, SIZE)
        self.describe = nn.Linear(2 * SIZE * len(KINDS) + TRAITS, WIDTH)
        self.token = nn.Embedding(vocabulary, WIDTH)
        self.relate = nn.Linear(SIZE, WIDTH, bias=False)
        self.position = nn.Embedding(LONGEST + 2, WIDTH)
        self.lstm = nn.LSTM(2 * WIDTH, settings.hidden, batch_first=True)
        self.scores = nn.Linear(settings.hidden, vocabulary)
        self.situation = nn.Linear(settings.hidden + CHANNELS, JUDGE + FEATURES)
        self.votes = nn.Linear(FEATURES, JUDGE, bias=False)
        self.verdict = nn.Linear(JUDGE, 1)
        self.dropout = nn.Dropout(settings.dropout)
        for table, spread in ((self.learned, 0.1), (self.token, 0.5), (self.position, 0.1)):
            nn.init.normal_(table.weight, std=spread)

    def context(self, fixed: Tensor, slots: Tensor, traits: Tensor) -> Tensor:
        described = self.describe(torch.cat([fixed, self.learned(slots).flatten(1), traits], 1))
        thinned: Tensor = self.dropout(described)
        return thinned

    def forward(
        self,
        context: Tensor,
        tokens: Tensor,
        kc_vectors: Tensor,
        evidence: Votes,
        start: int,
        state: State | None,
    ) -> tuple[Tensor, State]:
        candidates, shares, totals = evidence
        length = tokens.shape[1]
        table = self.token.weight + self.relate(kc_vectors)
        read = nn.functional.embedding(tokens, table) + self.position.weight[start : start + length]
        inputs = torch.cat([read, context[:, None].expand(-1, length, -1).to(read.dtype)], 2)
        output, after = self.lstm(inputs, state)
        output = self.dropout(output)
        situation = self.situation(torch.cat([output, totals.to(output.dtype)], 2))
        bias, trust = situation[:, :, None].split([JUDGE, FEATURES], 3)
        judged = self.verdict((self.votes(shares) + bias).relu_())[..., 0] + (shares * trust).sum(3)
        return self.scores(output).float().scatter_add(2, candidates, judged.float()), after


class Network(nn.Module):
    """A few small LSTMs, each trained on its own loss. Their mean beats one large LSTM.

    `vectors` are the fixed Obj2Vec vectors of all objects, and those of the KCs come last.
    `slots` gives objects that are common enough a learned vector too; 0 is shared by the rest.
    """

    vectors: Tensor
    slots: Tensor

    def __init__(self, vectors: Tensor, slots: Tensor, vocabulary: int, settings: Settings) -> None:
        super().__init__()
        self.register_buffer("vectors", vectors)
        self.register_buffer("slots", slots)
        self._vocabulary, ids = vocabulary, int(slots.max()) + 1
        self._members = [Member(ids, vocabulary, settings) for _ in range(settings.members)]
        self.members = nn.ModuleList(self._members)

    def context(self, objects: Tensor, traits: Tensor) -> Tensor:
        """One vector for each case and member."""
        fixed, slots = self.vectors[objects].flatten(1), self.slots[objects]
        return torch.stack([it.context(fixed, slots, traits) for it in self._members], 1)

    def forward(
        self,
        context: Tensor,
        tokens: Tensor,
        evidence: Votes,
        start: int = 0,
        states: list[State] | None = None,
    ) -> tuple[Tensor, list[State]]:
        """Each member's logits for what follows each token. The first is at position `start`."""
        candidates, features, totals = evidence
        scaled = candidates, features.float().mul_(1 / 128), totals.float().mul_(1 / 128)
        # BEGIN and STOP borrow the rows before the KCs', which is harmless as they are constant.
        kcs = self.vectors[-self._vocabulary :]
        results = [
            member(context[:, at], tokens, kcs, scaled, start, states[at] if states else None)
            for at, member in enumerate(self._members)
        ]
        logits = torch.stack([scores for scores, _ in results])
        barred = logits.new_zeros(logits.shape[2:])
        barred[:, BEGIN] = IMPOSSIBLE
        barred[0, STOP] = IMPOSSIBLE * (start == 0)
        return logits + barred, [state for _, state in results]


def weights_of(network: Network) -> dict[str, NDArray[Any]]:
    """Plain arrays, so a model trained on one device loads on any other."""
    return {name: it.cpu().numpy() for name, it in network.state_dict().items()}


def tensors(arrays: Mapping[str, NDArray[Any]]) -> dict[str, Tensor]:
    return {name: torch.tensor(it) for name, it in arrays.items()}
