"""A person at the app, as far as tests need one."""

from hashlib import sha256
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from benchmarks import harness
from replicability_app.hosts.catalog import menu

expect.set_options(timeout=30_000)

LAPTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


SHARED = ("copy-link", "qr", "copy-embed", "figure", "csv", "keep-scene", "pdf")
IN_FILE_MENU = ("open-file", "new-lecture", "copy-paper", "as-link")


class Visitor:
    def __init__(self, page, url, host=""):
        self.page, self.url, self.host = page, url, host
        self.errors, self.requests, self.questions = [], [], []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", self._listen)

    def _listen(self, socket):
        self.requests.append(socket.url)
        if "/stage/live/" in socket.url:
            socket.on("framesent", lambda question: self.questions.append(question))

    @property
    def hosts(self):
        sent = [url for url in self.requests if not url.startswith(("data:", "blob:"))]
        return {urlsplit(url).hostname for url in sent}

    def leave(self):
        """Close every window, and fail on a script error or an outside call."""
        self.page.context.close()
        assert self.errors == []
        assert self.hosts <= {"127.0.0.1"}

    def settle(self):
        harness.settle(self.page)
        return self

    def open(self, path=""):
        if self.host and not path.startswith(("http", "embed/", "join")):
            path = self.host + (path if path[:1].isalpha() else f"start{path}")
        self.page.goto(path if path.startswith("http") else f"{self.url}/{path}")
        return self.settle()

    def switch_to(self, title, scene):
        group = next(name for name, pages in menu().items() if title in pages.values())
        folded = group and self.page.get_by_test_id("stTopNavSection").count()  # not on a phone
        if folded:
            self.page.get_by_test_id("stTopNavSection").filter(has_text=group).last.click()
        role = "menuitem" if folded else "link"
        self.page.get_by_role(role, name=title, exact=True).first.click()
        self.page.wait_for_selector(f"[data-stage={scene}]")
        return self.settle()

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).click()
        return self.settle()

    @property
    def dialog(self):
        """By its hook: the tag would match Present too, which is always in the page."""
        return self.page.locator("[data-region=dialog]")

    def close_dialog(self):
        """A dialog leaves the page a moment after it has closed."""
        self.dialog.get_by_role("button", name="Close").click()
        expect(self.dialog).to_have_count(0)
        return self

    def button(self, action):
        """Open whatever menu or dialog holds it."""
        found = self.page.locator(f"[data-action={action}]")
        if action in ("png", "svg") and not found.count():
            self.button("figure").click()
        elif action in IN_FILE_MENU and not found.is_visible():
            self.page.locator("[data-action=file]").click()
        elif action in SHARED and not found.is_visible():
            if self.dialog.is_visible():
                self.close_dialog()
            self.page.locator("[data-action=share]").click()
        return found

    def act(self, action):
        self.button(action).click()
        return self.settle()

    def download(self, action, stay=False):
        """Press a button, and return the name and the content of the file that it saves."""
        with self.page.expect_download() as saved:
            self.button(action).click()
        if action in ("png", "svg") and not stay:
            self.close_dialog()
        return saved.value.suggested_filename, saved.value.path().read_bytes()

    def upload(self, **files):
        payloads = [
            {"name": f"{name}.csv", "mimeType": "text/csv", "buffer": text.encode()}
            for name, text in files.items()
        ]
        self.page.locator("input[type=file]").set_input_files(payloads)
        for name in files:
            expect(self.panel("labs")).to_contain_text(f"{name}.csv")
        return self.settle()

    def new_tab(self):
        tab = Visitor(self.page.context.new_page(), self.url, self.host)
        tab.errors, tab.requests = self.errors, self.requests
        return tab

    def window(self, action):
        """Press a button, and return the window that it opens."""
        with self.page.expect_popup() as opened:
            self.button(action).click()
        self.settle()
        return opened.value

    def key(self, name):
        self.page.keyboard.press(name)
        return self.settle()

    def drop(self, text):
        files = self.page.evaluate_handle(
            """(text) => {
              const files = new DataTransfer();
              files.items.add(new File([text], "talk.md"));
              return files;
            }""",
            text,
        )
        self.heading.dispatch_event("drop", {"dataTransfer": files})
        return self

    @property
    def draft(self):
        return self.page.locator("[data-region=draft]")

    @property
    def heading(self):
        return self.page.locator("[data-region=screen] h1")

    @property
    def count(self):
        return self.page.locator("[data-region=count]")

    def expect_step(self, count, title):
        expect(self.heading).to_have_text(title)
        expect(self.count).to_have_text(count)

    def more(self):
        self.page.locator("[data-region=side] summary").click()
        return self

    def entry(self, name):
        return self.page.locator(f"[data-entry={name}]")

    def type(self, name, text):
        entry = self.entry(name)
        entry.fill(str(text))
        entry.press("Enter")
        return self.settle()

    def slider(self, name):
        return self.page.locator(f"input[type=range][name={name}]")

    def readout(self, name):
        return self.page.locator(f"[data-readout={name}]").get_attribute("data-value")

    def number(self, name):
        return float(self.readout(name))

    def panel(self, name):
        return self.page.locator(f"[data-panel={name}]")

    def point_in(self, panel, across, down):
        """Return the screen position at given shares of a figure's plot area."""
        plot = self.panel(panel).locator("[data-plot]")
        x, y, width, height = map(float, plot.get_attribute("data-area").split())
        box = plot.bounding_box()
        return box["x"] + x + across * width, box["y"] + y + down * height

    def drag(self, start, *stops):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        for stop in stops:
            self.page.mouse.move(*stop, steps=5)
        self.page.mouse.up()
        return self.settle()

    def swipe(self, start, end):
        session = self.page.context.new_cdp_session(self.page)
        for step in range(9):
            x, y = (a + (b - a) * step / 8 for a, b in zip(start, end, strict=True))
            kind = "touchMove" if step else "touchStart"
            session.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return self.settle()

    @property
    def picture(self):
        return pictures(self.page)

    @property
    def verdict(self):
        return self.page.locator("[data-region=verdict]").inner_text()

    @property
    def notices(self):
        return self.page.locator("[data-notice]").all_inner_texts()

    @property
    def link(self):
        self.page.wait_for_selector("[data-stage]:not([data-unsaved=true])")
        return self.page.evaluate("location.href")

    @property
    def settings(self):
        return dict(parse_qsl(urlsplit(self.link).query))


def pictures(scope):
    """Return a digest of each figure's pixels."""
    images = scope.locator("[data-plot]").evaluate_all("all => all.map((c) => c.toDataURL())")
    assert images
    return [sha256(image.encode()).hexdigest()[:12] for image in images]


def middle(locator, across=0.5):
    box = locator.bounding_box()
    return box["x"] + across * box["width"], box["y"] + box["height"] / 2
