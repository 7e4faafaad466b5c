"""Scores a language model on the fixed list of 100 problems, through an endpoint for chat completions with tool calls.

    python chat_model.py --url http://localhost:8000/v1 --model MODEL --out runs/mine
    microplanet report runs/mine

If the endpoint needs a key, put it in the variable CHAT_API_KEY. A run that stops goes on when it is started again.
"""

import argparse
import http.client
import json
import os
import re
import sys
import time
import urllib.error
import urllib.request
from typing import Any

import microplanet
from microplanet import llm

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("--url", required=True, help="the endpoint's base, to which /chat/completions is added")
parser.add_argument("--model", required=True)
parser.add_argument("--out", required=True, help="a folder for the scores and the recordings")
parser.add_argument("--max-turns", type=int, default=100, help="answers of the model, after which a problem is lost")
parser.add_argument("--timeout", type=float, default=300, help="seconds that the endpoint may stay silent")
parser.add_argument("--pause", type=float, default=2, help="seconds before the first retry; each next pause doubles")
args = parser.parse_args()

KEY = os.environ.get("CHAT_API_KEY", "").strip()
if not args.url.startswith(("http://", "https://")):
    parser.error("--url begins with http:// or https://")
if not (KEY.isascii() and KEY.isprintable()):
    parser.error("CHAT_API_KEY has a character that no key has")
if min(args.max_turns, args.timeout) <= 0 or args.pause < 0:
    parser.error("--max-turns and --timeout are above 0, and --pause is not below it")

TRIES = 5
#: Statuses that time may mend, beside those from 500 on.
BUSY = {408, 429}
#: Statuses by which an endpoint refuses one conversation, most often for its length.
REFUSED = {400, 413, 422}
#: A model that answers so many times in a row without a call has given up.
MAX_IDLE_TURNS = 3
TOOLS = llm.definitions()

Message = dict[str, Any]


def say(text: str) -> None:
    """An endpoint may repeat the key in its complaint, with the backslashes that JSON and `repr` add."""
    key = r"\\*".join(map(re.escape, KEY))
    print((re.sub(key, "[key]", text) if KEY else text)[:500], file=sys.stderr)


def complete(messages: list[Message]) -> Message | None:
    """The model's next message, or None if the endpoint will not go on with this conversation."""
    body = json.dumps({"model": args.model, "messages": messages, "tools": TOOLS}).encode()
    request = urllib.request.Request(
        f"{args.url.rstrip('/')}/chat/completions", body, {"Content-Type": "application/json"}
    )
    if KEY:
        # A redirect then does not take the key to another host.
        request.add_unredirected_header("Authorization", f"Bearer {KEY}")
    for attempt in range(TRIES):
        time.sleep(args.pause * 2 ** (attempt - 1) if attempt else 0)
        try:
            try:
                with urllib.request.urlopen(request, timeout=args.timeout) as response:
                    return dict(json.load(response)["choices"][0]["message"])
            except urllib.error.HTTPError as error:
                say(f"The endpoint answered {error.code}: {error.read().decode(errors='replace')!r}")
                # A refusal of the first message is about the request, and says nothing of the model.
                if error.code in REFUSED and len(messages) > 1:
                    return None
                if error.code < 500 and error.code not in BUSY:
                    break
        except (OSError, http.client.HTTPException, ValueError, LookupError, TypeError) as error:
            say(f"No usable answer: {type(error).__name__}: {error}")
    sys.exit(f"Stopped, with no score. {args.out} keeps the finished problems; run this again to go on.")


def tidy(call: Any, fallback_id: str) -> Message:
    """A tool call in the form that an endpoint takes back. What is wrong in it is for the tools to answer."""
    call = call if isinstance(call, dict) else {}
    function = call["function"] if isinstance(call.get("function"), dict) else {}
    arguments = function.get("arguments") or "{}"
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    function = {"name": str(function.get("name")), "arguments": text}
    return {**call, "id": str(call.get("id") or fallback_id), "type": "function", "function": function}


def play(tools: llm.Tools, first_message: str) -> None:
    messages: list[Message] = [{"role": "user", "content": first_message}]
    idle_turns = 0
    for turn in range(args.max_turns):
        if (answer := complete(messages)) is None:
            break
        given = answer.pop("tool_calls", None)
        calls = [tidy(call, f"call_{turn}_{i}") for i, call in enumerate(given if isinstance(given, list) else [])]
        answer = {**answer, "role": "assistant", "content": answer.get("content") or ""}
        messages.append({**answer, "tool_calls": calls} if calls else answer)
        for call in calls:
            function = call["function"]
            reply = tools(function["name"], function["arguments"])
            try:
                json.loads(function["arguments"])
            except (ValueError, RecursionError):
                # Some endpoints refuse a conversation that holds broken JSON, even their own model's.
                function["arguments"] = "{}"
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": reply})
        idle_turns = 0 if calls else idle_turns + 1
        if tools.done or idle_turns == MAX_IDLE_TURNS:
            break
        if not calls:
            messages.append({"role": "user", "content": "The episode is not over. Go on by calling a tool."})
    print(f"{'Won' if tools.success else 'Lost'} after {tools.steps} steps", flush=True)


try:
    print(f"Score of {args.model}: {llm.evaluate(play, args.out, args.model):.2f}")
except microplanet.MicroplanetError as error:
    sys.exit(str(error))
