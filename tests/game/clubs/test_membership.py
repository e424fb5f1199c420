import json

import pytest
from django.utils.html import escape

from accounts.actions import guests
from accounts.models import Member, StaffAction
from game.chat import actions as chat
from game.clubs import actions as clubs
from game.clubs.models import MOST_JOINED, MOST_MEMBERS, MOST_RUN, Club, Membership
from game.inbox.models import Notice
from game.moderation.models import Report
from game.tables.actions import departure
from game.tournaments.models import Tournament
from tests.support.clubs import new_club, past_evening, planned_evening
from tests.support.pages import download, words


def roll(club):
    return [each.member for each in club.memberships.current().order_by("pk")]


def test_a_name_is_tidied_stays_text_and_founds_one_club(browser_of, new_member):
    browser, name = browser_of(founder := new_member()), "<b>İş</b> & Çay"
    for _ in range(2):
        page = browser.post("/clubs/new/", {"name": f" {name}\u202e "}, follow=True)
    assert roll(Club.objects.get(name=name)) == [founder]
    for path in ("", "members/", "settings/", "evenings/new/"):
        html = browser.get(f"{page.request['PATH_INFO']}{path}").text
        assert (escape(name) in html, name in html) == (True, False)


@pytest.mark.parametrize("name", ["\u200e", "x" * 61, "Siktir Lokali"], ids=str.__len__)
def test_a_bad_name_is_refused_and_kept_in_the_form(moderator, browser_of, press, club, name):
    manager = club.manager
    for page in (
        browser_of(manager).post("/clubs/new/", {"name": name}),
        press(manager, "settings", name=name),
    ):
        assert (list(page.context["form"].errors), name in page.text) == (["name"], True)
    assert Club.objects.get().name == club.name


def test_joining_and_leaving_twice_is_as_once(press, club, members, new_member):
    newcomer = new_member()
    for _ in range(2):
        press(newcomer, "join")
        press(members[1], "leave")
    assert roll(club) == [members[0], *members[2:], newcomer]
    assert "needs its manager" in words(press(members[0], "leave"))


def test_a_visitor_or_a_guest_is_led_to_sign_up_and_back(browser_of, press, club, members):
    for who in (None, guests.create()):
        page = browser_of(who).get(club.get_absolute_url())
        assert f"/accounts/signup/?next=%2Fclubs%2F{club.code}%2F" in page.text
        assert press(who, "join").request["PATH_INFO"].startswith("/accounts/")
    assert roll(club) == members


@pytest.mark.parametrize("how", ["shut", "removed"])
def test_one_who_is_kept_out_finds_no_link_to_an_evening_and_no_way_in(
    browser_of, press, club, members, new_member, how
):
    evening, path = planned_evening(club), club.get_absolute_url()
    if how == "shut":
        press(members[0], "settings", name=club.name)
    else:
        press(members[0], "remove", member=f" {members[1].username.upper()}")
    outsider = new_member() if how == "shut" else members[1]
    press(outsider, "leave")
    assert "You cannot join" in words(press(outsider, "join"))
    assert evening.code not in browser_of(outsider).get(path).text
    assert club.code not in browser_of(outsider).get(evening.get_absolute_url()).text
    assert browser_of(outsider).get(f"{path}members/").url == path
    assert evening.code in browser_of(members[2]).get(path).text

    press(members[0], "settings", name=club.name, is_open="on")
    press(members[0], "let-back", member=outsider.username)
    press(outsider, "join")
    assert roll(club)[-1] == outsider


def test_one_whom_the_manager_blocks_cannot_join(press, club, new_member):
    chat.set_block(club.manager, (pest := new_member()).username, "block")
    assert "You cannot join" in words(press(pest, "join"))


def test_only_the_manager_manages(press, club, members):
    evening = past_evening(club, members)
    fields = {"member": members[2].username, "tournament": evening.code, "name": "Benim"}
    buttons = ("remove", "let-back", "hand-over", "close", "end-season", "evenings/add")
    for button in (*buttons, "evenings/remove", "settings", "evenings/new", "remove-name"):
        page = press(members[1], button, **fields)
        assert page.status_code == 403 or "Only the club's manager" in words(page), button
    now = Club.objects.get()
    assert (now.name, now.manager, now.season) == (club.name, members[0], 1)
    assert (roll(club), club.evenings.count()) == (members, 1)


def test_a_club_is_handed_only_to_one_of_its_members(press, club, members, new_member):
    assert "Choose a member" in words(press(members[0], "hand-over", member=new_member().username))
    press(members[0], "hand-over", member=members[1].username)
    press(members[0], "leave")
    assert (Club.objects.get().manager, roll(club)) == (members[1], members[1:])
    assert [notice.words for notice in members[1].notices.all()] != []


def test_closing_leaves_the_evenings(press, club, members):
    past_evening(club, members)
    assert "This club has closed" in words(press(members[0], "close"))
    assert (Club.objects.count(), Tournament.objects.count()) == (0, 1)


def test_each_limit_is_stated(browser_of, press, club, members, new_member):
    for number in range(MOST_RUN):
        new_club(members[1], name=f"Kulüp {number}")
    page = browser_of(members[1]).post("/clubs/new/", {"name": "Bir daha"})
    assert f"You can run {MOST_RUN} clubs" in words(page)
    assert "runs fewer" in words(press(members[0], "hand-over", member=members[1].username))

    busy = new_member()
    for other in Club.objects.bulk_create(Club(manager=members[2]) for _ in range(MOST_JOINED)):
        clubs.join(other.pk, busy)
    assert f"You can be in {MOST_JOINED} clubs" in words(press(busy, "join"))

    crowd = (Member(username=f"k{n}", name_key=f"k{n}") for n in range(MOST_MEMBERS - 4))
    crowd = Member.objects.bulk_create(crowd)
    Membership.objects.bulk_create(Membership(club=club, member=member) for member in crowd)
    assert f"has {MOST_MEMBERS} members" in words(press(new_member(), "join"))


def test_a_name_is_reported_against_its_author_and_staff_remove_it(press, club, members, moderator):
    press(members[0], "hand-over", member=members[1].username)
    press(members[2], "report")
    report = Report.objects.get()
    assert (report.subject, report.title) == (members[0], club.name)
    for _ in range(2):
        assert club.name not in press(moderator, "remove-name").text
    assert StaffAction.objects.get().member == members[0]


def test_the_download_has_a_members_clubs(browser_of, club, members):
    own, other = (json.loads(download(browser_of(member))) for member in members[:2])
    assert [row["name"] for row in own["clubs_managed_or_named"]] == [club.name]
    assert other["clubs_managed_or_named"] == []
    assert [row["code"] for row in other["clubs_joined"]] == [club.code]


def test_a_deleted_managers_club_passes_on_without_the_name_and_closes_with_the_last(
    browser_of, club, members
):
    past_evening(club, members)
    clubs.remove(club.pk, members[0], members[1])
    departure.delete_account(members[0])
    now, page = Club.objects.get(), browser_of(members[2]).get(club.get_absolute_url())
    assert (now.manager, now.name, "has no name" in words(page)) == (members[2], "", True)
    assert [line.points for line, _ in page.context["lines"]] == [4, 3, 2, 1]
    for member in members[2:]:
        departure.delete_account(member)
    assert not Club.objects.exists()


def test_one_who_is_removed_or_let_back_is_told(browser_of, press, club, members):
    browser, name = browser_of(members[1]), members[1].username
    press(members[0], "remove", member=name)
    assert "has removed you from it" in words(browser.get("/inbox/"))
    assert "The manager has removed you" in words(browser.get(club.get_absolute_url()))
    press(members[0], "let-back", member=name)
    inbox = words(browser.get("/inbox/"))
    assert ("lets you join again" in inbox, "removed you from it" in inbox) == (True, False)


def test_a_closed_clubs_members_are_told_and_its_pages_say_so(browser_of, press, club, members):
    press(members[0], "hand-over", member=members[1].username)
    press(members[1], "hand-over", member=members[0].username)
    press(members[0], "close")
    browser, path = browser_of(members[1]), club.get_absolute_url()
    assert "has closed a club" in words(browser.get("/inbox/"))
    assert not Notice.objects.filter(url=path).exists()
    pages = [browser.get(path + page) for page in ("", "members/", "settings/", "evenings/new/")]
    for page in (*pages, press(members[1], "join"), press(members[1], "leave")):
        assert (page.status_code, "It has closed" in words(page)) == (404, True)


def test_a_former_managers_pages_lead_to_the_club(press, club, members):
    past = past_evening(club, members)
    press(members[0], "hand-over", member=members[1].username)
    for stale in ("settings", "evenings/new", "evenings/add", "remove"):
        page = press(members[0], stale, member=members[2].username, tournament=past.code)
        assert page.request["PATH_INFO"] == club.get_absolute_url()
        assert words(page).count("Only the club's manager") == 1
