from typing import Any

from django.core.handlers.asgi import ASGIHandler


class SyncViewsHandler(ASGIHandler):
    """Runs a view in one go with the middleware around it, since all are synchronous.

    Django's own handler goes back to the event loop between them, where the tables' sockets wait.
    """

    _middleware_chain: Any

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)
        # The outermost is asynchronous, and Django has just wrapped it for a synchronous server.
        self._middleware_chain = self._middleware_chain.awaitable
