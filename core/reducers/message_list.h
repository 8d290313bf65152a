#pragma once

#include "core/json/string_map.h"
#include "core/reducers/held_message.h"

#include <list>

namespace sightglass {

/// The history in order, with each message, call and result found in constant time.
class MessageList
{
public:
    class Held : public HeldMessage
    {
    public:
        Held(Json message, std::string key)
            : HeldMessage(std::move(message))
            , key(std::move(key))
        {
        }

        std::string key;
        int deltaCount = 0;
        bool wasRequested = false; ///< It went out in a request, and has not been streamed to since.
        bool answersEarlierCall = false; ///< A result, whose call's id a later call has taken.
        size_t listedIn = 0; ///< The last snapshot that had it.
        size_t activityWeight = 0; ///< Its share of the list's.

    private:
        friend MessageList;

        /// Of a caller, one of the results that trail it; of such a result, the caller. It saves passing all
        /// the results of parallel calls, and holds for one m_orderNumber.
        std::list<Held>::iterator m_shortcut;
        size_t m_shortcutOrder = 0;
    };
    using Position = std::list<Held>::iterator;

    Position begin() { return m_messages.begin(); }
    Position end() { return m_messages.end(); }
    const std::list<Held> &all() const { return m_messages; }

    Held *find(std::string_view id) const;
    /// The held message that `message` is a version of. Producers give a result the id of its call's
    /// message often enough that the id alone cannot say.
    Held *versionOf(const Json &message) const;
    // Some models number the calls of each answer from nought. An id then means the latest call that has it.
    Held *holderOfCall(std::string_view callId) const;
    Held *resultOfCall(std::string_view callId) const;
    /// The message with the very call that `result` answers.
    const Held *callerOf(const Held &result) const;
    bool hasUserMessageAfter(const Held &held) const;
    /// `id`, or one like it if a message has that.
    std::string unusedId(const std::string &id) const;

    /// Of the content of all activities, which share one limit.
    size_t activityWeight() const { return m_activityWeight; }
    /// For an activity whose content was edited in place.
    void weigh(Held &held);

    Held &append(Json message);
    /// Behind the message with its call and the results already there, or else last.
    Held &insertResult(Json message);
    void addCall(Held &holder, Json call);
    void replace(Held &held, Json message);
    Position erase(Position position);
    void erase(const Held &held) { erase(m_byKey.at(held.key)); }
    void moveBefore(const std::vector<Held *> &moved, const Held &before);
    /// Model providers refuse a history in which a result stands apart from its call.
    void moveResultsBehindCalls();

private:
    std::string keyOf(const Json &message) const;
    Held &insert(Position before, Json message);
    Position behindCall(std::string_view callId);
    void noteTrailing(std::string_view callId, Position result);
    void indexLatestCalls();
    void index(Position position);
    void unindex(Position position);

    std::list<Held> m_messages;
    StringMap<Position> m_byKey;
    StringMap<Position> m_callHolders;
    StringMap<Position> m_results;
    size_t m_activityWeight = 0;
    size_t m_orderNumber = 1; ///< Raised by whatever could part a result from its caller.
    bool m_idsMayRecur = false; ///< Two messages have had a call with the same id.
};

} // namespace sightglass
