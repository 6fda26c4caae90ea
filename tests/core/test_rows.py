import pytest

from pincite import Library, Settings
from support.pdfs import drawn_pdf, table_page

QUOTES = Settings(use_model=False)
SITES = ["Northgate", "Eastwick", "Southmoor"]
PUMPS = [(f"PU-{100 + n}", SITES[n % 3], "Overdue" if n % 5 == 2 else "Serviced", str(20 + 3 * n)) for n in range(60)]
FILES = {
    "invoices.csv": """Invoice,Supplier,Issued,Paid,Amount
1001,Acme Ltd,14/01/2025,Yes,"$1,200.50"
1002,Borel,03/02/2025,No,$300.00
1003,Acme Ltd,20/02/2025,No,($50.00)
Subtotal,,,,"$1,450.50"
1004,Total Oil,05/03/2025,Yes,$900.00
1005,Borel,28/03/2025,Yes,
1006,Corran,02/04/2025,No,"$1,200.50"
Total,,,,"$3,551.00"
""",
    "parcels.csv": "Parcel;Carrier;Weight;Sent\nA1;Swift;1.250,5 kg;01/02/2025\nA2;Swift;2,5 kg;03/04/2025\n"
    "A3;Heron;400 g;05/06/2025\nA4;Heron;3 kg;02/07/2025\nA5;Tern;1 kg;02/07/2025\nA6;Tern;3-4 kg;02/07/2025\n",
    "donors.csv": "Donor,Blood type,Age\nAda,A+,31\nBo,A-,45\nCy,A+,45\nDi,O+,\nEd,,28\n",
    "results.csv": 'Item,2023,2024\nRevenue,"2,000","2,500"\nCost of revenue,800,700\nProfit,(40),60\nMargin,12%,15%\n',
    "patients.csv": "Ward,Sex,Count\nAsh,Female,12\nAsh,Male,9\nElm,Female,7\nElm,Male,4\n",
    "tickets.csv": "Ticket,State,Hours\n"
    + "".join(f"T-{n},{'Open' if n % 2 else 'Shut'},{n % 7}\n" for n in range(240)),
    "label.md": "# Dosing\n\nThe maximum dose is 40 mg a day.\n\nTake it with food.\n\n"
    "Store it dry.\n\nKeep it cool.\n\n"
    "| Dose | Responders |\n|---|---|\n| 10 mg | 4 |\n| 40 mg | 9 |\n| 80 mg | 11 |\n",
    "stock.html": "<meta charset=utf-8><table><tr><th>Product</th><th>Aisle</th><th>Units</th><th>Price</th></tr>"
    "<tr><td colspan=4>Tools</td></tr><tr><td>Hammer</td><td>3</td><td>120</td><td>€12,50</td></tr>"
    "<tr><td>Drill</td><td>3</td><td>0</td><td>€89,00</td></tr><tr><td>Tools total</td><td></td><td>120</td></tr>"
    "<tr><td colspan=4>Paint</td></tr><tr><td>Primer</td><td>7</td><td>1.200</td><td>€9,95</td></tr></table>",
    "orders.csv": "Order,Customer,Placed,Value\n"
    + "".join(f"O-{n},{['Hale', 'Ito', 'Juno'][n % 3]},{2024 + n // 12}-{n % 12 + 1:02}-10,{n}\n" for n in range(24)),
    "staff.csv": "Name,Team,Country\nAna,IT,USA\nBen,Sales,USA\nCleo,Sales,France\n",
    "north.csv": "Van,Fuel\nV1,Diesel\nV2,Diesel\nV3,Petrol\n",
    "south.csv": "Van,Fuel\nV4,Diesel\nV5,Petrol\nV6,Petrol\n",
}


@pytest.fixture(scope="module")
def registers(encoders, tmp_path_factory):
    folder = tmp_path_factory.mktemp("rows")
    pages = [[["Pump", "Site", "Status", "Flow (l/min)"], *PUMPS[start : start + 20]] for start in (0, 20, 40)]
    (folder / "in").mkdir()
    drawn_pdf(folder / "in" / "pumps.pdf", *map(table_page, pages))
    for name, text in FILES.items():
        (folder / "in" / name).write_text(text, encoding="utf-8")
    with Library(folder / "home") as library:
        library.add(folder / "in")
        yield library


@pytest.fixture
def ask(registers):
    return lambda question, **options: registers.ask(question, settings=QUOTES, **options)


@pytest.mark.parametrize(
    ("question", "short"),
    [
        ("How many pumps are overdue?", "12"),
        ("How many pumps aren't overdue?", "48"),
        ("How many pumps at Northgate or Eastwick are overdue?", "8"),
        ("How many pumps are not at Northgate and are overdue?", "8"),
        ("How many pumps have a flow above 185 l/min?", "4"),
        ("How many pumps have a flow between 20 and 29?", "4"),
        ("How many pumps have a flow of 194 or more?", "2"),
        ("Which pump has the highest flow?", "PU-159"),
        ("Which overdue pump has the lowest flow?", "PU-102"),
        ("What is the average flow of the pumps?", "108.5"),
        ("Which site has the highest total flow?", "Southmoor"),
        ("What is the total amount of the invoices?", "$3,551.00"),
        ("What is the total amount for Acme?", "$1,150.50"),
        ("How many invoices are there?", "6"),
        ("How many invoices are not paid?", "3"),
        ("How many invoices have no amount?", "1"),
        ("How many invoices were issued in February 2025?", "2"),
        ("How many invoices were issued before 2025-03-05?", "3"),
        ("Which invoice is the oldest?", "1001"),
        ("What is the total weight of the Swift parcels?", "1,253.0 kg"),
        ("How many donors have blood type A+?", "2"),
        ("How many products are there?", "3"),
        ("How many units are there in total?", "1,320"),
        ("How many products have no units?", "1"),
        ("Which product is the most expensive?", "Drill"),
        ("Which aisle has the highest price?", "3"),
        ("Which aisle has the most products?", "3"),
        ("How many staff are in IT?", "1"),
        ("What are the top 3 pumps by flow?", "PU-159, PU-158, PU-157"),
        ("Which two overdue pumps have the lowest flow?", "PU-102, PU-107"),
        ("List the 2 latest orders", "O-23, O-22"),
        ("Who are the top 2 customers by total value?", "Juno, Ito"),
        ("How many pumps have a flow of 20-29?", "4"),
        ("How many orders were placed between March and May 2024?", "3"),
        ("How many orders were placed from 1 to 15 March 2025?", "1"),
        ("How many orders were placed from November until February 2025?", "4"),
        ("How many orders were placed from 1 March 2025 to 30 June?", "4"),
        ("How many orders were placed from March 2025 onwards?", "10"),
        ("By how much did revenue grow?", "rose by 500 (25.0%)"),
        ("How much did the cost of revenue increase from 2023 to 2024?", "fell by 100 (12.5%)"),
        ("How did profit change?", "rose by 100"),
        ("How did the margin change?", "rose by 3 percentage points"),
        ("What is the difference in flow between PU-104 and PU-157?", "159 lower"),
        ("What is the ratio of profit to revenue in 2024?", "0.024"),
    ],
)
def test_a_figure_comes_from_the_cells(ask, question, short):
    answer = ask(question)
    assert (answer.kind, answer.short) == ("rows", short)
    assert answer.read_as
    assert answer.cited


@pytest.mark.parametrize(
    "question",
    [
        "What colour are the pumps?",
        "Which site is PU-104 at?",
        "What is the maximum dose?",
        "Why did revenue grow?",
    ],
)
def test_a_word_that_the_table_does_not_account_for_makes_it_a_search(ask, question):
    assert ask(question).kind != "rows"


@pytest.mark.parametrize(
    ("question", "why"),
    [
        ("What is the total weight of the parcels?", "different units"),
        ("How many parcels were sent in April 2025?", "3 April 2025 or 4 March 2025"),
        ("How many invoices were issued after 03/02/2025?", "Write the month out"),
        ("How many pumps are overdue or at Northgate?", "not clear"),
        ("Who are the top 2 customers by value?", "total for each Customer"),
        ("What is the total value of the top 3 orders?", "which 3"),
        ("Which pump has the 2nd highest flow?", "“2nd”"),
        ("How many orders were placed since March?", "which March"),
        ("How many orders were placed between 2025-06-30 and 2024-03-01?", "ends before it begins"),
        ("How many orders were placed from March 2024 and before June 2024?", "not clear"),
        ("How many patients are female?", "count rows or to add up Count"),
    ],
)
def test_what_is_unclear_shows_the_rows_and_claims_no_figure(ask, question, why):
    answer = ask(question)
    assert why in answer.text
    assert "No figure is given" in answer.text
    assert answer.short is None
    assert answer.confidence < 0.75
    assert answer.cited


@pytest.mark.parametrize(
    "question",
    [
        "How many pumps are leaking?",
        "How many pumps should be serviced?",
        "Which pump has the second highest flow?",
        "How many staff are in the US?",
    ],
)
def test_a_few_rows_that_a_search_finds_do_not_pass_for_the_answer(ask, question):
    answer = ask(question)
    assert answer.refused or "No figure is given" in answer.text


def test_the_conditions_that_were_understood_still_choose_the_rows(ask):
    answer = ask("How many invoices did Borel submit?")
    assert answer.read_as == "rows where Supplier is Borel"
    assert "“submit”" in answer.text


def test_rows_are_listed_across_pages_each_with_its_own_page(ask):
    answer = ask("Which pumps are overdue?")
    assert answer.read_as == "rows where Status is Overdue"
    assert [name for name, *_ in PUMPS if name in answer.text] == [row[0] for row in PUMPS if row[2] == "Overdue"]
    assert [answer.evidence[line.cites[0] - 1].page for line in answer.sentences[1:]] == [1] * 4 + [2] * 4 + [3] * 4


def test_totals_and_blanks_are_left_out_and_said_to_be(ask):
    notes = " ".join(ask("What is the total amount of the invoices?").notes)
    assert "2 rows of totals" in notes
    assert "1 row with nothing in Amount" in notes


def test_a_cell_that_is_no_number_holds_the_band_down(ask):
    answer = ask("What is the total weight for Tern?")
    assert "“3-4 kg”" in " ".join(answer.notes)
    assert answer.band.name == "Fair"


def test_a_tie_gives_every_row(ask):
    text = ask("Which donor has the highest age?").text
    assert all(part in text for part in ("shared by 2 rows", "Bo", "Cy"))


def test_a_shared_last_place_is_said(ask):
    answer = ask("Top 3 tickets by hours")
    assert (answer.short, "34 and not 3" in answer.notes[0]) == (None, True)


def test_a_month_of_several_years_holds_the_band_down(ask):
    answer = ask("How many orders were placed in March?")
    assert (answer.short, answer.band.name) == ("2", "Fair")


def test_a_count_for_each_value(ask):
    assert "Northgate: 4" in ask("How many overdue pumps are there per site?").text


def test_a_long_list_says_how_much_is_shown_and_links_to_the_rest(ask):
    answer = ask("Which tickets are open?")
    assert any("50 of 120 rows" in note for note in answer.notes)
    assert "T-101" in answer.nearest[0].text


def test_tables_that_both_fit_are_not_added_up(ask):
    answer = ask("How many vans are diesel?")
    assert "2 of the 3 rows" in answer.text
    assert "1 of the 3 rows" in answer.text
    assert (answer.short, answer.band.name) == (None, "Fair")
    assert ask("How many vans are diesel?", documents=["south.csv"]).short == "1"


def test_arithmetic_shows_its_working(ask):
    assert "2,500 − 2,000 = 500; 500 ÷ 2,000 = 25.0%" in ask("By how much did revenue grow?").text


def test_the_top_of_a_column_of_places_is_not_guessed(library, tmp_path):
    (file := tmp_path / "race.csv").write_text("Runner,Position\nR-11,1\nR-12,2\nR-13,3\nR-14,4\n")
    library.add(file)
    answer = library.ask("Who are the top 2 runners by position?")
    assert "smallest number or its largest" in answer.text
    assert answer.short is None
