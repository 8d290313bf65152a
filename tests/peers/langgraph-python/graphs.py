"""Real LangGraph graphs around a scripted model."""

import asyncio
import operator
import uuid
from collections.abc import AsyncIterator, Callable
from typing import Annotated, Any, Self

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage, RemoveMessage
from langchain_core.outputs import ChatGenerationChunk, ChatResult
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.pregel import Pregel
from langgraph.types import Command, interrupt

Update = dict[str, list[Any]]


class ScriptedModel(BaseChatModel):
    """Replies to the last message. The word "mail" makes it call a tool, and "slowly" makes it stall."""

    streaming: bool = True

    @property
    def _llm_type(self) -> str:
        return "scripted"

    def bind_tools(self, *_: Any, **__: Any) -> Self:
        return self

    def _generate(self, *_: Any, **__: Any) -> ChatResult:
        raise NotImplementedError("This model only streams.")

    async def _astream(
        self, messages: list[BaseMessage], *_: Any, **__: Any
    ) -> AsyncIterator[ChatGenerationChunk]:
        last = messages[-1]
        if last.type == "human" and "mail" in last.text:
            start = {"name": "mail", "id": f"call-{uuid.uuid4().hex[:6]}", "args": '{"to":"A'}
            for piece in (start, {"args": 'da"}'}):
                yield ChatGenerationChunk(
                    message=AIMessageChunk("", tool_call_chunks=[{"index": 0, **piece}])
                )
            return
        for word in ("Reply ", "to ", last.text):
            yield ChatGenerationChunk(message=AIMessageChunk(word))
            await asyncio.sleep(30 if "slowly" in last.text else 0.01)
        yield ChatGenerationChunk(message=AIMessageChunk("", response_metadata={"finish_reason": "stop"}))


@tool
def mail(to: str) -> str:
    """Sends a mail."""
    return f"sent to {to}"


def ask_twice(_: MessagesState) -> Update:
    return {"messages": [AIMessage(f"got {interrupt('first?')} and {interrupt('second?')}")]}


def fail(_: MessagesState) -> Update:
    raise ValueError("boom")


def draft(_: MessagesState) -> Update:
    return {"messages": [AIMessage("Draft", id="draft")]}


def publish(_: MessagesState) -> Update:
    """Returns a message in each short form that the reducer takes."""
    return {"messages": [RemoveMessage("draft"), ("ai", "One"), {"role": "assistant", "content": "Two"}]}


class Logged(MessagesState):
    log: Annotated[list[str], operator.add]


def jumping() -> StateGraph:
    """No edge leads to its second node."""
    graph = StateGraph(Logged).add_edge(START, "jump")
    graph.add_node("jump", lambda _: Command(update={"log": ["jumped"]}, goto="land"), destinations=("land",))
    return graph.add_node("land", lambda state: {"messages": [("ai", " ".join(state["log"]))]})


def chain(*nodes: Callable[..., Update] | Pregel) -> StateGraph:
    named = [(f"node{number}", node) for number, node in enumerate(nodes, 1)]
    return StateGraph(MessagesState).add_sequence(named).add_edge(START, "node1")


def make_graphs() -> dict[str, Pregel]:
    saver = InMemorySaver()
    model = ScriptedModel()
    approval = HumanInTheLoopMiddleware({"mail": True})
    return {
        "chat": create_agent(model, [mail], checkpointer=saver),
        "hitl": create_agent(model, [mail], middleware=[approval], checkpointer=saver),
        "nested": chain(create_agent(model, [mail])).compile(saver),
        "twice": chain(ask_twice).compile(saver),
        "subtwice": chain(chain(ask_twice).compile()).compile(saver),
        "rewrites": chain(draft, publish).compile(saver),
        "jumps": jumping().compile(saver),
        "fails": chain(fail).compile(saver),
    }
