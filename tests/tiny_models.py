"""Writes GGUF models of a few kilobytes with random weights, to run llama.cpp's other kinds of cache."""

import gguf
import numpy as np

from longthread.inference.template import CHATML

WIDTH, INNER, STATE, RANK, KERNEL, SLIDING_WINDOW = 64, 128, 16, 4, 4, 32

CONTROL = ["<s>", "</s>", "<|im_start|>", "<|im_end|>"]
ADDED = ["<think>", "</think>", "<tool_call>", "\n\n"]
WORDS = ["▁", "h", "i", "hi", "▁hi", "▁" * 40]
TOKENS = ["<unk>", *CONTROL, *ADDED, *WORDS, *(f"<0x{byte:02X}>" for byte in range(256))]

_FEED_FORWARD = {
    "ffn_norm": (WIDTH,),
    "ffn_gate": (INNER, WIDTH),
    "ffn_up": (INNER, WIDTH),
    "ffn_down": (WIDTH, INNER),
}
_ATTENTION = {"attn_norm": (WIDTH,)} | {f"attn_{name}": (WIDTH, WIDTH) for name in ("q", "k", "v", "output")}
_HEAD_NORMS = {"attn_q_norm": (WIDTH,), "attn_k_norm": (WIDTH,)}
_POST_NORMS = {"post_attention_norm": (WIDTH,), "post_ffw_norm": (WIDTH,)}
_MAMBA = {
    "attn_norm": (WIDTH,),
    "ssm_in": (2 * INNER, WIDTH),
    "ssm_conv1d": (INNER, KERNEL),
    "ssm_conv1d.bias": (INNER,),
    "ssm_x": (RANK + 2 * STATE, INNER),
    "ssm_dt": (INNER, RANK),
    "ssm_dt.bias": (INNER,),
    "ssm_a": (INNER, STATE),
    "ssm_d": (INNER,),
    "ssm_out": (WIDTH, INNER),
}
_MAMBA_NORMS = {"ssm_dt_norm": (RANK,), "ssm_b_norm": (STATE,), "ssm_c_norm": (STATE,)}
LAYERS = {
    "llama": [_ATTENTION | _FEED_FORWARD] * 2,
    "gemma3": [_ATTENTION | _FEED_FORWARD | _HEAD_NORMS | _POST_NORMS] * 6,
    "mamba": [_MAMBA] * 2,
    "jamba": [_MAMBA | _MAMBA_NORMS | _FEED_FORWARD, _ATTENTION | _FEED_FORWARD],
}


def write_model(path, architecture="llama", template=CHATML, heads=1):
    """A SentencePiece model: full attention, sliding-window (gemma3), recurrent (mamba) or hybrid (jamba)."""
    path.parent.mkdir(parents=True, exist_ok=True)
    writer = gguf.GGUFWriter(path, architecture)
    layers = LAYERS.get(architecture, LAYERS["llama"])
    _add_shape(writer, architecture, layers, heads)
    _add_vocabulary(writer)
    if template:
        writer.add_chat_template(template)
    _add_weights(writer, layers)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path


def _add_shape(writer, architecture, layers, heads):
    writer.add_context_length(2048)
    writer.add_embedding_length(WIDTH)
    writer.add_feed_forward_length(INNER)
    writer.add_block_count(len(layers))
    writer.add_head_count(heads)
    writer.add_head_count_kv([heads * ("attn_q" in layer) for layer in layers])
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_ssm_conv_kernel(KERNEL)
    writer.add_ssm_inner_size(INNER)
    writer.add_ssm_state_size(STATE)
    writer.add_ssm_time_step_rank(RANK)
    if architecture == "gemma3":
        writer.add_sliding_window(SLIDING_WINDOW)


def _add_vocabulary(writer):
    kind = gguf.TokenType
    kinds = [kind.UNKNOWN] + [kind.CONTROL] * len(CONTROL) + [kind.USER_DEFINED] * len(ADDED)
    writer.add_tokenizer_model("llama")
    writer.add_token_list(TOKENS)
    writer.add_token_scores([0.0] * len(TOKENS))
    writer.add_token_types(kinds + [kind.NORMAL] * len(WORDS) + [kind.BYTE] * 256)
    writer.add_add_bos_token(True)


def _add_weights(writer, layers):
    random = np.random.default_rng(0)
    shapes = {"token_embd": (len(TOKENS), WIDTH), "output_norm": (WIDTH,), "output": (len(TOKENS), WIDTH)}
    shapes |= {f"blk.{n}.{name}": shape for n, layer in enumerate(layers) for name, shape in layer.items()}
    for name, shape in shapes.items():
        weights = np.ones(shape) if len(shape) == 1 else random.normal(0, shape[1] ** -0.5, shape)
        weights = -abs(weights) if name.endswith("ssm_a") else weights
        bare = name.endswith(("bias", "ssm_a", "ssm_d"))
        writer.add_tensor(name if bare else f"{name}.weight", weights.astype(np.float32))
