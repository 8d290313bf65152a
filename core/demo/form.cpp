#include "core/demo/form.h"

#include "core/json/replace.h"

namespace sightglass {
namespace {

constexpr std::string_view components = R"([
{"id":"root","component":"Column","children":["head","figures","rule","owner","urgency","watch","notify","send"]},
{"id":"head","component":"Row","children":["title","status"],"justify":"spaceBetween"},
{"id":"title","component":"Text","text":"Follow up on the slow checkout","variant":"h4"},
{"id":"status","component":"Text","text":{"path":"/status"},"variant":"caption"},
{"id":"figures","component":"Row","children":["latency","queries"]},
{"id":"latency","component":"Card","child":"latencyLines","weight":1},
{"id":"latencyLines","component":"Column","children":["latencyName","latencyValue"]},
{"id":"latencyName","component":"Text","text":"Worst p95 latency","variant":"caption"},
{"id":"latencyValue","component":"Text","variant":"h2",
 "text":{"call":"formatString","args":{"value":"${formatNumber(value: ${/p95})} ms"}}},
{"id":"queries","component":"Card","child":"queryLines","weight":1},
{"id":"queryLines","component":"Column","children":["queryName","queryValue"]},
{"id":"queryName","component":"Text","text":"Queries per request","variant":"caption"},
{"id":"queryValue","component":"Text","text":{"path":"/queries"},"variant":"h2"},
{"id":"rule","component":"Divider"},
{"id":"owner","component":"TextField","label":"Owner's email","value":{"path":"/form/owner"},
 "checks":[{"condition":{"call":"email","args":{"value":{"path":"/form/owner"}}},
            "message":"That is not an email address yet."}]},
{"id":"urgency","component":"ChoicePicker","label":"Urgency","displayStyle":"chips","value":{"path":"/form/urgency"},
 "options":[{"label":"Today","value":"today"},{"label":"This week","value":"week"},{"label":"Some day","value":"later"}]},
{"id":"watch","component":"Slider","label":"Days to keep watching","min":1,"max":14,"value":{"path":"/form/days"}},
{"id":"notify","component":"CheckBox","label":"Tell whoever is on call","value":{"path":"/form/notify"}},
{"id":"send","component":"Button","child":"sendText","variant":"primary",
 "checks":[{"condition":{"call":"email","args":{"value":{"path":"/form/owner"}}},"message":"Name an owner first."}],
 "action":{"event":{"name":"fileFollowUp","context":{"form":{"path":"/form"}}}}},
{"id":"sendText","component":"Text","text":"File the follow-up"}])";

constexpr std::string_view data = R"({"status":"Draft","p95":1240,"queries":38,
"form":{"owner":"","urgency":["week"],"days":7,"notify":true}})";

Json envelope(const std::string &surfaceId, const char *operation, std::vector<Json::Member> body)
{
    body.insert(body.begin(), {"surfaceId", surfaceId});
    return Json::object({{"version", "v0.9"}, {operation, Json::object(std::move(body))}});
}

void render(DemoScript &script, std::vector<Json> envelopes)
{
    // A script streams from one space to the next.
    std::string arguments = Json::object({{"envelopes", Json::array(std::move(envelopes))}}).serialize();
    replaceAll(arguments, ",\"", ", \"");
    script.giveResult(script.callTool("render_a2ui_surface", arguments), "rendered");
}

} // namespace

std::vector<Beat> offerForm(DemoScript &script, const std::string &surfaceId)
{
    script.say("An agent can also answer with a piece of interface. This one is A2UI, drawn as it arrives.");
    render(script,
           {envelope(surfaceId, "createSurface",
                     {{"catalogId", "https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json"}}),
            envelope(surfaceId, "updateComponents", {{"components", Json::parseOrAbsent(components)}}),
            envelope(surfaceId, "updateDataModel", {{"value", Json::parseOrAbsent(data)}})});
    return script.finish();
}

std::vector<Beat> acceptForm(DemoScript &script, const Json &action)
{
    render(script, {envelope(action["surfaceId"].string(), "updateDataModel",
                             {{"path", "/status"}, {"value", "Filed"}})});
    // Indented, nothing that was typed can end the block.
    std::string received = "\n\n" + action["context"].serialize(Json::Layout::Indented);
    replaceAll(received, "\n", "\n    ");
    script.say("Filed, as far as a script can: the form above now says so. This is what its button sent me:"
               + received);
    return script.finish();
}

} // namespace sightglass
