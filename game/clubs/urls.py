from django.urls import include, path

from game.clubs import views

app_name = "clubs"

_of_one = [
    path("", views.club, name="page"),
    path("members/", views.members, name="members"),
    path("join/", views.join, name="join"),
    path("leave/", views.leave, name="leave"),
    path("report/", views.report, name="report"),
    path("remove-name/", views.remove_name, name="remove_name"),
    path("unlist/", views.keep_off_list, name="keep_off_list"),
    path("settings/", views.settings, name="settings"),
    path("evenings/new/", views.new_evening, name="new_evening"),
    path("evenings/add/", views.take_in, name="take_in"),
    path("evenings/remove/", views.take_out, name="take_out"),
    path("end-season/", views.end_season, name="end_season"),
    path("remove/", views.remove, name="remove"),
    path("let-back/", views.let_back, name="let_back"),
    path("hand-over/", views.hand_over, name="hand_over"),
    path("close/", views.close, name="close"),
]

urlpatterns = [
    path("clubs/", views.own_clubs, name="list"),
    path("clubs/new/", views.new, name="new"),
    path("clubs/<code:code>/", include(_of_one)),
    path("tournaments/<code:code>/again/", views.again, name="again"),
]
