"""A real S3 service: SeaweedFS."""

import os
import subprocess
import tempfile
from contextlib import contextmanager, suppress

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from tests.support.downloads import conda_programs
from tests.support.server import eventually, free_port

CREDENTIALS = {"AWS_ACCESS_KEY_ID": "scribe", "AWS_SECRET_ACCESS_KEY": "a secret for tests"}


@contextmanager
def s3_bucket(name):
    """Yields its endpoint, and the bucket."""
    ports = {
        f"{service}port{part}": free_port()
        for service in ("master.", "volume.", "filer.", "s3.")
        for part in ("", ".grpc")
    }
    options = [f"-{option}={port}" for option, port in ports.items()]
    options += ["-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", "-master.volumeSizeLimitMB=64"]
    options += ["-volume.max=50", "-s3", "-s3.port.iceberg=0"]
    endpoint = f"http://127.0.0.1:{ports['s3.port']}"
    session = boto3.Session(*CREDENTIALS.values(), region_name="us-east-1")
    bucket = session.resource("s3", endpoint_url=endpoint, config=Config(retries={"max_attempts": 0})).Bucket(name)

    def created():
        with suppress(BotoCoreError, ClientError):
            return bucket.create()

    weed = conda_programs("seaweedfs", ["seaweedfs"]) / "weed"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            [weed, "server", f"-dir={folder}", *options], env=os.environ | CREDENTIALS, cwd=folder, **quiet
        ) as service,
    ):
        try:
            eventually(created, 120)
            yield endpoint, bucket
        finally:
            service.kill()
