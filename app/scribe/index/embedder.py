"""The in-process sentence embedder."""

import re
import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray

from scribe.core.settings import DEFAULT_EMBEDDING_MODEL, settings
from scribe.index.model_files import discard_damaged

if TYPE_CHECKING:
    from fastembed import TextEmbedding

Vector = NDArray[np.float32]
State = Literal["ready", "loading", "unavailable"]

_MAX_TOKENS = 256
_MAX_QUERY_TOKENS = 128
"""A longer query ranks no better, and time grows with length."""
_MAX_CHARACTERS = _MAX_TOKENS * 8  # spares the tokenizer text that would be cut anyway
_LONGEST_YIELD_SECONDS = 0.05
# Each sign takes as long as a word. These are only markup, but single ones stay, since commands need them.
_MARKUP = re.compile(r"`+|https?://|^[ \t]*(?:#+|[-*>]) |\*\*+|[{}]{2,}|[-=_|:~]{3,}", re.MULTILINE)


class Embedder:
    """Texts are embedded one at a time: batches are no faster on a CPU, and change a quantised model's result."""

    def __init__(self) -> None:
        self.state: State = "loading"
        self.dimension = 0
        self.queried_at = 0.0
        self._model: TextEmbedding | None = None
        self._queries = 0
        self._idle = threading.Condition()

    def load(self) -> None:
        """Download the model if need be, and load it. It serves queries once `state` is set to ready."""
        discard_damaged(cache := settings().cache_dir / "models")
        self._model = _open_model(settings().embedding_model, cache)
        self.dimension = len(self._embed("dimension"))

    def embed_query(self, text: str) -> Vector | None:
        """A unit vector, or None while there is no model."""
        if self.state != "ready":
            return None
        with self._idle:
            self._queries += 1
        try:
            return self._embed(self._opening(_without_markup(text)))
        finally:
            with self._idle:
                self._queries -= 1
                self.queried_at = time.monotonic()
                self._idle.notify_all()

    def embed_in_background(self, text: str) -> Vector:
        """Lets queries go first."""
        with self._idle:
            self._idle.wait_for(lambda: not self._queries, _LONGEST_YIELD_SECONDS)
        return self._embed(_without_markup(text))

    def _opening(self, text: str) -> str:
        if len(text) <= 2 * _MAX_QUERY_TOKENS:
            return text
        tokenizer = self._model.model.tokenizer  # type: ignore[union-attr]
        tokens = tokenizer.encode(text).ids
        return str(tokenizer.decode(tokens[:_MAX_QUERY_TOKENS])) if len(tokens) > _MAX_QUERY_TOKENS else text

    def _embed(self, text: str) -> Vector:
        assert self._model
        [vector] = self._model.embed([text])
        unit: Vector = (vector / (np.linalg.norm(vector) or 1)).astype(np.float32)
        return unit


def _without_markup(text: str) -> str:
    return _MARKUP.sub(" ", text[:_MAX_CHARACTERS])


def _open_model(name: str, cache: Path) -> TextEmbedding:
    # Imported here, in the indexer's thread, so that the server answers sooner.
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType

    if name.lower() not in {model["model"].lower() for model in TextEmbedding.list_supported_models()}:
        file = "onnx/model_quantized.onnx" if name == DEFAULT_EMBEDDING_MODEL else "onnx/model.onnx"
        # fastembed only reports `dim`. The real one is measured after loading.
        TextEmbedding.add_custom_model(name, PoolingType.MEAN, True, ModelSource(hf=name), dim=0, model_file=file)
    model = TextEmbedding(name, cache_dir=str(cache), threads=1, enable_cpu_mem_arena=False)
    model.model.tokenizer.enable_truncation(_MAX_TOKENS)  # type: ignore[attr-defined]
    return model


embedder = Embedder()
