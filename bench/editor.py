"""Plays an editor to `scrutineer lsp`, for the benchmarks beside this file."""
import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Callable


class Editor:
    def __init__(self, program: str) -> None:
        self.server = subprocess.Popen([program, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.uri = ""
        self.version = 1
        self.send("initialize", {"capabilities": {}}, id=1)

    def open(self, file: Path) -> list[Any]:
        """Typing goes to the file that was opened last."""
        self.uri = file.resolve().as_uri()
        self.version = 1
        self.send("textDocument/didOpen",
                  {"textDocument": {"uri": self.uri, "version": 1, "text": file.read_text("utf-8")}})
        return self.await_diagnostics()

    def send(self, method: str, params: object, **further: int) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **further}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def await_diagnostics(self) -> list[Any]:
        assert self.server.stdout
        while header := self.server.stdout.readline():
            self.server.stdout.readline()
            params = json.loads(self.server.stdout.read(int(header.split(b":")[1]))).get("params", {})
            if (params.get("uri"), params.get("version")) == (self.uri, self.version):
                return list(params["diagnostics"])
        sys.exit("The server ended.")

    def type(self, text: str) -> list[Any]:
        self.version += 1
        self.send("textDocument/didChange", {"textDocument": {"uri": self.uri, "version": self.version},
                                             "contentChanges": [{"text": text}]})
        return self.await_diagnostics()


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000
