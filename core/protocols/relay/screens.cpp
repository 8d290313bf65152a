#include "core/protocols/relay/screens.h"

#include "core/journal/base64.h"
#include "core/json/text.h"

#include <utility>

namespace sightglass::relay {
namespace {

constexpr std::string_view resetTerminal = "\033c";

/// The output that draws the snapshot on an empty screen.
std::string drawingOf(const Json &snapshot)
{
    const std::string &screen = snapshot["screen"].string();
    if (snapshot["format"].is("ansi"))
        return toValidUtf8(fromBase64(screen).value_or(""));
    std::string drawing;
    for (const char character : std::string_view(screen).substr(0, screen.find_last_not_of('\n') + 1))
        drawing.append(character == '\n' ? "\r" : "").push_back(character);
    const Json &cursor = snapshot["cursor"];
    if (cursor.at(0).toInteger() && cursor.at(1).toInteger())
        drawing += "\033[" + cursor.at(0).toText() + ';' + cursor.at(1).toText() + 'H';
    return drawing;
}

} // namespace

void Screens::takeOutput(const Json &frame)
{
    Screen &screen = m_screens[frame["name"].string()];
    if (screen.awaitsSnapshot)
        screen.sinceRequest.push_back(frame);
    if (screen.hasEnded && frame["offset"].toInteger().value_or(0) <= std::ssize(frame["chunk"].string())) {
        screen.offset = 0;
        m_out.say(
            extension::TerminalOutput{.agent = frame["name"].string(), .text = std::string(resetTerminal)});
    }
    screen.hasEnded = false;
    write(screen, frame);
}

void Screens::awaitSnapshot(const std::string &agent)
{
    m_screens[agent].awaitsSnapshot = true;
}

void Screens::takeSnapshot(const std::string &agent, const Json &snapshot)
{
    Screen &screen = m_screens[agent];
    screen.awaitsSnapshot = false;
    const std::vector<Json> meanwhile = std::exchange(screen.sinceRequest, {});
    if (!snapshot["screen"].isString())
        return;
    m_out.say(extension::TerminalOutput{agent, snapshot["rows"].toInteger(), snapshot["cols"].toInteger(),
                                        drawingOf(snapshot)});
    const std::optional<int64_t> offset = snapshot["offset"].toInteger();
    screen = {offset.value_or(0)};
    for (const Json &frame : offset ? meanwhile : std::vector<Json>())
        write(screen, frame);
}

void Screens::end(const std::string &agent)
{
    m_screens[agent].hasEnded = true;
}

void Screens::endAll()
{
    for (auto &[agent, screen] : m_screens)
        screen = {.hasEnded = true};
}

void Screens::write(Screen &screen, const Json &frame)
{
    std::string_view chunk = frame["chunk"].string();
    if (const std::optional<int64_t> end = frame["offset"].toInteger()) {
        if (*end <= screen.offset)
            return;
        chunk.remove_prefix(std::max<int64_t>(0, std::ssize(chunk) - (*end - screen.offset)));
        screen.offset = *end;
    }
    m_out.say(extension::TerminalOutput{.agent = frame["name"].string(), .text = std::string(chunk)});
}

} // namespace sightglass::relay
