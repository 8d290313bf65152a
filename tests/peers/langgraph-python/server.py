"""A stand-in for the Python LangGraph server: real graphs behind routes of our own. See README.md."""

import socket
import sys
from collections.abc import AsyncIterator
from typing import Annotated

import uvicorn
from fastapi import APIRouter, Depends, FastAPI, Header, HTTPException
from fastapi.responses import Response, StreamingResponse
from graphs import make_graphs
from langgraph.types import Command, PregelTask, StateSnapshot
from threads import Json, Run, Thread, to_json

graphs = make_graphs()
threads: dict[str, Thread] = {}
rest = APIRouter()


def find_thread(thread_id: str) -> Thread:
    if thread_id not in threads:
        raise HTTPException(404, "Thread not found")
    return threads[thread_id]


FoundThread = Annotated[Thread, Depends(find_thread)]


def as_json(value: object) -> Response:
    return Response(to_json(value), media_type="application/json")


def as_stream(frames: AsyncIterator[str], location: str = "") -> Response:
    headers = {"Content-Location": location} if location else None
    return StreamingResponse(frames, media_type="text/event-stream", headers=headers)


def describe(state: StateSnapshot) -> Json:
    def checkpoint(config: Json | None) -> Json | None:
        return config["configurable"] if config and "checkpoint_id" in config["configurable"] else None

    def task_of(task: PregelTask) -> Json:
        members = {name: getattr(task, name) for name in ("id", "name", "error", "interrupts", "result")}
        return {**members, "checkpoint": task.state["configurable"] if task.state else None}

    return {
        **{name: getattr(state, name) for name in ("values", "next", "metadata", "created_at", "interrupts")},
        "tasks": [task_of(task) for task in state.tasks],
        "checkpoint": checkpoint(state.config),
        "parent_checkpoint": checkpoint(state.parent_config),
    }


@rest.get("/info")
def info() -> Json:
    return {"version": "0", "langgraph_py_version": "1.1.3", "flags": {"assistants": True}}


@rest.post("/assistants/search")
def assistants() -> list[Json]:
    return [{"graph_id": name, "name": name, "metadata": {"created_by": "system"}} for name in graphs]


@rest.get("/assistants/{name}/graph")
def graph_of(name: str) -> Json:
    return graphs[name].get_graph().to_json()


@rest.post("/threads")
def create_thread(body: Json) -> Json:
    threads.setdefault(body["thread_id"], Thread(body["thread_id"], graphs["chat"]))
    return {"thread_id": body["thread_id"]}


@rest.get("/threads/{thread_id}/state")
@rest.get("/threads/{thread_id}/state/{checkpoint_id}")
def state(thread: FoundThread, checkpoint_id: str | None = None) -> Response:
    return as_json(describe(thread.graph.get_state(thread.config(checkpoint_id))))


@rest.post("/threads/{thread_id}/state")
def update_state(thread: FoundThread, body: Json) -> Json:
    config = thread.config(body.get("checkpoint_id"))
    saved = thread.graph.update_state(config, body.get("values"), body.get("as_node"))
    return {"checkpoint": saved["configurable"]}


@rest.get("/threads/{thread_id}/history")
def history(thread: FoundThread, limit: int = 1, before: str | None = None) -> Response:
    cursor = thread.config(before) if before else None
    states = thread.graph.get_state_history(thread.config(), before=cursor, limit=limit)
    return as_json([describe(each) for each in states])


@rest.post("/threads/{thread_id}/history")
def history_of_subgraph(thread: FoundThread, body: Json) -> Response:
    if not isinstance(body.get("before", {}), dict):
        raise HTTPException(422, "before is not of type object")
    config = {"configurable": {**thread.config()["configurable"], **body.get("checkpoint", {})}}
    states = thread.graph.get_state_history(config, before=body.get("before"), limit=body.get("limit", 1))
    return as_json([describe(each) for each in states])


@rest.post("/threads/search")
def search_threads(body: Json) -> Response:
    records = [thread.record() for thread in threads.values() if thread.runs]
    wanted = [each for each in records if each["status"] == body.get("status", each["status"])]
    wanted.sort(key=lambda each: each["updated_at"], reverse=True)
    return as_json(wanted[body.get("offset", 0) :][: body.get("limit", 10)])


@rest.get("/threads/{thread_id}/runs")
def runs(thread: FoundThread) -> list[Json]:
    return [run.record() for run in reversed(thread.runs.values())]


@rest.get("/threads/{thread_id}/runs/{run_id}")
def run_record(thread: FoundThread, run_id: str) -> Json:
    return thread.runs[run_id].record()


@rest.post("/threads/{thread_id}/runs/{run_id}/cancel", status_code=202)
async def cancel(thread: FoundThread, run_id: str) -> None:
    thread.runs[run_id].cancel()


@rest.post("/threads/{thread_id}/runs/stream")
async def stream_run(thread: FoundThread, body: Json) -> Response:
    thread.graph = graphs[body["assistant_id"]]
    graph_input = Command(**body["command"]) if "command" in body else body.get("input")
    run = Run(thread, graph_input, body.get("checkpoint_id"), body)
    return as_stream(run.frames.follow(0), f"/threads/{thread.id}/runs/{run.id}")


@rest.get("/threads/{thread_id}/runs/{run_id}/stream")
def join_run(thread: FoundThread, run_id: str, last_event_id: Annotated[str, Header()]) -> Response:
    return as_stream(thread.runs[run_id].frames.follow(int(last_event_id.partition("17-")[2] or 0)))


def v3_routes(*, lag: float = 0, tells_seq: bool = True, is_supported: bool = True) -> APIRouter:
    router = APIRouter()
    meta = {"applied_through_seq": 0} if tells_seq else {}

    @router.post("/threads/{thread_id}/stream/events")
    def subscribe(thread: FoundThread, body: Json) -> Response:
        return as_stream(thread.events.follow(body.get("since", 0), lag))

    @router.post("/threads/{thread_id}/commands")
    async def command(thread: FoundThread, body: Json) -> Json:
        reply, params = {"id": body["id"], "meta": meta}, body["params"]
        if not is_supported:
            return {**reply, "type": "error", "error": "unsupported", "message": "langgraph is too old"}
        if body["method"] == "input.respond":
            answers = {each["interrupt_id"]: each["response"] for each in params.get("responses", [params])}
            Run(thread, Command(resume=answers), None, {"stream_subgraphs": True})
            return {**reply, "type": "success", "result": {}}
        thread.graph = graphs[params["assistant_id"]]
        checkpoint_id = params.get("config", {}).get("configurable", {}).get("checkpoint_id")
        run = Run(thread, params["input"], checkpoint_id, {"stream_subgraphs": True})
        return {**reply, "type": "success", "result": {"run_id": run.id}}

    return router


app = FastAPI()
for prefix, v3 in {
    "": v3_routes(),
    "/lag": v3_routes(lag=0.1),
    "/no-seq": v3_routes(tells_seq=False),
    "/old": v3_routes(is_supported=False),
}.items():
    app.include_router(rest, prefix=prefix)
    app.include_router(v3, prefix=prefix)

listener = socket.create_server(("127.0.0.1", int(sys.argv[1])))
print(f"READY http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1)).run(sockets=[listener])
