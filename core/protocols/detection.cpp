#include "core/protocols/detection.h"

#include "core/json/text.h"
#include "core/protocols/agui/agui_transformer.h"

#include <algorithm>

namespace sightglass {
namespace {

std::string describeMembers(const Json &object)
{
    constexpr size_t mostNames = 6;
    const auto members = object.members();
    std::string names;
    for (const Json::Member &member : members.first(std::min(members.size(), mostNames))) {
        names += (names.empty() ? "" : ", ") + inQuotes(member.key);
        if (member.key == "type" && member.value.isString())
            names += " (" + inQuotes(member.value.string()) + ')';
    }
    if (members.size() > mostNames)
        names += " and " + std::to_string(members.size() - mostNames) + " more";
    return (members.size() == 1 ? "the member " : "the members ") + names;
}

std::string describeValue(const Frame &frame)
{
    constexpr size_t longestExcerpt = 60;
    if (frame.state == Frame::State::TooLarge)
        return "is larger than the limit of " + std::to_string(maxFrameBytes >> 20) + " MiB";
    const Result<Json> value = Json::parse(toValidUtf8(frame.data));
    const std::string excerpt = abbreviated(toValidUtf8(trimmed(frame.data)), longestExcerpt);
    if (!frame.data.starts_with('{'))
        return "is no object: " + excerpt.substr(0, excerpt.find_last_not_of("],") + 1);
    if (!value)
        return frame.state == Frame::State::Unfinished ? "is cut short"
                                                       : "is damaged, because " + value.error().message;
    return value->size() == 0 ? "is an empty object" : "is an object with " + describeMembers(*value);
}

} // namespace

Result<const Protocol *> detectProtocol(const std::vector<Entry> &entries)
{
    // Logs begin with all sorts of things, but a large file of something else must be refused quickly.
    constexpr int mostFrames = 1000;
    constexpr size_t mostBytes = size_t{16} << 20;
    const Protocol *claimant = nullptr;
    std::string seen = "It is an empty JSON list";
    int frames = 0;
    size_t bytes = 0;
    forEachFrame(entries, [&](const Frame &frame) {
        claimant = protocolClaiming(frame);
        if (!claimant && frames == 0)
            seen = "Its first JSON value " + describeValue(frame);
        bytes += frame.data.size();
        return !claimant && ++frames < mostFrames && bytes < mostBytes;
    });
    if (!claimant && isJsonFile(entries))
        return Error{"it is not a format that Sightglass reads. " + seen};
    return claimant ? claimant : &agUiProtocol;
}

bool isJsonFile(const std::vector<Entry> &entries)
{
    if (entries.size() < 2)
        return false;
    const auto *request = std::get_if<Entry::Request>(&entries[0].content);
    const auto *response = std::get_if<Entry::Response>(&entries[1].content);
    return request && request->url.empty() && response && response->status / 100 == 2
        && mediaTypeOf(headerValue(response->headers, "content-type")).find("json") != std::string::npos;
}

void forEachFrame(const std::vector<Entry> &entries, const std::function<bool(const Frame &)> &visit)
{
    bool goesOn = true;
    const Framer::Handler take = [&](const Frame &frame) { goesOn = goesOn && visit(frame); };
    const auto framer = makeTextFramer();
    for (auto entry = entries.begin(); entry != entries.end() && goesOn; ++entry) {
        if (const auto *data = std::get_if<Entry::Data>(&entry->content))
            framer->feed(data->bytes, take);
    }
    framer->finish(take);
}

} // namespace sightglass
