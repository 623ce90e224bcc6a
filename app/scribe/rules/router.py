from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.core.schemas import ById, Done, Page
from scribe.records import listing, reading, trash, writing
from scribe.records.schemas import RecordRead
from scribe.rules.schemas import Rule, RuleCreate, RuleList, RuleSummary, RuleUpdate
from scribe.rules.service import RULE

router = Router("rules")


@router("GET /api/rules", "read", tool=True)
def list_rules(call: Call, args: RuleList) -> Page[RuleSummary]:
    """List rules."""
    return listing.list_records(call, RULE, args, RuleSummary)


@router("POST /api/rules", "write", tool="always", status=201)
def create_rule(call: Call, args: RuleCreate) -> Rule:
    """Record a standing instruction. Body: the rule and its reason, in two sentences. project_id null makes it global.
    It only comes back through its cues, so give every sort that fits:
    - commands: program plus telling words, one per spelling: "git push -f", "git push --force", "psql *prod*".
    - writes: a gitignore-style path, literal strings in the new text (any of them), or both.
    - examples: 6-10 varied requests a user might type just before it matters, not in the rule's own words.
    - counter_examples: 2-3 that sound alike but where it does not apply."""
    return writing.create(call, RULE, args)


@router("GET /api/rules/{id}", "read")
def get_rule(call: Call, args: RecordRead) -> Rule:
    """Open a rule."""
    return reading.read(call, RULE, args)


@router("PATCH /api/rules/{id}", "write", tool=True)
def update_rule(call: Call, args: RuleUpdate) -> Rule:
    """Change the named fields of a rule. A list replaces the one stored."""
    return writing.update(call, RULE, args)


@router("DELETE /api/rules/{id}", "write")
def delete_rule(call: Call, args: ById) -> Done:
    """Move a rule to the trash."""
    return trash.discard(call, args.id, RULE.name)
