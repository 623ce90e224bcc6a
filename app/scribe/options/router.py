from scribe.core.call import Call
from scribe.core.operations import Router
from scribe.options import service
from scribe.options.instance import InstanceOptions, instance_options
from scribe.options.schemas import General

router = Router("options")


@router("GET /api/settings/general", "read")
def get_general_settings(call: Call) -> General:
    """The caller's time zone and trash retention."""
    return service.read(call.db, General, call.user.id)


@router("PATCH /api/settings/general", "browser")
def update_general_settings(call: Call, args: General) -> General:
    """Change the settings that are named."""
    return service.change(call.db, args, call.user.id)


@router("GET /api/settings/instance", "admin")
def get_instance_settings(call: Call) -> InstanceOptions:
    """The public URL, and the private hosts that Scribe may call."""
    return instance_options(call.db)


@router("PATCH /api/settings/instance", "admin")
def update_instance_settings(call: Call, args: InstanceOptions) -> InstanceOptions:
    """Change the settings that are named."""
    return service.change(call.db, args, service.INSTANCE)
