import json

import pytest

from sawbones.errors import Refusal
from tests.workshop.samples import ladder, ods, percents, read, rows, table, xlsx, zipped

FALLS = [(1, 3, "Grazed knee"), (4, 5, "Torn ear"), (6, 6, "Lost eye")]
CELLS = [["d6", "Result"], ["1-3", "Grazed knee"], ["4-5", "Torn ear"], [6, "Lost eye"]]
CSV = "d6,Result\n1-3,Grazed knee\n4-5,Torn ear\n6,Lost eye\n"
PIPES = "| d6 | Result |\n|---|---|\n| 1-3 | Grazed knee |\n| 4-5 | Torn ear |\n| 6 | Lost eye |\n"
WIKI = "^ d6 ^ Result ^\n| 1-3 | **Grazed** knee |\n| 4-5 | Torn [[a|ear]] |\n| 6 | Lost eye |\n"
HTML = (
    "<table><tr><th>d6<th>Result<tr><td>1&ndash;3<td><b>Grazed</b>&nbsp;knee"
    "<tr><td>4-5<td>Torn<br>ear<sup>1</sup><tr><td>6<td><p>Lost</p>eye</table>"
)


def foundry(*results, formula="1d6"):
    return json.dumps({"name": "Falls", "formula": formula, "results": results})


FILES = {
    "csv": CSV,
    "csv with a BOM and Windows line ends": "\ufeff" + CSV.replace("\n", "\r\n"),
    "csv with old Mac line ends": CSV.replace("\n", "\r"),
    "csv with semicolons": "sep=;\n" + CSV.replace(",", ";"),
    "csv kept from becoming dates": CSV.replace("1-3", "'1-3").replace("4-5", '="4-5"'),
    "tsv": CSV.replace(",", "\t"),
    "markdown": PIPES,
    "markdown with emphasis": PIPES.replace("d6", "**d6**").replace("Torn", "[*Torn*](x.md)"),
    "markdown without outer bars": CSV.replace(",", " | ").replace("\n", "\n--- | ---\n", 1),
    "markdown without a rule": PIPES.replace("|---|---|\n", ""),
    "markdown with a short rule": PIPES.replace("|---|---|", "|---|"),
    "markdown touching a div": f"<div class='wide'>\n{PIPES}</div>",
    "markdown in a quote": "".join(f"> {line}\n" for line in PIPES.splitlines()),
    "markdown in a code fence": f"Here it is:\n```markdown\n{PIPES}```\n",
    "markdown with TOML front matter": f'+++\ngame = "Cairn"\n+++\n\n{PIPES}',
    "html": HTML,
    "html in markdown": f"# Falls\n\nSome *words*.\n\n{HTML}\n",
    "html in a layout table": f"<table><tr><td>Menu<td>{HTML}</table>",
    "dokuwiki": WIKI,
    "dokuwiki missing a last bar": WIKI.replace("]] |", "]]"),
    "dokuwiki with an empty line": WIKI.replace("| 6", "\n| 6"),
    "xlsx": xlsx(CELLS),
    "ods": ods(CELLS),
    "list": "1-3. Grazed knee\n4-5) Torn ear\n6: Lost eye",
    "list with bullets": "- **1–3** Grazed knee\n- **4, 5** - Torn ear\n- **6** Lost eye",
    "list that wraps": "1-3. Grazed\nknee\n4-5. Torn\n   ear\n6. Lost\neye\n\nThe end.",
    "list under subheadings": "1-3. Grazed knee\n\n## Worse\n\n4-5. Torn ear\n6. Lost eye",
    "foundry 11": foundry(*({"type": 0, "text": t, "range": [a, b]} for a, b, t in FALLS)),
    "foundry 12 out of order": foundry(
        *({"type": "text", "text": t, "range": [a, b], "weight": 9} for a, b, t in FALLS[::-1])
    ),
    "foundry 13": foundry(
        *({"name": "", "description": f"<p>{t}</p>", "range": [a, b]} for a, b, t in FALLS)
    ),
    "foundry with only weights": foundry(
        *({"text": t, "weight": b - a + 1} for a, b, t in FALLS), formula=""
    ),
    "foundry with ranges as text": foundry(
        *({"text": t, "range": [f"{a}.0", str(b)]} for a, b, t in FALLS)
    ),
}


@pytest.mark.parametrize("kind", FILES)
def test_one_table_reads_alike_in_every_format(kind):
    found = table(FILES[kind])
    assert (found.die, rows(found)) == ("d6", FALLS)


@pytest.mark.parametrize(
    ("kind", "place"),
    [
        ("csv", "line 3"),
        ("markdown", "line 4"),
        ("dokuwiki", "line 3"),
        ("html", "table 1, row 3"),
        ("xlsx", "Sheet1, row 3"),
        ("list", "line 2"),
        ("foundry 11", "result 2"),
    ],
)
def test_a_row_knows_its_place(kind, place):
    assert table(FILES[kind]).rows[1].place == place


@pytest.mark.parametrize(
    "source",
    [
        f"## Falls\n\nOuch.\n\n{PIPES}",
        f"==== Falls ====\n{WIKI}",
        HTML.replace("<table>", "<h1>Rules</h1><table><caption>Falls</caption>"),
        f"Falls,\n,\n{CSV}",
        xlsx(CELLS, sheet="Falls"),
        "Falls\nRoll when you slip.\n\n1. Ouch\n2. Oof",
        FILES["foundry 11"],
    ],
)
def test_the_title_is_what_stands_above(source):
    assert table(source).title == "Falls"


def test_a_quote_that_is_never_closed_swallows_no_rows():
    assert rows(table('d2\tResult\n1\t"Ouch\n2\tOof\n')) == [(1, 1, '"Ouch'), (2, 2, "Oof")]


def test_an_html_cell_may_span_rows():
    page = "<table><tr><td>d4<td>Part<tr><td rowspan=2>1-2<td>Left<tr><td>arm<tr><td>3-4<td>Leg"
    assert rows(table(page)) == [(1, 2, "Left arm"), (3, 4, "Leg")]


def test_a_table_in_a_cell_is_a_table_of_its_own():
    page = f"<table><tr><td>d2<td>Luck<tr><td>1<td>Fall{HTML}<tr><td>2<td>Safe</table>"
    assert [rows(each) for each in read(page).tables] == [[(1, 1, "Fall"), (2, 2, "Safe")], FALLS]


@pytest.mark.parametrize("source", ["<ol><li>Ouch<li>Oof</ol>", "1. Ouch\n1. Oof"])
def test_a_list_may_leave_the_counting_to_us(source):
    assert rows(table(source)) == [(1, 1, "Ouch"), (2, 2, "Oof")]


def test_numbers_inside_an_item_are_not_rows():
    text = "1. Rest for\n3 days\n2. Lose one:\n   1. ear\n   2. eye\n3. 2 teeth"
    assert [row.text for row in table(text).rows] == [
        "Rest for 3 days",
        "Lose one: 1. ear 2. eye",
        "2 teeth",
    ]


def test_foundrys_markup_becomes_plain_text():
    text = "<p>Bleed [[/r 1d4[fire] # ouch]] and fall @UUID[Item.a1]{prone} &amp; cry</p>"
    found = table(foundry({"name": "Gash", "description": text, "range": [1, 6]}))
    assert rows(found) == [(1, 6, "Gash — Bleed 1d4 and fall prone & cry")]


def test_foundry_may_hold_raw_control_codes():
    assert rows(table(FILES["foundry 11"].replace("Torn ear", "Torn\tear"))) == FALLS


def test_a_foundry_formula_means_just_what_it_says():
    results = ({"text": "a", "range": [0, 4]}, {"text": "b", "range": [5, 9]})
    assert table(foundry(*results, formula="1d10")).die == "d10"
    assert table(foundry(*results, formula="10*1d6+1d6")).die == "d66"


@pytest.mark.parametrize("pack", ["[{0},{0}]", "{0}\n{0}\n", "```json\n[{0},{0}]\n```"])
def test_a_foundry_file_may_hold_several_tables(pack):
    assert [rows(each) for each in read(pack.format(FILES["foundry 13"])).tables] == [FALLS] * 2


@pytest.mark.parametrize("book", [xlsx, ods])
def test_a_workbooks_percentages_are_fractions(book):
    found = ladder(book([["", "Recover", "Continue", "Aggravate"], ["Cut", 0.6, 0.3, 0.1]]))
    assert percents(found) == {"Cut": (60, 30, 10)}


def test_a_game_file_may_be_pasted_from_a_page():
    text = '```toml\ndie =\xa020\n[[steps]]\nname = "Cut"\nuntreated = [12, 6, 2]\n```'
    assert percents(ladder(text)) == {"Cut": (60, 30, 10)}


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "No table was found"),
        (b"Only words.", "No table was found"),
        ("d2,Result\n1,Café\n2,Tea".encode("cp1252"), "not UTF-8"),
        (CSV.encode("utf-16"), "not UTF-8"),
        (b'{"results": [', "JSON cannot be read"),
        (xlsx(CELLS)[:-30], "workbook cannot be read"),
        (zipped({"word/document.xml": ""}), "other kind of zip"),
        (b'game = "ladder"\nsteps = 3', "game file cannot be read"),
    ],
    ids=range(8),
)
def test_what_cannot_be_read_is_refused_with_the_cause(data, reason):
    with pytest.raises(Refusal, match=reason):
        read(data)


@pytest.mark.parametrize(
    "text",
    [
        "<h2>Bites</h2><p>Roll a d3.</p><ul><li>1. Nip</li><li>2. Tear</li><li>3. Maul</li></ul>",
        "<p>Roll a d3.</p><ul><li>Nip</li><li>Tear</li><li>Maul</li></ul>",
        "<p>Roll a d3.<br><b>1</b> Nip<br>2: Tear<br>3. Maul</p>",
        "===== Bites =====\nRoll 1d3:\n  - Nip\n  - Tear\n  - Maul\n",
        "## Bites (d3)\n\n* Nip\n* Tear\n* Maul\n",
    ],
)
def test_bullets_and_line_breaks_make_lists_too(text):
    assert table(text).die == "d3"
    assert rows(table(text)) == [(1, 1, "Nip"), (2, 2, "Tear"), (3, 3, "Maul")]
