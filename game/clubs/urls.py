from django.urls import include, path

from game.clubs.views import manager, members

app_name = "clubs"

_of_one = [
    path("", members.club, name="page"),
    path("members/", members.members, name="members"),
    path("join/", members.join, name="join"),
    path("leave/", members.leave, name="leave"),
    path("report/", members.report, name="report"),
    path("remove-name/", members.remove_name, name="remove_name"),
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
    path("clubs/", members.own_clubs, name="list"),
    path("clubs/new/", manager.new, name="new"),
    path("clubs/<code:code>/", include(_of_one)),
    path("tournaments/<code:code>/again/", manager.again, name="again"),
]
