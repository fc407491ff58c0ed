"""The one live component: a page mounts it, and it asks the server for a frame at each change."""

from replicability_app.stage.page import Preset, show
from replicability_app.stage.routes import routes

__all__ = ["Preset", "routes", "show"]
