from django.urls import path

from game.farming import views
from game.moderation.views.access import staff_only

app_name = "farming"
urlpatterns = [
    path("staff/rings/", staff_only(views.rings), name="rings"),
    path("staff/rings/<int:pk>/", staff_only(views.ring), name="ring"),
    path("staff/rings/<int:pk>/remedy/", staff_only(views.remedy), name="remedy"),
    path("staff/members/<name>/boards/", staff_only(views.boards), name="boards"),
]
