from accounts import budget
from accounts.actions import mail
from accounts.periodic import periodic


@periodic(every=15)
@budget.job(lane="mail")  # A slow mail server gets one thread, and the alarms keep the rest.
def send_mail() -> None:
    mail.send_due()
