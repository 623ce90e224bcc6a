from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.core.schemas import ById, Done, Page
from scribe.records import listing, reading, trash, writing
from scribe.records.schemas import RecordList, RecordRead
from scribe.rules import checks, rulebooks, service
from scribe.rules.schemas import (
    CheckCreate,
    Heading,
    HeadingChange,
    Lesson,
    LessonCreate,
    LessonSummary,
    LessonUpdate,
    ListedRulebook,
    Rule,
    RuleCreate,
    RuleList,
    RuleSummary,
    RuleUpdate,
    SavedHeading,
    TopicCreate,
)
from scribe.rules.service import LESSON, RULE

router = Router("rules")


@router("GET /api/rules", "read", tool=True)
def list_rules(call: Call, args: RuleList) -> Page[RuleSummary]:
    """List rules. For a verification sweep, pass check_due, then record_rule_check on each."""
    return service.list_rules(call, args)


@router("POST /api/rules", "write", tool="always", status=201)
def create_rule(call: Call, args: RuleCreate) -> Rule:
    """Record a standing instruction. Body: the rule and its reason, in two sentences. project_id null makes it global.
    It only comes back through its cues, so give every sort that fits:
    - commands: program plus telling words, one per spelling: "git push -f", "git push --force", "psql *prod*".
    - writes: a gitignore-style path, literal strings in the new text (any of them), or both.
    - examples: 6-10 varied requests a user might type just before it matters, not in the rule's own words.
    - counter_examples: 2-3 that sound alike but where it does not apply.
    - moments: where it is always due. Keep "start" for the few that hold at all times."""
    return service.create_rule(call, args)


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


@router("POST /api/rules/{id}/checks", "write", tool=True, status=201)
def record_rule_check(call: Call, args: CheckCreate) -> Rule:
    """Record what verifying a rule showed. A lapsed rule is no longer delivered."""
    return checks.record_check(call, RULE, args)


@router("GET /api/lessons", "read", tool=True)
def list_lessons(call: Call, args: RecordList) -> Page[LessonSummary]:
    """List lessons."""
    return listing.list_records(call, LESSON, args, LessonSummary)


@router("POST /api/lessons", "write", tool=True, status=201)
def create_lesson(call: Call, args: LessonCreate) -> Lesson:
    """Record what a mistake taught. Cues are as in create_rule; errors are literal parts of an error message."""
    return writing.create(call, LESSON, args)


@router("GET /api/lessons/{id}", "read")
def get_lesson(call: Call, args: RecordRead) -> Lesson:
    """Open a lesson."""
    return reading.read(call, LESSON, args)


@router("PATCH /api/lessons/{id}", "write", tool=True)
def update_lesson(call: Call, args: LessonUpdate) -> Lesson:
    """Change the named fields of a lesson."""
    return writing.update(call, LESSON, args)


@router("DELETE /api/lessons/{id}", "write")
def delete_lesson(call: Call, args: ById) -> Done:
    """Move a lesson to the trash."""
    return trash.discard(call, args.id, LESSON.name)


@router("GET /api/rulebooks", "read", tool=True)
def list_rulebooks(call: Call) -> Page[ListedRulebook]:
    """Rulebooks, with the topics that group global rules."""
    return rulebooks.list_rulebooks(call)


@router("POST /api/rulebooks", "write", tool=True, status=201)
def create_rulebook(call: Call, args: Heading) -> SavedHeading:
    """Start a rulebook."""
    return rulebooks.create_rulebook(call, args)


@router("PATCH /api/rulebooks/{id}", "write")
def update_rulebook(call: Call, args: HeadingChange) -> SavedHeading:
    """Rename or describe a rulebook."""
    return rulebooks.update(call, rulebooks.own_rulebook(call, args.id), args)


@router("DELETE /api/rulebooks/{id}", "write")
def delete_rulebook(call: Call, args: ById) -> Done:
    """Remove a rulebook and its topics. Their rules stay in force."""
    return rulebooks.remove(call, rulebooks.own_rulebook(call, args.id))


@router("POST /api/rulebooks/{rulebook_id}/topics", "write", tool=True, status=201)
def create_topic(call: Call, args: TopicCreate) -> SavedHeading:
    """Add a topic to a rulebook."""
    return rulebooks.create_topic(call, args)


@router("PATCH /api/topics/{id}", "write")
def update_topic(call: Call, args: HeadingChange) -> SavedHeading:
    """Rename or describe a topic."""
    return rulebooks.update(call, rulebooks.own_topic(call, args.id), args)


@router("DELETE /api/topics/{id}", "write")
def delete_topic(call: Call, args: ById) -> Done:
    """Remove a topic. Its rules stay in force."""
    return rulebooks.remove(call, rulebooks.own_topic(call, args.id))
