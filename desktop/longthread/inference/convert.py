"""Turns SmolLM2's published safetensors into a Q8_0 GGUF, with NumPy alone."""

import json
from collections.abc import Iterator
from pathlib import Path
from threading import Event
from typing import Any

import gguf
import numpy as np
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
    for name, weights in _tensors(source / "model.safetensors"):
        if stop.is_set():
            raise Cancelled
        _add_tensor(writer, config, name, weights)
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
    """NumPy has no bfloat16, so the safetensors package cannot do this: it is the top half of a float32."""
    with path.open("rb") as file:
        header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
        header.pop("__metadata__", None)
        data = file.tell()
        for name, entry in header.items():
            if entry["dtype"] != "BF16":
                raise ModelError(f"Cannot convert {path.name}: its weights are {entry['dtype']}, not BF16.")
            start, end = entry["data_offsets"]
            file.seek(data + start)
            halves = np.frombuffer(file.read(end - start), "<u2").astype(np.uint32)
            yield name, (halves << 16).view(np.float32).reshape(entry["shape"])


def _add_tensor(writer: gguf.GGUFWriter, config: dict[str, Any], name: str, weights: Weights) -> None:
    if ".q_proj." in name:
        weights = _interleaved(weights, config["num_attention_heads"])
    elif ".k_proj." in name:
        weights = _interleaved(weights, config["num_key_value_heads"])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    kind = gguf.GGMLQuantizationType.Q8_0 if weights.ndim == 2 else gguf.GGMLQuantizationType.F32
    writer.add_tensor(
        f"{names[name.removesuffix('.weight')]}.weight", gguf.quantize(weights, kind), None, kind
    )


def _interleaved(weights: Weights, heads: int) -> Weights:
    """llama.cpp rotates neighbouring rows of a head; the source pairs its first half with its second."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
