#!/usr/bin/env python3
"""ci/tally.py FOLDER: counts the results that GoogleTest left there, and says what was skipped and why."""
import collections
import sys
import xml.etree.ElementTree as xml
from pathlib import Path


def main(folder: str) -> None:
    passed = failed = 0
    skipped: dict[str, list[str]] = collections.defaultdict(list)
    for file in sorted(Path(folder).glob("*.xml")):
        for case in xml.parse(file).iter("testcase"):
            skip = case.find("skipped")
            if case.find("failure") is not None:
                failed += 1
            elif skip is not None:
                # The message's first line is the place in the source.
                reason = " ".join(skip.get("message", "").splitlines()[1:]).strip()
                skipped[reason or "no reason is given"].append(f"{case.get('classname')}.{case.get('name')}")
            else:
                passed += 1
    for reason, names in skipped.items():
        print(f"Skipped {len(names)} ({reason}): {', '.join(names)}")
    print(f"{passed} passed, {failed} failed, {sum(map(len, skipped.values()))} skipped")


if __name__ == "__main__":
    main(*sys.argv[1:])
