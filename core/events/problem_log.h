#pragma once

#include "core/events/problem.h"
#include "core/json/json.h"

#include <map>
#include <optional>
#include <vector>

namespace sightglass {

/// Collects the problems of a journal, folding repeats, and knows when strict reading has to stop.
class ProblemLog
{
public:
    enum class Mode { Repair, Strict };

    /// Hears of every frame, and of every occurrence of a problem.
    class Observer
    {
    public:
        virtual ~Observer() = default;
        virtual void frameEntered(std::string_view bytes, const Json &event) = 0;
        virtual void frameLeft() = 0;
        /// `index` is the problem's in problems().
        virtual void problemReported(size_t index, const CheckRule &rule) = 0;
    };

    explicit ProblemLog(Mode mode = Mode::Repair)
        : m_mode(mode)
    {
    }

    void setObserver(Observer *observer) { m_observer = observer; }
    bool isStrict() const { return m_mode == Mode::Strict; }

    // Where the reading is, so that whoever finds a fault need not know.
    void enterEntry(size_t entry) { m_entry = entry; }
    /// `bytes` must last until leaveFrame(). If they are the JSON of an event, `event` may be their value.
    void enterFrame(std::string_view bytes, const Json &event = {});
    void leaveFrame();

    /// Faults with the same rule and `kind` are one problem. Ids make poor kinds, and paths good ones.
    void report(const CheckRule &rule, std::string message, std::string_view kind = {});
    /// Stops the reading of this response in either mode.
    void reject(std::string reason);

    /// Why the current response is no longer being read. Nothing is logged meanwhile.
    const std::optional<std::string> &rejection() const { return m_rejection; }
    void clearRejection() { m_rejection.reset(); }

    const std::vector<Problem> &problems() const { return m_problems; }

private:
    Mode m_mode;
    Observer *m_observer = nullptr;
    std::vector<Problem> m_problems;
    std::map<std::pair<const CheckRule *, std::string>, size_t> m_positions;
    std::map<const CheckRule *, int> m_kindCounts;
    std::optional<std::string> m_rejection;
    std::optional<std::string_view> m_frame;
    size_t m_entry = 0;
    size_t m_frameCount = 0;
};

} // namespace sightglass
