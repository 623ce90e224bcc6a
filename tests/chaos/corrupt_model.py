"""Damages a copy of the model. Scribe must notice, search by keyword meanwhile, and fetch the file again."""

import shutil

from tests.support import downloads
from tests.support.client import ids
from tests.support.server import Server, eventually

DAMAGES = {
    "cut short": lambda content: content[: len(content) // 2],
    "with other weights": lambda content: content[: 2**21] + bytes(2**22) + content[2**21 + 2**22 :],
}


def main():
    for name, damage in DAMAGES.items():
        with Server() as server:
            cache = server.home / "cache"
            shutil.copytree(downloads.model_folder(), cache / "models", symlinks=True)
            [model] = cache.glob("models/*MiniLM-L6*/snapshots/*/onnx/model_quantized.onnx")
            assert model.resolve().is_relative_to(cache)
            whole = model.read_bytes()
            model.write_bytes(damage(whole))
            server.env |= {"SCRIBE_CACHE_DIR": str(cache), "HF_HUB_OFFLINE": "1"}
            me = server.start().new_user()
            note = me.post("/api/notes", title="Automobile upkeep", body="Change the engine oil every spring.")
            eventually(lambda me=me: me.get("/api/status")["embedder"] == "unavailable")
            assert ids(me.search("engine oil")) == [note["id"]]
            server.stop()
            del server.env["HF_HUB_OFFLINE"]
            server.start()
            me.wait_until_embedded()
            assert ids(me.search("car maintenance")) == [note["id"]]
            assert model.read_bytes() == whole
            print(f"A model {name} was never used, and was fetched again.")


if __name__ == "__main__":
    main()
