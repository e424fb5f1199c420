"""Every route of the URLconf, and the fields that its view reads."""

from contextlib import contextmanager
from typing import NamedTuple
from unittest import mock
from urllib.parse import quote

from django import forms
from django.http import QueryDict
from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize


class Route(NamedTuple):
    template: str
    parameters: tuple[str, ...]

    def path(self, values):
        return "/" + self.template % {name: quote(str(values[name]), safe="") for name in values}


def every_route():
    """Without the copies that differ only in their language prefix."""

    def walk(patterns, prefix):
        for each in patterns:
            regex = prefix + each.pattern.regex.pattern.removeprefix("^")
            if not isinstance(each, URLResolver):
                template, parameters = normalize(regex)[0]
                yield Route(template, tuple(parameters))
            elif each.namespace != "pages-by-language":
                yield from walk(each.url_patterns, regex)

    return list(dict.fromkeys(walk(get_resolver().url_patterns, "")))


@contextmanager
def fields_read():
    """Notes each name that is looked up in a query or a body, with its form's field if any."""
    read = {}
    get_item, get_list, clean = QueryDict.__getitem__, QueryDict.getlist, forms.BaseForm.full_clean

    def noting(method):
        def noted(data, name, *rest):
            read.setdefault(name, None)
            return method(data, name, *rest)

        return noted

    def note_form(form):
        if form.is_bound:
            read.update({form.add_prefix(name): field for name, field in form.fields.items()})
        clean(form)

    with (
        mock.patch.object(QueryDict, "__getitem__", noting(get_item)),
        mock.patch.object(QueryDict, "getlist", noting(get_list)),
        mock.patch.object(forms.BaseForm, "full_clean", note_form),
    ):
        yield read
