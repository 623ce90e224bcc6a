"""Print the OpenAPI document. It needs no server and no database."""

import json

from scribe.core.openapi import openapi_document
from scribe.main import OPERATIONS

print(json.dumps(openapi_document(OPERATIONS)))
