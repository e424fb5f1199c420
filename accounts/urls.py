"""allauth's routes, behind those of its views that we change or close to guests."""

from allauth.account import views as allauth
from allauth.mfa.base import views as mfa
from allauth.mfa.recovery_codes import views as recovery
from allauth.mfa.totp import views as totp
from allauth.mfa.webauthn import views as webauthn
from allauth.socialaccount.providers.apple import views as apple
from allauth.socialaccount.providers.openid_connect import views as openid
from allauth.socialaccount.views import connections
from django.urls import include, path, re_path

from accounts import codes, logins, passkeys, social, views
from accounts.guests import guest_as_visitor, members_only
from accounts.proof_of_work import asked_in_a_rush
from accounts.second_factor import guards_factors
from accounts.social import at_provider
from accounts.views import needs_mail

factors = [
    path("", members_only(mfa.index), name="mfa_index"),
    path("authenticate/", guest_as_visitor(mfa.authenticate), name="mfa_authenticate"),
    path("reauthenticate/", members_only(mfa.reauthenticate), name="mfa_reauthenticate"),
    path("totp/activate/", guards_factors(totp.activate_totp), name="mfa_activate_totp"),
    path("totp/deactivate/", guards_factors(totp.deactivate_totp), name="mfa_deactivate_totp"),
    path(
        "recovery-codes/",
        guards_factors(recovery.view_recovery_codes),
        name="mfa_view_recovery_codes",
    ),
    path(
        "recovery-codes/generate/",
        guards_factors(recovery.generate_recovery_codes),
        name="mfa_generate_recovery_codes",
    ),
    path(
        "recovery-codes/download/",
        guards_factors(recovery.download_recovery_codes),
        name="mfa_download_recovery_codes",
    ),
    path("webauthn/", members_only(webauthn.list_webauthn), name="mfa_list_webauthn"),
    path("webauthn/add/", guards_factors(passkeys.AddView.as_view()), name="mfa_add_webauthn"),
    path(
        "webauthn/reauthenticate/",
        members_only(webauthn.reauthenticate_webauthn),
        name="mfa_reauthenticate_webauthn",
    ),
    path(
        "webauthn/keys/<int:pk>/remove/",
        guards_factors(passkeys.RemoveView.as_view()),
        name="mfa_remove_webauthn",
    ),
    path("webauthn/login/", guest_as_visitor(webauthn.login_webauthn), name="mfa_login_webauthn"),
    path("webauthn/signup/", passkeys.sign_up, name="mfa_signup_webauthn"),
]

providers = [
    path("linked/", members_only(connections), name="socialaccount_connections"),
    path(
        "linked/signup/", asked_in_a_rush(social.SignupView.as_view()), name="socialaccount_signup"
    ),
    path("oidc/<slug:provider_id>/login/", at_provider(openid.login), name="openid_connect_login"),
    path(
        "oidc/<slug:provider_id>/login/callback/",
        at_provider(openid.callback),
        name="openid_connect_callback",
    ),
    path("apple/login/", at_provider(apple.oauth2_login), name="apple_login"),
    path("apple/login/callback/", at_provider(apple.oauth2_callback), name="apple_callback"),
    path(
        "apple/login/callback/finish/",
        at_provider(apple.oauth2_finish_login),
        name="apple_finish_callback",
    ),
]

urlpatterns = [
    path("guest/", views.enter_as_guest, name="enter_as_guest"),
    path("login/", views.LoginView.as_view()),
    path("login/code/", needs_mail(guest_as_visitor(allauth.request_login_code))),
    path("login/code/confirm/", needs_mail(guest_as_visitor(codes.ConfirmLoginCodeView.as_view()))),
    path("confirm-code/", needs_mail(codes.confirm_address), name="confirm_address"),
    path("signup/", asked_in_a_rush(views.SignupView.as_view())),
    path("confirm-email/", needs_mail(views.awaiting_confirmation)),
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", views.ConfirmEmailView.as_view()),
    path("password/reset/", needs_mail(views.PasswordResetView.as_view())),
    path("password/reset/done/", needs_mail(allauth.password_reset_done)),
    path("email/", members_only(views.EmailView.as_view())),
    path("password/change/", members_only(allauth.password_change)),
    path("password/set/", members_only(allauth.password_set)),
    path("reauthenticate/", members_only(allauth.reauthenticate)),
    path("reauthenticate/code/", members_only(allauth.request_reauthentication_code)),
    path("reauthenticate/code/confirm/", members_only(allauth.confirm_reauthentication_code)),
    path("sessions/", logins.page, name="usersessions_list"),
    path("", include("allauth.account.urls")),
    path("2fa/", include(factors)),
    path("", include(providers)),
]
