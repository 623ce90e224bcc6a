"""The points in the work on which a rule can be mounted, and what leads to each."""

import re
from dataclasses import dataclass
from typing import Literal

MomentName = Literal[
    "start",
    "planning",
    "starting_task",
    "asking",
    "testing",
    "debugging",
    "committing",
    "pushing",
    "pull_request",
    "deploying",
    "finishing_task",
    "reporting",
]


@dataclass(frozen=True)
class Moment:
    title: str
    commands: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    """Names, in which `*` is a wildcard. Scribe's own go without their prefix, and a skill is `Skill:name`."""
    also: str = ""
    """Whatever else reaches it, in words."""
    asked_for: re.Pattern[str] | None = None
    lead_ins: tuple[MomentName, ...] = ()
    """A hook's text is read only after its tool has run, so rules also come at the moments just before theirs."""


def _listed(text: str) -> tuple[str, ...]:
    return tuple(item.strip() for item in text.split(","))


def _phrases(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


def _imperative(verb: str) -> str:
    """The verb where a request puts it, which tells "commit this" from "the last commit"."""
    return rf"(?:(?<![\w'.-])(?<!\w )|(?:and|then|please|now|just|you|to|let's|ok|also|git) ){verb}(?![(=]|\.\w)"


_PULL_REQUEST = r"(?:open|create|raise|make|submit|send|put up|file) (?:\w+ ){0,3}(?:pr|mr|(?:pull|merge) request)"

MOMENTS: dict[MomentName, Moment] = {
    "start": Moment("Starting a session", tools=("enter_project",), also="a session, a subagent or a compaction"),
    "planning": Moment(
        "Planning",
        tools=_listed("EnterPlanMode, start_plan, Skill:*planning, Skill:*brainstorming"),
        also="a prompt that asks for a plan",
        asked_for=_phrases(
            r"(?:make|write|draft|propose|outline|come up with|put together|give me) (?:me )?an? (?:\w+ )?plan",
            _imperative(r"plan (?:out|how|this|it|the)"),
        ),
    ),
    "starting_task": Moment(
        "Starting a task", tools=("next_task", "claim_task"), also="a task that is set to in progress"
    ),
    "asking": Moment(
        "Asking a question",
        tools=("AskUserQuestion",),
        also="a prompt that invites questions",
        asked_for=_phrases("ask me", "interview me"),
        lead_ins=("planning", "starting_task"),
    ),
    "testing": Moment(
        "Testing",
        commands=_listed(
            "pytest, tox, nox, unittest, jest, vitest, mocha, playwright test, cypress run, npm test, npm run test*,"
            "pnpm test, pnpm run test*, yarn test, bun test, deno test, go test, cargo test, cargo nextest,"
            "make test*, make check, just test, mvn* test, mvn* verify, gradle* test, dotnet test, rspec, rails test,"
            "phpunit, mix test, swift test, flutter test, ctest"
        ),
        tools=("Skill:*verifying",),
        also="a prompt that asks for tests",
        asked_for=_phrases(r"(?:run|rerun|write|add|fix) (?:\w+ ){0,3}(?:tests?|specs|test suite)"),
    ),
    "debugging": Moment(
        "Debugging",
        commands=_listed("git bisect, gdb, lldb, pdb, dlv, strace"),
        tools=("Skill:*debugging",),
        also="a command that fails, or a prompt that asks for a diagnosis",
        asked_for=_phrases(
            _imperative("debug"),
            "root cause",
            r"fix (?:\w+ ){0,3}(?:bug|crash)",
            r"why (?:\w+ ){0,6}(?:fail|crash|hang|break|broke)\w*",
        ),
    ),
    "committing": Moment(
        "Committing",
        commands=_listed("git add, git commit, jj commit, hg commit"),
        also="a prompt that asks for a commit",
        asked_for=_phrases(_imperative("commit"), r"(?:make|create) an? (?:\w+ )?commit"),
        lead_ins=("testing",),
    ),
    "pushing": Moment(
        "Pushing",
        commands=_listed("git push, jj git push, hg push"),
        also="a prompt that asks for a push or a pull request",
        asked_for=_phrases(_imperative("(?:force[ -])?push(?! notif| back| messag)"), _PULL_REQUEST),
        lead_ins=("committing",),
    ),
    "pull_request": Moment(
        "Opening a pull request",
        commands=_listed("gh pr create, glab mr create, tea pr create"),
        tools=_listed("mcp__*create_pull_request, mcp__*create_merge_request"),
        also="a prompt that asks for a pull request",
        asked_for=_phrases(_PULL_REQUEST),
        lead_ins=("pushing",),
    ),
    "deploying": Moment(
        "Deploying",
        commands=_listed(
            "deploy*, make deploy*, just deploy, npm run deploy*, kubectl apply, kubectl rollout restart,"
            "helm install, helm upgrade, terraform plan, terraform apply, tofu plan, tofu apply, pulumi preview,"
            "pulumi up, ansible-playbook, docker push, fly* deploy, vercel deploy, vercel --prod, netlify deploy,"
            "wrangler deploy, cdk deploy, serverless deploy, gcloud deploy, kamal deploy, cap deploy"
        ),
        also="a prompt that asks for a deployment",
        asked_for=_phrases(
            _imperative("(?:re)?deploy"), r"(?:ship|release|roll|push) (?:\w+ ){0,3}to (?:prod|production|staging)"
        ),
        lead_ins=("pull_request",),
    ),
    "finishing_task": Moment("Finishing a task", also="a task that is set to done", lead_ins=("committing",)),
    "reporting": Moment(
        "Reporting back",
        tools=("Skill:*reporting-back",),
        also="a prompt that asks for a report",
        asked_for=_phrases(
            "report back", r"(?:summari[sz]e|recap|tell me) what you(?:'ve| have)? (?:did|done|changed)"
        ),
        lead_ins=("committing", "pull_request", "finishing_task"),
    ),
}
