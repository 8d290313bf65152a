#include "core/protocols/detection.h"

#include "core/clients/server_discovery.h"
#include "core/json/text.h"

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

/// A journal that cannot be read has none. Its replay says why.
template <typename Content>
std::optional<Content> firstOf(const JournalSource &journal)
{
    for (const std::unique_ptr<EntryCursor> cursor = journal.read();;) {
        const Result<const Entry *> entry = cursor->next();
        if (!entry || !*entry)
            return std::nullopt;
        if (const auto *content = std::get_if<Content>(&(*entry)->content))
            return *content;
    }
}

} // namespace

Detector::Detector(Among among)
{
    for (const Protocol &protocol : protocols()) {
        const bool isGuessable =
            &protocol == &fallbackProtocol() || (protocol.discovery && protocol.discovery->recogniseRefusal);
        const bool isAmong =
            among == Among::Guessable ? isGuessable : among == Among::All || protocol.matchThread;
        if (protocol.variantOf.empty() && isAmong)
            m_scores.emplace_back(&protocol, 0);
    }
}

void Detector::weighRequest(const Entry::Request &request, const Json &body)
{
    weigh([&](const Protocol &each) {
        return each.matchThread && each.matchThread(request, body) ? Evidence::Strong : Evidence::None;
    });
}

void Detector::weighHeaders(const Headers &ofResponse)
{
    weigh([&](const Protocol &each) {
        return each.weighHeaders ? each.weighHeaders(ofResponse) : Evidence::None;
    });
}

void Detector::weighFrame(const Frame &frame)
{
    const Json json = Json::parseOrAbsent(frame.data);
    weigh([&](const Protocol &each) {
        return each.weighFrame ? each.weighFrame(frame.name, json) : Evidence::None;
    });
}

int Detector::lead() const
{
    int next = 0;
    for (const auto &[protocol, score] : m_scores)
        next = protocol == m_leader ? next : std::max(next, score);
    return m_highest - next;
}

void Detector::weigh(const std::function<Evidence(const Protocol &)> &evidenceFor)
{
    for (auto &[protocol, score] : m_scores) {
        score += int(evidenceFor(*protocol));
        if (score > m_highest) {
            m_highest = score;
            m_leader = protocol;
        }
    }
}

const Protocol &fallbackProtocol()
{
    return *protocolNamed("ag-ui");
}

Result<const Protocol *> detectProtocol(const JournalSource &journal)
{
    Detector detector(Detector::Among::All);
    // A bare capture has a request with no URL.
    if (const auto request = firstOf<Entry::Request>(journal); request && !request->url.empty())
        detector.weighRequest(*request, Json::parseOrAbsent(request->body.value_or("")));
    if (const auto response = firstOf<Entry::Response>(journal))
        detector.weighHeaders(response->headers);

    // Logs begin with all sorts of things, but a large file of something else must be refused quickly.
    constexpr int mostFrames = 1000;
    constexpr size_t mostBytes = size_t{16} << 20;
    constexpr int decisiveLead = 16;
    std::string seen = "It is an empty JSON list";
    int frames = 0;
    size_t bytes = 0;
    const Result<> read = forEachFrame(journal, [&](const Frame &frame) {
        detector.weighFrame(frame);
        if (!detector.leader() && frames == 0)
            seen = "Its first JSON value " + describeValue(frame);
        bytes += frame.data.size();
        return detector.lead() < decisiveLead && ++frames < mostFrames && bytes < mostBytes;
    });
    if (read && !detector.leader() && isJsonFile(journal))
        return Error{"it is not a format that Sightglass reads. " + seen};
    return detector.leader() ? detector.leader() : &fallbackProtocol();
}

bool isJsonFile(const JournalSource &journal)
{
    const auto request = firstOf<Entry::Request>(journal);
    const auto response = firstOf<Entry::Response>(journal);
    return request && request->url.empty() && response && response->status / 100 == 2
        && mediaTypeOf(headerValue(response->headers, "content-type")).find("json") != std::string::npos;
}

Result<> forEachFrame(const JournalSource &journal, const std::function<bool(const Frame &)> &visit)
{
    bool goesOn = true;
    const Framer::Handler take = [&](const Frame &frame) { goesOn = goesOn && visit(frame); };
    const auto response = firstOf<Entry::Response>(journal);
    const auto framer = makeFramerFor(response ? headerValue(response->headers, "content-type") : "");
    for (const std::unique_ptr<EntryCursor> cursor = journal.read(); goesOn;) {
        const Result<const Entry *> entry = cursor->next();
        if (!entry)
            return entry.error();
        if (!*entry)
            break;
        if (const auto *data = std::get_if<Entry::Data>(&(*entry)->content))
            framer->feed(data->bytes, take);
    }
    framer->finish(take);
    return {};
}

} // namespace sightglass
