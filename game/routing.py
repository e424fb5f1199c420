from typing import Any

from channels.security.websocket import WebsocketDenier
from django.urls import re_path

from game import features

_consumers: dict[str, Any] = {
    route: consumer
    for routing in features.modules("routing")
    for route, consumer in routing.CONSUMERS.items()
} | {"": WebsocketDenier}
websocket_urlpatterns: list[Any] = [
    re_path(route, consumer.as_asgi()) for route, consumer in _consumers.items()
]
