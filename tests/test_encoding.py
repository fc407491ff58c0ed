"""Short files read as they were saved. A coin's name enters its fingerprint."""

import pytest

from replicability_app.data.reading import Reading
from replicability_app.data.report import Agreement, make_report
from replicability_app.data.tables import read_counts
from replicability_app.teaching.lectures.format.reading import read, text_of_file

NAMES = ["é", "Zoë", "Müller", "€", "ß", "Æø", "“a”", "a–b", "½", "año", "°C", "œ"]
BEYOND_WINDOWS = ["硬币", "монета", "מטבע", "😀"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", ["cp1252", *UNICODE])
@pytest.mark.parametrize("ending", ["", "\x1a"])
def test_a_short_table_keeps_its_coins_names(encoding, ending):
    for name in NAMES + BEYOND_WINDOWS * (encoding != "cp1252"):
        table = f"{name},b\r\n1,0\r\n{ending * (encoding in ('cp1252', 'utf-8'))}"
        assert {coin.name for coin in read_counts(table.encode(encoding)).coins} == {name, "b"}


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_a_short_lecture_keeps_its_title(encoding):
    for name in NAMES:
        assert read(text_of_file(f"## {name}\n".encode(encoding))).steps[0].title[0].text == name


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
@pytest.mark.parametrize("rows", [1021, 100_000])
def test_one_accent_far_down_a_file_decides_its_encoding(encoding, rows):
    table = "coin,outcome\n" + "a,1\n" * rows + "é,0\n"
    assert [coin.name for coin in read_counts(table.encode(encoding)).coins] == ["a", "é"]


@pytest.mark.parametrize(
    ("name", "encoding"), [("α", "cp1253"), ("é", "windows-1252"), ("硬币", "gbk"), ("ř", "cp1250")]
)
def test_a_name_beyond_ascii_is_a_doubt_until_the_encoding_is_given(name, encoding):
    def report(encoding, said=""):
        table = f"coin,heads,tosses\n{name},3000,9000\nb,5000,9000\n".encode(encoding)
        return make_report(read_counts(table, Reading(encoding=said)), Agreement(0.1, 0.05))

    guessed, settled, unicode = report(encoding), report(encoding, encoding), report("utf-8")
    assert (guessed.guaranteed, "--encoding" in guessed.shortfall) == (False, True)
    assert (settled.guaranteed, unicode.guaranteed) == (True, True)
    assert settled.fingerprint == unicode.fingerprint


def test_an_accent_outside_the_names_is_no_doubt():
    assert not read_counts("a,remark\n1,très bien\n0,\n".encode("cp1252")).doubts
