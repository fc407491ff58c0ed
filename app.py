"""Navigation, and the frame that all pages share. Run with `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from replicability_app import network, stage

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


network.forbid_lookups()

# As a callable: beside a `pages` folder, a script would be skipped by a first deep link.
app = st.App(main, routes=stage.routes())
