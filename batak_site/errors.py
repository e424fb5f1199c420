"""How bad requests and outages are answered and logged."""

import codecs
import logging
from collections.abc import Callable
from http import HTTPStatus

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from game import outages

Handler = Callable[[HttpRequest], HttpResponseBase]


def utf8_only(get_response: Handler) -> Handler:
    """Django refuses a form in another charset too, but its error page then trips over it."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if declared := request.encoding:
            request.encoding = "utf-8"
            if codecs.lookup(declared).name != "utf-8":
                raise BadRequest("Requests must be in UTF-8.")
        return get_response(request)

    return middleware


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django's own error views read the form for its CSRF token, and fail on a malformed one."""
    return render(request, "400.html", status=400)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return render(request, "404.html", status=404)


class TracesOnlyForBugs(logging.Filter):
    """An outage or a client's bad request takes one line, so a stack trace always means a bug."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        status = getattr(record, "status_code", HTTPStatus.INTERNAL_SERVER_ERROR)
        if isinstance(error, outages.OUTAGES):
            first_line = record.getMessage().partition("\n")[0]
            record.msg, record.args = "%s (%s)", (first_line, outages.summary(error))
            record.exc_info = None
        elif status < HTTPStatus.INTERNAL_SERVER_ERROR:
            record.exc_info = None
        return True
