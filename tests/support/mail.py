"""A real SMTP listener."""

import email
import email.policy
import re
from contextlib import contextmanager

from aiosmtpd.controller import Controller

from tests.support.server import eventually, free_port


class Mailbox:
    def __init__(self):
        self.messages, self.port, self.refusals_left = [], free_port(), 0

    async def handle_DATA(self, server, session, envelope):  # noqa: N802 (aiosmtpd's name)
        if self.refusals_left:
            self.refusals_left -= 1
            return "451 Try again later"
        self.messages.append(
            (envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.default))
        )
        return "250 OK"

    def next_for(self, address):
        found = eventually(lambda: next((sent for sent in self.messages if sent[0] == [address]), None))
        self.messages.remove(found)
        return found[1]

    def link_for(self, address):
        return re.search(r"https?://\S+", self.next_for(address).get_content())[0]


@contextmanager
def mail_server(admin, public_url):
    """Sets the instance up to use it."""
    mailbox = Mailbox()
    listener = Controller(mailbox, hostname="127.0.0.1", port=mailbox.port, server_hostname="localhost")
    listener.start()
    admin.patch("/api/settings/mail", host="127.0.0.1", port=mailbox.port, security="none")
    admin.patch("/api/settings/instance", public_url=public_url)
    try:
        yield mailbox
    finally:
        admin.patch("/api/settings/mail", host="")
        admin.patch("/api/settings/instance", public_url=None)
        listener.stop()
