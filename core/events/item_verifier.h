#pragma once

#include "core/events/call_arguments.h"
#include "core/events/item_kind.h"
#include "core/events/owners.h"
#include "core/json/string_map.h"
#include "core/text/paged_text.h"

namespace sightglass {

/// Sees to it that each text message, tool call and piece of reasoning in a run opens, fills and
/// closes in that order.
class ItemVerifier
{
public:
    ItemVerifier(ProblemLog &problems, Owners &owners, EventSink deliver)
        : m_problems(problems)
        , m_owners(owners)
        , m_deliver(std::move(deliver))
    {
    }

    void verify(const ItemKind &kind, Event &&event);

    void noteResult(std::string_view callId);
    /// Forgets a call that has ended and has its result, so that its id can begin another. Returns whether
    /// there was one.
    bool retireCall(const std::string &id);

    enum class Blame { Producer, Nobody };
    void closeAll(Blame blame);
    /// Delivers what is held back of calls that will never end.
    void releaseArguments();
    /// The run is over: judges the finished arguments, and forgets everything.
    void clear();

    bool isOpen(const ItemKind &kind, std::string_view id) const;
    /// Absent unless exactly one is open.
    Json onlyOpenId(const ItemKind &kind) const;
    const std::optional<std::string> &lastWrittenId(const ItemKind &kind) const
    {
        return m_lastWritten.at(kind.index);
    }
    std::string nameOfCall(std::string_view id) const;

private:
    struct Item {
        Json opener;
        size_t sequence = 0;
        int callsBefore = 0; ///< How many calls its owner had started when it opened.
        bool openedByRepair = false;
        bool wasReopened = false;
        bool hasResult = false;
        CallArguments arguments;

        const std::string &owner() const { return opener["subagentRunId"].string(); }
    };
    /// A run may have very many, and they are seldom read again.
    struct EndedItem {
        explicit EndedItem(Item &&item);
        Json opener() const;
        bool hasJsonArguments() const { return whole ? whole->arguments.isJson() : packedArgumentsAreJson; }
        Item reopen();

        PagedText packed; ///< The opener's JSON on one line, and then the arguments.
        /// In place of that for one that has been reopened, as interleaved chunks do again and again.
        std::unique_ptr<Item> whole;
        int callsBefore = 0;
        bool hasResult = false;
        bool hasArguments = false;
        bool packedArgumentsAreJson = false;
    };

    void start(const ItemKind &kind, Event &&event);
    void fill(const ItemKind &kind, Event &&event);
    void end(const ItemKind &kind, Event &&event);
    Item &open(const ItemKind &kind, const Event &event);
    Item *openForContent(const ItemKind &kind, const Event &event);
    void checkReopening(const ItemKind &kind, const EndedItem &item, const Event &event);
    bool settleArguments(const std::string &id, Item &call);
    void lintArguments(const std::string &id, const EndedItem &call);
    void report(const CheckRule &rule, const ItemKind &kind, const Event &event, std::string_view fault);
    std::vector<std::pair<const ItemKind *, std::string>> openItems() const;

    ProblemLog &m_problems;
    Owners &m_owners;
    EventSink m_deliver;
    std::array<StringMap<Item>, itemKinds.size()> m_open;
    std::array<StringMap<EndedItem>, itemKinds.size()> m_ended;
    std::array<std::optional<std::string>, itemKinds.size()> m_lastWritten;
    StringMap<int> m_callCounts;
    size_t m_sequence = 0;
};

} // namespace sightglass
