#include "core/transcript/surfaces_from_text.h"

#include "core/events/message.h"
#include "core/json/text.h"

#include <utility>

namespace sightglass {
namespace {

Json withText(Json message, std::string text)
{
    message.set("content", std::move(text));
    return message;
}

} // namespace

void SurfacesFromText::start(const Event &event)
{
    m_texts.start(event);
    const Json &role = event["role"];
    if (event.type != EventType::TextMessageStart
        || (role.exists() && !role.is("assistant") && !role.is("user")))
        return;
    Message &message = m_messages[event.messageId()];
    message.isOpen = true;
    m_open.insert(event.messageId());
    if (role.is("user"))
        message.usersText.emplace();
}

void SurfacesFromText::append(const std::string &id, std::string_view delta)
{
    Message *message = lookUp(m_messages, id);
    if (!message || (!message->usersText && message->splitter.passProse(delta)))
        return m_texts.append(id, delta);
    if (!message->usersText) {
        message->splitter.append(delta);
        return passOn(id, *message);
    }
    appendText(*message->usersText, delta);
    if (!message->usersText->empty() && !message->usersText->starts_with('{'))
        finish(id, false);
}

void SurfacesFromText::end(const Event &event)
{
    finish(event.messageId(), event.repaired);
    m_texts.end(event);
}

void SurfacesFromText::settle()
{
    for (const std::string &id : std::exchange(m_open, {}))
        finish(id, true);
}

bool SurfacesFromText::show(const Json &message, RowId before)
{
    const std::string &id = message["id"].string();
    const std::string text = textOf(message["content"]);
    if (message["role"].is("user") && trimmed(text).starts_with('{')) {
        m_texts.show(withText(message, wordsOfUser(text)), before);
        return false;
    }
    if (!message["role"].is("assistant") || text.empty()
        || (!m_messages.contains(id) && !a2ui::TextSplitter::mayHoldBlocks(text))) {
        m_texts.show(message, before);
        return false;
    }

    // Content may have been replaced and not only added to, so it is read afresh.
    Message &held = m_messages[id];
    held.splitter = {};
    held.closedCount = 0;
    held.splitter.append(text);
    if (!held.isOpen)
        held.splitter.finish(false);
    const bool hasProse = held.splitter.proseSize() > 0;
    m_texts.show(withText(message, held.splitter.takeProse()), before);

    const std::vector<a2ui::TextBlock> &blocks = held.splitter.blocks();
    for (size_t index = 0; index < blocks.size(); ++index) {
        const RowId prose = hasProse ? m_texts.breakAt(id, blocks[index].proseBefore()) : 0;
        showBlock(held, index, {id, prose ? prose : before});
    }
    for (; held.sources.size() > blocks.size(); held.sources.pop_back())
        m_surfaces.withdraw(held.sources.back());
    return !blocks.empty() && blocks.front().form() == a2ui::TextBlock::Form::Lines;
}

void SurfacesFromText::rename(const std::string &from, const std::string &to)
{
    if (auto node = m_messages.extract(from))
        m_messages[to] = std::move(node.mapped());
}

std::vector<SurfaceRows::SourceId> SurfacesFromText::take(const std::string &id)
{
    const Message *message = lookUp(m_messages, id);
    if (!message || message->isOpen)
        return {};
    return std::move(m_messages.extract(id).mapped().sources);
}

std::span<const SurfaceRows::SourceId> SurfacesFromText::sourcesOf(std::string_view id) const
{
    const Message *message = lookUp(m_messages, id);
    return message ? message->sources : std::span<const SurfaceRows::SourceId>();
}

void SurfacesFromText::passOn(const std::string &id, Message &message)
{
    const std::string found = message.splitter.takeProse();
    std::string_view prose = found;
    const std::vector<a2ui::TextBlock> &blocks = message.splitter.blocks();
    for (size_t index = message.closedCount; index < blocks.size(); ++index) {
        if (index == message.sources.size()) {
            const size_t after = message.splitter.proseSize() - blocks[index].proseBefore();
            m_texts.append(id, prose.substr(0, prose.size() - after));
            prose.remove_prefix(prose.size() - after);
            m_texts.endRow(id);
        }
        showBlock(message, index, {id});
    }
    m_texts.append(id, prose);
}

void SurfacesFromText::showBlock(Message &message, size_t index, const SurfaceRows::Place &place)
{
    const a2ui::TextBlock &block = message.splitter.blocks()[index];
    if (index == message.sources.size()) {
        message.sources.push_back(
            m_surfaces.surfaces().addSource(Surfaces::SourceKind::Text, a2ui::Route::Message));
        if (!block.isClosed())
            m_surfaces.expect(message.sources[index], place);
    }
    if (!block.isClosed())
        return m_surfaces.extend(message.sources[index], place, block.envelopes());
    m_surfaces.replace(message.sources[index], place, block.envelopes());
    message.closedCount = index + 1;
}

void SurfacesFromText::finish(const std::string &id, bool isCutShort)
{
    Message *message = lookUp(m_messages, id);
    if (!message)
        return;
    if (message->usersText) {
        m_texts.append(id, wordsOfUser(std::move(*message->usersText)));
    } else {
        message->splitter.finish(isCutShort);
        passOn(id, *message);
    }
    message->isOpen = false;
    m_open.erase(id);
    if (message->sources.empty())
        m_messages.erase(id);
}

std::string SurfacesFromText::wordsOfUser(std::string text)
{
    return m_surfaces.noteAction(Json::parseOrAbsent(text)).value_or(std::move(text));
}

} // namespace sightglass
