"""The Streamlit side of the stage: a page's words, with the component between them."""

from typing import Any

import plotly
import streamlit as st

from replicability_app.network import classroom_url
from replicability_app.scenes.changes import LINK_VERSION
from replicability_app.scenes.scene import Scene
from replicability_app.stage.assets import source


class Preset:
    """A "Try this" button: the page's defaults, but for these settings, written as in a link."""

    def __init__(self, label: str, **settings: object) -> None:
        self.label = label
        self.settings = {name: str(value) for name, value in settings.items()}


def show(
    scene: type[Scene],
    *,
    title: str,
    intro: str,
    presets: list[Preset],
    mathematics: str,
    presets_title: str = "Try this",
) -> None:
    """Lay out a page. `mathematics` is Markdown. The stage sets the plain `title` and `intro`
    itself, so that they share one screen with the picture."""
    declared = scene.declared()
    _mount(
        scene,
        part="stage",
        title=title,
        intro=" ".join(intro.split()),
        version=LINK_VERSION,
        plotly=plotly.__version__,
        linked=[name for name, setting in declared.items() if not setting.private],
        private=[name for name, setting in declared.items() if setting.private],
        presetsTitle=presets_title,
        classroom=classroom_url(),
        presets=[vars(preset) for preset in presets],
    )
    st.header("The mathematics", anchor=False)
    st.markdown(mathematics)
    _mount(scene, part="appendix")


def _mount(scene: type[Scene], **data: Any) -> None:
    # Registered on each run, since a registration lasts only as long as its Streamlit runtime.
    component = st.components.v2.component(
        "replicability_stage",
        js=source("entry.js"),
        css=source("stage.css") + source("controls.css") + source("presenting.css"),
        isolate_styles=False,  # Plotly's own CSS does not reach into a shadow DOM
    )
    component(key=f"{scene.name}-{data['part']}", data={"scene": scene.name, **data})
