from django.urls import path

from game.inbox import views

urlpatterns = [
    path("inbox/", views.inbox_page, name="inbox"),
    path("inbox/latest/", views.latest, name="inbox_latest"),
    path("inbox/<int:pk>/open/", views.open_notice, name="open_notice"),
    path("inbox/<int:pk>/dismiss/", views.dismiss, name="dismiss_notice"),
]
