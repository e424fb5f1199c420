"""The account pages, as a browser uses them."""

import re

PASSWORD = "demli-çay-77"
NEW_PASSWORD = "yeni-şifre-88"


def sign_up(client, name="İpek", email="ipek@example.com", query="", **more):
    fields = {"username": name, "email": email, "password1": PASSWORD, "password2": PASSWORD}
    return client.post(f"/accounts/signup/{query}", fields | more)


def log_in(client, login, password=PASSWORD, query=""):
    return client.post(f"/accounts/login/{query}", {"login": login, "password": password})


def link_in(mail):
    return re.search(r"http://testserver(\S+)", mail.body)[1]


def ask_for_reset(client, address):
    return client.post("/accounts/password/reset/", {"email": address})


def reset_by(client, mail):
    form_url = client.get(link_in(mail)).url
    return client.post(form_url, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})


def ask_for_address(client, address):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client.post("/accounts/email/", {"email": address, "action_add": ""}, follow=True)


def code_in(mail):
    return re.search(r"^[A-Z]{4}-[A-Z]{4}", mail.body, re.MULTILINE)[0]


def sign_up_by_code(client, name="İpek", email="ipek@example.com", query=""):
    return client.post(f"/accounts/signup/{query}", {"username": name, "email": email, "code": ""})


def confirm(client, code, query=""):
    return client.post(f"/accounts/confirm-code/{query}", {"code": code})


def log_in_by_code(client, outbox, email="ipek@example.com", query=""):
    page = client.post(f"/accounts/login/code/{query}", {"email": email}).url
    return client.post(page, {"code": code_in(outbox[-1])})
