"""Turns SmolLM2's published safetensors into a Q8_0 GGUF, without PyTorch."""

import json
from collections.abc import Iterator
from pathlib import Path
from threading import Event
from typing import Any

import gguf
import numpy as np
import safetensors
from numpy.typing import NDArray

from longthread.errors import Cancelled, ModelError

SOURCE_FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")

Weights = NDArray[np.float32]


def convert(source: Path, target: Path, title: str, stop: Event) -> None:
    """Writes `target` from the `SOURCE_FILES` in `source`."""
    config, tokenizer, chat = (json.loads((source / name).read_bytes()) for name in SOURCE_FILES[:3])
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_name(title)
    _add_shape(writer, config)
    _add_vocabulary(writer, config, tokenizer)
    writer.add_chat_template(chat["chat_template"])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, weights in _tensors(source / "model.safetensors"):
        if stop.is_set():
            raise Cancelled
        _add_tensor(writer, config, names[name.removesuffix(".weight")], weights)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def _add_vocabulary(writer: gguf.GGUFWriter, config: dict[str, Any], tokenizer: dict[str, Any]) -> None:
    ids = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.get)
    control = {added["content"] for added in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if t in control else gguf.TokenType.NORMAL for t in tokens]
    )
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)


def _tensors(path: Path) -> Iterator[tuple[str, Weights]]:
    for name, tensor in sorted(safetensors.deserialize(path.read_bytes())):  # type: ignore[no-untyped-call]
        if tensor["dtype"] != "BF16":
            raise ModelError(f"Cannot convert {path.name}: its weights are {tensor['dtype']}, not BF16.")
        rows = np.frombuffer(tensor["data"], np.uint8).reshape(*tensor["shape"][:-1], -1)
        yield name, gguf.dequantize(rows, gguf.GGMLQuantizationType.BF16)


def _add_tensor(writer: gguf.GGUFWriter, config: dict[str, Any], name: str, weights: Weights) -> None:
    if ".attn_q" in name:
        weights = _interleaved(weights, config["num_attention_heads"])
    elif ".attn_k" in name:
        weights = _interleaved(weights, config["num_key_value_heads"])
    kind = gguf.GGMLQuantizationType.Q8_0 if weights.ndim == 2 else gguf.GGMLQuantizationType.F32
    writer.add_tensor(f"{name}.weight", gguf.quantize(weights, kind), None, kind)


def _interleaved(weights: Weights, heads: int) -> Weights:
    """llama.cpp rotates neighbouring rows of a head; the source pairs its first half with its second."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
