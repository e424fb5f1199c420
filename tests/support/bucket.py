"""SeaweedFS on loopback: a real S3 server, which checks signatures."""

import json
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import boto3
import pytest
from botocore.exceptions import BotoCoreError, ClientError

from tests.bench.waiting import listens, wait_for

ACCESS_KEY_ID, SECRET_ACCESS_KEY, BUCKET = "batak", "gizli-anahtar", "yedekler"
PARTS = ("master", "volume", "filer", "s3")


@contextmanager
def s3_server():
    """Gives a client of it. BUCKET is there."""
    if not shutil.which("weed"):
        pytest.skip("SeaweedFS (`weed`) is not installed.")
    names = [f"{part}.port{kind}" for part in PARTS for kind in ("", ".grpc")]
    with ExitStack() as held:  # all at once, so that no two are the same
        probes = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in names]
        ports = {name: probe.getsockname()[1] for name, probe in zip(names, probes, strict=True)}
    keys = {"accessKey": ACCESS_KEY_ID, "secretKey": SECRET_ACCESS_KEY}
    operator = {"name": "operator", "credentials": [keys], "actions": ["Admin"]}
    with tempfile.TemporaryDirectory(prefix="weed-") as folder:
        Path(folder, "s3.json").write_text(json.dumps({"identities": [operator]}))
        options = ports | {
            "dir": folder,
            "ip": "127.0.0.1",
            "master.peers": "none",
            "master.telemetry": "false",
            "master.volumeSizeLimitMB": 16,
            "volume.max": 30,
            "volume.minFreeSpace": "1MiB",
            "filer.localSocket": f"{folder}/filer.sock",
            "s3.localSocket": f"{folder}/s3.sock",
            "s3.config": f"{folder}/s3.json",
            "s3.port.iceberg": 0,
        }
        command = ["weed", "server", "-s3", *(f"-{k}={v}" for k, v in options.items())]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, cwd=folder, **quiet) as server:
            try:
                wait_for(lambda: listens(ports["s3.port"]), "SeaweedFS")
                client = boto3.client(
                    "s3",
                    endpoint_url=f"http://127.0.0.1:{ports['s3.port']}",
                    aws_access_key_id=ACCESS_KEY_ID,
                    aws_secret_access_key=SECRET_ACCESS_KEY,
                )
                wait_for(lambda: _made_bucket(client), "SeaweedFS's bucket")
                yield client
            finally:
                server.kill()
                for part in PARTS:  # No option moves these.
                    left = Path(f"/tmp/seaweedfs-{part}-grpc-{ports[f'{part}.port.grpc']}.sock")
                    left.unlink(missing_ok=True)


def _made_bucket(client):
    try:
        return client.create_bucket(Bucket=BUCKET)
    except (BotoCoreError, ClientError):
        return False
