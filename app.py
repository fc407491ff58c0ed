"""Navigation, and the frame that all pages share. Run with `streamlit run app.py`."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from replicability_app.hosts.catalog import menu
from replicability_app.hosts.server.compression import CompressOnce
from replicability_app.hosts.server.routes import routes
from replicability_app.hosts.streamlit import internals, tuning, welcome


def main() -> None:
    st.set_page_config(page_icon="🧱", layout="wide")
    folder = Path(__file__).resolve().parent / "pages"

    def page(route: str, title: str) -> st.Page:
        script = folder / f"{route.replace('-', '_')}.py"
        return st.Page(script, title=title, url_path=route, default=route == "home")

    groups = {group: [page(*each) for each in pages.items()] for group, pages in menu().items()}
    st.navigation(groups, position="top").run()


internals.forbid_lookups()
tuning.tune()

# As a callable: beside a `pages` folder, a script would be skipped by a first deep link.
app = st.App(
    main,
    routes=routes(st.get_option("server.baseUrlPath"), internals.accepts_origin),
    middleware=[Middleware(CompressOnce)],
    lifespan=welcome.lifespan,
)
