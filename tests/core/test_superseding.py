"""What is stored is marked as soon as a newer version arrives, without being asked again."""

from pincite import Settings
from support.versions import leave

HOLIDAY, SICKNESS = "How many days of paid holiday do staff get?", "When is a doctor's note needed?"


def test_cells_and_kept_items_follow_the_versions_in_the_library(library, tmp_path):
    library.add(leave(tmp_path / "a.pdf", "Version 1", 25))
    answers = library.compare([HOLIDAY, SICKNESS], settings=Settings(use_model=False))
    grid, kept = answers[0].conversation, library.kept.create()
    library.kept.keep_answer(kept, answers[0].id)
    for phrase in ("25 days", "staff portal"):
        library.kept.keep_passage(kept, next(library.search(phrase)).found[0].passage)

    def marked():
        cells = [cell.text.startswith("Superseded: ") for cell in library.grids.get(grid).cells()]
        return cells, [item.answer.is_superseded for item in library.kept.get(kept).items]

    assert marked() == ([False, False], [False, False, False])
    library.add(leave(tmp_path / "b.pdf", "Version 2", 28))
    assert marked() == ([True, False], [True, True, False])
    library.export.kept(kept, tmp_path / "kept.md")
    text = (tmp_path / "kept.md").read_text("utf-8")
    assert (text.count("The newer b.pdf (version 2) says otherwise"), text.count("See also the newer b.pdf")) == (2, 1)

    library.kept.keep_answer(kept, library.ask(HOLIDAY, settings=Settings(use_model=False)).id)
    current = library.kept.get(kept).items[-1]
    assert (current.answer.is_superseded, current.warning) == (False, "")
    library.versions.split("b.pdf")
    assert marked() == ([False, False], [False] * 4)
