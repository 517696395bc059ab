from contextlib import closing

from longthread.inference.batches import BATCH_SECONDS, Batches


def sent(text, seconds_a_token):
    batches, now = [], 0
    with closing(Batches(batches.append, lambda: now)) as batching:
        for token in text:
            now += seconds_a_token
            batching.add(token.encode())
    return [batch.decode() for batch in batches]


def test_quick_tokens_go_together_after_the_first_and_none_is_left_behind():
    assert sent("abcdefghijkl", BATCH_SECONDS * 0.4) == ["a", "b", "c", "d", "efg", "hij", "kl"]


def test_slow_tokens_never_wait():
    assert sent("abcdefgh", BATCH_SECONDS * 1.1) == list("abcdefgh")
