"""pgvector's column types, with quicker ways of sending a value than its own, which took a tenth of a search."""

from typing import Any

from pgvector.sqlalchemy import HALFVEC, SPARSEVEC
from pydantic_core import to_json

from scribe.index.terms import TERM_SPACE


class Embedding(HALFVEC):
    """Takes a numpy array."""

    cache_ok = True

    def bind_processor(self, dialect: Any) -> Any:
        return lambda vector: None if vector is None else to_json(vector.astype(float).round(5).tolist()).decode()


class TermWeights(SPARSEVEC):
    """Takes a weight by term."""

    cache_ok = True

    def bind_processor(self, dialect: Any) -> Any:
        return lambda weights: f"{{{','.join([f'{term + 1}:{w:.4f}' for term, w in weights.items()])}}}/{TERM_SPACE}"
