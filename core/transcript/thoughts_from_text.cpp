#include "core/transcript/thoughts_from_text.h"

#include "core/events/message.h"
#include "core/json/text.h"

#include <utility>

namespace sightglass {
namespace {

constexpr std::string_view thinkTag = "<think>";
constexpr std::string_view thinkEndTag = "</think>";
constexpr size_t mostLeadingBlanks = 64;

Row thoughtRowFor(const Json &source, const std::string &id)
{
    return {.kind = ReasoningRow{}, .messageId = id, .author = source["name"].string()};
}

} // namespace

ThoughtsFromText::Splitter::Parts ThoughtsFromText::Splitter::take(std::string_view more)
{
    std::string text = std::exchange(held, {});
    text += more;
    std::string_view rest = text;
    Parts parts;
    if (place == Place::Start) {
        const std::string_view words = afterWhitespace(rest);
        const bool isNear = rest.size() - words.size() <= mostLeadingBlanks;
        if (isNear && words.starts_with(thinkTag)) {
            place = Place::ThoughtStart;
            rest = words.substr(thinkTag.size());
        } else if (isNear && thinkTag.starts_with(words)) {
            held = text;
            return parts;
        } else {
            place = Place::Answer;
        }
    }
    const auto skipBlanks = [&](Place from, Place to) {
        if (place != from)
            return;
        rest = afterWhitespace(rest);
        if (!rest.empty())
            place = to;
    };
    skipBlanks(Place::ThoughtStart, Place::Thought);
    if (place == Place::Thought) {
        if (const size_t end = rest.find(thinkEndTag); end != std::string_view::npos) {
            parts.thought = rest.substr(0, end);
            rest.remove_prefix(end + thinkEndTag.size());
            place = Place::AfterThought;
        } else {
            const size_t last = std::min(rest.rfind('<'), rest.size());
            held = thinkEndTag.starts_with(rest.substr(last)) ? rest.substr(last) : "";
            parts.thought = rest.substr(0, rest.size() - held.size());
        }
    }
    skipBlanks(Place::AfterThought, Place::Answer);
    if (place == Place::Answer)
        parts.answer = rest;
    return parts;
}

ThoughtsFromText::Splitter::Parts ThoughtsFromText::Splitter::finish()
{
    Parts parts;
    (isInThought() ? parts.thought : parts.answer) = std::exchange(held, {});
    place = Place::Answer;
    return parts;
}

void ThoughtsFromText::start(const Event &event)
{
    const Json &role = event["role"];
    const std::string &id = event.messageId();
    if (event.type == EventType::TextMessageStart && (!role.exists() || role.is("assistant")))
        m_streams.try_emplace(id, Stream{.thought = thoughtRowFor(event.json, id), .owner = event.owner()});
}

void ThoughtsFromText::append(const Event &event)
{
    const std::string &id = event.messageId();
    if (Stream *stream = m_streams.empty() ? nullptr : lookUp(m_streams, id))
        passOn(id, *stream, stream->splitter.take(event.delta()), Progress::Done);
    else
        m_rest.append(id, event.delta());
}

void ThoughtsFromText::end(const std::string &id)
{
    if (Stream *stream = lookUp(m_streams, id))
        passOn(id, *stream, stream->splitter.finish(), Progress::Done);
}

void ThoughtsFromText::releaseBlanks()
{
    for (const std::string &id : std::exchange(m_mayHoldBlanks, {})) {
        Stream *stream = lookUp(m_streams, id);
        if (stream && stream->splitter.place == Splitter::Place::Start
            && trimmed(stream->splitter.held).empty())
            m_rest.append(id, std::exchange(stream->splitter.held, {}));
    }
}

void ThoughtsFromText::settle(const Run &run)
{
    for (auto &[id, stream] : std::exchange(m_streams, {}))
        passOn(id, stream, stream.splitter.finish(), run.brokeOff() ? Progress::Stopped : Progress::Done);
}

Json ThoughtsFromText::show(const Json &message, RowId before)
{
    const std::string &id = message["id"].string();
    const std::string text = message["role"].is("assistant") ? textOf(message["content"]) : "";
    Stream *stream = lookUp(m_streams, id);
    if (text.empty() || (!stream && !afterWhitespace(text).starts_with(thinkTag)))
        return message;

    // Content may have been replaced and not only added to, so it is read afresh.
    Splitter splitter;
    Splitter::Parts parts = splitter.take(text);
    if (stream) {
        stream->splitter = splitter;
        m_mayHoldBlanks.insert(id);
    } else {
        const Splitter::Parts last = splitter.finish();
        parts = {parts.thought + last.thought, parts.answer + last.answer};
    }
    if (const Row *shown = m_writer.rows().find(rowOf(id))) {
        if (!parts.thought.empty() && shown->text != parts.thought)
            m_writer.rows().edit(shown->id).text = parts.thought;
    } else if (!parts.thought.empty()) {
        Row row = thoughtRowFor(message, id);
        row.text = parts.thought;
        m_rows[id] = m_writer.insert(std::move(row), before);
    }
    Json rest = message;
    rest.set("content", std::move(parts.answer));
    return rest;
}

void ThoughtsFromText::rename(const std::string &from, const std::string &to)
{
    if (const RowId row = rowOf(from)) {
        m_rows.erase(from);
        drop(to, [](const Row &) { return false; });
        m_writer.rows().edit(row).messageId = to;
        m_rows[to] = row;
    }
}

void ThoughtsFromText::drop(const std::string &id, const std::function<bool(const Row &)> &keeps)
{
    const Row *row = m_writer.rows().find(rowOf(id));
    if (!row || row->progress == Progress::Active || keeps(*row))
        return;
    m_writer.rows().remove(row->id);
    m_rows.erase(id);
}

RowId ThoughtsFromText::rowOf(std::string_view id) const
{
    const RowId *row = m_rows.empty() ? nullptr : lookUp(m_rows, id);
    return row && m_writer.rows().find(*row) ? *row : 0;
}

void ThoughtsFromText::passOn(const std::string &id, Stream &stream, const Splitter::Parts &parts,
                              Progress ifEnded)
{
    if (!parts.thought.empty()) {
        // An agent may give the same id to its messages in every run.
        if (!m_writer.isOfThisRun(rowOf(id)) || rowOf(id) == 0) {
            stream.thought.progress = Progress::Active;
            m_rows[id] = m_writer.begin(stream.thought, stream.owner);
        }
        m_writer.rows().appendText(rowOf(id), parts.thought);
    }
    const Row *row = m_writer.rows().find(rowOf(id));
    if (row && row->progress == Progress::Active && !stream.splitter.isInThought())
        m_writer.end(row->id, ifEnded);
    m_rest.append(id, parts.answer);
    if (stream.splitter.place == Splitter::Place::Start)
        m_mayHoldBlanks.insert(id);
    else if (stream.splitter.place == Splitter::Place::Answer)
        m_streams.erase(id);
}

} // namespace sightglass
