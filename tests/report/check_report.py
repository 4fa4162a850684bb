"""check_report.py FORMAT FILE: says where a report breaks its format, and then ends with status 1.

sarif, junit: the published schemas are in no Debian package. The tables hold the part of each format that a
linter has a use for. Unlike a schema, this also checks that indices and counts agree with what they refer to.

report, diff, specs: our own JSON, by its schema in schemas/. Those allow further members, for the sake of
readers who keep a copy. Here a member that the schema does not name is a fault. Needs python3-jsonschema.
"""
import json
import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

SCHEMAS = Path(__file__).resolve().parents[2] / "schemas"

# Each member is `name:type`. A name ending in ! is required, [type] is an array, and a|b lists the values.
SARIF = {
    "log": "$schema:text version!:2.1.0| runs!:[run]",
    "run": "tool!:tool results:[result] invocations:[invocation] columnKind:unicodeCodePoints|utf16CodeUnits",
    "tool": "driver!:driver",
    "driver": "name!:text version:text semanticVersion:text informationUri:uri rules:[rule]",
    "rule": "id!:text name:text deprecatedIds:[text] shortDescription:message fullDescription:message "
            "help:message helpUri:uri defaultConfiguration:configuration",
    "configuration": "enabled:flag level:none|note|warning|error",
    "invocation": "executionSuccessful!:flag exitCode:count toolExecutionNotifications:[notification] "
                  "toolConfigurationNotifications:[notification]",
    "notification": "message!:message level:none|note|warning|error locations:[location]",
    "message": "text!:text markdown:text",
    "result": "message!:message ruleId:text ruleIndex:count level:none|note|warning|error fixes:[fix] "
              "locations:[location] relatedLocations:[location] occurrenceCount:ordinal "
              "partialFingerprints:texts fingerprints:texts baselineState:new|unchanged|updated|absent",
    "location": "id:count message:message physicalLocation:physical logicalLocations:[logical]",
    "physical": "artifactLocation!:artifact region:region",
    "logical": "name:text fullyQualifiedName:text kind:text",
    "artifact": "uri!:uri uriBaseId:text",
    "region": "startLine:ordinal endLine:ordinal startColumn:ordinal endColumn:ordinal byteOffset:count "
              "byteLength:count snippet:content",
    "fix": "description:message artifactChanges!:[change]",
    "change": "artifactLocation!:artifact replacements!:[replacement]",
    "replacement": "deletedRegion!:region insertedContent:content",
    "content": "text:text binary:text",
}

URI = re.compile(r"([\w\-.~:/?#@!$&'()*+,;=]|%[0-9A-Fa-f]{2})*", re.ASCII)
SIMPLE = {
    "text": lambda value: type(value) is str,
    "texts": lambda value: type(value) is dict and all(type(text) is str for text in value.values()),
    "flag": lambda value: type(value) is bool,
    "count": lambda value: type(value) is int and value >= 0,
    "ordinal": lambda value: type(value) is int and value >= 1,
    "uri": lambda value: type(value) is str and URI.fullmatch(value),
    "bag": lambda value: type(value) is dict,
}

# Each element's attributes, and its children.
JUNIT = {
    "testsuites": ("name time tests failures errors", "testsuite"),
    "testsuite": ("name! tests! failures! errors! skipped time timestamp file",
                  "properties testcase system-out system-err"),
    "testcase": ("name! classname time", "failure error skipped system-out system-err"),
    "properties": ("", "property"),
    "property": ("name! value!", ""),
    **{name: ("type message", "") for name in ("failure", "error", "skipped")},
    **{name: ("", "") for name in ("system-out", "system-err")},
}
JUNIT_COUNTS = {"tests": "testcase", "failures": "testcase[failure]", "errors": "testcase[error]",
                "skipped": "testcase[skipped]"}


def name_faults(present: list[str], declared: list[str], at: str) -> Iterator[str]:
    known = [name.rstrip("!") for name in declared]
    yield from (f"{at}: {name} is unknown" for name in present if name not in known)
    yield from (f"{at}: {name[:-1]} is missing" for name in declared
                if name.endswith("!") and name[:-1] not in present)


def value_faults(value: Any, kind: str, at: str) -> Iterator[str]:
    if kind.startswith("[") and type(value) is list:
        for index, item in enumerate(value):
            yield from value_faults(item, kind[1:-1], f"{at}[{index}]")
    elif kind in SARIF and type(value) is dict:
        members = dict(member.split(":") for member in f"{SARIF[kind]} properties:bag".split())
        yield from name_faults(list(value), list(members), at)
        for declared, member_kind in members.items():
            if (name := declared.rstrip("!")) in value:
                yield from value_faults(value[name], member_kind, f"{at}.{name}")
    elif not (SIMPLE[kind](value) if kind in SIMPLE else "|" in kind and value and value in kind.split("|")):
        yield f"{at}: {value!r} is not {kind}"


def sarif_faults(text: bytes) -> Iterator[str]:
    log = json.loads(text.decode("utf-8"))
    faults = list(value_faults(log, "log", "log"))
    yield from faults
    for run in [] if faults else log["runs"]:
        ids = [rule["id"] for rule in run["tool"]["driver"].get("rules", [])]
        if len(set(ids)) != len(ids):
            yield "a rule is listed twice"
        for result in run.get("results", []):
            if "ruleIndex" in result and ids[result["ruleIndex"]:][:1] != [result.get("ruleId")]:
                yield f"ruleIndex {result['ruleIndex']} is not that of {result.get('ruleId')}"


def element_faults(element: ElementTree.Element) -> Iterator[str]:
    attributes, children = JUNIT[element.tag]
    yield from name_faults(list(element.attrib), attributes.split(), element.tag)
    if not re.fullmatch(r"\d+(\.\d{1,3})?", element.get("time", "0")):
        yield f"{element.tag}: time is not in seconds"
    for name, path in JUNIT_COUNTS.items():
        count = str(len(element.findall(".//" + path)))
        if element.get(name, count) != count:
            yield f"{element.tag}: {name} should be {count}"
    for child in element:
        if child.tag in children.split():
            yield from element_faults(child)
        else:
            yield f"{element.tag}: {child.tag} is unknown"


def junit_faults(text: bytes) -> Iterator[str]:
    root = ElementTree.fromstring(text)
    yield from element_faults(root) if root.tag == "testsuites" else ["the root is not testsuites"]


def closed(schema: Any) -> Any:
    """The schema, with each object that lists its members held to that list."""
    if type(schema) is list:
        return [closed(item) for item in schema]
    if type(schema) is not dict:
        return schema
    # The keys under these two are names, and one of them may well be "properties".
    result = {key: {name: closed(part) for name, part in value.items()}
              if key in ("properties", "definitions") else closed(value) for key, value in schema.items()}
    if "properties" in result:
        result.setdefault("additionalProperties", False)
    return result


def schema_of(output: str) -> Any:
    schema = json.loads((SCHEMAS / f"{output}.schema.json").read_bytes())
    if output == "diff":  # It only outlines a finding, and refers to the report's schema for the rest.
        del schema["definitions"]["finding"]
        schema["definitions"] = schema_of("report")["definitions"] | schema["definitions"]
    return schema


def json_faults(output: str, text: bytes) -> Iterator[str]:
    from jsonschema import Draft7Validator  # The other formats do without it.

    schema = closed(schema_of(output))
    Draft7Validator.check_schema(schema)
    for error in Draft7Validator(schema).iter_errors(json.loads(text.decode("utf-8"))):
        yield f"{'.'.join(map(str, [output, *error.absolute_path]))}: {error.message}"


FORMATS: dict[str, Callable[[bytes], Iterator[str]]] = {
    "sarif": sarif_faults,
    "junit": junit_faults,
    **{output: partial(json_faults, output) for output in ("report", "diff", "specs")},
}

if __name__ == "__main__":
    with open(sys.argv[2], "rb") as file:
        found = list(FORMATS[sys.argv[1]](file.read()))
    sys.exit("\n".join(found) or 0)
