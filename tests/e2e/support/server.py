"""A server for the browser journeys. It answers each line of input with a new user, and stops when input ends."""

import json
import sys

from tests.support.client import PASSWORD
from tests.support.server import Server

with Server() as server:
    server.start()
    print(json.dumps({"url": server.url, "setupToken": server.setup_token()}), flush=True)
    for line in sys.stdin:
        client = server.new_user(**json.loads(line))
        account = {"id": client.user.id, "email": client.user.email, "password": PASSWORD, "key": client.key}
        print(json.dumps(account), flush=True)
