from django.urls import URLPattern, include, path

from game.moderation.views import conduct, log, members, reports, tables, words
from game.moderation.views.access import View, staff_only


def _guarded(route: str, view: View, name: str, *permissions: str) -> URLPattern:
    return path(route, staff_only(view, *permissions), name=name)


_staff = [
    _guarded("", reports.queue, "queue"),
    _guarded("reports/<int:pk>/judge/", reports.judge, "judge"),
    _guarded("reports/<int:pk>/reopen/", reports.reopen, "reopen"),
    _guarded("appeals/", reports.appeals, "appeals"),
    _guarded("appeals/<int:pk>/answer/", reports.answer, "answer"),
    _guarded("members/", members.find, "members"),
    _guarded("members/<name>/", members.member, "member"),
    _guarded("members/<name>/sanction/", members.sanction, "sanction"),
    _guarded("members/<name>/adjust/", members.adjust, "adjust", "ledger.adjust_wallet"),
    _guarded("members/<name>/reset/", members.reset_link, "reset_link", "accounts.change_member"),
    _guarded("sanctions/<int:pk>/lift/", members.lift, "lift"),
    _guarded("chat/", tables.search, "search"),
    _guarded("chat/<int:pk>/", tables.line, "line"),
    _guarded("chat/<int:pk>/delete/", tables.delete, "delete_line"),
    _guarded("chat/<int:pk>/restore/", tables.restore, "restore_line"),
    _guarded("tables/", tables.live, "tables"),
    _guarded("tables/<code:code>/", tables.follow, "table"),
    _guarded("matches/<code:code>/cancel/", tables.cancel, "cancel", "game.cancel_match"),
    _guarded("words/", words.words, "words"),
    _guarded("words/<int:pk>/remove/", words.remove, "remove_word"),
    _guarded("log/", log.log, "log"),
]

urlpatterns = [
    path("players/<name>/report/", conduct.report, name="report_member"),
    path("players/<name>/block/", conduct.block, name="block"),
    path("warnings/<int:pk>/read/", conduct.read_warning, name="read_warning"),
    path("sanctions/", conduct.sanctions, name="sanctions"),
    path("sanctions/<int:pk>/appeal/", conduct.appeal, name="appeal"),
    path("sanctions/name/", conduct.choose_name, name="choose_name"),
    path("staff/", include((_staff, "staff"))),
]
