from tests.support.client import ids, refusal

CHARTERS = {
    "Billing": "Payments, invoices, refunds, taxes and subscriptions.",
    "Search": "Indexing products, ranking results, filters and autocomplete.",
}


def test_records_are_found_by_system_and_by_area_across_projects(me):
    notes, systems = [], []
    for project in (me.project(), me.project()):
        session = me.session(project)
        systems.append(session.tool("create_system", title="Payments", area="billing"))
        notes.append(session.tool("create_note", title="Refund window", system_ids=[systems[-1]["id"]])["id"])
    loose = session.tool("create_note", title="Refund wording")["id"]
    assert systems[0]["area"] == "Billing"
    assert ids(me.get("/api/notes", system_id=systems[0]["id"])) == notes[:1]
    assert sorted(ids(session.tool("list_notes", area="Billing"))) == notes
    assert sorted(ids(me.search("refund", area="Billing", content_type="note"))) == notes
    assert "another project" in refusal(me.tool, "file_record", id=loose, system_ids=[systems[0]["id"]]).message
    assert me.tool("file_record", id=loose, system_ids=[systems[1]["id"]])["systems"][0]["title"] == "Payments"
    assert me.get(f"/api/systems/{systems[1]['id']}")["record_count"] == 2
    assert "Authentication" in refusal(me.get, "/api/notes", area="Nowhere").message


def test_a_new_record_is_pointed_to_the_charter_that_fits(me):
    where = {"project_id": me.project()["id"]}
    for title, body in CHARTERS.items():
        me.post("/api/systems", title=title, body=body, **where)
    me.wait_until_embedded()
    for title, expected in [
        ("VAT is rounded wrongly on credit notes and invoices", "Billing"),
        ("Typos in a query should still find the product", "Search"),
        ("Rotate the TLS certificate on the load balancer", None),
    ]:
        assert (me.post("/api/tasks", title=title, **where)["suggested_system"] or {}).get("title") == expected


def test_only_admins_edit_areas(server, me):
    admin = server.new_user(admin=True).browser()
    assert refusal(me.browser().post, "/api/areas", name="Maps").status == 403
    area = admin.post("/api/areas", name="Maps")
    assert refusal(admin.post, "/api/areas", name="MAPS").status == 409
    system = me.post("/api/systems", title="Tiles", area="Maps", project_id=me.project()["id"])
    admin.patch(f"/api/areas/{area['id']}", name="Cartography")
    assert me.get(f"/api/systems/{system['id']}")["area"] == "Cartography"
    admin.delete(f"/api/areas/{area['id']}")
    assert me.get(f"/api/systems/{system['id']}")["area"] is None
