"""A person at the app, as far as tests need one."""

from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from benchmarks import harness

expect.set_options(timeout=30_000)


class Visitor:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.errors, self.hosts = [], set()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", lambda request: self._contacted(request.url))
        page.on("websocket", lambda socket: self._contacted(socket.url))

    def _contacted(self, url):
        if not url.startswith(("data:", "blob:")):
            self.hosts.add(urlsplit(url).hostname)

    def settle(self):
        harness.settle(self.page)
        return self

    def open(self, path=""):
        self.page.goto(path if path.startswith("http") else f"{self.url}/{path}")
        return self.settle()

    def switch_to(self, title, scene):
        self.page.get_by_role("link", name=title, exact=True).first.click()
        self.page.wait_for_selector(f"[data-stage={scene}]")
        return self.settle()

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).click()
        return self.settle()

    def more(self):
        self.page.locator("[data-stage] summary").click()
        return self

    def type(self, name, text):
        entry = self.page.locator(f"[data-entry={name}]")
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
        return self.panel(panel).evaluate(
            """(panel, [across, down]) => {
              const frame = panel.querySelector(".rx-paint").getBoundingClientRect();
              const get = (name) => Number(panel.querySelector(".rx-paint svg").getAttribute(name));
              return [
                frame.x + get("x") + across * get("width"),
                frame.y + get("y") + down * get("height"),
              ];
            }""",
            [across, down],
        )

    def drag(self, start, *stops):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        for stop in stops:
            self.page.mouse.move(*stop, steps=5)
        self.page.mouse.up()
        return self.settle()

    @property
    def picture(self):
        return self.page.locator(".rx-paint").evaluate_all("all => all.map((s) => s.innerHTML)")

    @property
    def verdict(self):
        return self.page.locator(".rx-verdict").inner_text()

    @property
    def notices(self):
        return self.page.locator("[data-notice]").all_inner_texts()

    @property
    def link(self):
        self.page.wait_for_timeout(450)  # the address follows a little later
        return self.page.evaluate("location.href")

    @property
    def settings(self):
        return dict(parse_qsl(urlsplit(self.link).query))


def middle(locator, across=0.5):
    box = locator.bounding_box()
    return box["x"] + across * box["width"], box["y"] + box["height"] / 2
