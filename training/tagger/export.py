"""Writes a trained network as a folder that Tagger loads."""

import copy
import shutil
import tempfile
from pathlib import Path
from typing import Any, cast

import torch
from onnx import TensorProto
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from relations.proposers.tagger.scores import Outputs
from relations.proposers.tagger.tagger import NETWORK_FILE, TOKENIZER_FILE
from relations.proposers.tagger.windows import inputs, windows
from relations.proposers.tagger.words import Splitter
from training.tagger.encoder import HEADS, Attention, attention
from training.tagger.network import Network


class FusedAttention(torch.autograd.Function):
    """Exports as onnxruntime's own operator, which is faster than the same steps one by one."""

    @staticmethod
    def forward(context: Any, states: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        return attention(states @ weight + bias, None)

    @staticmethod
    def symbolic(graph: Any, states: Any, weight: Any, bias: Any) -> Any:
        return graph.op("com.microsoft::Attention", states, weight, bias, num_heads_i=HEADS).setType(states.type())


class ExportedAttention(nn.Module):
    def __init__(self, trained: Attention) -> None:
        super().__init__()
        self.weight, self.bias = nn.Parameter(trained.weight.T.contiguous()), trained.bias

    def forward(self, states: Tensor, mask: None) -> Tensor:
        return FusedAttention.apply(states, self.weight, self.bias)


class OneWindow(nn.Module):
    """The network without its batch axis."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = copy.deepcopy(network)
        for layer in self.network.encoder.layers:
            layer.qkv = ExportedAttention(cast(Attention, layer.qkv))

    def forward(self, *window: Tensor) -> tuple[Tensor, ...]:
        *words, sentences = (values[None] for values in window)
        nodes = self.network.nodes(*words)
        return tuple(output[0] for output in (*self.network.heads(nodes, sentences), nodes))


def export(network: Network, tokenizer_file: Path, folder: Path) -> None:
    """Each file is replaced atomically, so a running reader never sees half a model."""
    with tempfile.TemporaryDirectory(dir=folder.parent) as name:
        scratch = Path(name)
        _trace(network, Splitter(tokenizer_file), scratch / "float.onnx")
        # Seven-bit weights cannot overflow on processors without VNNI.
        quantize_dynamic(
            scratch / "float.onnx",
            scratch / NETWORK_FILE,
            op_types_to_quantize=["MatMul", "Gather", "Attention"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
            extra_options={"DefaultTensorType": TensorProto.FLOAT},
        )
        shutil.copyfile(tokenizer_file, scratch / TOKENIZER_FILE)
        folder.mkdir(exist_ok=True)
        for file in (TOKENIZER_FILE, NETWORK_FILE):
            (scratch / file).replace(folder / file)


def _trace(network: Network, splitter: Splitter, path: Path) -> None:
    words = splitter.split("Gzip is a program. It is used for compressing files.")
    sample = inputs(splitter.split("Gzip"), words, next(windows(words)))
    torch.onnx.export(
        OneWindow(network).eval(),
        tuple(torch.from_numpy(values) for values in sample.values()),
        path,
        input_names=list(sample),
        output_names=list(Outputs._fields),
        dynamic_axes={name: {0: "pieces" if name in ("pieces", "shapes") else "nodes"} for name in sample},
        opset_version=17,
        dynamo=False,
    )
