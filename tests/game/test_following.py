"""Whatever holds a member follows what happens to them: each event, crossed with each place.

The subject sits at the host's table, waits for a seat at another, has chatted, has sent the host a
notice, plays in a tournament, and won a club's closed season. A member is also the host's friend,
runs that club and that tournament, and has a bot account at the table.

Each place is looked at as the host sees it. `named` is under the name that they have now, `account`
under that of the account to which a guest logged in, and `-` says that nothing of them is there.
"""

import re
from datetime import timedelta
from urllib.parse import unquote

import pytest
from django.test import Client
from django.utils import timezone

from accounts.actions import guests
from accounts.models import BotAccount, Member
from game.bot_accounts import actions as bot_accounts
from game.bot_accounts.actions import invite
from game.challenges.actions import ChallengePlayed
from game.chat import actions as chat
from game.clubs.models import Club
from game.friends import actions as friends
from game.inbox import actions as inbox
from game.moderation.actions import names, verdicts
from game.sockets import updates
from game.sockets.updates.chat import Listener, histories
from game.tables.actions import departure, seating
from game.tournaments.models import Tournament
from tests.support.accounts import PASSWORD, log_in, sign_up
from tests.support.clubs import new_club, past_evening
from tests.support.pages import words
from tests.support.push import PushService, send_calls
from tests.support.tables import running_table, waiting_table
from tests.support.tournaments import new_tournament

TABLE = """
who    event            seat  queue chat  notice friend    club    tournament season bot
member nothing          named named named named  invitable manager organiser  named  seated
member name_taken       named named named named  invitable manager organiser  named  seated
member name_chosen      named named named named  invitable manager organiser  named  seated
member name_given_back  named named named named  invitable manager organiser  named  seated
member banned_for_a_day -     -     named named  listed    manager named      named  stopped
member banned_for_good  -     -     named named  listed    named   -          named  stopped
member ban_lifted       -     -     named named  invitable named   -          named  idle
member blocked          named named -     -      -         manager organiser  named  seated
member deleted          -     -     -     -      -         -       -          former -
guest  nothing          named named named named  -         named   named      named  -
guest  signs_up         named named named named  -         named   named      named  -
guest  logs_in          -     -     named named  -         named   account    named  -
guest  logs_out         -     -     named named  -         named   -          named  -
guest  banned_for_good  -     -     named named  -         named   -          named  -
guest  ban_lifted       -     -     named named  -         named   -          named  -
guest  blocked          named named -     -      -         named   named      named  -
guest  purged           -     -     -     -      -         -       -          former -
"""
HEAD, *ROWS = (line.split() for line in TABLE.strip().splitlines())
PLACES = HEAD[2:]

# Push: whom the host's phone is told of, and whether the subject's own is still called.
CALLS = """
who    event            call  device
member nothing          named called
member name_taken       named called
member name_chosen      named called
member name_given_back  named called
member banned_for_a_day named -
member banned_for_good  named -
member ban_lifted       named -
member blocked          -     called
member deleted          -     -
guest  nothing          named called
guest  signs_up         named -
guest  logs_in          named -
guest  logs_out         named -
guest  banned_for_good  named -
guest  ban_lifted       named -
guest  blocked          -     called
guest  purged           -     -
"""


class World:
    def __init__(self, who, new_member, moderator):
        is_member = who == "member"
        self.subject = subject = (
            Member.objects.create_user("Kaba") if is_member else guests.create()
        )
        self.host, self.moderator, self.first_name = new_member(), moderator, subject.username
        self.own_browser, self.browser = Client(), Client(headers={"accept-language": "en"})
        self.own_browser.force_login(subject)
        self.browser.force_login(self.host)

        self.table = waiting_table([self.host, subject])
        self.awaited = running_table([new_member()])
        seating.wait_for_seat(self.awaited.pk, subject)
        chat.send_emoji(self.table.pk, subject, "👍")
        inbox.notify(self.host, ChallengePlayed(10, 20), about="a match", sender=subject)

        leader, follower = (subject, self.host) if is_member else (self.host, subject)
        self.club = new_club(leader, [follower])
        past_evening(self.club, [subject, self.host])
        Club.objects.update(season=2)
        self.tournament = new_tournament(leader, [self.host, subject])
        if is_member:
            friends.ask(self.host, subject)
            friends.accept(subject, self.host)
            bot_accounts.create(subject, "Şahin")
            invite(self.table.pk, self.host, "Şahin")

    @property
    def now(self):
        """The subject as they are now. None if they are gone."""
        return Member.objects.filter(pk=self.subject.pk).first()

    def among(self, shown):
        """Any name that should not be there is given as it is, and so matches no cell."""
        known = {self.now and self.now.username: "named", "Hesap": "account"}
        others = set(shown) - {self.host.username, "Bot-Şahin", None}
        return " ".join(sorted(known.get(name, name) for name in others)) or "-"

    def profiles_on(self, path):
        """The names of the members to whom a page links. No link may be dead."""
        page = self.browser.get(path).text
        links = set(re.findall(r'href="(/players/[^/"]+/)"', page))
        assert [link for link in links if self.browser.get(link).status_code != 200] == []
        return [unquote(link.split("/")[2]) for link in links]


class Events(World):
    def nothing(self):
        pass

    def name_taken(self):
        self.taken = verdicts.sanction(self.moderator, self.now, "rename", "Kaba", None)
        chat.send_emoji(self.table.pk, self.subject, "👍")  # as their open socket knows them

    def name_chosen(self):
        self.name_taken()
        names.choose(self.now, "Kibar")

    def name_given_back(self):
        self.name_taken()
        verdicts.lift(self.moderator, self.taken)
        assert self.now.username == self.first_name

    def banned_for_a_day(self):
        verdicts.sanction(self.moderator, self.now, "ban", "Hile", timedelta(days=1))

    def banned_for_good(self):
        return verdicts.sanction(self.moderator, self.now, "ban", "Hile", None)

    def ban_lifted(self):
        verdicts.lift(self.moderator, self.banned_for_good())

    def blocked(self):
        chat.set_block(self.host, self.first_name, "block")

    def deleted(self):
        departure.delete_account(self.now)

    def signs_up(self):
        sign_up(self.own_browser, "Yeni")
        assert self.now.username == "Yeni"

    def logs_in(self):
        Member.objects.create_user("Hesap", password=PASSWORD)
        log_in(self.own_browser, "Hesap")

    def logs_out(self):
        self.own_browser.post("/accounts/logout/")

    def purged(self):
        Member.objects.filter(pk=self.subject.pk).update(
            seen_at=timezone.now() - guests.KEPT_FOR * 2
        )
        departure.purge()


class Places:
    def __init__(self, world):
        self.world, self.among, self.browser = world, world.among, world.browser

    def _seated(self):
        seats = updates.snapshot(self.world.table.code).table.view.seats
        return [seat.name for seat in seats if seat]

    def seat(self):
        return self.among(self._seated())

    def queue(self):
        return self.among(updates.snapshot(self.world.awaited.code).table.view.next_up)

    def chat(self):
        listener = Listener(self.world.table.pk, self.world.host.pk)
        lines = histories([listener])[listener].chat.lines
        return self.among(line.name for line in lines if line.member_id)

    def notice(self):
        told = words(self.browser.get("/inbox/"))
        senders = re.findall(r"(\S+) (?:took up your challenge|is now your friend)", told)
        return self.among(senders + self.world.profiles_on("/inbox/"))

    def friend(self):
        if (listed := self.among(self.world.profiles_on("/friends/"))) != "named":
            return listed
        path = f"{self.world.now.get_absolute_url()}invite/"
        is_accepted = self.browser.post(path, headers={"accept": "application/json"}).json()["ok"]
        [card] = self.browser.get("/friends/").context["friends"]
        assert is_accepted == (
            path in self.browser.get("/friends/").text or card.status == "here" or card.is_invited
        )
        return "invitable" if is_accepted else "listed"

    def club(self):
        club = Club.objects.get()
        listed = self.among(self.world.profiles_on(f"{club.get_absolute_url()}members/"))
        return self._unless_in_charge(listed, club.manager, "manager")

    def tournament(self):
        tournament = Tournament.objects.open().get(pk=self.world.tournament.pk)
        playing = self.among(str(entrant) for entrant in tournament.entrants.playing())
        return self._unless_in_charge(playing, tournament.organiser, "organiser")

    def _unless_in_charge(self, listed, in_charge, title):
        assert in_charge in (self.world.host, self.world.subject), "somebody must be able to run it"
        return title if (listed, in_charge) == ("named", self.world.subject) else listed

    def season(self):
        page = self.browser.get(self.world.club.get_absolute_url(), {"season": 1})
        champion, second = re.search(
            "Season points 1 (.+?) Evenings.*? 2 2 (.+?) Evenings", words(page)
        ).groups()
        assert second == self.world.host.username
        return "former" if champion == "Former member" else self.among([champion])

    def bot(self):
        if not BotAccount.objects.exists():
            return "-"
        if "Bot-Şahin" in self._seated():
            return "seated"
        return "idle" if BotAccount.objects.allowed_to_play().exists() else "stopped"


@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row[0]}-{row[1]}")
def test_every_place_follows(row, new_member, moderator, clock, django_capture_on_commit_callbacks):
    who, event, *cells = row
    world = Events(who, new_member, moderator)
    with django_capture_on_commit_callbacks(execute=True):
        getattr(world, event)()
    places = Places(world)
    assert {place: getattr(places, place)() for place in PLACES} == dict(
        zip(PLACES, cells, strict=True)
    )


@pytest.mark.parametrize(
    "row", CALLS.strip().splitlines()[1:], ids=lambda row: "-".join(row.split()[:2])
)
def test_calls_follow(
    row, new_member, moderator, clock, settings, django_capture_on_commit_callbacks
):
    who, event, *cells = row.split()
    world = Events(who, new_member, moderator)
    with PushService() as service:
        settings.PUSH_SERVICES = [service.origin]
        phones = service.new_device(), service.new_device()
        for phone, browser in zip(phones, (world.browser, world.own_browser), strict=True):
            # It is day there.
            browser.post("/push/subscribe/?zone=Asia/Tokyo", phone.subscription, "application/json")
        inbox.notify(world.subject, ChallengePlayed(10, 20), about="a match", sender=new_member())
        with django_capture_on_commit_callbacks(execute=True):
            getattr(world, event)()
        send_calls()
    told = [push.message["title"] for push in phones[0].pushes if "ticket" in push.message]
    assert [
        world.among(title.split()[0] for title in told),
        "called" if phones[1].pushes else "-",
    ] == cells
