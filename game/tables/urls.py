from django.urls import path

from game.tables.views import lobby, offers, table

urlpatterns = [
    path("play/quick/", table.quick_play, name="quick_play"),
    path("play/practice/", table.practise, name="practise"),
    path("tables/all/", lobby.all_tables, name="all_tables"),
    path("tables/new/", table.new_table, name="new_table"),
    path("tables/<code:code>/", table.table, name="table"),
    path("tables/<code:code>/invitation.png", table.picture, name="invitation_picture"),
    path("tables/<code:code>/join/", table.join, name="join"),
    path("tables/<code:code>/go-over/", offers.go_over, name="go_over"),
    path("tables/<code:code>/solo/", table.go_solo, name="go_solo"),
]
