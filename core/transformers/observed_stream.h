#pragma once

#include "core/events/checker.h"
#include "core/events/observed_events.h"
#include "core/journal/entry.h"
#include "core/journal/framer.h"

namespace sightglass {

/// Where the transformer of a watched source sends its events. Nobody asks such a source for runs, so a run
/// is a stretch of work: it begins with the first event that needs one.
class ObservedStream
{
public:
    explicit ObservedStream(Checker &checker)
        : m_checker(checker)
    {
    }

    void setThreadId(std::string id) { m_threadId = std::move(id); }
    /// When the events from now on happened, in Unix milliseconds; 0 is when they are heard.
    void setTime(int64_t time) { m_time = time; }

    /// One of our own events, inside a run or not.
    template <typename Extension>
    void say(Extension value)
    {
        amend(extension::eventOf(std::move(value)));
    }
    void send(EventType type, std::vector<Json::Member> members);
    void sendText(const std::string &id, std::string_view role, std::string text,
                  std::string_view author = {});
    void report(const CheckRule &rule, std::string message) { m_checker.report(rule, std::move(message)); }
    void reportUnused(const std::string &message);
    /// Calls `take` with the frame's object, or reports why it has none. Returns false if it was cut short.
    bool read(const Frame &frame, const std::function<void(const Json &)> &take);
    /// The same for a frame of a capture, whose rest will never come.
    void readSaved(const Frame &frame, const std::function<void(const Json &)> &take);

    bool isRunning() const { return m_isRunning; }
    /// The number of the newest run.
    size_t runCount() const { return m_runCount; }
    void beginRun();
    /// The next run goes on from this one, and not from the newest; 0 is the start.
    void branchFrom(size_t run) { m_parentRun = run; }
    // These two do nothing between runs.
    void finishRun(const Json &usage = {}, const Json &outcome = {});
    void failRun(const std::string &message, std::string_view code, const Json &usage = {});
    /// A message of ours was not taken.
    void refuse(const ResponseEnd &why);

    /// Says nothing while the link is lost, so that the reason stays in sight during each new try.
    void connect();
    /// `trouble` is what is amiss all the same.
    void goLive(const std::string &trouble = {});
    void lose(const ResponseEnd &why);
    /// The link that the source's news come by has ended. `completion` is the reason if the source ended it.
    void endLink(const Entry::End &end, std::string_view completion);
    /// The journal is over.
    void finish();

private:
    void amend(Event &&event);
    void sayLink(LinkState state, const std::string &reason = {});

    Checker &m_checker;
    std::string m_threadId = "thread";
    int64_t m_time = 0;
    size_t m_runCount = 0;
    std::optional<size_t> m_parentRun;
    bool m_isRunning = false;
    bool m_hasFrames = false;
    bool m_hasShown = false; ///< Something outside any run.
    LinkState m_linkState = LinkState::None;
    std::string m_linkReason;
    bool m_wasLive = false;
    std::optional<ResponseEnd> m_loss;
};

/// What has been heard so far on one link of a watched source.
struct HeardLink {
    Entry::Request request;
    int status = 0;
    std::string body; ///< Of a response that is read whole.

    /// Its URL without the scheme, the host and the query, decoded.
    std::vector<std::string> segments() const;
    /// Whether the query of its URL has that parameter.
    bool hasParameter(std::string_view name) const;
    bool isSocket() const;
    bool isRefused() const { return status != 0 && !isSocket() && status / 100 != 2; }
    /// Why it did not bring what was asked for, if it did not.
    std::optional<ResponseEnd> failureAt(const Entry::End &end) const;
};

} // namespace sightglass
