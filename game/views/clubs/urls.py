from django.urls import include, path

from game.views.clubs import buttons, manager, pages

app_name = "clubs"

_of_one = [
    path("", pages.club, name="page"),
    path("members/", pages.members, name="members"),
    path("join/", buttons.join, name="join"),
    path("leave/", buttons.leave, name="leave"),
    path("report/", buttons.report, name="report"),
    path("remove-name/", buttons.remove_name, name="remove_name"),
    path("settings/", manager.settings, name="settings"),
    path("evenings/new/", manager.new_evening, name="new_evening"),
    path("evenings/add/", manager.take_in, name="take_in"),
    path("evenings/remove/", manager.take_out, name="take_out"),
    path("end-season/", manager.end_season, name="end_season"),
    path("remove/", manager.remove, name="remove"),
    path("let-back/", manager.let_back, name="let_back"),
    path("hand-over/", manager.hand_over, name="hand_over"),
    path("close/", manager.close, name="close"),
]

urlpatterns = [
    path("clubs/", pages.own_clubs, name="list"),
    path("clubs/new/", manager.new, name="new"),
    path("clubs/<code:code>/", include(_of_one)),
    path("tournaments/<code:code>/again/", manager.again, name="again"),
]
