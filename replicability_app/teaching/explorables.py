"""The pages that a lecture's step can show."""

from functools import cache

from replicability_app.comparison import Comparison
from replicability_app.engine.page import Page
from replicability_app.scenes import all_scenes
from replicability_app.teaching.live_class.page import LiveClass
from replicability_app.teaching.live_class.scene import ClassScene


@cache
def explorables() -> dict[str, Page]:
    pages = [*(Comparison(kind()) for kind in all_scenes().values()), LiveClass(ClassScene())]
    return {page.name: page for page in pages}
