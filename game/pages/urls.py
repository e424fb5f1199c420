"""Included twice, with and without a language prefix. Links stay within the reader's instance."""

from django.urls import path

from game.pages.catalogue import PAGES
from game.pages.views import show

app_name = "pages"
urlpatterns = [path(page.route, show, {"page": page}, name=page.name) for page in PAGES]
