#!/usr/bin/env python3
"""ci/tidy.py BUILD FILE.cpp...: runs clang-tidy on the batch of each file, unless that is known to be clean.

A batch is what the build compiles as one: a folder's files. A clean result is remembered by a hash of those,
the project's headers that they include, their flags, the settings and the tool's version. The checkout's own
path is no part of that, so checkouts share the results.
"""
import concurrent.futures
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path.cwd().resolve()
CACHE = Path(os.environ["SCRUTINEER_CACHE"]) / "tidy"
KEPT_SECONDS = 30 * 24 * 3600


@functools.cache
def quoted_includes(file: Path) -> list[str]:
    return re.findall(r'^\s*#\s*include\s*"([^"]+)"', file.read_text(errors="replace"), re.MULTILINE)


def members_of(batch: Path) -> list[str]:
    return [name for name in quoted_includes(batch) if name.endswith(".cpp")] if batch.is_file() else []


def with_headers(source: Path, folders: list[Path]) -> set[Path]:
    found, waiting = {source}, [source]
    while waiting:
        file = waiting.pop()
        for name in quoted_includes(file):
            paths = (folder / name for folder in [file.parent, *folders])
            header = next((path.resolve() for path in paths if path.is_file()), None)
            if header and header not in found:
                found.add(header)
                waiting.append(header)
    return found


def key_of(source: Path, command: str, version: str) -> str:
    words = shlex.split(command)
    files = with_headers(source, [Path(word[2:]) for word in words if word.startswith("-I")])
    files |= {file for folder in source.parents if (file := folder / ".clang-tidy").is_file()}
    contents = [(str(file), file.read_text(errors="replace")) for file in sorted(files)]
    text = json.dumps([version, words, contents], ensure_ascii=False).replace(str(ROOT), "")
    return hashlib.sha256(text.encode()).hexdigest()


def is_clean(build: str, source: Path, record: Path) -> bool:
    result = subprocess.run(["clang-tidy", "-p", build, "--quiet", source], capture_output=True, text=True,
                            errors="replace")
    if result.returncode != 0:
        print(result.stdout + result.stderr, end="", flush=True)
        return False
    record.touch()
    return True


def main(build: str, *names: str) -> int:
    database = json.loads(Path(build, "compile_commands.json").read_text())
    commands = {Path(entry["file"]).resolve(): entry["command"] for entry in database}
    # Its other lines name this machine's processor.
    version = re.findall(r"version \S+", subprocess.check_output(["clang-tidy", "--version"], text=True))[0]
    CACHE.mkdir(parents=True, exist_ok=True)

    batch_of = {Path(name).resolve(): unit for unit in commands for name in [str(unit), *members_of(unit)]}
    sources = [Path(name).resolve() for name in names]
    if lost := [source for source in sources if source not in batch_of]:
        sys.exit(f"No CMake target compiles {lost[0]}.")
    batches = {batch_of[source] for source in sources}

    pending = []
    # The largest first, so that no core is left waiting at the end.
    for source in sorted(batches, key=lambda batch: -len(members_of(batch))):
        record = CACHE / key_of(source, commands[source], version)
        if record.exists():
            record.touch()
        else:
            pending.append((source, record))
    for record in CACHE.iterdir():
        if record.stat().st_mtime < time.time() - KEPT_SECONDS:
            record.unlink()

    print(f"clang-tidy: {len(pending)} to check, {len(batches) - len(pending)} known to be clean", flush=True)
    with concurrent.futures.ThreadPoolExecutor(int(os.environ["JOBS"])) as pool:
        results = []
        for (source, _), result in zip(pending, pool.map(lambda job: is_clean(build, *job), pending)):
            results.append(result)
            print(f"[{len(results)}/{len(pending)}] {source.name}", flush=True)
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
