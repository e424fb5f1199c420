from accounts import budget
from accounts.periodic import periodic
from game.trouble import actions, watch


@periodic(every=5 * 60, at_start=True)
@budget.job(lane="purges")
def keep_watch() -> None:
    actions.refresh_mailbox()
    actions.mail_news()  # which had to wait, perhaps since before a restart
    actions.notify_of_unmailed()
    watch.look()
