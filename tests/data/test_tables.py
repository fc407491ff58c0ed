import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from replicability_app.data.reading import Reading
from replicability_app.data.tables import MAX_BYTES, TableError
from tests.data.reading_paths import both_paths

WIDE = "Penny,dimé\n1,0\n0,\n1,1\nNA,0\n1,0\n0,0\n"
LONG = "when,Which,Result\n" + "".join(
    f"{i},{coin},{cell}\n"
    for i, row in enumerate(WIDE.splitlines()[1:])
    for coin, cell in zip(["Penny", "dimé"], row.split(","), strict=True)
)
COUNTS = "coin,heads,tosses\nPenny,3,5\ndimé,1,5\n"
NAMED = {"coin": "which", "outcome": "RESULT"}


def read(content, **columns):
    return both_paths(content.encode() if isinstance(content, str) else content, Reading(**columns))


def tallies(content, **columns):
    return [(coin.name.lower(), coin.heads, coin.tosses) for coin in read(content, **columns).coins]


def workbook(*tables):
    book = openpyxl.Workbook()
    for number, table in enumerate(tables):
        sheet = book.create_sheet(f"S{number}")
        for row in table.splitlines():
            sheet.append([float(c) if c[:1].isdigit() else c or None for c in row.split(",")])
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def each_row(change):
    return lambda text: "".join(change(i, row) + "\n" for i, row in enumerate(text.splitlines()))


AS_SAVED = {
    "clean": str,
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "sep line": lambda text: "sep=;\r\n" + text.replace(",", ";"),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-be"),
    "Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": lambda text: text.replace("\n", "\r"),
    "upper case": str.upper,
    "title rows": lambda text: "Our tosses\nMay, June; July, 2026, room 4, again\n\n" + text,
    "padded title": lambda text: "Our tosses,,\n,,\n" + each_row(lambda _, row: row + ",")(text),
    "empty rows": lambda text: "\n" + text.replace("\n", "\n\n,\n  \n"),
    "index": each_row(lambda i, row: f"{i - 1 if i else ''},{row}"),
    "dates": each_row(lambda i, row: f"{'2026-05-04' if i else 'Date'},{row}"),
    "numbered title": lambda text: "Period,1\n\n" + text,
    "named index": each_row(lambda i, row: f"{i or 'Trial'},{row}"),
    "quotes and spaces": each_row(lambda _, row: ", ".join(f'"{c}"' for c in row.split(","))),
    "short rows": each_row(lambda _, row: row.rstrip(",")),
    "columns reversed": each_row(lambda _, row: ",".join(row.split(",")[::-1])),
    "decimal commas": lambda text: text.replace(",", ";").replace(";1", ";1,0"),
    "xlsx": workbook,
    "xlsx with notes": lambda text: workbook("Read me", "Title\n\n" + text),
}


@pytest.mark.parametrize("form", AS_SAVED)
@pytest.mark.parametrize("text", [WIDE, LONG, COUNTS], ids=["wide", "long", "counts"])
def test_files_as_people_save_them(text, form):
    columns = NAMED if text is LONG else {}
    assert tallies(AS_SAVED[form](text), **columns) == [("dimé", 1, 5), ("penny", 3, 5)]


def test_every_spelling_of_an_outcome_and_missing_is_never_tails():
    cells = [
        "1",
        "1.0",
        "H",
        "Heads",
        "TRUE",
        "yes",
        "0",
        "0.0",
        "t",
        "TAILS",
        "False",
        "No",
        "",
        "NA",
    ]
    assert read("a\n" + "\n".join(cells)).coins == (("a", 6, 12, 2),)


def test_coins_may_be_named_like_outcomes_or_numbers():
    assert tallies("H,T,U\n1,0,1\n") == [("h", 1, 1), ("t", 0, 1), ("u", 1, 1)]
    assert tallies("1,2\nH,T\nH,H\n") == [("1", 2, 2), ("2", 1, 2)]


@pytest.mark.parametrize(
    "row",
    [
        'a,"1,234","12,000"',
        "a;1.234;12.000",
        "a;1 234;12\u00a0000",
        "a;1'234;12'000",
        "a,1234.0,12e3",
    ],
)
def test_thousands_separators(row):
    header = "coin;heads;tosses" if ";" in row else "coin,heads,tosses"
    assert tallies(f"{header}\n{row}\n") == [("a", 1234, 12000)]


def test_a_remark_may_run_over_several_lines():
    assert tallies('coin,outcome,remark\na,H,"fell,\ntwice"\na,T,\n') == [("a", 1, 2)]


@pytest.mark.parametrize("name", ["Total", "All", "Class total"])
def test_a_total_row_is_no_coin(name):
    counts = read(COUNTS + f"{name},4,10\n")
    assert len(counts.coins) == 2
    assert counts.notes[-1] == "Left out, as totals: row 4."


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("a,b\n", "no rows under the header"),
        ("1,0\n0,1\n", "row 1 holds tosses, not names"),
        ("Title\n\na,b\n1,0\n\n1,2\n", r'row 6, column 2 \("b"\): "2" is not 0/1'),
        ("a,b\nx,y\n1,0\n", 'row 2, column 1 .*"x"'),
        ("a,b\n0,1\n1,0\n2,1\n", 'row 4, column 1 .*"2"'),
        ("a,b\nT,H\nF,T\nH,T\n", '"F" has no sure meaning'),
        ("a,b\n1,0\n1,0,1\n", "row 3, column 3: the row has more cells"),
        ("a,b,\n1,0,\n1,0,1\n", "row 3, column 3: the row has more cells"),
        ('a,b\n1,0\n1,"0\n1,1\n', "row 3: a quote is never closed"),
        (
            'coin,heads,tosses,by\na,1,2,"\nb,1,2,"\nc,1,2,x',
            "row 2, column 4: a quote here takes in",
        ),
        ("coin,outcome,count\na,H,48\na,T,52\n", "look like counts"),
        ("toss,Heads,Tails\n1,1,\n2,,1\n", "two sides of one coin"),
        (",Toss 1,Toss 2\nPenny,H,T\nDime,T,T\nCent,T,H\n", "may name each row's coin .--shape"),
        ("toss,a\n1,0\n2,1\n3,0\nSpare,1\n", 'row 5 ."Spare". may be no data'),
        ("toss,a\n1,0\n2,1\n3,0\nTotal,0\n", 'row 5 ."Total". may be no data'),
        ("a,b\n1,7\n", '"b" may count something'),
        ("a,b\n1,up\n0,down\n1,up\n", '"b" may sort the rows into groups'),
        ("a\n1\nN\n0\n", '"N" has no sure meaning'),
        ("a,b\nT,TRUE\nT,FALSE\n", '"T" has no sure meaning'),
        ("a,b,n\n1,1,30\n1,0,12\n0,0,7\n", "look like counts"),
        ("who,hit\n" + "".join(f"p{i % 9},{i % 2}\n" for i in range(30)), "--coin, --outcome"),
        ("coin,outcome\n1,H\n1.0,T\n", 'is "1.0" the coin "1"'),
        ("Tosses, day three\na,b\nH,T\n", 'row 2, column 1 .*"a" is not'),
        (COUNTS + "Mean,2,5\n", 'row 4 ."Mean". may be no data'),
        ("a,A\n1,0\n", "cannot be told apart by name"),
        (",b\n1,0\n1,1\n", "column 1 would be a coin, yet is not named"),
        ("a,b\n,\nNA,\n", '"a" has no tosses'),
        (LONG, "--coin, --outcome"),
        (COUNTS + "cent,2,5\nTous,6,15\n", "row 5 may be no data"),
        ("coin,outcome\na,H\n,T\n", "row 3, column 1 .*no coin"),
        ("coin,outcome\na,H\na.,T\n", 'row 3, column 1 .*is "a." the coin "a"'),
        ("coin,heads\na,1\n", "which columns count heads and tosses"),
        ("coin,heads,tosses\na,6,5\n", "row 2, column 2 .*more than the 5 tosses"),
        ("coin,heads,tosses\na,-1,5\n", "row 2, column 2 .*not a whole number"),
        ("coin,heads,tosses\na,0.512,5000\n", "not a whole number"),
        ("coin,heads,tosses\na,5,1.23E+07\n", "written out in full"),
        ("coin;heads;tosses\na;5.000;10.000\n", "ambiguous"),
        ("coin,heads,tosses\na,1,234,5,000\n", "more cells"),
        (COUNTS + "Total,4,11\n", 'row 4 ."Total". may be no data'),
        (workbook("coin,heads,tosses\na,1.234,5000"), "not a whole number"),
        (workbook(WIDE, WIDE), "several sheets"),
        (workbook("a,b\n1,=A2\n0,1"), "cell B2 holds a formula"),
        (workbook(WIDE)[:900], "damaged xlsx"),
        (b"\xd0\xcf\x11\xe0", "old xls"),
        (b"\x89PNG\r\n\x1a\n\0" + b"x" * 99, "not a text file"),
        (",".join(f"c{i}" for i in range(2001)) + "\n" + "1," * 2000 + "1", "limit is 2,000"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_bad_files_get_one_line_that_names_the_cause(content, message):
    with pytest.raises(TableError, match=message) as raised:
        read(content)
    assert "\n" not in str(raised.value)


def test_a_long_row_of_tosses_is_refused_with_the_choice_that_reads_it():
    table = "name," + ",".join(f"t{i}" for i in range(3600)) + "\npenny" + ",H,T,T" * 1200
    with pytest.raises(TableError, match=r"limit is 2,000; if .* a row per coin.*--shape"):
        read(table)
    assert tallies(table, shape="rows") == [("penny", 1200, 3600)]


def test_named_columns_must_exist_and_size_is_limited():
    with pytest.raises(TableError, match=r'no column is named "which"; row 1 has "Penny"'):
        read(WIDE, **NAMED)
    with pytest.raises(TableError, match="limit of 250 MB"):
        read(bytes(MAX_BYTES + 1))


@settings(max_examples=400)
@given(st.sampled_from([WIDE, COUNTS, "coin,outcome\na,H\nb,T\n"]), st.integers(0, 40), st.data())
def test_damage_gives_counts_or_a_message(text, at, data):
    noise = data.draw(st.binary(max_size=3) | st.text('",;\n\r\t 01.', max_size=4).map(str.encode))
    try:
        counts = read(text.encode()[:at] + noise + text.encode()[at + 1 :])
    except TableError as error:
        assert str(error).isprintable()
    else:
        assert all(0 <= coin.heads <= coin.tosses > 0 for coin in counts.coins)
