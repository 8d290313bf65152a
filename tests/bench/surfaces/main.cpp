// Times surfaces from SSE frames to pixels: a large one, updates to its data, and a thread full of forms.

#include "tests/bench/timing.h"
#include "tests/bench/transcript_bench.h"

#include <iostream>

using namespace sightglass;

namespace {

/// Ten components, four of them controls. `#` stands for the number of the group.
constexpr auto group = R"(
{"id":"card#","component":"Card","child":"lines#"},
{"id":"lines#","component":"Column","children":["head#","field#","slider#","check#","button#"]},
{"id":"head#","component":"Row","children":["price#"]},
{"id":"price#","component":"Text","variant":"h4",
 "text":{"call":"formatCurrency","args":{"value":{"path":"/price#"},"currency":"EUR"}}},
{"id":"field#","component":"TextField","label":"Note #","value":{"path":"/note#"},
 "checks":[{"condition":{"call":"required","args":{"value":{"path":"/note#"}}},"message":"Say why"}]},
{"id":"slider#","component":"Slider","label":"Amount","max":10,"value":{"path":"/amount#"}},
{"id":"check#","component":"CheckBox","label":"Urgent","value":{"path":"/urgent#"}},
{"id":"button#","component":"Button","child":"words#","action":{"event":{"name":"order"}}},
{"id":"words#","component":"Text","text":"Order"},
{"id":"rule#","component":"Divider"})";

std::string frameOf(const std::string &activityId, const std::string &surfaceId,
                    std::vector<Json::Member> operations)
{
    Json envelopes = Json::array();
    for (auto &[name, body] : operations) {
        body.set("surfaceId", surfaceId);
        envelopes.append(Json::object({{"version", "v0.9"}, {name, body}}));
    }
    const Json event = Json::object({{"type", "ACTIVITY_SNAPSHOT"},
                                     {"messageId", activityId},
                                     {"activityType", "a2ui-surface"},
                                     {"content", Json::object({{"a2ui_operations", envelopes}})}});
    return "data: " + event.serialize() + "\n\n";
}

std::string surfaceOf(const std::string &id, int groupCount)
{
    Json components = Json::array();
    Json children = Json::array();
    Json data = Json::object();
    for (int index = 0; index < groupCount; ++index) {
        const std::string number = std::to_string(index);
        const Json parts =
            Json::parseOrAbsent('[' + QString(group).replace('#', number.c_str()).toStdString() + ']');
        std::ranges::copy(parts.items(), std::back_inserter(components.editItems()));
        children.append("rule" + number);
        children.append("card" + number);
        data.set("price" + number, index);
    }
    components.append(Json::object({{"id", "root"}, {"component", "Column"}, {"children", children}}));
    return frameOf(id, id,
                   {{"createSurface", {}},
                    {"updateComponents", Json::object({{"components", components}})},
                    {"updateDataModel", Json::object({{"value", data}})}});
}

void startRun(TranscriptBench &bench)
{
    bench.push("data: {\"type\":\"RUN_STARTED\",\"threadId\":\"t\",\"runId\":\"r\"}\n\n");
}

double timeToShow(TranscriptBench &bench, const std::string &frame)
{
    return millisecondsOf([&] {
        bench.push(frame);
        bench.show(bench.takeChanges());
    });
}

void measureLargeSurface(Json &result)
{
    TranscriptBench bench;
    startRun(bench);
    // A window has drawn text by the time that a surface comes, and so has its fonts.
    timeToShow(bench, "data: {\"type\":\"TEXT_MESSAGE_CHUNK\",\"messageId\":\"m\",\"delta\":\"Here is "
                      "**the** order.\"}\n\n");
    result.set("mountMs", rounded(timeToShow(bench, surfaceOf("large", 20))));

    const QList<QWidget *> before = bench.view().findChildren<QWidget *>();
    std::vector<double> updates;
    for (int price = 0; price < 500; ++price) {
        const Json update = Json::object({{"path", "/price19"}, {"value", price}});
        updates.push_back(
            timeToShow(bench, frameOf(std::to_string(price), "large", {{"updateDataModel", update}})));
    }
    const auto isNew = [&](QWidget *widget) { return !before.contains(widget); };
    result.set("updateMs", rounded(percentile(updates, 0.5)));
    result.set("updateP99Ms", rounded(percentile(updates, 0.99)));
    result.set("rebuilt", std::ranges::count_if(bench.view().findChildren<QWidget *>(), isNew));
}

void measureScrolling(Json &result)
{
    TranscriptBench bench;
    startRun(bench);
    for (int number = 0; number < 500; ++number)
        bench.push(surfaceOf("form" + std::to_string(number), 2));
    bench.show(bench.takeChanges());
    std::vector<double> scrolls(2000);
    std::ranges::generate(scrolls, [&] { return millisecondsOf([&] { bench.scrollUp(); }); });
    result.set("scrollP99Ms", rounded(percentile(scrolls, 0.99)));
}

} // namespace

int main(int argc, char **argv)
{
    const auto application = offscreenApplication(argc, argv);
    Json result;
    measureLargeSurface(result);
    measureScrolling(result);
    std::cout << result.serialize() << '\n';
    return 0;
}
