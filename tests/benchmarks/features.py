"""Each further feature on the folder's longest document, through the API and as a whole process."""

from benchmarks.timing import PINCITE, run, seconds_of
from pincite import Library, Settings


def features(bench):
    question, out = bench.questions[0]["question"], bench.scratch
    with Library(bench.copy()) as library:
        library.save_settings(Settings(use_model=False))
        library.warm_up()
        name = max(library.documents(), key=lambda document: document.pages).name
        latest = lambda: library.history.conversations()[0].id  # noqa: E731
        calls = {
            "key sections": (lambda: library.sections(name), ["sections", name]),
            "find documents": (lambda: library.find_documents(question), ["find", question]),
            "compare all documents": (lambda: library.compare(question), ["compare", question]),
            "export that as a PDF": (
                lambda: library.export.conversation(latest(), out / "a.pdf"),
                ["export", out / "a.pdf"],
            ),
            "summarise": (
                lambda: library.ask("Summarise this", documents=[name]),
                ["ask", "Summarise this", "--document", name],
            ),
            "back up": (lambda: library.back_up(out / "a.zip"), ["backup", out / "a.zip"]),
            "remove": (lambda: library.remove(name), ["remove", name]),
        }
        api = {title: seconds_of(call) for title, (call, _) in calls.items()}
    with Library(home := bench.copy()) as library:
        library.save_settings(Settings(use_model=False))
    for title, (_, arguments) in calls.items():
        yield title, f"API {api[title]:.2f} s, command {run(PINCITE, home, *arguments).seconds:.2f} s"
