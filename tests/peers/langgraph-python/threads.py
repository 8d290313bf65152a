"""Threads and their runs, each of which is told both as a run stream and as v3 events."""

import asyncio
import dataclasses
import json
import uuid
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from typing import Any

from langchain_core.messages import BaseMessage, BaseMessageChunk, message_chunk_to_message
from langgraph.pregel import Pregel

Json = dict[str, Any]
Part = tuple[tuple[str, ...], str, Any]  # Namespace, mode and data.


def to_json(value: object) -> str:
    def plain(other: Any) -> object:
        if hasattr(other, "model_dump"):
            return other.model_dump()
        if isinstance(other, BaseException):
            return {"error": type(other).__name__, "message": str(other)}
        if dataclasses.is_dataclass(other):
            return {field.name: getattr(other, field.name) for field in dataclasses.fields(other)}
        return str(other)

    return json.dumps(value, default=plain)


class Log:
    """A list of frames that can be followed while it grows."""

    def __init__(self) -> None:
        self.frames: list[str] = []
        self.is_closed = False

    def add(self, name: str, data: object, frame_id: str) -> None:
        self.frames.append(f"event: {name}\r\ndata: {to_json(data)}\r\nid: {frame_id}\r\n\r\n")

    async def follow(self, skipped: int, delay: float = 0) -> AsyncIterator[str]:
        await asyncio.sleep(delay)
        while skipped < len(self.frames) or not self.is_closed:
            fresh, skipped = self.frames[skipped:], max(skipped, len(self.frames))
            for frame in fresh:
                yield frame
            await asyncio.sleep(0.005)


@dataclasses.dataclass
class Thread:
    id: str
    graph: Pregel
    runs: dict[str, "Run"] = dataclasses.field(default_factory=dict)
    events: Log = dataclasses.field(default_factory=Log)

    def config(self, checkpoint_id: str | None = None) -> Json:
        checkpoint = {"checkpoint_id": checkpoint_id} if checkpoint_id else {}
        return {"configurable": {"thread_id": self.id, "checkpoint_ns": "", **checkpoint}}

    def record(self) -> Json:
        run, state = [*self.runs.values()][-1].record(), self.graph.get_state(self.config())
        status = {"running": "busy", "error": "error"}.get(run["status"])
        return {
            "thread_id": self.id,
            "status": status or ("interrupted" if state.next or state.interrupts else "idle"),
            "updated_at": run["updated_at"],
            "metadata": {"graph_id": run["assistant_id"]},
            "values": state.values,
        }

    def add_event(self, method: str, data: object, path: object = (), event_id: str = "") -> None:
        seq = len(self.events.frames) + 1
        event = {"type": "event", "seq": seq, "event_id": event_id or uuid.uuid4().hex, "method": method}
        self.events.add(method, {**event, "params": {"namespace": path, "data": data}}, str(seq))


class Run:
    def __init__(self, thread: Thread, graph_input: object, checkpoint_id: str | None, request: Json) -> None:
        self.id = str(uuid.uuid4())
        self.status = "running"
        self.frames = Log()
        self._thread = thread
        self._created_at = self._updated_at = datetime.now(UTC).isoformat()
        self._request = request
        self._modes = set(request.get("stream_mode", ["values"]))
        self._shows_subgraphs = request.get("stream_subgraphs", False)
        self._stops = {side: request.get(side) for side in ("interrupt_before", "interrupt_after")}
        self._so_far: dict[str | None, BaseMessage] = {}
        thread.runs[self.id] = self
        self._task = asyncio.create_task(self._run(graph_input, thread.config(checkpoint_id)))

    def record(self) -> Json:
        return {
            "run_id": self.id,
            "assistant_id": self._request.get("assistant_id"),
            "status": self.status,
            "created_at": self._created_at,
            "updated_at": self._updated_at,
            "kwargs": {name: self._request.get(name) for name in ("input", "command")},
        }

    def cancel(self) -> None:
        self._task.cancel()

    async def _run(self, graph_input: object, config: Json) -> None:
        ending: Json = {"event": "interrupted"}
        try:
            # A queue hands a run to a worker some time after the server has answered.
            await asyncio.sleep(0.03)
            self._add_frame("metadata", {"run_id": self.id, "attempt": 1})
            self._thread.add_event("lifecycle", {"event": "running"}, (), f"synth:{self.id}:lc::running")
            config = {**config, "run_id": self.id, "metadata": {"run_id": self.id}}
            async for path, mode, data in self._stream(graph_input, config):
                self._tell_run_stream(path, mode, data)
                self._tell_v3(path, mode, data)
                if mode == "messages":
                    self._so_far[data[0].id] = self._with_earlier_chunks(data[0])
            if not self._thread.graph.get_state(self._thread.config()).interrupts:
                ending = {"event": "completed"}
            self.status = "success"
        except asyncio.CancelledError:
            self._add_frame("error", {"error": "UserInterrupt", "message": "User interrupted the run"})
            self.status = "interrupted"
        except ValueError as error:
            self._add_frame("error", error)
            self.status, ending = "error", {"event": "failed", "error": str(error)}
        self._thread.add_event("lifecycle", ending, (), f"synth:{self.id}:lc::{ending['event']}")
        self._updated_at = datetime.now(UTC).isoformat()
        self.frames.is_closed = True

    async def _stream(self, graph_input: object, config: Json) -> AsyncIterator[Part]:
        modes = ["messages", "values", "updates", "custom", "tasks", "checkpoints", "debug"]
        graph, nested = self._thread.graph, self._shows_subgraphs
        events = graph.astream_events(graph_input, config, stream_mode=modes, subgraphs=nested, **self._stops)
        async for event in events:
            if event["event"] == "on_chain_stream" and event["run_id"] == self.id:
                yield event["data"]["chunk"] if nested else ((), *event["data"]["chunk"])
            else:
                yield (), "events", event

    def _tell_run_stream(self, path: tuple[str, ...], mode: str, data: Any) -> None:
        if mode == "messages" and "messages-tuple" not in self._modes:
            if "messages" in self._modes:
                self._tell_message_so_far(*data)
        elif mode == "messages" or mode in self._modes:
            self._add_frame("|".join((mode, *path)), data)
        elif mode == "updates" and data.get("__interrupt__"):
            self._add_frame("|".join(("values", *path)), data)

    def _tell_message_so_far(self, message: BaseMessage, metadata: Json) -> None:
        if message.id not in self._so_far:
            self._add_frame("messages/metadata", {message.id: {"metadata": metadata}})
        name = "messages/partial" if isinstance(message, BaseMessageChunk) else "messages/complete"
        self._add_frame(name, [message_chunk_to_message(self._with_earlier_chunks(message))])

    def _with_earlier_chunks(self, message: BaseMessage) -> BaseMessage:
        earlier = self._so_far.get(message.id)
        return earlier + message if isinstance(earlier, BaseMessageChunk) else message

    def _tell_v3(self, path: tuple[str, ...], mode: str, data: Any) -> None:
        add = self._thread.add_event
        if mode == "messages" and data[0].type == "AIMessageChunk" and data[0].content:
            task = data[1]["langgraph_checkpoint_ns"].split("|")
            if data[0].id not in self._so_far:
                add("messages", {"event": "message-start", "role": "ai", "id": data[0].id}, task)
            delta = {"type": "text-delta", "text": data[0].content}
            add("messages", {"event": "content-block-delta", "index": 0, "delta": delta}, task)
        elif mode == "values":
            for each in data.get("__interrupt__", ()):
                add("input.requested", {"interrupt_id": each.id, "value": each.value}, path)
            add("values", {key: value for key, value in data.items() if key != "__interrupt__"}, path)

    def _add_frame(self, name: str, data: object) -> None:
        self.frames.add(name, data, f"17-{len(self.frames.frames) + 1}")
