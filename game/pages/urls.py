from django.urls import include, path

from game.pages.catalogue import FAIRNESS, PAGES
from game.pages.table_rules import table_rules
from game.pages.views import check_record, home, show

# The site includes these again under each language's prefix. Links stay within the reader's copy.
public_pages = [
    path(page.route, check_record if page is FAIRNESS else show, {"page": page}, name=page.name)
    for page in PAGES
]

urlpatterns = [
    path("", home, name="home"),
    path("", include((public_pages, "pages"))),
    path("tables/<code:code>/rules/", table_rules, name="table_rules"),
]
