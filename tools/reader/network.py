"""DeBERTa-v3 for short pairs, in torch: the one definition that is both fitted and exported.

The attention is that of He et al., "DeBERTa" (2021), equation 4. Under 128 tokens its position
buckets are the plain offsets.
"""

import io
from collections.abc import Mapping

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from inference.reading.weights import LAYERS, LONGEST_PAIR, Floats

WIDTH, WIDE, HEADS, OUTCOMES = 384, 1536, 6, 4
EPSILON, DROPOUT = 1e-7, 0.1


class Dense(nn.Module):
    """With a `rank`, a low-rank change is fitted beside the matrix (Hu et al., "LoRA", 2021)."""

    def __init__(self, inputs: int, outputs: int, rank: int = 0) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(inputs, outputs))
        self.bias = nn.Parameter(torch.randn(outputs))
        self.rank = rank
        if rank:
            self.down = nn.Parameter(torch.randn(inputs, rank) / inputs**0.5)
            self.up = nn.Parameter(torch.zeros(rank, outputs))

    def forward(self, values: Tensor) -> Tensor:
        result = values @ self.weight + self.bias
        return result + values @ self.down @ self.up if self.rank else result


class Layer(nn.Module):
    def __init__(self, rank: int) -> None:
        super().__init__()
        self.query, self.key = Dense(WIDTH, WIDTH, rank), Dense(WIDTH, WIDTH, rank)
        self.value, self.mix = Dense(WIDTH, WIDTH, rank), Dense(WIDTH, WIDTH, rank)
        self.widen, self.narrow = Dense(WIDTH, WIDE, rank), Dense(WIDE, WIDTH, rank)
        self.dropout = nn.Dropout(DROPOUT)
        self.mix_norm, self.narrow_norm = nn.LayerNorm(WIDTH, EPSILON), nn.LayerNorm(WIDTH, EPSILON)

    def forward(self, tokens: Tensor, offsets: Tensor, apart: Tensor, padding: Tensor) -> Tensor:
        length = tokens.shape[1]
        query, key, value = (_heads(part(tokens)) for part in (self.query, self.key, self.value))
        # The offsets are projected whole and cut afterwards, so that an export can fold them.
        near = slice(LONGEST_PAIR - length, LONGEST_PAIR + length)
        offset_query = _heads(self.query(offsets)).transpose(2, 3)[..., near]
        offset_key = _heads(self.key(offsets)).transpose(2, 3)[..., near]
        scores = query @ key.transpose(2, 3)
        scores = scores + torch.gather(query @ offset_key, 3, apart)
        scores = scores + torch.gather(key @ offset_query, 3, apart.transpose(2, 3)).transpose(2, 3)
        attention = torch.softmax(scores / (3 * WIDTH / HEADS) ** 0.5 + padding, -1)
        attended = (attention @ value).transpose(1, 2).flatten(2)
        tokens = self.mix_norm(tokens + self.dropout(self.mix(attended)))
        change = self.narrow(functional.gelu(self.widen(tokens)))
        result: Tensor = self.narrow_norm(tokens + self.dropout(change))
        return result


def _heads(values: Tensor) -> Tensor:
    return values.reshape(values.shape[0], -1, HEADS, WIDTH // HEADS).transpose(1, 2)


class PairNetwork(nn.Module):
    def __init__(self, rank: int = 0) -> None:
        super().__init__()
        self.offsets = nn.Parameter(torch.randn(2 * LONGEST_PAIR, WIDTH))
        self.word_norm = nn.LayerNorm(WIDTH, EPSILON)
        self.offset_norm = nn.LayerNorm(WIDTH, EPSILON)
        self.layers = nn.ModuleList(Layer(rank) for _ in range(LAYERS))
        self.pool, self.verdict = Dense(WIDTH, WIDTH), Dense(WIDTH, OUTCOMES)

    def take(self, weights: Mapping[str, Floats]) -> None:
        tensors = {name: torch.from_numpy(values) for name, values in weights.items()}
        self.load_state_dict(tensors, strict=False)

    def forward(self, words: Tensor, present: Tensor) -> Tensor:
        """Word vectors by pair and token, and 1 where a token is not padding, give logits."""
        length = words.shape[1]
        places = torch.arange(length)
        apart = (places[:, None] - places[None, :] + length).expand(words.shape[0], HEADS, -1, -1)
        padding = (present[:, None, None, :] - 1) * 1e4
        tokens, offsets = self.word_norm(words), self.offset_norm(self.offsets)[None]
        for layer in self.layers:
            tokens = layer(tokens, offsets, apart, padding)
        logits: Tensor = self.verdict(functional.gelu(self.pool(tokens[:, 0])))
        return logits


def weightless_graph() -> bytes:
    """The network in ONNX, with a named gap for each weight, to be filled when it is loaded."""
    network, stream = PairNetwork().eval(), io.BytesIO()
    with torch.no_grad():
        for parameter in network.parameters():
            parameter.normal_()  # the exporter would merge weights that are equal
    torch.onnx.export(
        network,
        (torch.zeros(1, 9, WIDTH), torch.ones(1, 9)),
        stream,  # type: ignore[arg-type]
        input_names=["words", "present"],
        output_names=["logits"],
        dynamic_axes={"words": {1: "tokens"}, "present": {1: "tokens"}},
        do_constant_folding=False,
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load_from_string(stream.getvalue())
    for tensor in model.graph.initializer:
        tensor.ClearField("raw_data")
        tensor.data_location = onnx.TensorProto.EXTERNAL
        tensor.external_data.add(key="location", value="filled-on-loading")
    for node in model.graph.node:
        node.ClearField("doc_string")  # it holds the paths of this file
    return bytes(model.SerializeToString())
