"""Prometheus metrics. Calls are counted by each process; the gauges are the whole instance's."""

from prometheus_client import (
    CONTENT_TYPE_PLAIN_0_0_4,
    CollectorRegistry,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from starlette.responses import Response

from scribe.admin.maintenance import job_counts
from scribe.core.call import Call
from scribe.core.errors import Forbidden
from scribe.core.runtime import Outcome
from scribe.index.embedder import embedder
from scribe.index.indexer import pending_embeddings

_registry = CollectorRegistry()
ProcessCollector(registry=_registry)
_calls = Histogram(
    "scribe_operation_seconds",
    "How long operations took.",
    ["operation", "channel", "status"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
    registry=_registry,
)
_pending = Gauge("scribe_pending_embeddings", "Chunks that wait for a vector.", registry=_registry)
_ready = Gauge("scribe_embedder_ready", "Whether this process has its model.", registry=_registry)
_jobs = Gauge("scribe_jobs", "Jobs in the queue.", ["status"], registry=_registry)


def observe(outcome: Outcome) -> None:
    _calls.labels(outcome.operation.name, outcome.channel, outcome.status).observe(outcome.seconds)


def scrape(call: Call) -> Response:
    """A scraper cannot sign in, so an admin's key will do."""
    if not call.user.is_admin:
        raise Forbidden("Only an admin, or an admin's key, may read the metrics.")
    _pending.set(pending_embeddings(call.db))
    _ready.set(embedder.state == "ready")
    for status, count in (dict.fromkeys(("todo", "doing", "failed"), 0) | job_counts(call.db)).items():
        _jobs.labels(status).set(count)
    return Response(generate_latest(_registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)
