"""Included twice, with and without a language prefix. Links stay within the reader's instance."""

from django.urls import path

from game.pages.catalogue import FAIRNESS, PAGES
from game.pages.views import check_record, show

app_name = "pages"
urlpatterns = [
    path(page.route, check_record if page is FAIRNESS else show, {"page": page}, name=page.name)
    for page in PAGES
]
