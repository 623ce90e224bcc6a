import pytest

from scribe.cli import app
from tests.support.repository import Repository


class Checkout(Repository):
    """A bound repository, scanned by the `scribe` command."""

    def __init__(self, root, me, capsys):
        self.me, self.project, self._capsys = me, me.project(), capsys
        self.id = self.project["id"]
        super().__init__(root, self.project["repos"][0]["remote"])

    def scan(self, files=None, folder=""):
        if files:
            self.commit(files)
        app(["scan", str(self.root / folder)], result_action="return_value")
        return self._capsys.readouterr().out

    def shapes(self, **filters):
        page = self.me.get("/api/shapes", project_id=self.id, limit=200, **filters)
        return {shape["symbol"]: shape for shape in page["items"]}

    def classify(self, symbols, status, **fields):
        shapes = self.shapes()
        return self.me.tool(
            "classify_shapes", shape_ids=[shapes[name]["id"] for name in symbols], status=status, **fields
        )

    def snippet(self, code, path="", symbol="", repo="shop", **fields):
        place = {"repo": repo, "path": path, "symbol": symbol}
        fields = {"title": symbol or "Snippet", "project_id": self.id, "force": True} | fields
        return self.me.post("/api/snippets", code=code, locations=[place], **fields)["id"]


@pytest.fixture
def checkout(me, tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("SCRIBE_URL", me.url)
    monkeypatch.setenv("SCRIBE_API_KEY", me.key)
    return Checkout(tmp_path / "my shop", me, capsys)
