"""The protocol's own Python client, and the example against a stand-in for a chat endpoint on loopback."""

import asyncio
import contextlib
import csv
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client
from support import ROOT

KEY = "not-a-real/key-1234"

pytestmark = pytest.mark.timeout(900)


def calls_of(transcript):
    return [message for message in transcript["messages"] if message["role"] == "assistant"]


@pytest.fixture(scope="module")
def transcripts(tmp_path_factory):
    file = tmp_path_factory.mktemp("llm") / "list.jsonl"
    subprocess.run([sys.executable, "-m", "microplanet", "transcripts", "--out", file], check=True)
    return [json.loads(line) for line in file.read_text().splitlines()]


def test_the_mcp_client_wins_an_episode(transcripts):
    transcript = transcripts[1]
    flags = ["--split", transcript["options"]["split"], "--seed", transcript["seed"]]
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "microplanet", "mcp", transcript["task"], *flags], env=dict(os.environ)
    )

    async def play():
        async with stdio_client(server, sys.__stderr__) as streams, ClientSession(*streams) as session:
            assert "Goal: Have" in (await session.initialize()).instructions
            assert [tool.name for tool in (await session.list_tools()).tools] == ["look", "act", "go_to", "wait"]
            assert (await session.call_tool("act", {"actions": ["fly"]})).is_error
            for message in calls_of(transcript):
                call = message["tool_calls"][0]["function"]
                result = await session.call_tool(call["name"], json.loads(call["arguments"]))
            return result.content[0].text

    assert asyncio.run(play()).endswith("you won.")


def calling(name, arguments):
    return {"tool_calls": [{"id": "odd", "function": {"name": name, "arguments": arguments}}]}


#: What the stand-in does in a problem, by its number, before it plays as the expert. A number is an HTTP status.
MISHAPS = {
    0: [429, 503, "stall", b"<html>"],
    1: [calling("act", '{"actions": ['), calling("teleport", "{}"), calling("wait", {"steps": -1})],
    2: [{"tool_calls": [None, {"function": 3}]}, b'{"choices": []}', {"content": "Let me think."}],
    3: [{"content": None, "refusal": "I cannot help with that."}] * 3,
    4: [calling("look", "{}"), 400],
    5: [calling("look", "{}")] * 100,
    6: [401],
}
LOST = [3, 4, 5]


@contextlib.contextmanager
def stand_in(transcripts):
    """Serves its answers in order, and yields its address and the requests that it has had."""
    answers = []
    for number, transcript in enumerate(transcripts):
        answers += MISHAPS.get(number, []) + ([] if number in LOST else calls_of(transcript))
    requests, over = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            requests.append((self.path, self.headers["Authorization"], body["messages"][-3:]))
            answer = answers.pop(0)
            if answer == "stall":
                over.wait()
                return
            self.send_response(answer if isinstance(answer, int) else 200)
            self.end_headers()
            if isinstance(answer, int):
                # Some writers of JSON escape each slash.
                answer = f"no, {self.headers['Authorization']}".replace("/", "\\/").encode()
            self.wfile.write(
                answer if isinstance(answer, bytes) else json.dumps({"choices": [{"message": answer}]}).encode()
            )

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1", requests
        finally:
            over.set()
            server.shutdown()


def test_the_example_scores_an_endpoint_that_refuses_stalls_and_sends_malformed_calls(transcripts, tmp_path):
    out = tmp_path / "mine"

    def run(url, model="stand-in"):
        flags = ["--url", url, "--model", model, "--out", out, "--timeout", "5", "--pause", "0"]
        return subprocess.run(
            [sys.executable, ROOT / "examples/python/chat_model.py", *flags],
            env={**os.environ, "CHAT_API_KEY": KEY, "no_proxy": "127.0.0.1"},
            capture_output=True,
            text=True,
        )

    with stand_in(transcripts) as (url, requests):
        stopped = run(url)
        assert stopped.returncode == 1
        assert "answered 401: 'no, Bearer [key]'" in stopped.stderr
        assert not list(out.rglob("scores.json"))
        assert "for another model" in run(url, "other").stderr
        finished = run(url)
    assert finished.stdout.count(" after ") == 94
    assert finished.stdout.endswith("Score of stand-in: 0.97\n")

    assert {request[:2] for request in requests} == {("/v1/chat/completions", f"Bearer {KEY}")}
    told = json.dumps([messages for _, _, messages in requests])
    for complaint in ("act: the arguments", 'no tool \\"teleport', "steps: must be", "Go on by calling a tool"):
        assert complaint in told
    written = [file.read_text() for file in out.rglob("*.json")]
    assert not any(KEY in text for text in [*written, stopped.stdout, stopped.stderr, finished.stderr])

    microplanet = ["node", ROOT / "dist/experiments/cli/main.js"]
    subprocess.run([*microplanet, "replay", out / "recordings/99.json"], check=True)
    subprocess.run([*microplanet, "report", out, "--out", tmp_path / "report"], check=True)
    with (tmp_path / "report/results.csv").open() as file:
        rows = {(row["task"], row["test"], row["episodes"], row["successRate"]) for row in csv.DictReader(file)}
    assert rows == {
        ("Puzzle-v0", "test, normal", "30", "0.9"),
        ("Puzzle-v0", "pairs, normal", "25", "1"),
        ("Puzzle-v0", "long, normal", "25", "1"),
        ("HiddenLaws-v0", "test, easy", "10", "1"),
        ("HiddenLaws-v0", "test, normal", "10", "1"),
    }
