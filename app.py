"""Navigation, and the frame that all pages share. Run with `streamlit run app.py`."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from replicability_app.hosts.server.compression import CompressOnce
from replicability_app.hosts.server.routes import routes
from replicability_app.hosts.streamlit import internals, welcome

PAGES = {
    "home": "Start",
    "partition": "Partition",
    "list-rounding": "List rounding",
    "one-coin": "One coin",
    "sperner": "Sperner",
    "lower-bound": "Lower bound",
    "certificates": "Certificates",
    "costs": "Costs",
    "thresholds": "Thresholds",
    "queries": "Queries",
    "your-data": "Your data",
    "lecture": "Lecture",
}


def main() -> None:
    st.set_page_config(page_icon="🧱", layout="wide")
    folder = Path(__file__).resolve().parent / "pages"
    pages = [
        st.Page(
            folder / f"{route.replace('-', '_')}.py",
            title=title,
            url_path=route,
            default=route == "home",
        )
        for route, title in PAGES.items()
    ]
    st.navigation(pages, position="top").run()


internals.forbid_lookups()
internals.send_without_delay()

# As a callable: beside a `pages` folder, a script would be skipped by a first deep link.
app = st.App(
    main,
    routes=routes(st.get_option("server.baseUrlPath"), internals.accepts_origin),
    middleware=[Middleware(CompressOnce)],
    lifespan=welcome.lifespan,
)
