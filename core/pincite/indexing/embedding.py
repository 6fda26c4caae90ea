"""Give one document's passages their vectors."""

import threading
from collections.abc import Callable

from pincite.encoders.encoders import Encoders
from pincite.indexing.priority import Priority
from pincite.store.passages import id_range
from pincite.store.store import Store

TEXTS_A_WORKER = 12  # between two chances to give way: about a tenth of a second


def embed_content(
    content_id: int,
    store: Store,
    encoders: Encoders,
    priority: Priority,
    stop: threading.Event,
    on_progress: Callable[[float], None],
) -> None:
    if not store.contents.lacks_vectors(content_id):
        return
    encoders.install(stop=stop)
    passages = store.passages.between(*id_range(content_id))
    texts = list(dict.fromkeys(passage.with_heading for passage in passages.values()))
    step, vectors = TEXTS_A_WORKER * encoders.workers, []
    for start in range(0, len(texts), step):
        priority.give_way(stop)
        vectors += encoders.embed(texts[start : start + step])
        on_progress(len(vectors) / len(texts))
    by_text = dict(zip(texts, vectors, strict=True))
    store.vectors.open()
    with store.sqlite.transaction():
        if store.contents.lacks_vectors(content_id):  # it may have been removed, or embedded by another process
            store.vectors.write(list(passages), [by_text[passage.with_heading] for passage in passages.values()])
            store.contents.mark_embedded(content_id)
