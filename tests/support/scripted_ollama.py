"""A loopback server that speaks Ollama's protocol, for what a real model cannot be made to do."""

import json
import select
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HANG = object()  # send nothing more, and wait for the client to leave
BREAK = object()  # end the stream without `done`


class ScriptedOllama:
    def __init__(self, port=0):
        self.models = {"writer:latest": {}}  # name: overrides of what is listed and shown
        self.version = "0.24.0"
        self.reply = []  # strings, raw message dicts, events to wait for, HANG or BREAK
        self.done_reason = "stop"
        self.requests = []
        self.hanging, self.client_left = threading.Event(), threading.Event()
        handler = type("Handler", (_Handler,), {"script": self})
        self._server = ThreadingHTTPServer(("127.0.0.1", port), handler)
        self.host = f"127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    @property
    def chats(self):
        return [body for path, body, _ in self.requests if path == "/api/chat" and body.get("messages")]

    @property
    def prompt(self):
        return self.chats[-1]["messages"][-1]["content"]

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self._begin({})
        if self.path == "/api/version":
            self._send({"version": self.script.version})
            return
        models = self.script.models.items()
        self._send(
            {"models": [{"name": name, "model": name, "digest": name, "size": 1, **own} for name, own in models]}
        )

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self._begin(body)
        if self.path == "/api/show":
            own = self.script.models[body["model"]]
            kind = own.get("architecture", "llama")
            info = {"general.architecture": kind, f"{kind}.context_length": own.get("context", 32768)}
            self._send({"capabilities": ["completion"], "model_info": info, **own})
        elif self.path == "/api/pull":
            self._send({"status": "pulling", "digest": "a", "total": 4_000_000})
            self._send({"status": "pulling", "digest": "a", "total": 4_000_000, "completed": 4_000_000})
            self.script.models[body["model"]] = {}
            self._send({"status": "success"})
        else:
            self._chat(self.script.reply if body.get("messages") else [])

    def _chat(self, reply):
        for step in reply:
            if step is HANG:
                self.script.hanging.set()
                if select.select([self.connection], [], [], 60)[0]:
                    self.script.client_left.set()
            if step is HANG or step is BREAK:
                return
            if isinstance(step, threading.Event):
                step.wait(60)
            else:
                self._send(step if isinstance(step, dict) else {"message": {"role": "assistant", "content": step}})
        self._send(
            {"message": {"role": "assistant", "content": ""}, "done": True, "done_reason": self.script.done_reason}
        )

    def _begin(self, body):
        self.script.requests.append((self.path, body, dict(self.headers)))
        self.send_response(200)
        self.end_headers()

    def _send(self, part):
        self.wfile.write(json.dumps(part).encode() + b"\n")
