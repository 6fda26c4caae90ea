from dataclasses import replace

import pytest

from pincite import Library, Settings
from pincite.asking.partial_lists import with_rest_of_list
from pincite.asking.summary import outline
from pincite.question.context import Context
from pincite.question.parts import read_parts
from pincite.store.answer import Sentence
from support.pdfs import html_pdf, text_pdf

QUOTES = Settings(use_model=False)
AGREEMENT = [
    "<h2>1. Fees</h2><p>1.1 The fee is 75 crowns a month, except as set out in clause 2.2.</p>"
    "<p>1.2 Nothing in clause 2.1 limits a claim for fraud.</p>",
    "<h2>2. Ending the agreement</h2><p>2.1 The customer may leave on 45 days of notice, if:</p>"
    "<p>(a) the unit is empty; and</p><p>(b) the key is returned.</p><p>2.2 The exit fee is 20 crowns.</p>",
    "<h2>3. Access</h2><p>The gate is open from six until ten. An appeal is heard by the manager.</p>"
    "<p>The site may be closed early for any of these reasons:</p><p>1. a flood in the yard;</p>"
    "<p>2. a power cut of over an hour;</p><p>3. an order of the police;</p><p>4. a strike of the guards.</p>",
]
BYLAWS = "".join(f"<h3>Article {n}</h3><p>Stall rule number {n} binds every trader.</p>" for n in range(1, 13))


@pytest.fixture(scope="module")
def home(encoders, tmp_path_factory):
    folder = tmp_path_factory.mktemp("plans")
    labels = [{"startpage": 0, "style": "r"}, {"startpage": 1, "style": "D", "firstpagenum": 1}]
    html_pdf(folder / "in" / "agreement.pdf", *AGREEMENT)
    html_pdf(folder / "in" / "bylaws.pdf", "<p>A preface.</p>", BYLAWS, labels=labels)
    with Library(folder / "home") as library:
        library.add(folder / "in")
    return folder / "home"


@pytest.fixture
def ask(home, ollama):
    with Library(home) as library:
        yield lambda question, *names, **options: library.ask(
            question, documents=[f"{name}.pdf" for name in names] or None, **{"settings": QUOTES, **options}
        )


@pytest.mark.parametrize(
    ("question", "shown", "not_shown"),
    [
        ("What does clause 2.1 say?", ["45 days", "key is returned"], ["fraud", "exit fee"]),
        ("2.1", ["45 days"], ["fraud"]),
        ("§2.1(b) please", ["key is returned"], ["unit is empty"]),
        ("Summarise section 2", ["45 days", "exit fee"], ["gate"]),
        ("show me sections 2 to 3", ["45 days", "police"], ["fraud"]),
        ("Show the section on access", ["gate is open"], ["45 days"]),
        ("What is reason 3?", ["police"], ["flood"]),
        ("whats on page 2 of the agreement", ["45 days"], ["gate", "Stall"]),
        ("What does the agreement say under 2.2?", ["exit fee"], ["45 days"]),
        ("Read me the seventh article", ["number 7"], ["number 8"]),
        ("What is on the last page of the agreement?", ["police"], ["45 days", "Stall"]),
        ("What is article seven about?", ["number 7"], ["number 8"]),
        ("Article 7", ["number 7"], ["number 8"]),
    ],
)
def test_an_address_gives_the_text_itself(ask, ollama, question, shown, not_shown):
    answer = ask(question, *["agreement"] * ("section" in question), settings=None)
    assert (answer.kind, ollama.requests) == ("section", [])
    assert [text for text in (*shown, *not_shown) if text in answer.text] == shown


def test_an_item_of_a_list_without_numbers_is_counted_off(library, tmp_path):
    items = "".join(f"<p>• {text}</p>" for text in ("Asthma in the last year.", "A weight over 140 kg.", "Pregnancy."))
    library.add(html_pdf(tmp_path / "a.pdf", f"<h2>Exclusion Criteria</h2>{items}"))
    answer = library.ask("What is exclusion criterion 2?")
    assert (answer.text, "by its place" in answer.read_as) == ("• A weight over 140 kg. [1]", True)


def test_a_page_goes_by_its_printed_number_and_says_so(ask):
    printed, of_file = ask("page 1", "bylaws"), ask("PDF page 1", "bylaws")
    assert (printed.evidence[0].page, of_file.evidence[0].page) == (2, 1)
    assert printed.read_as == "page 1 as printed (page 2 of the file) of bylaws.pdf"


@pytest.mark.parametrize(
    ("question", "name", "told"),
    [
        ("What does Article 15 say?", "bylaws", "The last is Article 12."),
        ("clause 2.9", "agreement", "The last is clause 2.2."),
        ("What is on page 20?", "agreement", "The last is page 3."),
    ],
)
def test_an_address_that_does_not_exist_is_refused_with_what_does(ask, question, name, told):
    answer = ask(question, name)
    assert (answer.refused, answer.text.endswith(told)) == (True, True)


def test_with_several_documents_it_is_the_one_under_discussion_or_each(ask):
    assert {entry.document for entry in ask("page 1").cited} == {"agreement.pdf", "bylaws.pdf"}
    conversation = ask("Who hears an appeal?").conversation
    assert {entry.document for entry in ask("and page 1?", conversation=conversation).cited} == {"agreement.pdf"}


def test_a_question_can_be_limited_to_a_place(ask):
    answer = ask("How many crowns is the fee in section 2?", "agreement")
    assert ("20 crowns" in answer.text, "75 crowns" in answer.text) == (True, False)
    assert answer.read_as == "How many crowns is the fee, in section 2"


def test_a_number_that_is_no_address_is_searched_for(ask):
    assert ask("Is the fee 75 crowns a month?").kind == "quotes"
    assert "has no" not in ask("What is type 2 diabetes?").text


def test_a_cross_reference_that_the_answer_depends_on_is_followed(ask):
    assert "exit fee is 20 crowns" in ask("clause 1.1").text
    assert "45 days" not in ask("clause 1.2").text


def test_a_list_comes_whole_however_it_is_asked_for(ask):
    for question in ("For what reasons can the site close early?", "Why might the site be shut before its time?"):
        assert all(reason in ask(question).text for reason in ("flood", "power cut", "police", "strike"))


def test_a_part_of_a_list_says_how_much_it_is(library, tmp_path):
    things = ["a kettle", "a heater", "a bicycle", "a piano", "a trampoline", "a barbecue", "a canoe", "a drone"]
    where = "in the flat, on the stairs or anywhere else in the building"
    items = [f"{n}. Tenants may not keep {thing} {where}." for n, thing in enumerate(things, 1)]
    library.add(text_pdf(tmp_path / "a.pdf", "\n".join(["The house has these rules:", *items])))
    answer = library.ask("May I keep a piano?", settings=QUOTES)
    assert "piano" in answer.text
    assert "of the 8 items" in answer.notes[0]
    assert answer.nearest[0].text.split("\n")[0] not in answer.text


def test_each_part_is_answered_and_a_missing_one_is_named(ask):
    both = ask("How long is the notice, and who hears an appeal?")
    assert ("45 days" in both.text, "manager" in both.text) == (True, True)
    assert all(sentence.text[1:20] in both.evidence[n - 1].text for sentence in both.sentences for n in sentence.cites)
    half = ask("Who hears an appeal, and what is the capital of Peru?")
    assert half.text.endswith("Your documents do not answer this part.")
    assert half.text.index("manager") < half.text.index("What is the capital of Peru?")
    assert half.confidence < 0.75
    assert ask("Who wrote Hamlet, and what is the capital of Peru?").refused


@pytest.mark.parametrize(
    ("question", "count"),
    [
        ("What do rent, parking and storage cost?", 3),
        ("What is the rent and the deposit?", 2),
        ("When is rent due? Who pays for water?", 2),
        ("How and when is rent paid?", 0),
        ("What dose is given, and how often?", 0),
        ("What is the difference between the rent and the deposit?", 0),
        ("What are the terms and conditions?", 0),
        ("What are the duties of the landlord and the tenant?", 0),
        ("What is the health, safety and environment policy?", 0),
        ("Which of gas, oil and wood is cheapest?", 0),
    ],
)
def test_only_questions_of_their_own_are_parts(question, count):
    parts = read_parts(question)
    assert len(parts.questions if parts else ()) == count


def test_follow_ups_do_not_pile_up(library, tmp_path):
    lines = ["The dose of zorvatin is 40 mg.", "For children the dose of zorvatin is 10 mg."]
    library.add(text_pdf(tmp_path / "a.pdf", *lines, "In pregnancy the dose of zorvatin is 20 mg."))
    conversation = library.ask("What is the dose of zorvatin?", settings=QUOTES).conversation
    library.ask("and for children?", conversation=conversation, settings=QUOTES)
    answer = library.ask("and in pregnancy?", conversation=conversation, settings=QUOTES)
    assert answer.read_as == "What is the dose of zorvatin in pregnancy?"


@pytest.fixture
def storage(library, tmp_path):
    html = (
        "<h1>Cold Storage Conditions</h1><h3>ARTICLE I RECORDS</h3>"
        "<p>Section 1.01 Logs. The operator keeps the temperature logs that 21 CFR Part 117 requires.</p>"
        "<p>Section 1.02 Stacks. No pallet is refused, except for stacks of up to 2.01 metres.</p>"
        "<h3>ARTICLE II PAYMENT</h3><p>Section 2.01 Late Charges. Overdue sums bear interest.</p>"
        "<h3>EXHIBIT 1 INSURANCE</h3><p>1. The operator insures the building.</p><p>2. We insure the goods.</p>"
    )
    library.add(html_pdf(tmp_path / "a.pdf", html))
    return lambda question: library.ask(question, settings=QUOTES)


def test_a_clause_is_found_as_people_call_it(storage):
    for question in ("pull up section 2.1", "section 2", "the late charges clause"):
        answer = storage(question)
        assert (answer.kind, "bear interest" in answer.text, "insure" in answer.text) == ("section", True, False)
    assert "insure the goods" in storage("paragraph 2 of Exhibit 1").text
    assert "interest" not in storage("section 1.02").text  # its 2.01 is a height


def test_a_part_of_another_text_is_searched_for_and_said_to_be_only_mentioned(storage):
    answer = storage("What is Part 117?")
    assert ("temperature logs" in answer.text, "only mentioned" in answer.preface) == (True, True)
    assert answer.confidence < 0.75
    assert storage("What is Part 118?").refused


def test_a_summary_may_name_the_document_by_its_title(storage):
    assert "summary" in storage("Summarise the Cold Storage Conditions").notes[0]


def test_a_question_about_a_numbered_thing_is_no_address(storage):
    assert storage("When is the payment section 2.01 charged?").kind != "section"
    assert "in section" not in (storage("What logs are kept under section 2 of the Food Safety Act?").read_as or "")


def test_a_list_that_completes_a_quote_takes_its_place(library, tmp_path):
    items = [f"{n}. The {thing} is checked." for n, thing in enumerate(("roof", "boiler", "gutter", "alarm"), 1)]
    library.add(text_pdf(tmp_path / "a.pdf", "\n".join(["Each spring these are checked:", *items])))
    answer = library.ask("Is the boiler checked?", settings=QUOTES)
    quote = Sentence("“2. The boiler is checked.”", (1,))
    context = Context(library.documents(), library._store, library.encoders)
    partial = replace(answer, question="Which things are checked?", sentences=(quote,), nearest=())
    whole = with_rest_of_list(partial, context)
    assert [whole.text.count(item) for item in items] == [1] * 4


def test_the_part_that_a_question_names_stands_in_for_a_refusal(ask):
    answer = ask("Put clause 2.2 into everyday Portuguese for my grandmother", "agreement")
    assert ("exit fee" in answer.text, answer.confidence < 0.75) == (True, True)
    assert ask("Who is the Portuguese ambassador in section 2?", "agreement").refused
    assert ask("Who hears an appeal?", "agreement").preface == ""


def test_the_last_chapter_is_named_though_most_headings_have_bare_numbers(library, tmp_path):
    parts = "<h2>{0}.1 Purpose</h2><p>It holds files.</p><h2>{0}.2 Options</h2><p>It may hold links.</p>"
    library.add(html_pdf(tmp_path / "a.pdf", "".join(f"<h1>Chapter {n}. Disks</h1>{parts.format(n)}" for n in (1, 2))))
    assert library.ask("Chapter 9").text.endswith("The last is Chapter 2.")


def test_a_document_without_a_tree_has_no_summary(home):
    with Library(home) as library:
        context = Context(library.documents(), library._store, library.encoders)
        answer = outline("Summarise this", library.documents()[0], [], context)
    assert (answer.refused, "has been read yet" in answer.text) == (True, True)
