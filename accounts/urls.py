"""allauth's routes, behind those of its views that we change."""

from django.urls import include, path, re_path

from accounts import views

urlpatterns = [
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", views.ConfirmEmailView.as_view()),
    path("", include("allauth.urls")),
]
