"""Exports as other programs write them, and known counts in every shape and spelling."""

import csv
import io
import json
import random
import subprocess
import sys
import tracemalloc
from collections import Counter
from pathlib import Path

import openpyxl
import pytest

from replicability_app.data.reading import Reading
from replicability_app.data.tables import Counts, TableError, delimited, effort, read_counts
from replicability_app.data.uploads import read_upload
from tests.data.reading_paths import both_paths

FILES = Path(__file__).parents[1] / "data" / "files"


def tallies(data, **choices):
    coins = both_paths(data, Reading(**choices)).coins
    return ", ".join(f"{coin.name} {coin.heads}/{coin.tosses}" for coin in coins)


def as_xlsx(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([cell if cell != "" else None for cell in row])
    book.save(stream := io.BytesIO())
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "expected"),
    {
        "id-column-text.csv": "model_a 2/2, model_b 1/2",
        "missing-dot.csv": "A 1/2, B 1/1",
        "one-outcome-among-others.csv": "correct 1/2",
        "pandas-pivot.csv": "a 4/5, b 3/5",
        "r-write-table.tsv": "A 2/2, B 1/2",
        "respondent-as-header.csv": "Milk 1/2, Tea 2/2",
        "subheader-row.csv": "Coffee 1/2, Tea 2/2",
        "t-beside-false.csv": "A 3/4",
        "three-header-rows.csv": "Q1 2/2, Q2 1/2",
        "total-row-text-ids.csv": "A 1/3, B 1/3",
        "transposed-numbered-coins.csv": "1 3/3, 2 0/3, 3 2/3, 4 2/3, 5 1/3",
        "wide-total-row.csv": "A 2/3, B 2/3",
        "words-wahr-falsch.csv": "A 2/2, B 1/2",
        "words-y-n.csv": "A 2/2, B 1/2",
        "zero-without-leading-digit.csv": "A 2/3, B 2/3",
    }.items(),
)
def test_exports_that_have_one_reading(name, expected):
    assert tallies((FILES / name).read_bytes()) == expected


@pytest.mark.parametrize(
    ("name", "question", "choices", "expected"),
    [
        (
            "counts-other-names.csv",
            "--heads, --tosses",
            {"coin": "variant", "heads": "conversions", "tosses": "#2"},
            "A 50/1000, B 70/1000",
        ),
        (
            "data-row-as-header.csv",
            'row 2, .*"timeout" .*--missing-words',
            {"missing_words": "timeout, error"},
            "A 3/5, B 2/5",
        ),
        ("data-row-as-header.csv", "timeout", {"skip_rows": "2,6-"}, "A 2/3, B 1/3"),
        ("tally-h-t.csv", "two sides of one coin", {"columns": "H", "blank": "tails"}, "H 2/3"),
        (
            "toss-column-no-coins.csv",
            'row 2, .*"K" .*--heads-words',
            {"heads_words": "K", "tails_words": "Z"},
            "flip 2/3",
        ),
        ("weights-other-name.csv", "--weight", {"weight": "users"}, "A 90/100"),
        ("weights-two-groups.csv", "--weight", {"weight": "count"}, "A 170/200"),
        ("weights-two-groups.csv", "--weight", {"weight": "none"}, "A 2/4"),
        ("wrong-sheet.xlsx", "--sheet", {"sheet": "Data"}, "A 2/3, B 2/3"),
    ],
)
def test_exports_that_need_a_choice(name, question, choices, expected):
    data = (FILES / name).read_bytes()
    with pytest.raises(TableError, match=question):
        tallies(data)
    assert tallies(data, **choices) == expected


def test_an_outcome_column_alone_is_one_coin():
    assert tallies(b"model,seen,correct\nx,1,1\nx,1,0\n", outcome="correct") == "correct 1/2"


def test_a_column_of_remarks_is_no_coin():
    assert tallies(b"a,Remarks\n1,checked\n0,\n1,checked\n") == "a 2/3"


def test_ticked_boxes_count_the_rows_with_no_tick():
    assert (
        tallies((FILES / "ticked-or-blank.csv").read_bytes(), blank="tails") == "Cat 2/4, Dog 2/4"
    )
    assert tallies(b"a,b\nx,\n,\n,x\n", blank="tails", heads_words="x") == "a 1/3, b 1/3"


def test_an_unknown_word_does_not_move_the_sheet():
    book = openpyxl.load_workbook(FILES / "wrong-sheet.xlsx")
    for row in book["Data"]["A2:B4"]:
        for cell in row:
            cell.value = {"Y": "up", "N": "down"}[cell.value]
    book.save(stream := io.BytesIO())
    with pytest.raises(TableError, match="--sheet"):
        tallies(stream.getvalue())


def test_a_workbook_keeps_its_error_cells_and_its_margins():
    assert tallies(as_xlsx([["a"], [1], ["#DIV/0!"], [0]])) == "a 1/2"
    assert tallies(as_xlsx([[], [], ["", "", "a"], ["", "", True], ["", "", 0]])) == "a 1/2"


SPELLINGS = [
    *[(*pair.split("/"), {}) for pair in ["1/0", "1.0/0.0", "1,00/,00", "H/T", "Heads/Tails"]],
    *[(*pair.split("/"), {}) for pair in ["TRUE/FALSE", "T/F", "yes/no", "Y/N", "WAHR/FALSCH"]],
    ("won", "lost", {"heads_words": "won", "tails_words": "lost"}),
    ("0", "2", {"heads_words": "0", "tails_words": "2"}),
]


def table_of(shape, tosses, rng):
    """Return the rows that hold these tosses, and the choices that the shape needs."""
    if shape == "wide":
        return [list(tosses), *map(list, zip(*tosses.values(), strict=True))], {}
    if shape == "rows":
        header = ["coin", *(f"toss {i + 1}" for i in range(len(next(iter(tosses.values())))))]
        return [header, *([name, *cells] for name, cells in tosses.items())], {}
    pairs = [(name, cell) for name, cells in tosses.items() for cell in cells]
    rng.shuffle(pairs)
    if shape == "long":
        return [["coin", "outcome"], *map(list, pairs)], {}
    rows = [[*pair, n] for pair, n in Counter(pairs).items()]
    return [["who", "side", "k"], *rows], {"coin": "who", "outcome": "side", "weight": "k"}


@pytest.mark.parametrize("seed", range(300))
def test_known_counts_come_back(seed, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(delimited, "BLOCK", rng.choice([40, 300, 10**5]))
    names = rng.sample(
        ["Penny", "dimé", "a, b", 'the "old" one', "coin 10", "x;y"], rng.randint(1, 4)
    )
    heads, tails, choices = rng.choice(SPELLINGS)
    cells, length = [heads, tails, rng.choice(["NA", ".", "null"])], rng.randint(4, 40)
    tosses = {name: [heads, tails, *rng.choices(cells, [4, 4, 1], k=length)] for name in names}
    known = {n: (c.count(heads), c.count(heads) + c.count(tails)) for n, c in tosses.items()}
    if (shape := rng.choice(["wide", "long", "rows", "weighted", "counts"])) == "counts":
        rows, choices = [["coin", "heads", "tosses"], *([n, *known[n]] for n in names)], {}
    else:
        rows, needed = table_of(shape, tosses, rng)
        choices = choices | needed
    if rng.random() < 0.5:
        rows = [[f"r{i}" if i else "id", *row] for i, row in enumerate(rows)]
        if shape == "wide" and rng.random() < 0.5:
            rows.append(["Total", *(known[name][0] for name in names)])
    if rng.random() < 0.3:
        rows = [["Our tosses"], [], *rows]
    if rng.random() < 0.15:
        data = as_xlsx(rows)
    else:
        text = io.StringIO()
        csv.writer(
            text,
            delimiter=rng.choice(",;\t|"),
            lineterminator=rng.choice(["\n", "\r\n"]),
            quoting=csv.QUOTE_ALL if len(names) == 1 else rng.choice([0, csv.QUOTE_ALL]),
        ).writerows(rows)
        data = text.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    assert {c.name: c[1:3] for c in both_paths(data, Reading(**choices)).coins} == known


@pytest.mark.parametrize("block", range(1, 30, 4))
def test_a_block_may_end_anywhere(block, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK", block)
    text = b"coin,outcome,remark\n" + b'a,H,"fell\ntwice"\nb,T\n\na,T,\n' * 5
    assert tallies(text) == "a 5/10, b 0/5"
    with pytest.raises(TableError, match="row 22, column 2"):
        tallies(text + b"a,?\n")


def test_a_long_file_takes_little_memory_and_shows_progress():
    def peak(rows):
        stream, shares = io.BytesIO(b"a\n" + b"1\n0\n" * rows), []
        tracemalloc.start()
        coin = read_counts(stream, progress=shares.append).coins[0]
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert (coin.heads, shares, shares[-1]) == (rows, sorted(shares), 1)
        assert len(shares) > 5
        return most

    assert peak(5 * 10**6) < 1.2 * peak(1_500_000)


def test_a_workbook_is_weighed_unpacked():
    data = as_xlsx([["a", "b"], *[[1, 0]] * 2000])
    assert effort(io.BytesIO(data)) > 20 * len(data)


def test_the_reader_needs_none_of_the_faster_libraries():
    program = (
        "import sys; sys.modules.update(pyarrow=None, python_calamine=None, orjson=None)\n"
        "from replicability_app.data.uploads import read_upload\n"
        "print([read_upload(open(f, 'rb'), {'sheet': s})['heads'] "
        "for f, s in zip(sys.argv[1:], ['', 'Data'])])"
    )
    command = [sys.executable, "-c", program, FILES / "words-y-n.csv", FILES / "wrong-sheet.xlsx"]
    printed = subprocess.check_output(command, cwd=FILES.parents[2])
    assert json.loads(printed) == [[2, 1], [2, 2]]


@pytest.mark.parametrize("path", sorted(FILES.iterdir()), ids=lambda path: path.name)
def test_the_page_offers_what_it_asks_for_and_its_guess_can_be_chosen(path):
    read = read_upload(io.BytesIO(path.read_bytes()), {})
    choices = read["preview"]["choices"]
    assert choices
    assert "--" not in read.get("error", "") + "".join(read["preview"]["notes"])
    if "error" not in read:
        again = read_upload(io.BytesIO(path.read_bytes()), {c["name"]: c["value"] for c in choices})
        assert Counts.from_json(again).coins == read_counts(path.read_bytes()).coins


def test_a_daily_export_is_added_up_with_a_note():
    data = (FILES / "counts-by-day.csv").read_bytes()
    named = {"coin": "variant", "heads": "conversions", "tosses": "visitors"}
    assert tallies(data, **named) == "A 55/390, B 79/415"
    assert any("added up" in note for note in both_paths(data, Reading(**named)).notes)
    with pytest.raises(TableError, match=r"--heads, --tosses.*--coin"):
        tallies(data)


def test_a_coins_own_total_is_not_added_to_its_days_and_a_missing_day_is_left_out():
    days = b"coin,day,heads,tosses\nA,Mon,5,10\nA,Tue,6,10\nA,Wed,#N/A,#N/A\nB,Mon,1,2\n"
    assert tallies(days + b"A,Total,11,20\n") == "A 11/20, B 1/2"
    with pytest.raises(TableError, match=r'row 6 \("Total"\) may be no data'):
        tallies(days + b"A,Total,11,21\n")


def test_more_words_for_a_loss_and_for_a_missing_cell():
    assert tallies(b"A,B\nwin,#SPILL!\nlose,win\n.z,Err:502\n") == "A 1/2, B 1/1"


def test_everyday_words_for_right_and_wrong():
    assert tallies((FILES / "pass-fail.csv").read_bytes()) == "Q1 2/3, Q2 1/2"
    for right, wrong in [("Correct", "Incorrect"), ("success", "failure"), ("WIN", "LOSS")]:
        assert tallies(f"a\n{right}\n{wrong}\n#VALUE!\n{right}\n".encode()) == "a 2/3"


def test_the_limit_on_coins_counts_coins_and_not_tosses():
    header = ",".join(["coin", *(f"toss {n}" for n in range(1, 3601))])
    rows = [header, "a" + ",1,0,0" * 1200, "b" + ",1,1,0" * 1200]
    assert tallies("\n".join(rows).encode()) == "a 1200/3600, b 2400/3600"
