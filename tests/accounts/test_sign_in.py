from tests.support.client import PASSWORD, Client, refusal


def test_only_the_printed_link_creates_the_first_admin(own_server):
    browser = Client(own_server.start().url)
    account = {"email": "first@example.com", "password": PASSWORD}
    assert browser.get("/api/auth/options")["needs_setup"]
    assert refusal(browser.post, "/api/auth/setup", token="guess", **account).status == 403
    browser.post("/api/auth/setup", token=own_server.setup_token(), **account)
    assert browser.get("/api/auth/me")["is_admin"]
    again = account | {"email": "second@example.com"}
    assert refusal(browser.post, "/api/auth/setup", token=own_server.setup_token(), **again).status == 403


def test_the_cookie_is_private_and_signing_out_ends_it(server, me):
    browser = Client(server.url)
    response = browser.http.post("/api/auth/login", json={"email": me.user.email.upper(), "password": PASSWORD})
    cookie = response.headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=lax" in cookie
    browser.post("/api/auth/logout")
    assert refusal(browser.request, "GET", "/api/auth/me", headers={"cookie": cookie.partition(";")[0]}).status == 401


def test_an_unknown_address_gets_the_same_answer_and_guessing_is_throttled(server, me):
    def attempt(email):
        return refusal(Client(server.url).post, "/api/auth/login", email=email, password="wrong")

    assert attempt("nobody@example.com").reply == attempt(me.user.email).reply
    assert [attempt(me.user.email).status for _ in range(10)] == [401] * 9 + [429]


def test_writes_from_other_sites_are_refused(server, me):
    browser = me.browser()
    for headers in ({"origin": "https://example.org"}, {"sec-fetch-site": "same-site"}):
        assert refusal(browser.request, "POST", "/api/notes", json={"title": "x"}, headers=headers).status == 403
    assert browser.request("POST", "/api/notes", json={"title": "x"}, headers={"origin": server.url})["id"]


def test_settings_keep_what_a_change_leaves_out(me):
    browser = me.browser()
    browser.patch("/api/settings/general", time_zone="Europe/Berlin")
    assert browser.patch("/api/settings/general", trash_days=7)["time_zone"] == "Europe/Berlin"
    assert refusal(browser.patch, "/api/settings/general", time_zone="Mars/Base").message.startswith("time_zone")
