"""Starting Chromium, Firefox and WebKit under Selenium, from programs already installed."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver

from benchmarks import harness

GECKODRIVER_FOLDER = harness.ROOT / ".venv" / "geckodriver" / "bin"  # where .ci/run puts it
_QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.auto": False,
    "browser.region.network.url": "",
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "toolkit.telemetry.enabled": False,
}


class NotInstalledError(Exception):
    """A program that an engine needs is missing."""


def _needed(path, name):
    if not path:
        raise NotInstalledError(f"{name} is not installed")
    return str(path)


def _options(options, binary, *arguments, loading="eager"):
    """An eager visit returns once the page is parsed, so errors are watched as the stage loads."""
    options.binary_location = binary
    options.page_load_strategy = loading
    for argument in arguments:
        options.add_argument(argument)
    return options


def chromium():
    options = _options(
        webdriver.ChromeOptions(),
        _needed(harness.find_chromium(), "chromium"),
        "--headless",
        "--no-sandbox",  # it cannot start as root, or in most containers
        "--disable-dev-shm-usage",
        "--disable-background-networking",
        "--disable-component-update",
    )
    driver = _needed(shutil.which("chromedriver"), "chromium-driver")
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def firefox():
    binary = _needed(shutil.which("firefox-esr") or shutil.which("firefox"), "firefox-esr")
    options = _options(webdriver.FirefoxOptions(), binary, "-headless")
    for name, value in _QUIET_FIREFOX.items():
        options.set_preference(name, value)
    driver = shutil.which("geckodriver", path=GECKODRIVER_FOLDER) or shutil.which("geckodriver")
    return webdriver.Firefox(options, webdriver.FirefoxService(_needed(driver, "geckodriver")))


@contextmanager
def webkit():
    driver = _needed(shutil.which("WebKitWebDriver"), "webkit2gtk-driver")
    found = max(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), default=None)
    binary = _needed(found, "WebKitGTK's MiniBrowser")
    # If eager, this driver never answers a command sent between a page's parsing and its load.
    options = _options(webdriver.WebKitGTKOptions(), binary, "--automation", loading="normal")
    with _display() as display:
        service = webdriver.WebKitGTKService(driver, env={**os.environ, "DISPLAY": display})
        with webdriver.WebKitGTK(options, service) as browser:
            yield browser


@contextmanager
def _display():
    """WebKitGTK has no headless mode. Where there is no display, it gets one of its own."""
    if display := os.environ.get("DISPLAY"):
        yield display
        return
    xvfb = _needed(shutil.which("Xvfb"), "xvfb")
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1440x1080x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            number = server.stdout.readline().strip()  # written once it is ready
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            server.terminate()


ENGINES = {"Chromium": chromium, "Firefox": firefox, "WebKit": webkit}
