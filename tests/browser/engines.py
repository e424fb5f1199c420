"""Debian's Firefox and WebKit, with the few things that a test asks of either."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from websockets.sync.client import connect

from tests.browser.player import PHONE
from tests.support.servers import wait_for

PATIENCE = 120
NO_INTERNET = {
    "network.dns.disabled": "true",
    "network.proxy.type": "0",
    "network.captive-portal-service.enabled": "false",
    "network.connectivity-service.enabled": "false",
}


def program(name):
    return shutil.which(name) or pytest.skip(f"This test needs {name} on the PATH.")


class Firefox:
    """Over WebDriver BiDi itself: Debian has no geckodriver, and Playwright needs its own build."""

    def __init__(self, socket):
        self.socket = socket
        self.ask("session.new", capabilities={})
        self.context = self.ask("browsingContext.create", type="tab")["context"]
        self.ask("browsingContext.setViewport", context=self.context, viewport=PHONE)

    def ask(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self.socket.recv(PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]

    def goto(self, url):
        self.ask("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def run(self, function, argument=None):
        call = f"JSON.stringify(({function})({json.dumps(argument)}) ?? null)"
        target = {"context": self.context}
        outcome = self.ask("script.evaluate", expression=call, target=target, awaitPromise=False)
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    def click(self, x, y):
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        steps = [{"type": "pointerMove", "x": x, "y": y}, *presses]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self.ask("input.performActions", context=self.context, actions=[mouse])

    @classmethod
    @contextmanager
    def launch(cls, home):
        preferences = (f'user_pref("{name}", {value});\n' for name, value in NO_INTERNET.items())
        (home / "user.js").write_text("".join(preferences))
        command = [program("firefox-esr"), "--headless", "--no-remote", "--profile", home]
        with _running([*command, "--remote-debugging-port=0"], env=_at(home)):
            announced = home / "WebDriverBiDiServer.json"
            text = wait_for(lambda: announced.exists() and announced.read_text(), "Firefox")
            url = "ws://{ws_host}:{ws_port}/session".format(**json.loads(text))
            with connect(url, proxy=None) as socket:
                yield cls(socket)


class WebKit:
    def __init__(self, driver):
        self.driver, self.goto = driver, driver.get

    def run(self, function, argument=None):
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    def click(self, x, y):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    @classmethod
    @contextmanager
    def launch(cls, home):
        path = program("WebKitWebDriver")
        # WebKitGTK has no headless mode.
        xvfb = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
        with _running(xvfb, stdout=subprocess.PIPE, text=True) as screen:
            display = f":{screen.stdout.readline().strip()}"
            env = _at(home) | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
            service = webdriver.WebKitGTKService(path, env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                driver.set_window_size(PHONE["width"], PHONE["height"])
                yield cls(driver)


def _at(home):
    return os.environ | {"HOME": str(home)}


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
