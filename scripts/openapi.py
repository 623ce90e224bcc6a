"""Print the OpenAPI document. It needs no server and no database."""

import json

from sqlalchemy import create_engine

from scribe.main import create_app

print(json.dumps(create_app(create_engine("postgresql+psycopg://")).openapi()))
