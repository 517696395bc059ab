"""Choosing the next token. Only the child process imports this."""

from __future__ import annotations

import ctypes
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import llama_cpp as llama
from llama_cpp.llama_grammar import json_schema_to_gbnf

from longthread.errors import ModelError
from longthread.inference.backend import NativeContext
from longthread.inference.model import Sampling
from longthread.inference.native import NativeModel, forget_errors

REPEAT_SPAN = 64


@contextmanager
def sampler(
    model: NativeModel, context: NativeContext, sampling: Sampling, schema: str | None
) -> Iterator[Callable[[], int]]:
    """Gives a function that samples from the context's latest prediction."""
    chain = llama.llama_sampler_chain_init(llama.llama_sampler_chain_default_params())
    try:
        if schema is not None:
            llama.llama_sampler_chain_add(chain, _grammar(model, schema))
        for step in _steps(model, sampling):
            llama.llama_sampler_chain_add(chain, step)
        yield lambda: llama.llama_sampler_sample(chain, context.handle, -1)
    finally:
        llama.llama_sampler_free(chain)


def _steps(model: NativeModel, sampling: Sampling) -> Iterator[llama.llama_sampler_p]:
    if biases := _suppressed(model):
        yield llama.llama_sampler_init_logit_bias(model.size, len(biases), biases)
    # Top-k comes first because the penalty is slow on a whole vocabulary.
    yield llama.llama_sampler_init_top_k(sampling.top_k)
    yield llama.llama_sampler_init_penalties(model.size, REPEAT_SPAN, sampling.repeat_penalty, 0.0, 0.0)
    yield llama.llama_sampler_init_top_p(sampling.top_p, 1)
    yield llama.llama_sampler_init_min_p(sampling.min_p, 1)
    yield llama.llama_sampler_init_temp(sampling.temperature)
    yield llama.llama_sampler_init_dist(llama.LLAMA_DEFAULT_SEED if sampling.seed is None else sampling.seed)


def _suppressed(model: NativeModel) -> ctypes.Array[llama.llama_logit_bias]:
    """The tokens that the model's file says must never be generated."""
    count = ctypes.c_int32()
    tokens = llama.llama_vocab_get_suppress_tokens(model.vocab, ctypes.pointer(count))
    biases = [llama.llama_logit_bias(tokens[index], -math.inf) for index in range(count.value)]
    return (llama.llama_logit_bias * len(biases))(*biases)


def _grammar(model: NativeModel, schema: str) -> llama.llama_sampler_p:
    try:
        rules = json_schema_to_gbnf(schema)
    except Exception as error:  # the converter checks its input with assertions and look-ups
        raise ModelError(f"The JSON Schema cannot be turned into a grammar: {error}") from error
    forget_errors()
    grammar: llama.llama_sampler_p = llama.llama_sampler_init_grammar(model.vocab, rules.encode(), b"root")
    if not grammar:  # a null sampler in the chain would crash the process
        raise model.failure("use the JSON Schema's grammar")
    return grammar
