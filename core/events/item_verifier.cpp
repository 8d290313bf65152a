#include "core/events/item_verifier.h"

#include "core/json/text.h"

#include <algorithm>
#include <utility>

namespace sightglass {

ItemVerifier::EndedItem::EndedItem(Item &&item)
    : callsBefore(item.callsBefore)
    , hasResult(item.hasResult)
    , hasArguments(!item.arguments.text().empty())
{
    if (item.wasReopened) {
        whole = std::make_unique<Item>(std::move(item));
        return;
    }
    packedArgumentsAreJson = hasArguments && item.arguments.isJson();
    packed.append(item.opener.serialize() + '\n');
    packed.append(item.arguments.text());
    packed.seal();
}

Json ItemVerifier::EndedItem::opener() const
{
    if (whole)
        return whole->opener;
    std::string line;
    packed.forEachPiece([&line](std::string_view piece) {
        const size_t end = piece.find('\n');
        line += piece.substr(0, end);
        return end == std::string_view::npos;
    });
    return Json::parseOrAbsent(line);
}

ItemVerifier::Item ItemVerifier::EndedItem::reopen()
{
    if (whole) {
        whole->hasResult = hasResult;
        return std::move(*whole);
    }
    Item item{.opener = opener(), .wasReopened = true, .hasResult = hasResult};
    const std::string text = packed.read();
    item.arguments.append(std::string_view(text).substr(text.find('\n') + 1));
    item.arguments.release();
    return item;
}

void ItemVerifier::verify(const ItemKind &kind, Event &&event)
{
    if (event.type == kind.start)
        start(kind, std::move(event));
    else if (event.type == kind.end)
        end(kind, std::move(event));
    else
        fill(kind, std::move(event));
}

void ItemVerifier::noteResult(std::string_view callId)
{
    if (Item *call = lookUp(m_open.at(callItem.index), callId))
        call->hasResult = true;
    else if (EndedItem *ended = lookUp(m_ended.at(callItem.index), callId))
        ended->hasResult = true;
}

bool ItemVerifier::retireCall(const std::string &id)
{
    const EndedItem *call = lookUp(m_ended.at(callItem.index), id);
    if (!call || !call->hasResult)
        return false;
    lintArguments(id, *call);
    m_ended.at(callItem.index).erase(id);
    return true;
}

void ItemVerifier::start(const ItemKind &kind, Event &&event)
{
    const std::string &id = event[kind.idKey].string();
    if (Item *item = lookUp(m_open.at(kind.index), id)) {
        // A start that comes late is the fault already named when its content came first.
        if (!std::exchange(item->openedByRepair, false))
            report(kind.alreadyOpen, kind, event, "is already open");
        return;
    }
    if (const EndedItem *ended = lookUp(m_ended.at(kind.index), id))
        checkReopening(kind, *ended, event);
    open(kind, event);
    m_deliver(std::move(event));
}

void ItemVerifier::fill(const ItemKind &kind, Event &&event)
{
    const std::string &id = event[kind.idKey].string();
    Item *item = lookUp(m_open.at(kind.index), id);
    if (!item)
        item = openForContent(kind, event);
    if (!item)
        return;
    if (m_lastWritten.at(kind.index) != id)
        m_lastWritten.at(kind.index) = id;

    if (&kind == &callItem) {
        const size_t deliverable = item->arguments.append(event.delta());
        if (m_problems.isStrict())
            item->arguments.release();
        else if (deliverable == 0 && !event.delta().empty())
            return;
        else if (deliverable < event.delta().size())
            event.json.set("delta", event.delta().substr(0, deliverable));
    }
    m_deliver(std::move(event));
}

void ItemVerifier::end(const ItemKind &kind, Event &&event)
{
    const std::string &id = event[kind.idKey].string();
    Item *item = lookUp(m_open.at(kind.index), id);
    if (!item)
        return report(kind.notOpen, kind, event, "is not open");
    if (&kind == &callItem)
        event.repaired |= settleArguments(id, *item);
    m_ended.at(kind.index).emplace(id, std::move(*item));
    m_open.at(kind.index).erase(id);
    m_deliver(std::move(event));
}

ItemVerifier::Item &ItemVerifier::open(const ItemKind &kind, const Event &event)
{
    const std::string &id = event[kind.idKey].string();
    Item &item = m_open.at(kind.index)[id];
    if (auto ended = m_ended.at(kind.index).extract(id)) {
        item = ended.mapped().reopen();
    } else {
        item.opener = event.json;
        m_callCounts[item.owner()] += &kind == &callItem ? 1 : 0;
    }
    item.sequence = ++m_sequence;
    item.callsBefore = m_callCounts[item.owner()];
    item.openedByRepair = false;
    m_lastWritten.at(kind.index) = id;
    return item;
}

ItemVerifier::Item *ItemVerifier::openForContent(const ItemKind &kind, const Event &event)
{
    const std::string &id = event[kind.idKey].string();
    const EndedItem *ended = lookUp(m_ended.at(kind.index), id);
    report(kind.notOpen, kind, event, ended ? "has already ended" : "was never started");
    if (ended && ended->hasJsonArguments())
        return nullptr;

    Event start = kind.make(kind.start, id, event.owner());
    if (ended) {
        start.json = ended->opener();
        for (const std::string_view ofThatMoment : {"metadata", "rawEvent", "timestamp"})
            start.json.take(ofThatMoment);
    } else if (&kind == &callItem) {
        start.json.set("toolCallName", "");
    } else if (&kind == &reasoningItem) {
        start.json.set("role", "reasoning");
    }
    start.repaired = true;
    m_owners.fit(start);
    Item &item = open(kind, start);
    item.openedByRepair = true;
    m_deliver(std::move(start));
    return &item;
}

void ItemVerifier::checkReopening(const ItemKind &kind, const EndedItem &item, const Event &event)
{
    const Json opener = item.opener();
    if (&kind == &textItem && m_callCounts[opener["subagentRunId"].string()] > item.callsBefore)
        report(rules::messageIdReused, kind, event, "had ended before a tool call");
    // A message's role and name are held against the history, which also knows those of earlier runs.
    for (const std::string_view key : {"toolCallName", "parentMessageId"}) {
        if (event[key].exists() && event[key] != opener[key])
            report(rules::reopenConflict, kind, event, "had another " + std::string(key));
    }
}

bool ItemVerifier::settleArguments(const std::string &id, Item &call)
{
    if (call.arguments.holdsRepeat()) {
        m_problems.report(rules::toolArgsRepeated,
                          "Tool call " + inQuotes(id) + " was sent the same arguments twice.");
        call.arguments.dropHeldBack();
        return true;
    }
    if (const std::string rest = call.arguments.release(); !rest.empty()) {
        Event event = callItem.make(EventType::ToolCallArgs, id, call.owner());
        event.json.set("delta", rest);
        m_owners.fit(event);
        m_deliver(std::move(event));
    }
    return false;
}

std::vector<std::pair<const ItemKind *, std::string>> ItemVerifier::openItems() const
{
    std::vector<std::pair<const ItemKind *, std::string>> items;
    for (const ItemKind *kind : itemKinds) {
        for (const auto &[id, item] : m_open.at(kind->index))
            items.emplace_back(kind, id);
    }
    // The last opened comes first, so that a span closes after the messages in it.
    std::ranges::sort(items, std::greater(), [&](const auto &item) {
        return m_open.at(item.first->index).at(item.second).sequence;
    });
    return items;
}

void ItemVerifier::closeAll(Blame blame)
{
    for (const auto &[kind, id] : openItems()) {
        const Item &item = m_open.at(kind->index).at(id);
        if (blame == Blame::Producer && !item.openedByRepair)
            m_problems.report(kind->unclosed, "The run finished while " + std::string(kind->noun) + " "
                                                  + inQuotes(id) + " was open.");
        Event event = kind->make(kind->end, id, item.owner());
        event.repaired = true;
        m_owners.fit(event);
        end(*kind, std::move(event));
    }
}

void ItemVerifier::releaseArguments()
{
    for (const auto &[kind, id] : openItems()) {
        if (kind == &callItem)
            settleArguments(id, m_open.at(kind->index).at(id));
    }
}

void ItemVerifier::lintArguments(const std::string &id, const EndedItem &call)
{
    if (call.hasArguments && !call.hasJsonArguments())
        m_problems.report(rules::toolArgsNotJson,
                          "The arguments of tool call " + inQuotes(id) + " are not JSON.");
}

void ItemVerifier::clear()
{
    for (const auto &[id, call] : m_ended.at(callItem.index))
        lintArguments(id, call);
    m_open = {};
    m_ended = {};
    m_lastWritten = {};
    m_callCounts.clear();
}

bool ItemVerifier::isOpen(const ItemKind &kind, std::string_view id) const
{
    return m_open.at(kind.index).contains(id);
}

Json ItemVerifier::onlyOpenId(const ItemKind &kind) const
{
    const StringMap<Item> &items = m_open.at(kind.index);
    return items.size() == 1 ? Json(items.begin()->first) : Json();
}

std::string ItemVerifier::nameOfCall(std::string_view id) const
{
    if (const Item *call = lookUp(m_open.at(callItem.index), id))
        return call->opener["toolCallName"].string();
    const EndedItem *ended = lookUp(m_ended.at(callItem.index), id);
    return ended ? ended->opener()["toolCallName"].string() : std::string();
}

void ItemVerifier::report(const CheckRule &rule, const ItemKind &kind, const Event &event,
                          std::string_view fault)
{
    m_problems.report(rule, std::string(nameOf(event.type)) + " names " + std::string(kind.noun) + " "
                                + inQuotes(event[kind.idKey].string()) + ", which " + std::string(fault)
                                + ".");
}

} // namespace sightglass
