#include "core/protocols/a2ui/a2ui_transformer.h"

#include "core/events/rules.h"
#include "core/surfaces/envelope.h"
#include "core/transformers/observed_stream.h"

#include <algorithm>

namespace sightglass::a2ui {
namespace {

/// The A2UI project's examples list their envelopes as `messages`, and A2A's data parts as `data`.
std::vector<Json> envelopesOfFrame(const Json &frame)
{
    for (const Json &holder : {frame, frame["messages"], frame["data"]}) {
        if (std::optional<std::vector<Json>> envelopes = a2ui::envelopesIn(holder))
            return std::move(*envelopes);
    }
    return {frame};
}

class A2uiTransformer : public Transformer
{
public:
    explicit A2uiTransformer(Checker &checker)
        : m_checker(checker)
    {
    }

    void push(const Entry &entry) override
    {
        if (const auto *data = std::get_if<Entry::Data>(&entry.content))
            m_framer->feed(data->bytes, m_takeFrame);
    }

    void finish() override
    {
        m_framer->finish(m_takeFrame);
        m_out.beginRun();
        if (m_isCutShort) {
            return m_checker.endResponse({ending::truncated, "The file ends in the middle of an envelope.",
                                          std::string(rules::streamTruncated.id)});
        }
        m_out.finishRun();
    }

private:
    /// Each frame is an activity of its own, so that no envelope is looked at twice.
    void show(const Json &frame)
    {
        m_out.send(EventType::ActivitySnapshot,
                   {{"messageId", "envelopes-" + std::to_string(++m_frameCount)},
                    {"activityType", "a2ui-surface"},
                    {"content", Json::object({{"a2ui_operations", Json::array(envelopesOfFrame(frame))}})}});
    }

    Checker &m_checker;
    ObservedStream m_out{m_checker};
    std::unique_ptr<Framer> m_framer = makeTextFramer();
    size_t m_frameCount = 0;
    bool m_isCutShort = false;
    const Framer::Handler m_takeFrame = [this](const Frame &frame) {
        m_isCutShort = !m_out.read(frame, [this](const Json &json) { show(json); });
    };
};

} // namespace

std::unique_ptr<Transformer> makeTransformer(Checker &checker)
{
    return std::make_unique<A2uiTransformer>(checker);
}

Evidence weighFrame(std::string_view, const Json &frame)
{
    return std::ranges::any_of(envelopesOfFrame(frame), isEnvelope) ? Evidence::Some : Evidence::None;
}

} // namespace sightglass::a2ui
