"""Every use of what Streamlit does not promise. Check each before raising a bound."""

from streamlit import config, net_util
from streamlit.web.server.starlette import starlette_websocket

# What `web/streamlit.js` needs to know of the front end.
FRONT_END = {
    "scripts": "/static/js/",  # the address of these shows where the app is served
    "themeKey": "stActiveTheme-{path}-v2",  # in localStorage, by the path first opened
    "menuLink": "[data-testid=stSidebarNavLink]",
    "closeMenu": "[data-testid=stSidebarCollapseButton] button",
    "closeOutage": "body:has([data-testid=stApp]:not([data-test-connection-state=CONNECTED])) "
    "[data-testid=stDialog] [role=dialog] > button",
}


# On a phone, Streamlit's own button for the menu is a bare arrow.
MENU_STYLE = """[data-testid=stExpandSidebarButton] { width: auto; gap: 0.2em; color: inherit; }
[data-testid=stExpandSidebarButton]::after { content: "Menu"; font-weight: 600; }"""


def find_config_beside(script: str) -> None:
    config._main_script_path = script


def owns_the_port() -> bool:
    """Say whether Streamlit listens itself. Under another ASGI server its address means nothing."""
    return config._server_mode in ("starlette-app", "starlette-app-direct")


def accepts_origin(origin: str | None, host: str | None) -> bool:
    """Apply the rule of Streamlit's own socket, so the stage works wherever its page does."""
    return starlette_websocket._is_origin_allowed(origin, host)


def forbid_lookups() -> None:
    """Keep Streamlit from asking a public service for this machine's address. It would at start,
    and whenever a connection comes from an unknown origin, and no option turns that off."""
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)
