"""Who a user is, as they want Claude to know it."""

from typing import Annotated

from pydantic import Field
from sqlmodel import Session

from scribe.options import service as options
from scribe.options.schemas import Options

Answer = Annotated[str, Field(max_length=2000)]


class Profile(Options):
    section = "profile"

    about: Answer = ""
    """Who the user is."""
    interests: Answer = ""
    """What they care about."""
    working_hours: Answer = ""
    """When they work."""
    answer_style: Answer = ""
    """How they like Claude to answer."""


def profile_facts(db: Session, user_id: int) -> dict[str, str]:
    """What has been filled in, by its label, most useful first."""
    profile = options.read(db, Profile, user_id)
    facts = {
        "likes answers": profile.answer_style,
        "is": profile.about,
        "is interested in": profile.interests,
        "works": profile.working_hours,
    }
    return {label: text for label, text in facts.items() if text.strip()}
