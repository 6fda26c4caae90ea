"""Adds, removes, asks and rates at random until it is killed, and prints what it begins and what is acknowledged."""

import json
import random
import sys
from pathlib import Path

from pincite import Library, Settings


def say(*note):
    print(json.dumps(note), flush=True)


def main(folder, seed):
    chance, files = random.Random(seed), sorted(Path(folder).glob("*.pdf"))
    with Library() as library:
        library.warm_up()
        say("ready")
        while True:
            file = chance.choice(files)
            if chance.random() < 0.5:
                held = any(document.name == file.name for document in library.documents())
                say("document", file.name, None)
                library.remove(file.name) if held else library.add(file)
                say("document", file.name, not held)
            else:
                answer = library.ask(
                    "How are the tablets stored?", collection="Kept", settings=Settings(use_model=False)
                )
                say("answer", answer.id, None)
                library.feedback.rate(answer.id, rating := chance.choice(["like", "dislike"]))
                say("answer", answer.id, rating)


if __name__ == "__main__":
    main(*sys.argv[1:])
