"""Copies in an S3 bucket, encrypted with age. `age --decrypt` opens one without Batak."""

import re
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import boto3
import pyrage
from boto3.exceptions import Boto3Error
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from batak_site.backups import archive, retention
from game.operations.problems import ProblemError

_NEEDED = ("BUCKET", "ACCESS_KEY_ID", "SECRET_ACCESS_KEY", "KEY")
_REGION_IN_HOST = re.compile(r"\bs3[.-]([a-z]{2}-[a-z]+(?:-[a-z]+)?-\d+)\.")
_CLIENT = Config(
    connect_timeout=10,
    retries={"mode": "standard", "total_max_attempts": 3},
    s3={"addressing_style": "path"},
    # Few providers but Amazon know its newer checksums, and age notices any damage.
    request_checksum_calculation="when_required",
    response_checksum_validation="when_required",
)
_REFUSALS = {
    "NoSuchBucket": _("There is no bucket at {bucket}. Create it, or correct BATAK_BACKUP_BUCKET."),
    "InvalidAccessKeyId": _("The bucket {bucket} does not know BATAK_BACKUP_ACCESS_KEY_ID."),
    "SignatureDoesNotMatch": _("The bucket {bucket} refuses BATAK_BACKUP_SECRET_ACCESS_KEY."),
}
_OTHER_REFUSAL = _(
    "The bucket {bucket} cannot be used: {error}. Check BATAK_BACKUP_BUCKET and "
    "BATAK_BACKUP_REGION, and that the access key may list, read, write and delete there."
)


def new_key() -> str:
    return str(pyrage.x25519.Identity.generate())


class Bucket:
    def __init__(self) -> None:
        given = settings.OFF_SITE
        if unset := [f"BATAK_BACKUP_{name}" for name in _NEEDED if not given[name]]:
            raise ProblemError(_("To use a bucket, set {names}."), names=", ".join(unset))
        try:
            self._identity = pyrage.x25519.Identity.from_str(given["KEY"].upper())
        except pyrage.IdentityError:
            raise ProblemError(
                _("BATAK_BACKUP_KEY is not a key. `batak backup --new-key` makes one.")
            ) from None
        if not re.fullmatch(r"(?i)https?://[\w.:-]+/[\w.-]+(/[^?#]*)?", given["BUCKET"]):
            raise ProblemError(
                _("BATAK_BACKUP_BUCKET must look like https://s3.example.com/name-of-the-bucket.")
            )
        self.url = given["BUCKET"]
        address = urlsplit(self.url)
        self._name, *folders = filter(None, address.path.split("/"))
        self._prefix = "".join(f"{folder}/" for folder in folders)
        region = _REGION_IN_HOST.search(address.netloc)
        with self._refusals():
            self._s3 = boto3.client(
                "s3",
                endpoint_url=f"{address.scheme}://{address.netloc}",
                region_name=given["REGION"] or (region[1] if region else "us-east-1"),
                aws_access_key_id=given["ACCESS_KEY_ID"],
                aws_secret_access_key=given["SECRET_ACCESS_KEY"],
                config=_CLIENT,
            )

    def names(self) -> list[str]:
        """Of the backups, the oldest first."""
        with self._refusals():
            listing = self._s3.get_paginator("list_objects_v2")
            pages = listing.paginate(Bucket=self._name, Prefix=f"{self._prefix}batak-")
            keys = [each["Key"] for page in pages for each in page.get("Contents", [])]
        return list(retention.dated(key.removeprefix(self._prefix) for key in keys))

    def try_out(self) -> None:
        """All that a night's backup and a restore will ask of it."""
        self.names()  # First, since some servers make a missing bucket when it is written to.
        place = {"Bucket": self._name, "Key": f"{self._prefix}batak-doctor"}
        with self._refusals():
            self._s3.put_object(**place, Body=b"trial")
            self._s3.get_object(**place)["Body"].read()
            self._s3.delete_object(**place)

    def send(self, backup: Path, scratch: Path) -> None:
        """With the site's secret key, which would be lost with the disk. Then prunes the bucket."""
        name, earlier = f"{backup.name}.age", self.names()
        plain, sealed = shutil.copy(backup, scratch), str(scratch / name)
        with zipfile.ZipFile(plain, "a") as packed:
            if archive.KEY not in packed.namelist():
                packed.writestr(archive.KEY, str(settings.SECRET_KEY))
        pyrage.encrypt_file(plain, sealed, [self._identity.to_public()])
        with self._refusals():
            self._s3.upload_file(sealed, self._name, self._prefix + name)
            for old in retention.expired([*earlier, name]):
                self._s3.delete_object(Bucket=self._name, Key=self._prefix + old)

    def fetch(self, name: str, target: Path) -> None:
        with self._refusals(), target.open("wb") as plain:
            sealed = self._s3.get_object(Bucket=self._name, Key=self._prefix + name)["Body"]
            try:
                pyrage.decrypt_io(sealed, plain, [self._identity])
            except (pyrage.DecryptError, OSError) as error:
                raise ProblemError(
                    _("{name} is damaged, or was made with another BATAK_BACKUP_KEY: {error}"),
                    name=name,
                    error=error,
                ) from None

    @contextmanager
    def _refusals(self) -> Iterator[None]:
        try:
            yield
        except (ClientError, BotoCoreError, Boto3Error, ValueError) as error:
            code = error.response["Error"].get("Code") if isinstance(error, ClientError) else None
            text = _REFUSALS.get(code or "", _OTHER_REFUSAL)
            raise ProblemError(text, bucket=self.url, error=str(error).rstrip(".")) from None
