"""Mounting the stage in a Streamlit page."""

from dataclasses import asdict
from functools import cache

import streamlit as st

from replicability_app.hosts.catalog import all_pages, info_of
from replicability_app.hosts.server import assets
from replicability_app.hosts.server.network import sharing
from replicability_app.hosts.streamlit.internals import FRONT_END, MENU_STYLE


@cache
def _entry() -> str:
    return (assets.WEB / "streamlit-entry.js").read_text(encoding="utf-8")


def show(name: str) -> None:
    # Registered on each run, since a registration lasts only as long as its Streamlit runtime.
    component = st.components.v2.component(
        "replicability_stage",
        js=_entry(),
        css=assets.style_sheet() + MENU_STYLE,
        isolate_styles=False,
    )
    data = {
        "page": asdict(info_of(name)),
        "sharing": sharing(),
        "modules": assets.modules(),
        "routes": list(all_pages()),
        "frontEnd": FRONT_END,
    }
    component(key=name, data=data)
