"""A person with a mouse and a keyboard, who knows the page only by its test hooks."""

import base64
import io
import itertools
import time
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

import numpy as np
from PIL import Image
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

from replicability_app.hosts.catalog import menu

_WATCH_ERRORS = """
  window.scriptErrors = [];
  addEventListener("error", (event) => scriptErrors.push(event.message));
  addEventListener("unhandledrejection", (event) => scriptErrors.push(String(event.reason)));
"""
# The file is kept and its download is stopped, since a download resizes WebKit's window.
_CATCH_FILES = """
  window.savedFiles = [];
  const blobs = new Map();
  const create = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    const url = create.call(URL, blob);
    blobs.set(url, blob);
    return url;
  };
  HTMLAnchorElement.prototype.click = function () {
    const reader = new FileReader();
    reader.onload = () => savedFiles.push([this.download, reader.result]);
    reader.readAsDataURL(blobs.get(this.href));
  };
"""


def eventually(condition, what, seconds=10):
    """Return the first true result of `condition`, or fail, saying `what` was awaited."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s for {what}"
        time.sleep(0.05)
    return result


class Visitor:
    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        self.run = browser.execute_script

    def open(self, path, host="embed/"):
        """Open a scene. The plain host loads fastest, and its stage is the same."""
        self.visit(f"{self.url}/{host}{path}")
        return self.settle()

    def visit(self, address):
        self.browser.get(address)
        self.run(_WATCH_ERRORS)

    def leave(self):
        """Let go of everything, leave nothing for the next visitor, and return the errors."""
        ActionChains(self.browser).reset_actions()
        errors = self.errors
        self.browser.get(f"{self.url}/_stcore/health")  # the stage stores its settings as it goes
        self.run("sessionStorage.clear(); localStorage.clear()")
        return errors

    def settle(self):
        drawn = '[data-stage][data-busy=false]:not([data-frame="0"])'
        eventually(lambda: self.all(drawn) or self.errors, "the stage to be drawn", 60)
        assert self.errors == []
        return self

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0]).textContent", selector)

    def readout(self, name):
        return self.all(f"[data-readout={name}]")[0].get_dom_attribute("data-value")

    @property
    def notices(self):
        return [text for notice in self.all("[data-notice]") if (text := notice.text)]

    @property
    def errors(self):
        return self.run("return window.scriptErrors ?? []")

    @property
    def settings(self):
        """The address's query, which follows a change a little later."""
        return dict(parse_qsl(urlsplit(self.run("return location.href")).query))

    def box(self, element):
        """Bring an element into view, and return its left, top, width and height there."""
        return self.run(
            """arguments[0].closest("details")?.setAttribute("open", "");
            arguments[0].scrollIntoView({ block: "nearest", behavior: "instant" });
            const { x, y, width, height } = arguments[0].getBoundingClientRect();
            return [x, y, width, height];""",
            element,
        )

    def place(self, element, across=0.5, down=0.5):
        x, y, width, height = self.box(element)
        return x + across * width, y + down * height

    def picture(self, panel):
        """Return a panel's pixels on the screen, however they were drawn."""
        x, y, width, height = self.box(self.all(f"[data-panel={panel}]")[0])
        scale = self.run("return devicePixelRatio")
        screen = Image.open(io.BytesIO(self.browser.get_screenshot_as_png())).convert("RGB")
        return screen.crop([scale * edge for edge in (x, y, x + width, y + height)])

    def switch_to(self, route):
        """Follow a link of Streamlit's menu."""
        group = next(name for name, pages in menu().items() if route in pages)
        link = f"a[href$='/{route}'][data-testid^=stTopNav]"
        if group:
            sections = self.all("[data-testid=stTopNavSection]")
            [each for each in sections if each.text.startswith(group)][-1].click()
        eventually(lambda: self.all(link), f"the link to “{route}”")
        self.run("arguments[0].click()", self.all(link)[-1])
        eventually(lambda: self.all(f"[data-stage={route}]"), f"the page “{route}”", 30)
        return self.settle()

    @contextmanager
    def holding(self, start, *stops):
        """Press the mouse button at `start`, drag through `stops`, and hold it for the block."""
        # One chain: ChromeDriver does not carry a native drag on from one chain to the next.
        chain = ActionChains(self.browser, duration=30)
        mouse = chain.w3c_actions.pointer_action
        mouse.move_to_location(*map(round, start)).pointer_down()
        for here, there in itertools.pairwise([start, *stops]):
            for place in np.linspace(here, there, 5)[1:].tolist():
                mouse.move_to_location(*map(round, place))
        chain.perform()
        try:
            yield
        finally:
            ActionChains(self.browser).release().perform()

    def press(self, action):
        if action in ("png", "svg", "csv"):
            self.run("document.querySelector('[data-region=dialog]')?.close()")
            eventually(lambda: not self.all("[data-region=dialog]"), "the dialog to leave")
            self.press("share")
        if action in ("png", "svg"):
            self.press("figure")
            eventually(lambda: self.all(f"[data-action={action}]"), "the dialog")
        self.all(f"[data-action={action}]")[0].click()
        return self.settle()

    def key(self, key):
        ActionChains(self.browser).send_keys(key).perform()
        return self.settle()

    def raster(self, svg):
        """Return an SVG file as this engine draws it."""
        url = self.browser.execute_async_script(
            """const [src, done] = arguments;
            const image = Object.assign(new Image(), { src });
            image.onerror = () => done("");
            image.onload = () => {
              const { width, height } = image;
              const canvas = Object.assign(document.createElement("canvas"), { width, height });
              canvas.getContext("2d").drawImage(image, 0, 0);
              done(canvas.toDataURL());
            };""",
            f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}",
        )
        return Image.open(io.BytesIO(base64.b64decode(url.partition("base64,")[2])))

    def export(self, action):
        """Press a button, and return the name and the content of the file that it saves."""
        self.run(_CATCH_FILES)
        self.press(action)
        eventually(lambda: self.run("return savedFiles.length") or self.notices, "the file", 20)
        assert self.run("return savedFiles.length") == 1, self.notices
        name, url = self.run("return savedFiles[0]")
        return name, base64.b64decode(url.partition("base64,")[2])
