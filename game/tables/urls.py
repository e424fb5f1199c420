from django.urls import path

from game.tables.views import joining, lobby, table

urlpatterns = [
    path("play/quick/", joining.quick_play, name="quick_play"),
    path("play/practice/", joining.practise, name="practise"),
    path("tables/", lobby.table_list, name="table_list"),
    path("tables/new/", joining.new_table, name="new_table"),
    path("tables/<code:code>/", table.table, name="table"),
    path("tables/<code:code>/invitation.png", joining.picture, name="invitation_picture"),
    path("tables/<code:code>/join/", joining.join, name="join"),
    path("tables/<code:code>/solo/", joining.go_solo, name="go_solo"),
]
