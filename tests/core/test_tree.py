from pincite.documents import jobs
from pincite.documents.structure.model import Tree
from support.pdfs import drawn_pdf, html_pdf, table_page, text_pdf


def tree_of(path):
    return Tree.decoded(jobs.read(str(path)).tree)


def outline(tree):
    return ["  " * len(list(tree.ancestors(index))) + tree[index].text.split(" ")[0] for index in tree.content]


def test_items_stand_under_their_lead_in_and_under_each_other(tmp_path):
    lines = ["Members must:", *(f"({letter}) keep rule {letter};" for letter in "gh"), "(i) report:"]
    lines += ["(i) any fire;", "(ii) any flood;", "(j) pay on time.", "Guests are welcome."]
    tree = tree_of(text_pdf(tmp_path / "a.pdf", "\n".join(lines)))
    assert outline(tree) == ["Members", "  (g)", "  (h)", "  (i)", "    (i)", "    (ii)", "  (j)", "Guests"]
    assert [tree[index].number for index in tree.children(0)] == ["g", "h", "i", "j"]


def test_a_note_between_two_items_belongs_to_the_first(tmp_path):
    tree = tree_of(text_pdf(tmp_path / "a.pdf", "1. Be over 18.\nProof is needed.\n2. Live nearby.\nApply by post."))
    assert outline(tree) == ["1.", "  Proof", "2.", "Apply"]


def test_a_clause_is_not_part_of_the_section_before_it(tmp_path):
    html = "<h3>3.1 Invoices</h3><p>(a) They are sent monthly.</p>"
    html += "<p>3.2 Limit of Damages. Neither party pays for lost profit.</p>"
    read = jobs.read(str(html_pdf(tmp_path / "a.pdf", html)))
    assert [passage.heading for passage in read.passages] == ["3.1 Invoices", "3.2 Limit of Damages"]


def test_a_section_lasts_until_the_next_number_whatever_the_type_between(tmp_path):
    html = "<h4>5.1 Entry</h4><p>All of these must hold.</p><h3>Age</h3><p>Adults only, with proof.</p>"
    tree = tree_of(html_pdf(tmp_path / "a.pdf", html + "<h4>5.2 Exit</h4><p>Leave at any time you like.</p>"))
    assert outline(tree) == ["5.1", "  All", "  Age", "    Adults", "5.2", "  Leave"]


def test_contents_without_page_numbers_are_furniture(tmp_path):
    titles = [f"{n}. The {name} rules" for n, name in enumerate(["fee", "pet", "noise", "key", "bin", "lift"], 1)]
    contents = "<p>Inside:</p>" + "".join(f"<p>{title}</p>" for title in titles)
    body = "".join(f"<h2>{title}</h2><p>They are set out on the board in the hall.</p>" for title in titles)
    tree = tree_of(html_pdf(tmp_path / "a.pdf", contents, body))
    assert {tree[index].page for index in tree.content[1:]} == {2}
    assert [block.kind for block in tree.blocks[1:7]] == ["furniture"] * 6


def test_rows_have_cells_under_headers(tmp_path):
    tree = tree_of(drawn_pdf(tmp_path / "a.pdf", table_page([["Pump", "Flow"], ["North", "20"], ["South", "35"]])))
    assert [block.cells for block in tree.blocks[1:]] == [
        (("Pump", "North"), ("Flow", "20")),
        (("Pump", "South"), ("Flow", "35")),
    ]


def test_a_passage_in_the_middle_of_a_list_knows_its_lead_in(tmp_path):
    items = [f"{n}. Anyone who has had condition number {n} in the last twelve months." for n in range(1, 30)]
    first, *others = jobs.read(str(text_pdf(tmp_path / "a.pdf", "\n".join(["These may not join:", *items])))).passages
    assert (first.lead_in, {passage.lead_in for passage in others}) == ("", {"These may not join:"})
