from django.urls import path, register_converter
from django.urls.converters import StringConverter

from game.models.codes import CODE_PATTERN
from game.views import joining, lobby, table


class CodeConverter(StringConverter):
    regex = CODE_PATTERN


register_converter(CodeConverter, "code")

urlpatterns = [
    path("", lobby.home, name="home"),
    path("play/quick/", joining.quick_play, name="quick_play"),
    path("play/practice/", joining.practise, name="practise"),
    path("tables/", lobby.table_list, name="table_list"),
    path("tables/new/", joining.new_table, name="new_table"),
    path("tables/<code:code>/", table.table, name="table"),
    path("tables/<code:code>/join/", joining.join, name="join"),
    path("tables/<code:code>/solo/", joining.go_solo, name="go_solo"),
    path("matches/<code:code>/record/", table.record, name="record"),
]
