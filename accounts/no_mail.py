"""A site that sends no mail says so, in place of every page that would promise a link."""

from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import SiteSettings

View = Callable[[HttpRequest], HttpResponse]


def needs_mail(view: View) -> View:
    @wraps(view)
    def answer(request: HttpRequest) -> HttpResponse:
        if settings.SENDS_MAIL:
            return view(request)
        return render(request, "account/no_mail.html", {"operator": SiteSettings.cached().operator})

    return answer
