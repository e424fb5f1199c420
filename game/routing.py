from typing import Any

from channels.security.websocket import WebsocketDenier
from django.urls import re_path

from game.consumers.calls import CallsConsumer
from game.consumers.program import ProgramConsumer
from game.consumers.table import TableConsumer
from game.models.codes import CODE_PATTERN

_consumers: dict[str, Any] = {
    rf"^tables/(?P<code>{CODE_PATTERN})/socket/$": TableConsumer.as_asgi(),
    r"^inbox/socket/$": CallsConsumer.as_asgi(),
    r"^bot/socket/$": ProgramConsumer.as_asgi(),
    "": WebsocketDenier.as_asgi(),
}
websocket_urlpatterns: list[Any] = [re_path(route, app) for route, app in _consumers.items()]
