import re


class Line:
    """Stands between a page and the server. It can go dead, lose frames or delay moves."""

    def __init__(self, page):
        self.dead = False
        self.delays_moves = False
        self.loses = ()  # the frames that start so
        self.sent = []
        self._delayed = []
        page.route_web_socket(re.compile("/socket/$"), self._connect)

    def deliver(self):
        self.delays_moves = False
        for server_side, text in self._delayed:
            server_side.send(text)

    def _connect(self, browser_side):
        if self.dead:
            return
        server_side = browser_side.connect_to_server()
        browser_side.on_message(lambda text: self.dead or self._send(server_side, text))
        server_side.on_message(lambda text: self.dead or self._receive(browser_side, text))

    def _receive(self, browser_side, text):
        if not text.startswith(self.loses):
            browser_side.send(text)

    def _send(self, server_side, text):
        self.sent.append(text)
        if self.delays_moves and '"move"' in text:
            self._delayed.append((server_side, text))
        else:
            server_side.send(text)
