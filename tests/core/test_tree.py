from pincite.documents import jobs
from pincite.documents.structure.administrative import set_aside
from pincite.documents.structure.lists import whole_list
from pincite.documents.structure.model import Block, Placed, Tree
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


def test_a_heading_ends_before_text_that_opens_in_lower_case(tmp_path):
    html = "<h1>1. Usage</h1><p>gzip shrinks each of the files that it is given, and keeps their dates.</p>"
    tree = tree_of(html_pdf(tmp_path / "a.pdf", html))
    assert [block.kind for block in tree.blocks] == ["heading", "paragraph"]


def test_a_title_under_its_chapter_label_is_one_heading_with_it(tmp_path):
    text = "<p>The club has had several leaders since it began, and each served for a year.</p>"
    tree = tree_of(html_pdf(tmp_path / "a.pdf", f"<h2>Chapter 2</h2><h1>Leadership</h1>{text}"))
    assert (tree[0].text, tree.unit(0)) == ("Chapter 2 Leadership", [0, 1])


def test_the_next_number_opens_a_section_whatever_its_title_begins_with(tmp_path):
    text = "<p>The files that stand here are needed before anything else is mounted.</p>"
    html = "".join(f"<h2>{title}</h2>{text}" for title in ("3.1. Purpose", "3.2. /bin", "3.3. zlib files"))
    assert outline(tree_of(html_pdf(tmp_path / "a.pdf", html)))[::2] == ["3.1.", "3.2.", "3.3."]


def test_a_section_of_an_article_is_a_clause_with_a_title(tmp_path):
    html = (
        "<h3>ARTICLE IV PAYMENT</h3><p>Section 4.01 Late Charges. Overdue sums bear interest.</p><p>It is simple.</p>"
    )
    tree = tree_of(html_pdf(tmp_path / "a.pdf", html))
    assert tree.titles(2) == ["ARTICLE IV PAYMENT", "Section 4.01 Late Charges"]


def test_a_notice_is_furniture_but_a_clause_on_confidentiality_is_not(tmp_path):
    notice = "This document is confidential and may not be disclosed without consent."
    tree = tree_of(html_pdf(tmp_path / "a.pdf", f"<p>{notice}</p><h2>1. Secrecy</h2><p>{notice}</p>"))
    assert [block.kind for block in tree.blocks] == ["furniture", "heading", "paragraph"]


def test_a_line_that_the_text_often_has_is_no_footer_where_it_ends_a_few_pages(tmp_path):
    def page(number):
        def draw(sheet):
            sheet.insert_text((72, 200), f"The {'very ' * number}long call reads a block.")
            sheet.insert_text((72, 740 if number < 3 else 400), "PARAM_ERROR")

        return draw

    tree = tree_of(drawn_pdf(tmp_path / "a.pdf", *map(page, range(8))))
    assert sum("PARAM_ERROR" in tree[index].text for index in tree.content) == 8


def test_lines_to_write_on_are_furniture_only_where_nothing_is_written():
    texts = ["Date: " + "_" * 5000, "Date: " + "_" * 5000 + " Leeds"]
    blocks = [Block("paragraph", text, (Placed(0, len(text), 1, (0, 0, 1, 1)),)) for text in texts]
    set_aside(blocks)
    assert [block.kind for block in blocks] == ["furniture", "paragraph"]


def test_a_list_goes_on_past_a_footnote_and_one_subheading_makes_none(tmp_path):
    def first(page):
        page.insert_text((72, 170), "These commands are required of every system that is to conform:")
        table_page([["Command", "Use"], ["cat", "Joins files"], ["ls", "Lists files"], ["mv", "Moves files"]])(page)
        page.insert_text((72, 640), "1 Others may stand elsewhere.", fontsize=7)

    def second(page):
        table_page([["Command", "Use"], ["rm", "Removes files"], ["sh", "Runs scripts"], ["su", "Swaps user"]])(page)
        page.insert_text((72, 400), "The shell must be the real one, or else a link that leads to the real one.")
        page.insert_text((72, 450), "Rationale", fontsize=16)
        page.insert_text((72, 480), "Shells behave in other ways when they are called by another of their names.")

    tree = tree_of(drawn_pdf(tmp_path / "a.pdf", first, second))
    assert [tree[index].kind for index in whole_list(tree, 0)] == ["paragraph", *["row"] * 8]
    assert whole_list(tree, len(tree.blocks) - 3) == []
