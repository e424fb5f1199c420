import json

from tests.browser.line import Line


class Cheat(Line):
    """A server that tells one browser something else than what the real one says."""

    def __init__(self, page, view=None, salt=None):
        """`view` changes each view in place. `salt` gives another for the browser's, or None."""
        self._change_view, self._change_salt = view, salt
        super().__init__(page)

    def _send(self, server_side, text):
        message = json.loads(text)
        if message["type"] == "salt" and self._change_salt:
            message["salt"] = self._change_salt(message["salt"])
            if message["salt"] is None:
                return
        super()._send(server_side, json.dumps(message))

    def _receive(self, browser_side, text):
        frame = json.loads(text)
        if frame["type"] == "match" and self._change_view:
            self._change_view(frame["view"])
        super()._receive(browser_side, json.dumps(frame))
