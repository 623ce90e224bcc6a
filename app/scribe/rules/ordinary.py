"""Everyday prompts, commands and writes that call for no rule. Rules are scored by how they differ from these."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from scribe.index.embedder import Vector, embedder
from scribe.index.terms import count_terms


@dataclass(frozen=True)
class Ordinary:
    mean: Vector
    directions: Vector
    holders: Counter[int]
    """How many of the events hold each term."""

    def direction(self, vectors: Vector) -> Vector:
        """Without what all talk of programming has in common, which would make everything look a little alike."""
        return unit(vectors - self.mean)


@cache
def ordinary() -> Ordinary:
    """The embedder must be ready."""
    events = files(__package__).joinpath("ordinary.txt").read_text("utf-8").splitlines()
    vectors = np.array([embedder.embed_query(event) for event in events], np.float32)
    mean = vectors.mean(axis=0)
    return Ordinary(mean, unit(vectors - mean), Counter(term for event in events for term in count_terms(event)))


def unit(vectors: Vector) -> Vector:
    scaled: Vector = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled
