"""A server for the browser journeys. It answers each line of input, and stops when input ends.

With `--team`, it has a mail server and an identity provider too.
"""

import json
import sys
from contextlib import ExitStack

from tests.support.client import PASSWORD
from tests.support.mail import mail_server
from tests.support.oidc import identity_provider
from tests.support.server import Server

with ExitStack() as stack:
    sso = stack.enter_context(identity_provider()) if "--team" in sys.argv else {}
    server = stack.enter_context(Server(**sso)).start()
    if sso:
        mailbox = stack.enter_context(mail_server(server.new_user(admin=True).browser(), server.url))
    print(
        json.dumps({"url": server.url, "setupToken": server.setup_token(), "issuer": sso.get("SCRIBE_OIDC_ISSUER")}),
        flush=True,
    )
    for line in sys.stdin:
        request = json.loads(line)
        if "linkFor" in request:
            answer = mailbox.link_for(request["linkFor"])
        else:
            client = server.new_user(**request)
            answer = {"id": client.user.id, "email": client.user.email, "password": PASSWORD, "key": client.key}
        print(json.dumps(answer), flush=True)
