from scribe.records.models import Detail


class ProcessDetail(Detail, table=True):
    __tablename__ = "processes"

    when_to_use: str = ""
