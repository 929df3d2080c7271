"""The AsyncAPI document is one that other people's tools accept, and read as it is meant."""

import json
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from scripts.schemas import asyncapi_document, messages_schema, requests_schema

SPECS = Path(__file__).parents[2] / "node_modules" / "@asyncapi" / "specs" / "schemas"


def faults_of(document):
    specification = SPECS / f"{document['asyncapi']}-without-$id.json"
    validator = Draft7Validator(json.loads(specification.read_text(encoding="utf-8")))
    return [error.message for error in validator.iter_errors(document)]


def with_schemas(definitions):
    """The specification's schema follows no reference, so the payloads must stand in place."""
    return asyncapi_document() | {"components": {"schemas": definitions}}


@pytest.mark.parametrize("payloads", [requests_schema, messages_schema])
def test_the_document_and_its_payloads_meet_the_specification(payloads):
    assert faults_of(with_schemas(payloads()["$defs"])) == []


def test_the_check_looks_into_payloads():
    command = {"discriminator": {"propertyName": "type"}}
    assert faults_of(with_schemas({"Request": {"properties": {"command": command}}}))


def test_an_outline_is_pairs_in_draft_7_too():
    validator = Draft7Validator(messages_schema()["$defs"]["Eido"]["properties"]["outline"])
    assert validator.is_valid([[0, 0], [1, -2]])
    assert not validator.is_valid([[0, 0, 0]])
    assert not validator.is_valid([[0, "0"]])
