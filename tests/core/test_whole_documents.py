import threading

import pytest

from pincite import Settings, UsageError
from pincite_resources import SAMPLE
from support.pdfs import text_pdf

QUOTES = Settings(use_model=False)
RENT = "How much is the rent?"


@pytest.fixture
def leases(library, tmp_path):
    for flat in range(1, 4):
        text_pdf(tmp_path / "in" / f"flat{flat}.pdf", f"The rent is {flat}00 euros a month.")
    text_pdf(tmp_path / "in" / "recipe.pdf", "Boil the egg for six minutes.")
    library.add(tmp_path / "in")
    return library


def test_a_summary_follows_the_outline(sample, ollama):
    answer = sample.ask("Summarise this")
    titles = [sentence.text for sentence in answer.sentences if sentence.is_label]
    assert [title.split()[0] for title in titles[1:]] == [str(n) for n in range(1, len(titles))]
    assert len(titles) > 5
    quotes = [sentence for sentence in answer.sentences if not sentence.is_label]
    assert all(quote.text.strip("“”") in answer.evidence[quote.cites[0] - 1].text for quote in quotes)
    assert {entry.page for entry in answer.cited} == {1, 2, 3}
    assert (answer.confidence, answer.band, ollama.chats) == (None, None, [])
    assert sample.ask("What is this trial about?").evidence == answer.evidence


def test_a_summary_is_of_the_document_named_or_else_of_each(leases):
    assert [entry.text for entry in leases.ask("give me a summary of recipe.pdf").cited] == [
        "Boil the egg for six minutes."
    ]
    assert len({entry.document for entry in leases.ask("Summarise these").cited}) == 4


def test_a_summary_of_a_topic_is_gated(sample, ollama):
    assert sample.ask("summarise quantum physics").refused
    assert ollama.requests == []


def test_the_list_of_files_comes_from_the_library(leases, ollama):
    answer = leases.ask("Which files do you have?", documents=["recipe.pdf"])
    assert not answer.refused
    assert all(document.name in answer.text for document in leases.documents())
    assert (answer.text.count("not selected"), ollama.requests) == (3, [])


def test_a_value_from_many_files_says_how_many_it_used(library, tmp_path):
    library.add(*(text_pdf(tmp_path / f"{n}.pdf", f"The rent is {n}50 euros a month.") for n in range(1, 14)))
    answer = library.ask("What is the rent in each lease?", settings=QUOTES)
    assert f"used {len(answer.cited)} of 13 documents" in answer.notes[0]


def test_compare_gives_each_document_a_row(leases):
    rows = leases.compare(RENT, settings=QUOTES)
    assert [row.document for row in rows] == ["flat1.pdf", "flat2.pdf", "flat3.pdf", "recipe.pdf"]
    for flat, row in enumerate(rows[:3], 1):
        assert (f"{flat}00 euros" in row.text, row.cited[0].document, bool(row.band)) == (True, row.document, True)
    assert (rows[3].text, rows[3].band) == ("Not found", None)
    assert leases.history.answers(rows[0].conversation) == rows


def test_compare_asks_the_model_only_past_the_gate_and_can_be_stopped(leases, ollama):
    leases.compare(RENT)
    assert len(ollama.chats) == 3
    stop = threading.Event()
    assert len(leases.compare(RENT, on_answer=lambda _: stop.set(), stop=stop)) == 1


def test_a_key_section_is_compared(leases):
    leases.add(SAMPLE)
    rows = leases.compare("sample size", as_section=True, documents=[SAMPLE.name, "recipe.pdf"])
    assert ["240 participants" in rows[0].text, rows[1].text] == [True, "Not found"]
    with pytest.raises(UsageError, match="No template"):
        leases.compare("Colour", as_section=True)


def test_documents_on_a_topic_are_ranked_cut_and_summarised(leases, ollama):
    ollama.reply = ["The rent is 200 euros a month."]
    cards = leases.find_documents("monthly rent")
    assert sorted(card.document for card in cards) == ["flat1.pdf", "flat2.pdf", "flat3.pdf"]
    relevances = [card.evidence[0].relevance for card in cards]
    assert relevances == sorted(relevances, reverse=True)
    assert [card.document for card in cards if card.kind == "model"] == ["flat2.pdf"]
    assert len(leases.find_documents("monthly rent", settings=Settings(min_sources=1, max_sources=2))) == 2
    assert leases.find_documents("quantum physics") == []


def test_history_is_searched_renamed_and_deleted(leases):
    rent, egg = (leases.ask(question, settings=QUOTES) for question in (RENT, "How long is the egg boiled?"))
    leases.feedback.rate(egg.id, "like")
    leases.history.rename(rent.conversation, "Wohnung Ü 100%")
    for words, expected in (("EUROS rent", rent), ("ü 100%", rent), ("six minutes", egg)):
        assert [found.id for found in leases.history.conversations(words)] == [expected.conversation]
    leases.history.delete(egg.conversation)
    assert [found.title for found in leases.history.conversations()] == ["Wohnung Ü 100%"]
    assert leases.feedback.statistics().positive_reactions == 0
