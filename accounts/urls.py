"""allauth's routes, behind those of its views that we change or close to guests."""

from allauth.account import views as allauth
from django.urls import include, path, re_path

from accounts import views
from accounts.guests import members_only
from accounts.views import needs_mail

urlpatterns = [
    path("guest/", views.enter_as_guest, name="enter_as_guest"),
    path("login/", views.LoginView.as_view()),
    path("signup/", views.SignupView.as_view()),
    path("confirm-email/", needs_mail(views.awaiting_confirmation)),
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", views.ConfirmEmailView.as_view()),
    path("password/reset/", needs_mail(views.PasswordResetView.as_view())),
    path("password/reset/done/", needs_mail(allauth.password_reset_done)),
    path("email/", members_only(views.EmailView.as_view())),
    path("password/change/", members_only(allauth.password_change)),
    path("password/set/", members_only(allauth.password_set)),
    path("reauthenticate/", members_only(allauth.reauthenticate)),
    path("", include("allauth.urls")),
]
