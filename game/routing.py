from typing import Any

from channels.security.websocket import WebsocketDenier
from django.urls import re_path

from game import features
from game.codes import CODE_PATTERN
from game.sockets.table import TableConsumer

_consumers: dict[str, Any] = {rf"^tables/(?P<code>{CODE_PATTERN})/socket/$": TableConsumer}
for consumers in features.modules("consumers"):
    _consumers |= consumers.ROUTES
_consumers[""] = WebsocketDenier

websocket_urlpatterns: list[Any] = [
    re_path(route, consumer.as_asgi()) for route, consumer in _consumers.items()
]
