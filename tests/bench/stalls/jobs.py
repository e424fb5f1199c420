"""The jobs, as a visitor or the passing of time would set them off on a running site."""

import time
import urllib.request
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple
from urllib.parse import urlencode

from tests.bench.site import Site
from tests.bench.stalls import scene

SECONDS_OF_A_LOOP = 5
READERS = 4  # at once
EVENINGS = 3

_CSRF_TOKEN = "x" * 32
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Span(NamedTuple):
    """By the monotonic clock, which a machine's processes share."""

    began: float
    ended: float
    counts: dict[str, int]


def fetch(url: str, session: str = "", form: Mapping[str, object] | None = None) -> tuple[str, int]:
    """Where it led, and how many bytes came."""
    cookies = f"csrftoken={_CSRF_TOKEN}; sessionid={session}"
    body = None if form is None else urlencode(form).encode()
    request = urllib.request.Request(url, body, {"Cookie": cookies, "X-CSRFToken": _CSRF_TOKEN})
    with _direct.open(request, timeout=60) as response:
        return response.url, sum(map(len, iter(partial(response.read, 2**16), b"")))


class Jobs:
    def __init__(self, site: Site, props: scene.Props) -> None:
        self._site, self._props = site, props

    def in_order(self) -> dict[str, Callable[[], Span]]:
        return {
            "nothing": self._nothing,
            **{
                f"purging_{count}_guests": partial(self._in_the_background, "forget_guests", count)
                for count in scene.GUESTS
            },
            "past_daily_matches": self._past_daily_matches,
            "the_experts_daily_match": partial(self._in_the_background, "begin_todays_match"),
            "pictures": partial(self._loop, self._props.pictures),
            "rules": partial(self._loop, ["/rules/", "/en/rules/"]),
            "download": self._download,
            "planning_evenings": self._planning_evenings,
        }

    def _nothing(self) -> Span:
        began = time.monotonic()
        time.sleep(SECONDS_OF_A_LOOP)
        return Span(began, time.monotonic(), {})

    def _in_the_background(self, cause: str, *arguments: int) -> Span:
        began, ended = self._site.call(f"{scene.__name__}.{cause}", *arguments)
        return Span(began, ended, {})

    def _past_daily_matches(self) -> Span:
        began = time.monotonic()
        for day, mode in self._props.past_matches:
            self._press("/play/daily/", self._props.guest, "/tables/", day=day, mode=mode)
        ended = time.monotonic()
        return Span(began, ended, {"opened": len(self._props.past_matches)})

    def _loop(self, paths: list[str]) -> Span:
        def read(_: int) -> int:
            requests = 0
            while time.monotonic() < began + SECONDS_OF_A_LOOP:
                fetch(self._site.url + paths[requests % len(paths)])
                requests += 1
            return requests

        began = time.monotonic()
        with ThreadPoolExecutor(READERS) as readers:
            requests = sum(readers.map(read, range(READERS)))
        return Span(began, time.monotonic(), {"requests": requests})

    def _download(self) -> Span:
        began = time.monotonic()
        size = self._press("/settings/data/", self._props.veteran, "/settings/data/")
        return Span(began, time.monotonic(), {"matches": scene.CAREER, "mb": size // 10**6})

    def _planning_evenings(self) -> Span:
        began, path = time.monotonic(), f"{self._props.club}evenings/new/"
        for number in range(EVENINGS):
            form = {"name": f"Cuma {number}", "mode": "ihaleli", "rounds": 3, "deals": 3}
            self._press(path, self._props.veteran, "/tournaments/", **form)
        return Span(began, time.monotonic(), {"evenings": EVENINGS})

    def _press(self, path: str, session: str, leads_to: str, **form: object) -> int:
        """A refusal costs the site nothing, and must not pass for the job."""
        url, size = fetch(self._site.url + path, session, form)
        if not url.startswith(self._site.url + leads_to):
            raise RuntimeError(f"{path} led to {url}.")
        return size
