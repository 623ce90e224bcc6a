import uuid
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import text
from sqlmodel import update

from scribe.accounts.models import OneTimeLink
from scribe.core.tables import now
from scribe.notifications.due_tasks import mail_due_tasks
from tests.support.client import PASSWORD, Client, refusal
from tests.support.mail import mail_server
from tests.support.server import eventually

PUBLIC_URL = "https://scribe.example.com"


@pytest.fixture
def mailbox(admin):
    with mail_server(admin, PUBLIC_URL) as mailbox:
        yield mailbox


@pytest.fixture
def visitor(server):
    return Client(server.url)


@pytest.fixture
def address():
    return f"{uuid.uuid4().hex[:10]}@example.com"


def token(link):
    return link.partition("token=")[2]


def test_registration_is_closed_until_an_admin_opens_it(admin, visitor, me, address):
    account = {"email": address, "password": PASSWORD}
    assert refusal(visitor.post, "/api/auth/register", **account).reply["code"] == "registration_closed"
    admin.patch("/api/settings/registration", is_open=True)
    newcomer = visitor.post("/api/auth/register", **account)
    admin.patch("/api/settings/registration", is_open=False)

    # Anyone could have typed that address, so nothing is shared with it until someone vouches for it.
    shares = f"/api/records/{me.post('/api/notes', title='Plans')['id']}/shares"
    assert "confirmed" in refusal(me.post, shares, email=address).message
    admin.patch(f"/api/admin/users/{newcomer['id']}", email=address)
    assert me.post(shares, email=address)["role"] == "viewer"


def test_an_invite_is_mailed_works_once_and_is_stored_hashed(server, admin, mailbox, visitor, address):
    mailbox.refusals_left = 1
    admin.request("POST", "/api/admin/invites", json={"email": address}, headers={"host": "forged.example.org"})
    link = mailbox.link_for(address)
    assert link.startswith(f"{PUBLIC_URL}/invite?token=")
    with server.database() as db:
        assert token(link) not in str(db.execute(text("SELECT * FROM one_time_links, procrastinate_jobs")).all())
    assert token(link) not in server.log.read_text()
    assert visitor.post("/api/auth/invite", token=token(link), password=PASSWORD)["email"] == address
    assert refusal(visitor.post, "/api/auth/invite", token=token(link), password=PASSWORD).status == 403


def test_without_mail_an_invite_is_copied_and_it_expires(server, admin, visitor, address):
    invite = admin.post("/api/admin/invites", email=address)
    assert not invite["mailed"]
    with server.database() as db:
        db.exec(update(OneTimeLink).filter_by(email=address).values(expires_at=now() - timedelta(seconds=1)))
    assert (
        "expired" in refusal(visitor.post, "/api/auth/invite", token=token(invite["link"]), password=PASSWORD).message
    )


def test_a_reset_ends_the_other_sessions(mailbox, visitor, me, address):
    old_session = me.browser()
    assert visitor.post("/api/auth/forgot", email=address) == visitor.post("/api/auth/forgot", email=me.user.email)
    reset = {"token": token(mailbox.link_for(me.user.email)), "password": "a new password"}
    visitor.post("/api/auth/reset", **reset)
    assert refusal(old_session.get, "/api/auth/me").status == 401
    assert refusal(visitor.post, "/api/auth/reset", **reset).status == 403
    assert visitor.post("/api/auth/login", email=me.user.email, password="a new password")["id"] == me.user.id
    assert mailbox.messages == []


def test_the_command_line_resets_a_password(server, visitor, me):
    server.cli("user", "reset-password", me.user.email, "--password-stdin", stdin="from the shell\n")
    assert visitor.post("/api/auth/login", email=me.user.email, password="from the shell")["id"] == me.user.id


def test_changing_the_password_or_signing_out_elsewhere_keeps_only_this_session(me):
    here, there = me.browser(), me.browser()
    assert [session["is_current"] for session in here.get("/api/auth/sessions")["items"]] == [True, False]
    here.delete("/api/auth/sessions")
    assert refusal(there.get, "/api/auth/me").status == 401
    there = me.browser()
    assert refusal(here.post, "/api/auth/password", current_password="guess", password="x" * 8).status == 403
    here.post("/api/auth/password", current_password=PASSWORD, password="x" * 8)
    assert refusal(there.get, "/api/auth/me").status == 401
    assert here.get("/api/auth/sessions")["total"] == 1


def test_a_new_address_counts_once_its_own_user_opens_the_link(mailbox, me, other, address):
    browser = me.browser()
    assert browser.post("/api/auth/email", email=address, current_password=PASSWORD)["email"] == me.user.email
    link = token(mailbox.link_for(address))
    assert refusal(other.browser().post, "/api/auth/verify", token=link).status == 403
    assert browser.post("/api/auth/verify", token=link)["email"] == address


def test_users_text_stays_text_in_mail(mailbox, me, other):
    other.browser().patch("/api/settings/notifications", mail_shares=True)
    note = me.post("/api/notes", title="Café =?utf-8?q?=0ABcc:_x@example.org?= <b>")
    me.post(f"/api/records/{note['id']}/shares", email=other.user.email)
    message = mailbox.next_for(other.user.email)
    assert (message["bcc"], message.get_content_type()) == (None, "text/plain")
    assert "Café" in message["subject"]
    assert note["title"] in message.get_content()


def test_the_test_mail_reports_and_the_password_is_never_returned(server, admin, mailbox):
    assert "hunter22" not in str(admin.patch("/api/settings/mail", password="hunter22"))
    with server.database() as db:
        assert "hunter22" not in str(db.execute(text("SELECT * FROM options")).all())
    admin.post("/api/settings/mail/test")
    assert mailbox.next_for(admin.user.email)["subject"] == "Test mail"
    mailbox.refusals_left = 1
    assert "Try again later" in refusal(admin.post, "/api/settings/mail/test").message


def test_tasks_that_are_due_are_mailed_once_each_morning(server, mailbox, me):
    me.browser().patch("/api/settings/general", time_zone="Asia/Tokyo")
    me.browser().patch("/api/settings/notifications", mail_tasks_due=True)
    for title, day in (("Renew the certificate", "2099-03-02"), ("Plan the party", "2099-03-03")):
        me.post("/api/tasks", title=title, due_date=day)
    for hour in (21, 22, 23):
        with server.database() as db:
            mail_due_tasks(db, datetime(2099, 3, 1, hour, tzinfo=UTC))
    body = mailbox.next_for(me.user.email).get_content()
    assert ("Renew the certificate" in body, "Plan the party" in body) == (True, False)
    with server.database() as db:
        eventually(
            lambda: not db.scalar(text("SELECT count(*) FROM procrastinate_jobs WHERE task_name = 'mail.deliver'"))
        )
    assert mailbox.messages == []


def test_the_profile_reaches_the_primer(me):
    me.browser().patch("/api/settings/profile", answer_style="Briefly,\nin French")
    assert "The user likes answers: Briefly, in French" in me.session(me.project()).start()["context"]
