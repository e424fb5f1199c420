from django.urls import include, path
from django.views.generic import TemplateView

from game.push import views

pages = [
    path("push/", views.preferences, name="preferences"),
    path("push/key/", views.key, name="key"),
    path("push/subscribe/", views.subscribe, name="subscribe"),
    path("push/unsubscribe/", views.unsubscribe, name="unsubscribe"),
    path("push/answer/", views.answer, name="answer"),
    path("push/offer/", views.offer, name="offer"),
    path("offline/", TemplateView.as_view(template_name="push/offline.html"), name="offline"),
]

urlpatterns = [path("", include((pages, "push")))]
