import pytest

from pincite import UsageError
from pincite_resources import SAMPLE
from support.pdfs import html_pdf, text_pdf


def content(answer):
    return "\n".join(entry.text for entry in answer.evidence)


def by_title(answers):
    return {answer.question: answer for answer in answers}


def test_the_sample_gives_every_protocol_section_without_a_model(sample, ollama):
    assert sample.suggest_template(SAMPLE.name) == "protocol"
    sections = by_title(sample.sections(SAMPLE.name))
    assert list(sections) == [
        "Primary objective", "Secondary objectives", "Primary endpoint", "Secondary endpoints", "Study design",
        "Population", "Inclusion criteria", "Exclusion criteria", "Dosing", "Sample size", "Safety monitoring",
    ]  # fmt: skip
    inclusion = sections["Inclusion criteria"]
    assert content(inclusion).startswith("4.1 Inclusion Criteria\nA participant must meet all of these criteria:\n1. ")
    assert content(inclusion).endswith("5. Able to give written informed consent and to keep an electronic diary.")
    assert inclusion.band.name in ("Very good", "Excellent")
    assert "240 participants" in content(sections["Sample size"])
    assert ollama.requests == []
    assert sample.feedback.statistics().questions == 0


def test_the_body_beats_synopsis_and_amendment_and_runs_over_pages(library, tmp_path):
    items = [
        f"{n}. A history of condition number {n} in the {n + 3} months before the first visit." for n in range(1, 61)
    ]
    body = "".join(f"<p>{item}</p>" + "<h4>Medication</h4>" * (n == 30) for n, item in enumerate(items))
    pages = [
        "<h2>1 Synopsis</h2><h3>Exclusion Criteria</h3><p>Only the main ones are given here, in brief.</p>",
        f"<h2>5 Population</h2><h3>5.2 Exclusion Criteria</h3>{body}<h3>5.3 Diet</h3><p>No grapefruit.</p>",
        "<h2>9 Amendment 1</h2><h3>9.1 Exclusion Criteria</h3><p>One criterion was reworded for clarity.</p>",
    ]
    library.add(html_pdf(tmp_path / "a.pdf", *pages, header="Protocol 77"))
    found = by_title(library.sections("a.pdf", "protocol"))["Exclusion criteria"]
    assert content(found).split("\n") == ["5.2 Exclusion Criteria", *items[:31], "Medication", *items[31:]]
    assert len({entry.page for entry in found.evidence}) > 1


def test_labels_in_body_type_end_where_the_next_begins(library, tmp_path):
    lines = [
        "Primary objective: To see whether the drug lowers blood pressure.",
        "Secondary objectives: To see if it is safe.",
    ]
    library.add(text_pdf(tmp_path / "a.pdf", "\n".join(lines)))
    found = by_title(library.sections("a.pdf", "protocol"))["Primary objective"]
    assert content(found) == lines[0]
    assert len(found.evidence[0].marks) == 1


def test_without_a_heading_it_searches_and_an_absent_section_is_not_found(library, tmp_path):
    library.add(text_pdf(tmp_path / "a.pdf", "A sample size of 80 was determined from an earlier trial."))
    sections = by_title(library.sections("a.pdf", "protocol"))
    assert "sample size of 80" in content(sections["Sample size"])
    assert sections["Sample size"].confidence < 0.75
    assert "No heading fits" in sections["Sample size"].notes[0]
    absent = sections["Exclusion criteria"]
    assert (absent.text, absent.confidence, absent.evidence) == ("Not found", None, ())


def test_a_heading_that_no_template_has_is_matched_by_its_meaning(library, tmp_path):
    body = "<h2>3 Background</h2><p>Migraine is common, and costly to treat.</p>"
    body += "<h2>4 Main Aim of the Trial</h2><p>To learn whether the drug halves the days with headache.</p>"
    library.add(html_pdf(tmp_path / "a.pdf", body + "<h2>5 Ethics</h2><p>The committee has approved it all.</p>"))
    found = by_title(library.sections("a.pdf", "protocol"))["Primary objective"]
    assert content(found) == "4 Main Aim of the Trial\nTo learn whether the drug halves the days with headache."
    assert "what its heading means" in found.reasons[0]


def test_users_add_their_own_templates(sample):
    assert set(sample.templates.readable()) == {"protocol", "guideline", "paper", "contract", "general"}
    sample.templates.folder.mkdir()
    (sample.templates.folder / "pharmacy.toml").write_text(
        'title = "P"\r\n[[sections]]\r\ntitle = "Storage"', "utf-8-sig"
    )
    (sample.templates.folder / "broken.toml").write_text("title = ")
    (storage,) = sample.sections(SAMPLE.name, "pharmacy")
    assert "15°C" in content(storage)
    assert sample.suggest_template(SAMPLE.name) == "protocol"
    with pytest.raises(UsageError, match=r"broken\.toml"):
        sample.sections(SAMPLE.name, "broken")
