"""No visitor's work can hold or end the server."""

import io
import json
import operator
import os
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import openpyxl
import pytest

from replicability_app import json_text
from replicability_app.data.tables import read_counts
from replicability_app.engine.request import Request
from replicability_app.hosts.server.frames import compute
from replicability_app.hosts.server.worker_process import report_progress
from replicability_app.hosts.server.workers import Worker
from replicability_app.hosts.site import inside
from replicability_app.teaching.lectures.format.packing import deflated
from tests.hosts.client import connect, fetch

LINUX = pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")


def test_a_worker_is_replaced_when_it_passes_a_limit_and_no_job_is_tried_again(tmp_path):
    def run(job, seconds=60):
        return worker.submit(job, seconds, shares.append).result()[0]

    frame, shares = partial(compute, "home", Request({"d": "3"}, []), None, None, ()), []
    with closing(Worker(humble=True)) as worker:
        first = run(os.getpid)
        assert first != os.getpid() and run(frame) == frame()
        assert run(partial(os.nice, 0)) > os.nice(0) or os.nice(0) == 19
        assert (run(partial(report_progress, 0.5)), shares) == (None, [0.5])
        with pytest.raises(ValueError, match="a fault in this app"):
            run(partial(operator.truediv, 1, 0))
        assert run(os.getpid) == first
        log = tmp_path / "tries"
        with pytest.raises(ValueError, match="more than 1 second"):
            run(partial(exec, f"open({str(log)!r}, 'a').write('x'); 9**9**9", {}), 1)
        assert log.read_text() == "x" and (second := run(os.getpid)) != first
        if sys.platform == "linux":
            with pytest.raises(ValueError, match="more memory than the limit of 1 GB"):
                run(partial(bytearray, 2 * 10**9))
            assert run(os.getpid) != second


def asked(text):
    return json.dumps({"values": {"lecture": deflated(text)}})


def test_a_long_macro_that_is_used_often_makes_a_small_frame():
    text = f"$\\def\\m{{{'x' * 9900}}}$\n## A\n" + "$\\m$ " * 15_000
    reply = inside.ask("lecture", asked(text))
    assert len(reply) < 1_000_000 and reply.count("x" * 9900) == 1


def test_a_frame_past_its_limit_is_refused():
    text = "## A\n[a]: /" + "x" * 15_000 + "\n\n" + "[a] " * 400
    assert "limit of 4 MB" in json_text.read(inside.ask("lecture", asked(text)))["refused"]


@pytest.mark.slow
def test_pictures_go_on_while_a_lecture_that_takes_minutes_is_stopped(classroom_server):
    def ask(scene, question):
        with connect(port, f"/stage/live/{scene}", origin=f"http://127.0.0.1:{port}") as line:
            line.send(question)
            return json.loads(line.recv())

    port = classroom_server.port
    with ThreadPoolExecutor(2) as pool:
        tabs = [pool.submit(ask, "lecture", asked("## A\n" + "> # a\nb\n" * 12000)) for _ in "ab"]
        time.sleep(1)
        assert all("frame" in ask(scene, "{}") for scene in ("home", "lecture", "partition"))
        assert not any(tab.done() for tab in tabs)
        assert all("was stopped" in tab.result()["refused"] for tab in tabs)
    assert "frame" in ask("lecture", asked("## A"))


def workbook(rows, string):
    """Write the XML by hand, since no library would share one string among so many cells."""
    book, saved, made = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["a", "b"])
    book.save(saved)
    main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    own = {
        "xl/worksheets/sheet1.xml": f"<worksheet {main}><sheetData>{rows}</sheetData></worksheet>",
        "xl/sharedStrings.xml": f"<sst {main}><si><t>a</t></si><si><t>{string}</t></si></sst>",
    }
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(made, "w", zipfile.ZIP_DEFLATED) as new:
        kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
        part = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
        own["[Content_Types].xml"] = (
            old.read("[Content_Types].xml").decode().replace("</Types>", part)
        )
        for name, content in ({n: old.read(n) for n in old.namelist()} | own).items():
            new.writestr(name, content)
    return made.getvalue()


def test_a_styled_empty_cell_far_to_the_right_of_each_row_changes_nothing():
    head = '<row r="1"><c r="A1" t="s"><v>0</v></c></row>'
    cells = '<row r="{0}"><c r="A{0}"><v>1</v></c><c r="XFD{0}" s="0"/></row>'
    (coin,) = read_counts(workbook(head + "".join(map(cells.format, range(2, 1002))), "")).coins
    assert (coin.heads, coin.tosses) == (1000, 1000)


@LINUX
@pytest.mark.slow
def test_a_workbook_that_would_fill_the_memory_gets_a_sentence(classroom_server):
    def counts(file):
        body = fetch(classroom_server.port, "/stage/read", file).body.decode()
        return json.loads(body.strip().rpartition("data: ")[2])

    cells = '<row r="{0}"><c r="A{0}"><v>1</v></c><c r="B{0}" t="s"><v>1</v></c></row>'
    head = '<row r="1"><c r="A1" t="s"><v>0</v></c></row>'
    rows = head + "".join(map(cells.format, range(2, 150_000)))
    assert "memory" in counts(workbook(rows, "x" * 32_000))["error"]
    assert counts(b"a,b\n1,0\n0,0\n")["coins"]
