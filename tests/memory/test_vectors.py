import numpy as np

from longthread.context.items import Item, Kind, Ref, Role
from longthread.memory.index import Topic, shelf_of
from longthread.memory.store import Store


def test_cosines_stay_exact_enough_as_the_shelf_grows():
    store, vectors = Store(None), np.random.default_rng(1).normal(size=(1200, 384)).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    for number in range(len(vectors)):
        store.index.put(1, Item(Ref(Kind.MESSAGE, number + 1), Role.USER, "text"))
    for start, stop in ((0, 3), (3, 700), (700, 1200)):
        store.vectors.put(range(start + 1, stop + 1), vectors[start:stop])
        ids, cosines = store.vectors.cosines(shelf_of(1, Topic.TALK), vectors[0])
        assert ids.tolist() == list(range(1, stop + 1))
        assert np.abs(cosines - vectors[:stop] @ vectors[0]).max() < 0.002
