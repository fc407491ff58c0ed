import shutil

from benchmarks.site import await_python, static_host
from tests.web.engines.visitor import eventually


def rebuild(folder):
    """Change a site as a build does: other words, and the assets under another name."""
    (assets,) = (folder / "assets").iterdir()
    page = assets / "pages" / "costs.json"
    page.write_text(page.read_text("utf-8").replace('"title":"', '"title":"Rebuilt '), "utf-8")
    assets.rename(assets.with_name("second"))
    for path in [folder / "offline.js", *folder.rglob("index.html")]:
        path.write_text(path.read_text("utf-8").replace(assets.name, "second"), "utf-8")


def test_a_rebuilt_site_replaces_the_kept_one_and_works_offline(new_visitor, built, tmp_path):
    folder = shutil.copytree(built, tmp_path / "course")
    with static_host(tmp_path) as host:
        visitor = new_visitor(f"{host.url}/course").open()
        page = visitor.page
        await_python(page)
        page.wait_for_function("navigator.serviceWorker.controller")
        rebuild(folder)
        assert visitor.open("costs/").page.title().startswith("Rebuilt")
        eventually(
            lambda: [key[-7:] for key in page.evaluate("caches.keys()")] == ["second/"],
            "the first build to be forgotten",
            120,
        )
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(f"{visitor.url}/list-rounding/?d=7&v=1")
    await_python(page)
    assert visitor.settle().readout("list-size") == "8"
