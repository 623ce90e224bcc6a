"""Assembling the application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from functools import cache

from fastapi import FastAPI, Request, Response
from sqlalchemy import Engine
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.routing import Route

from scribe.accounts.authentication import authenticate
from scribe.accounts.mail import router as mail
from scribe.accounts.router import router as accounts
from scribe.accounts.sign_in_router import router as sign_in
from scribe.admin import metrics
from scribe.admin.activity import activity
from scribe.admin.router import router as admin
from scribe.backup.router import router as backup
from scribe.canon.router import router as canon
from scribe.core.events import subscribe
from scribe.core.jobs import job_worker
from scribe.core.mcp import McpEndpoint
from scribe.core.openapi import openapi_document
from scribe.core.rest import rest_route
from scribe.core.runtime import Runtime
from scribe.core.settings import settings
from scribe.core.web import SecurityHeaders, web_app
from scribe.design_systems.router import router as design_systems
from scribe.forges.router import router as forges
from scribe.index.indexer import indexer
from scribe.index.router import router as index
from scribe.ledger.router import router as ledger
from scribe.notes.router import router as notes
from scribe.notifications.router import router as notifications
from scribe.options.router import router as options
from scribe.processes.router import router as processes
from scribe.projects.router import router as projects
from scribe.projects.system_router import router as systems
from scribe.recall.handoff_router import router as handoffs
from scribe.recall.prior_art import router as prior_art
from scribe.recall.router import INSTRUCTIONS
from scribe.recall.router import router as recall
from scribe.recall.tuning_router import router as tuning
from scribe.records.link_router import router as links
from scribe.records.router import router as records
from scribe.rules.router import router as rules
from scribe.sessions.router import router as sessions
from scribe.sessions.service import join_by_tool_use
from scribe.sharing.router import router as sharing
from scribe.snippets.router import router as snippets
from scribe.tasks.milestone_router import router as milestones
from scribe.tasks.router import router as tasks
from scribe.transfer.creations import learn_creations
from scribe.transfer.router import router as transfer
from scribe.web_search.router import router as web_search

# Routes are tried in this order, so the busiest come first.
ROUTERS = [
    recall,
    records,
    notes,
    tasks,
    milestones,
    systems,
    handoffs,
    projects,
    rules,
    snippets,
    prior_art,
    ledger,
    forges,
    processes,
    canon,
    design_systems,
    tuning,
    links,
    index,
    accounts,
    sign_in,
    mail,
    sharing,
    notifications,
    web_search,
    transfer,
    admin,
    backup,
    options,
    sessions,
]
OPERATIONS = [operation for router in ROUTERS for operation in router.operations]

learn_creations(OPERATIONS)
for _router in ROUTERS:
    for _event_type, _listener in _router.listeners:
        subscribe(_event_type, _listener)


@asynccontextmanager
async def background_work(engine: Engine) -> AsyncIterator[None]:
    with indexer.running(engine), activity.recording(engine):
        jobs = [job for router in ROUTERS for job in router.jobs]
        async with job_worker(engine, jobs) if settings().background_work else nullcontext():
            yield


def create_app(engine: Engine) -> FastAPI:
    runtime = Runtime(engine, authenticate, join_by_tool_use, [activity.observe, metrics.observe])
    mcp = McpEndpoint(OPERATIONS, runtime, INSTRUCTIONS)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with background_work(engine), mcp.lifespan(app):
            yield

    app = FastAPI(
        routes=[Route("/mcp", mcp), *(rest_route(operation, runtime) for operation in OPERATIONS)],
        lifespan=lifespan,
        openapi_url="/api/openapi.json",
        docs_url=None,  # both pages load scripts from other hosts
        redoc_url=None,
        exception_handlers={HTTPException: _no_such_route},
    )
    app.openapi = cache(lambda: openapi_document(OPERATIONS))  # type: ignore[method-assign]
    app.router.default = web_app(otherwise=app.router.not_found)
    app.add_middleware(SecurityHeaders)
    return app


async def _no_such_route(request: Request, error: HTTPException) -> Response:
    sentence = f"{error.detail}: {request.method} {request.url.path}. /api/openapi.json lists the routes."
    return JSONResponse({"error": sentence, "code": "no_such_route"}, error.status_code, error.headers)
