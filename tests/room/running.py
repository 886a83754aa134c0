"""A room in a process of its own, on loopback, and requests to it."""

import http.client
import json
import subprocess
import sys
from urllib.parse import urlsplit


class RunningRoom:
    def __init__(self, *arguments, **options):
        self.arguments, self.options, self.port = arguments, options, 0
        self.start()

    def start(self):
        command = [sys.executable, "-m", "olgame", "room", *self.arguments]
        command += ["--json", "--port", str(self.port)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(command, **pipes, **self.options)
        self.links = json.loads(self.process.stdout.readline())
        self.join, self.board = self.links["join"], self.links["board"]
        self.port, self.secret = urlsplit(self.join).port, self.board.rpartition("/")[2]

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def ask(self, path, body=None, token="", **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        sent = body if body is None or isinstance(body, bytes) else json.dumps(body)
        headers = {"Authorization": f"Bearer {token}", **headers}
        connection.request("GET" if body is None else "POST", path, sent, headers)
        response = connection.getresponse()
        text = response.read().decode()
        connection.close()
        return response.status, json.loads(text) if "json" in response.headers[
            "Content-Type"
        ] else text

    def student(self, name):
        status, answer = self.ask("/api/join", {"student": name})
        assert status == 200, answer
        return answer["token"]

    def play(self, token, exercise, number, moves, **more):
        body = {"exercise": exercise, "number": number, "moves": list(moves), **more}
        return self.ask("/api/moves", body, token)

    def steer(self, action, **body):
        return self.ask(f"/api/board/{action}", body, self.secret)

    def summary(self, query=""):
        return self.ask(f"/api/board{query}", token=self.secret)[1]
