"""From a question to the model's first token: our search and prompt, beside a plain prompt of the peer's chunks."""

import threading
import time
from contextlib import suppress
from statistics import mean, median

from benchmarks.timing import beside, run
from pincite import Library, Settings, StoppedError

QUESTIONS = 24


def first_token(bench):
    if not bench.model:
        return
    asked, settings = bench.some(QUESTIONS), Settings(model=bench.model)
    found = (
        run(bench.peer, bench.home(bench.peer), "ask", "--batch", bench.batch(QUESTIONS)).lines if bench.peer else []
    )
    with Library(bench.copy()) as library:
        library.save_settings(settings)
        library.warm_up()
        library.load_model()
        client, model, firsts = library._ollama.client, library.model_status().model, []
        chat = client.chat

        def chat_until_first(model, messages, _on_text, stop, *_):
            def on_text(_):
                firsts.append(time.perf_counter())
                stop.set()

            return chat(model, messages, on_text, stop)

        client.chat = chat_until_first

        def until_first(work):
            """None if the question was refused, and so has no token."""
            firsts.clear()
            start = time.perf_counter()
            work(threading.Event())
            return firsts[0] - start if firsts else None

        ours = [
            until_first(
                lambda stop, one=one: library.ask(one["question"], documents=one["scope"] and [one["scope"]], stop=stop)
            )
            for one in asked
        ]
        peers = [
            until_first(lambda stop, one=one, answer=answer: _ask_plainly(client, model, one["question"], answer, stop))
            for one, (_, answer), answered in zip(asked, found, ours, strict=False)
            if answered
        ]
    answered = list(filter(None, ours))
    for average in (median, mean):
        yield (
            f"question to first token, {average.__name__} of {len(answered)}",
            beside(average(answered), peers and average(peers)),
        )


def _ask_plainly(client, model, question, answer, stop):
    context = "\n\n".join(chunk["text"] for chunk in answer["evidence"])
    with suppress(StoppedError):
        client.chat(model, [{"role": "user", "content": f"{context}\n\nQuestion: {question}"}], None, stop)
