import pytest

from pincite import Settings, UsageError
from pincite.search.scope import Scope
from pincite.search.searching import search
from pincite.store.passages import id_range
from pincite.store.store import Store
from pincite_resources import SAMPLE_QUESTIONS
from support.pdfs import html_pdf, long_pdf, text_pdf, with_unreadable_pages

QUOTES = Settings(use_model=False)
OFF_TOPIC = ["hello", "What is the weather today?", "What is the capital of France?", "What is quantum physics?"]


def test_off_topic_questions_are_refused_without_a_request(sample, ollama):
    for question in OFF_TOPIC:
        answer = sample.ask(question)
        assert answer.refused, question
        assert (answer.confidence, answer.band, answer.evidence) == (None, None, ())
        assert "nothing relevant" in answer.text
        assert all(entry.relevance < 0.5 for entry in answer.nearest)
    assert ollama.requests == []


def test_the_sample_answers_with_the_right_quote_and_page(sample):
    expected = {
        SAMPLE_QUESTIONS[0]: ("40 mg once daily", 2),
        SAMPLE_QUESTIONS[2]: ("within 24 hours", 3),
        "who is the sponsor?": ("Example Therapeutics", 1),
        "How many people will be enrolled?": ("240 participants", 3),
    }
    for question, (quote, page) in expected.items():
        answer = sample.ask(question, settings=QUOTES)
        assert answer.text.startswith("Quoted from your documents:"), question
        assert quote in answer.text
        assert answer.cited[0].page == page
        assert [e.relevance for e in answer.evidence] == sorted((e.relevance for e in answer.evidence), reverse=True)


def test_a_question_is_searched_as_typed(library, tmp_path):
    pages = [
        "The IT desk resets passwords on Mondays.",
        "The WHO sets the limit for lead in water.",
        "A driver's badge opens the gate.",
    ]
    library.add(text_pdf(tmp_path / "a.pdf", *pages))
    for question, page in (("What does IT do?", 1), ('"WHO limit"', 2), ("driver's badge AND gate*", 3)):
        assert library.ask(question, settings=QUOTES).evidence[0].page == page, question


def test_a_code_finds_itself_and_an_absent_code_is_refused(library, tmp_path):
    faults = {"E-046": "the door is open", "E-047": "the pump is blocked", "E-074": "the heater has failed"}
    library.add(text_pdf(tmp_path / "a.pdf", *(f"Error {code} means that {fault}." for code, fault in faults.items())))
    for question in ("E-047", "What does error E047 mean?"):
        assert "pump" in library.ask(question, settings=QUOTES).evidence[0].text
    assert library.ask("What does error E-048 mean?").refused


def test_a_list_over_several_pages_comes_whole(library, tmp_path):
    items = "".join(
        f"<p>{n}. A history of condition number {n} in the {n + 3} months before the first visit to the site.</p>"
        for n in range(1, 46)
    )
    library.add(
        html_pdf(
            tmp_path / "a.pdf",
            "<h2>4.1 Inclusion Criteria</h2><p>Adults only.</p>"
            f"<h2>4.2 Exclusion Criteria</h2>{items}<h2>5 Dosing</h2><p>One tablet.</p>",
        )
    )
    answer = library.ask("What are the exclusion criteria?", settings=QUOTES)
    assert all(f"condition number {n} " in answer.text for n in range(1, 46))
    assert "tablet" not in answer.text
    continuations = [entry for entry in answer.evidence if "condition" in entry.text]
    assert {entry.page for entry in continuations} == {1, 2}
    assert len({entry.relevance for entry in continuations}) == 1


def test_each_collection_puts_forward_its_best(library, tmp_path):
    library.add(long_pdf(tmp_path / "big.pdf", 12), collection="Big")
    library.add(
        text_pdf(tmp_path / "small.pdf", *(f"Pump {n} is oiled in {n + 1} steps." for n in b"1357")),
        collection="Small",
    )
    candidates = library.debug("When is the valve on the rack greased with compound, or oiled?").candidates
    assert sum(candidate.document.collection == "Small" for candidate in candidates) == 4


def test_only_selected_documents_are_searched(library, tmp_path):
    library.add(
        text_pdf(tmp_path / "a.pdf", "The rent is 900 euros a month."), text_pdf(tmp_path / "b.pdf", "Boil the egg.")
    )
    assert not library.ask("How much is the rent?", documents=["a.pdf"]).refused
    assert library.ask("How much is the rent?", documents=["b.pdf"]).refused


def test_printed_page_numbers_show_beside_the_pdfs_own(library, tmp_path):
    labels = [{"startpage": 0, "style": "r", "firstpagenum": 1}]
    library.add(text_pdf(tmp_path / "a.pdf", "Cover.", "The deposit is 1,200 euros.", labels=labels))
    assert library.ask("How much is the deposit?").evidence[0].source == "a.pdf, page 2 (printed ii)"


def test_a_refusal_names_the_pages_that_were_not_searched(library, tmp_path):
    library.add(with_unreadable_pages(tmp_path / "a.pdf", "Boil the egg.", count=2))
    assert "a.pdf (pages 2-3)" in library.ask("How much is the rent?").notes[0]


def test_an_empty_library_says_what_to_do(library):
    with pytest.raises(UsageError, match="Add a document"):
        library.ask("Anything?")


@pytest.mark.parametrize(
    ("question", "advice"), [(" \n", "Type a question"), ("?", "Type a question"), ("a " * 600, "at most")]
)
def test_a_bad_question_says_what_to_do(sample, question, advice):
    with pytest.raises(UsageError, match=advice):
        sample.ask(question)


def test_typos_abbreviations_and_lay_words_are_understood(sample):
    typo = sample.ask("what is the half-life of velorastta?", settings=QUOTES)
    assert (typo.read_as, "19 hours" in typo.text) == ("what is the half-life of velorastat?", True)
    expected = {
        "When must an SAE be reported?": "24 hours",
        "Someone forgot a pill, what now?": "6 hours late",
        "randomization ratio": "2:1",
        "According to this document, how long is screening? Answer in weeks.": "4 weeks",
    }
    for question, quote in expected.items():
        assert quote in sample.ask(question, settings=QUOTES).text, question


def test_another_drug_is_neither_repaired_nor_trusted(library, tmp_path):
    library.add(text_pdf(tmp_path / "a.pdf", "The dose of prednisolone is 30 mg a day."))
    answer = library.ask("What is the dose of prednisone?", settings=Settings(threshold=0, use_model=False))
    assert (answer.read_as, answer.confidence < 0.75) == (None, True)


def test_a_question_that_names_its_document_is_answered_from_it(library, tmp_path):
    for game, cards in (("Harbour", 7), ("Meadow", 5), ("Quarry", 9)):
        library.add(text_pdf(tmp_path / f"{cards}.pdf", f"{game} Rules", f"Each player is dealt {cards} cards."))
    assert "5 cards" in library.ask("How many cards are dealt in Meadow?", settings=QUOTES).sentences[0].text


def test_a_repeated_passage_is_listed_once_unless_a_number_differs(library, tmp_path):
    dose = "Participants take {} mg of the study drug each morning, with a full glass of water."
    sections = zip(("Synopsis", "Treatment", "Extension"), (40, 40, 80), strict=True)
    library.add(html_pdf(tmp_path / "a.pdf", *(f"<h2>{title}</h2><p>{dose.format(mg)}</p>" for title, mg in sections)))
    texts = [entry.text for entry in library.ask("How much study drug is taken?", settings=QUOTES).evidence]
    assert sorted("40 mg" in text for text in texts) == [False, True]


def test_a_follow_up_keeps_the_drug_and_a_new_topic_drops_it(library, tmp_path):
    pages = [
        f"The dose of {drug} for {who} is {mg} mg."
        for drug, doses in (("zorvatin", (250, 50)), ("norbutol", (20, 4)))
        for who, mg in zip(("adults", "children"), doses, strict=True)
    ]
    library.add(text_pdf(tmp_path / "a.pdf", *pages, "Norbutol is stored in a fridge.", "The clinic opens at 8 am."))
    conversation = None

    def ask(question):
        nonlocal conversation
        answer = library.ask(question, conversation=conversation, settings=QUOTES)
        conversation = answer.conversation
        return answer

    assert ask("What is the capital of France?").refused
    assert "250 mg" in ask("What is the adult dose of zorvatin?").evidence[0].text
    children = ask("and for children?")
    assert (children.read_as, children.evidence[0].page) == ("What is the dose of zorvatin for children?", 2)
    assert ask("what about norbutol?").evidence[0].page == 4
    assert ask("How is it stored?").read_as == "How is norbutol stored?"
    assert ask("and the weather?").refused
    assert (ask("When does the clinic open?").read_as, ask("What is the capital of France?").refused) == (None, True)


def test_a_passage_that_contradicts_another_is_no_repeat(library, tmp_path):
    rule = "The tablet should {}be given with a full glass of water in the morning before the first meal of the day."
    library.add(text_pdf(tmp_path / "a.pdf", rule.format(""), rule.format("never ")))
    assert len(library.ask("Should the tablet be given with water?", settings=QUOTES).evidence) == 2


def test_a_follow_up_never_answers_for_the_old_subject(library, tmp_path):
    library.add(text_pdf(tmp_path / "a.pdf", "The dose of zorvatin is 250 mg.", "The dose of insulin is 10 units."))
    for question in ("and insulin?", "What is insulin and what is its dose?"):
        first = library.ask("What is the dose of zorvatin?", settings=QUOTES)
        assert library.ask(question, conversation=first.conversation, settings=QUOTES).evidence[0].page == 2


def test_a_search_can_be_limited_to_some_passages(library, tmp_path, encoders):
    library.add(text_pdf(tmp_path / "a.pdf", "The fee is 10 euros.", "The fee for members is 5 euros."))
    store = Store(library.home)
    documents = store.catalog.documents()
    first = id_range(documents[0].content_id)[0]
    for passage, page in ((first, 1), (first + 1, 2)):
        findings = search("How much is the fee?", Scope(documents, within={passage}), store, encoders)
        assert [candidate.passage.page for candidate in findings.candidates] == [page]
    store.sqlite.close()
