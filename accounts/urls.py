"""allauth's routes, behind those of its views that we change or close to guests."""

from allauth.account import views as allauth
from allauth.mfa.base import views as mfa
from allauth.mfa.recovery_codes import views as recovery
from allauth.mfa.totp import views as totp
from allauth.mfa.webauthn import views as webauthn
from django.urls import include, path, re_path

from accounts import views
from accounts.guests import guest_as_visitor, members_only
from accounts.views import needs_mail

factors = [
    path("", members_only(mfa.index), name="mfa_index"),
    path("authenticate/", guest_as_visitor(mfa.authenticate), name="mfa_authenticate"),
    path("reauthenticate/", members_only(mfa.reauthenticate), name="mfa_reauthenticate"),
    path("totp/activate/", members_only(totp.activate_totp), name="mfa_activate_totp"),
    path("totp/deactivate/", members_only(totp.deactivate_totp), name="mfa_deactivate_totp"),
    path(
        "recovery-codes/",
        members_only(recovery.view_recovery_codes),
        name="mfa_view_recovery_codes",
    ),
    path(
        "recovery-codes/generate/",
        members_only(recovery.generate_recovery_codes),
        name="mfa_generate_recovery_codes",
    ),
    path(
        "recovery-codes/download/",
        members_only(recovery.download_recovery_codes),
        name="mfa_download_recovery_codes",
    ),
    path("webauthn/", members_only(webauthn.list_webauthn), name="mfa_list_webauthn"),
    path("webauthn/add/", members_only(webauthn.add_webauthn), name="mfa_add_webauthn"),
    path(
        "webauthn/reauthenticate/",
        members_only(webauthn.reauthenticate_webauthn),
        name="mfa_reauthenticate_webauthn",
    ),
]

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
    path("", include("allauth.account.urls")),
    path("2fa/", include(factors)),
]
