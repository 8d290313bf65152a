#include "core/demo/story.h"

#include "core/demo/form.h"
#include "core/json/text.h"

#include <algorithm>

namespace sightglass {
namespace {

using namespace std::chrono_literals;

/// An interrupt's id is this and its call's id, so that the answer leads back to the call.
constexpr std::string_view interruptPrefix = "approve-";

constexpr std::string_view invitation =
    "Say **again** to replay the investigation, **ask** for a question in mid-run, **form** for a piece of "
    "interface, or **fail** to see a failed run.";

constexpr std::string_view finding =
    R"md(Latency rose at **09:14**, right after deploy `v2.41.0`. It prices the cart with one query per item:

```python
for item in cart.items:
    total += db.fetch_price(item.sku, currency="EUR")  # one round trip each
```

| Measure | Before | After |
|---|--:|--:|
| p95 latency | 310 ms | 1,240 ms |
| Queries per request | 4 | 38 |
| Error rate | 0.1% | 0.1% |

Fetching every price in one query brings a request back to four round trips:

```python
prices = db.fetch_prices([item.sku for item in cart.items], currency="EUR")
total = sum(prices[item.sku] for item in cart.items)
```)md";

constexpr std::string_view rolledOut =
    R"md(The fix is live as `v2.41.1`, and p95 latency is back to **305 ms**.

- [x] Find the regression
- [x] Roll out one query for the whole cart
- [ ] Add a test that counts the queries of a request

)md";

void findRegression(DemoScript &script)
{
    script.step("Find the regression");
    script.think("Compare latency before and after the last deploy, then read its diff. If the errors "
                 "are flat, the service is doing more work rather than failing and retrying.");
    script.say("I am a scripted demo, so whatever you ask, I look into a slow checkout service. "
               "First, its latency over the last six hours.");
    const std::string metrics =
        script.callTool("query_metrics", R"({"service": "checkout", "window": "6h"})");
    script.wait(900ms);
    script.giveResult(metrics, R"({"p95_ms": {"before": 310, "after": 1240}, "changed_at": "09:14"})");
    script.patchState(
        R"([{"op": "replace", "path": "/suspect", "value": {"deploy": "v2.41.0", "confidence": 0.6}}])");

    script.beginSubagent("log-reader", "Count the database queries of one slow request");
    const std::string logs =
        script.callTool("search_logs", R"({"service": "checkout", "since": "09:14", "slowest": 1})");
    script.wait(700ms);
    script.giveResult(logs, R"({"queries": 38, "repeated": "SELECT price FROM prices WHERE sku = $1"})");
    script.say("The slowest request ran the same price query 35 times.");
    script.endSubagent("38 queries per request, up from 4");
    script.patchState(R"([{"op": "replace", "path": "/suspect/confidence", "value": 0.92}])");
}

void draftFix(DemoScript &script)
{
    script.step("Draft a fix");
    script.patchState(R"([{"op": "replace", "path": "/phase", "value": "drafting"}])");
    const std::string diff = script.callTool("read_diff", R"({"from": "v2.40.3", "to": "v2.41.0"})");
    script.wait(500ms);
    script.giveResult(diff, "checkout/pricing.py: 1 file changed, 2 insertions, 3 deletions");
    script.say(finding);
}

std::vector<Beat> investigate(DemoScript &script)
{
    script.setState(R"({"service": "checkout", "phase": "searching", "suspect": null, "approved": false})");
    findRegression(script);
    draftFix(script);

    script.step("Ask before rolling out");
    const std::string callId = script.callTool(
        "deploy_fix", R"({"service": "checkout", "version": "v2.41.1", "strategy": "canary"})");
    script.patchState(R"([{"op": "replace", "path": "/phase", "value": "waiting"}])");
    const Json schema = Json::parseOrAbsent(R"({"type": "object", "properties": {
        "approved": {"type": "boolean"}, "reason": {"type": "string"}}})");
    const Json interrupt = Json::object({{"id", std::string(interruptPrefix) + callId},
                                         {"reason", "approval"},
                                         {"message", "Roll the fix out to production?"},
                                         {"toolCallId", callId},
                                         {"responseSchema", schema}});
    return script.finish(Json::object({{"type", "interrupt"}, {"interrupts", Json::array({interrupt})}}));
}

void rollOut(DemoScript &script, const std::string &callId)
{
    script.step("Roll out");
    script.patchState(R"([{"op": "add", "path": "/approved", "value": true}])");
    script.wait(1200ms);
    script.giveResult(callId, R"({"version": "v2.41.1", "healthy": true, "p95_ms": 305})");
    script.patchState(R"([{"op": "add", "path": "/phase", "value": "fixed"}])");
    script.endStep();
    script.say(std::string(rolledOut).append(invitation));
}

void holdBack(DemoScript &script, const std::string &callId, const std::string &reply)
{
    script.giveResult(callId, "Not run: it was not approved.");
    script.patchState(R"([{"op": "add", "path": "/phase", "value": "on hold"}])");
    script.say(reply + "\n\n" + std::string(invitation));
}

/// The user's words as a Markdown quotation that shows them as they were typed.
std::string quotation(std::string_view words)
{
    constexpr std::string_view markup = "\\`*_[]<>#|~&!";
    std::string quoted = "\n\n> ";
    for (const char character : abbreviated(trimmed(words), 400)) {
        if (markup.find(character) != std::string_view::npos)
            quoted += '\\';
        quoted += character == '\n' ? ' ' : character;
    }
    return quoted;
}

std::vector<Beat> react(DemoScript &script, const Json &answer)
{
    const std::string &interruptId = answer["interruptId"].string();
    if (!interruptId.starts_with(interruptPrefix))
        return script.fail("unknown_interrupt", "The demo did not ask " + inQuotes(interruptId) + ".");
    const std::string callId = interruptId.substr(interruptPrefix.size());
    const Json &payload = answer["payload"];
    const Json &words = payload.isString() ? payload : payload["reason"];

    if (payload["approved"].isTrue()) {
        rollOut(script, callId);
    } else if (trimmed(words.string()).empty()) {
        holdBack(script, callId, "Understood: nothing was deployed, and the fix stays a draft.");
    } else {
        script.think("That is not a yes, so production stays as it is.");
        holdBack(script, callId,
                 "I held the rollout. A real agent would now act on your answer:"
                     + quotation(words.string()));
    }
    return script.finish();
}

std::string lastWords(const Json &messages)
{
    const Json &content = messages.at(messages.size() - 1)["content"];
    return content.isArray() ? content.at(0)["text"].string() : content.string();
}

std::vector<Beat> chat(DemoScript &script, const Json &input, const std::string &words)
{
    script.think("There is no model behind me, so the honest reply is to say what arrived.");
    script.say("I follow a script, so I cannot really answer this:" + quotation(words)
               + "\n\nIt reached me over HTTP, as it would reach your own agent, in a request with **"
               + std::to_string(input["messages"].size()) + " messages** and the shared state. "
               + std::string(invitation));
    return script.finish();
}

} // namespace

bool asksForQuestion(const Json &input)
{
    return input["resume"].size() == 0 && toLowerAscii(trimmed(lastWords(input["messages"]))) == "ask";
}

std::vector<Beat> demoRun(const Json &input)
{
    DemoScript script(input);
    if (input["resume"].size() > 0)
        return react(script, input["resume"].at(0));

    const std::string words = lastWords(input["messages"]);
    const std::string command = toLowerAscii(trimmed(words));
    if (const Json action = Json::parseOrAbsent(words)["action"]; action["name"].is("fileFollowUp"))
        return acceptForm(script, action);
    if (command == "form")
        return offerForm(script, "follow-up-" + std::to_string(input["messages"].size()));

    const auto isFromAgent = [](const Json &message) { return message["role"].is("assistant"); };
    if (std::ranges::none_of(input["messages"].items(), isFromAgent))
        return investigate(script);
    if (command.starts_with("again"))
        return investigate(script);
    if (!command.starts_with("fail"))
        return chat(script, input, words);
    script.say("This run is scripted to fail. What was said before a failure stays on screen.");
    return script.fail("scripted_failure", "The demo failed on purpose.");
}

} // namespace sightglass
