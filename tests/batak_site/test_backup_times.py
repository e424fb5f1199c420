"""When a nightly backup is owed, and when one is deleted."""

import shutil
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.core.management import CommandError, call_command

from batak_site.backups import nightly, retention, schedule
from game.operations.actions import note_finding
from game.operations.models import Finding


def at(day, hour, minute=0):
    return datetime(2027, 3, day, hour, minute, tzinfo=ZoneInfo("Europe/Istanbul"))


def name(day, hour=4, mark=""):
    return f"batak-2027-03-{day:02}-{hour:02}0200{mark}.zip"


@pytest.fixture(autouse=True)
def _two_weeks(settings, time_machine):
    settings.BACKUP_DAYS = 14
    time_machine.move_to(at(20, 4, 1), tick=False)


def test_no_backup_outlives_the_privacy_notice():
    names = [name(6), name(6, 23), name(7, 3), name(7), name(19), name(19, 12)]
    assert retention.expired(names) == names[:3]
    assert retention.expired(f"{each}.age" for each in names) == [f"{n}.age" for n in names[:3]]


def test_the_newest_and_the_newest_proved_are_kept_however_old():
    names = [name(1), name(2), name(3, mark="-unproved"), name(4, mark="-unproved")]
    assert retention.expired(names) == [names[0], names[2]]


def test_failed_tries_do_not_pile_up():
    tries = [name(19, hour, "-unproved") for hour in (4, 5, 6)]
    assert retention.expired([*tries, name(20)]) == tries[:2]


def test_the_operators_own_files_are_left(settings):
    own = ["2020.zip", "batak-2020-01-01-000000.zip.keep", "batak-2020-99-99-000000.zip"]
    assert retention.expired([*own, name(19)]) == []
    settings.BACKUP_DAYS = 0
    assert retention.expired([name(1), name(19)]) == []


@pytest.mark.django_db
def test_one_is_owed_at_first_and_after_each_four_oclock(time_machine, settings):
    assert schedule.is_owed()
    note_finding("backups", None)
    for moment, is_owed in {at(21, 3, 59): False, at(21, 4): True, at(25, 19): True}.items():
        time_machine.move_to(moment)
        assert schedule.is_owed() == is_owed
    settings.BACKUP_DAYS = 0
    assert not schedule.is_owed()


@pytest.mark.django_db
def test_a_failed_one_is_tried_again_after_an_hour(time_machine):
    note_finding("backups", "No room.")
    time_machine.shift(timedelta(minutes=59))
    assert not schedule.is_owed()
    time_machine.shift(timedelta(minutes=1))
    assert schedule.is_owed()


@pytest.mark.django_db
def test_the_privacy_notice_gives_the_figure(client, settings):
    settings.BACKUP_DAYS = 23
    assert "nightly backups for 23 days" in client.get("/en/privacy/").text


@pytest.mark.django_db
def test_none_is_begun_that_could_fill_the_disk(settings, tmp_path, monkeypatch, caplog):
    settings.DATA_DIR = tmp_path
    usage = shutil.disk_usage(tmp_path)._replace(free=nightly.LEFT_FOR_THE_TABLES)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    with pytest.raises(CommandError, match="There is no room for a backup"):
        call_command("backup")
    assert [each.levelname for each in caplog.records] == ["ERROR"]
    assert list(tmp_path.glob("backups/*.zip")) == []
    assert "yer yok" in Finding.objects.get(pk="backups").texts["tr"]
