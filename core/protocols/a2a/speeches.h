#pragma once

#include "core/transformers/output.h"

#include <set>

namespace sightglass::a2a {

/// The texts and thoughts of a journal as AG-UI messages, each of which can grow or be replaced at any time.
class Speeches
{
public:
    using Id = size_t;

    explicit Speeches(Output &output)
        : m_output(output)
    {
    }

    enum class Voice { Text, Thought };
    /// Nothing is shown until it has text. `author` may be empty.
    Id add(Voice voice, std::string author);
    const std::string &textOf(Id id) const { return m_all[id].text; }
    Voice voiceOf(Id id) const { return m_all[id].voice; }

    void append(Id id, std::string_view delta);
    void replace(Id id, const std::string &text);
    /// It was said on the way, and is not the answer.
    void demote(Id id);
    void close(Id id, Closing closing = Closing::Finished);
    void closeAll(Closing closing = Closing::Finished);

private:
    struct Speech {
        Voice voice = Voice::Text;
        std::string author;
        std::string text;
    };

    static std::string messageIdOf(Id id) { return "text-" + std::to_string(id + 1); }
    void open(Id id);

    Output &m_output;
    std::vector<Speech> m_all;
    std::set<Id> m_open;
    std::optional<Id> m_openThought;
};

} // namespace sightglass::a2a
