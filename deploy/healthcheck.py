"""The image's health check: exits 0 if /healthz is well."""

import os
import sys
from http import HTTPStatus
from http.client import HTTPConnection

connection = HTTPConnection("127.0.0.1", int(os.environ.get("ERRANTE_PORT", "8750")), timeout=4)
try:
    connection.request("GET", "/healthz")
    response = connection.getresponse()
except OSError as error:
    sys.exit(f"The server does not answer: {error}")
print(response.read().decode())
sys.exit(response.status != HTTPStatus.OK)
