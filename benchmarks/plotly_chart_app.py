"""The baseline for `drag`: a live slider, with the same scene drawn by `st.plotly_chart`."""

import streamlit as st

from replicability_app.scenes import all_scenes

SLIDER = """
export default function ({ parentElement, data, setStateValue }) {
  const input = parentElement.querySelector("input");
  const send = () => {
    input.waiting = input.value !== input.sent;
    if (input.waiting) setStateValue("value", (input.sent = input.value));
  };
  if (!input.oninput) {
    Object.assign(input, data.range, { value: data.value });
    input.oninput = () => input.waiting || send();
  } else if (data.value === input.sent) {
    send();
  }
}
"""


@st.fragment
def scene_with_slider() -> None:
    kind = all_scenes()[st.query_params["scene"]]
    setting = kind.declared()[st.query_params["setting"]]
    widget = setting.widget()
    value = st.session_state.get("slider", {}).get("value") or str(widget["low"])
    slider = st.components.v2.component(
        "live_slider",
        html='<input type="range" style="width:270px">\n',
        js=SLIDER,
        isolate_styles=False,
    )
    limits = {
        "name": setting.name,
        "min": widget["low"],
        "max": widget["high"],
        "step": widget["step"],
    }
    slider(key="slider", data={"value": value, "range": limits}, on_value_change=lambda: None)
    view = kind(**{setting.name: setting.parse(value)}).settled().view()
    panels = [panel for panel in view.panels if panel.figure]
    for column, panel in zip(st.columns([p.weight for p in panels]), panels, strict=True):
        column.plotly_chart(panel.figure, key=panel.name, height=400, theme=None)


st.set_page_config(layout="wide")
scene_with_slider()
