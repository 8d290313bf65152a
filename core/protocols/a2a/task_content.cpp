#include "core/protocols/a2a/task_content.h"

#include "core/json/text.h"
#include "core/protocols/a2a/rules.h"
#include "core/protocols/a2a/wire.h"
#include "core/surfaces/envelope.h"

#include <algorithm>
#include <utility>

namespace sightglass::a2a {
namespace {

Speeches::Voice voiceFor(Part::Kind kind)
{
    return kind == Part::Kind::Text ? Speeches::Voice::Text : Speeches::Voice::Thought;
}

/// Many agents stream their model's tokens as status messages, which nothing marks. Separate remarks have no
/// space or punctuation where they meet.
bool isCutInMidText(std::string_view before, std::string_view after)
{
    return before.ends_with(' ') || after.find_first_of(" \n,.!?;:'") == 0;
}

} // namespace

TaskContent::TaskContent(Output &output, Speeches &speeches, const std::string &prefix)
    : m_output(output)
    , m_speeches(speeches)
    , m_prefix(prefix)
    , m_calls(output, prefix)
{
}

void TaskContent::beginTurn()
{
    ++m_turn;
    stopGrowing();
    m_lastMessage.clear();
    m_lastText.reset();
    m_earlierProgress.clear();
    m_lastProgress.clear();
}

void TaskContent::takeMessage(const std::vector<Part> &parts, const std::string &author, Purpose purpose)
{
    // The whole text after its pieces, or a last status that says the answer again.
    const bool isRepeat = (m_hasGrown || purpose == Purpose::Answer) && repeatsLastText(parts);
    if (isRepeat || purpose == Purpose::Answer)
        stopGrowing();
    for (const Part &part : parts) {
        if (!part.isSpoken()) {
            Section section{part};
            show(section, {});
        } else if (!isRepeat && !part.value.string().empty()) {
            speak(part, author, &part == &parts.front());
        }
    }
    if (purpose == Purpose::Answer) {
        stopGrowing();
        m_lastProgress.clear();
    }
    m_lastMessage = parts;
}

void TaskContent::takeArtifact(const Json &artifact, const std::string &author, Arrival arrival,
                               bool isLastChunk)
{
    std::string id = memberOf(artifact, "artifactId").string();
    const std::string &name = artifact["name"].string();
    if (id.empty()) {
        m_output.checker().report(rules::a2aIdMissing, "An artifact has no artifactId.");
        id = name.empty() && arrival != Arrival::Appended ? artifact["parts"].serialize() : name;
    }
    const auto [entry, isNew] = m_artifacts.try_emplace(id);
    Artifact &held = entry->second;
    if (arrival == Arrival::Appended && isNew)
        m_output.checker().report(rules::a2aAppendWithoutArtifact,
                                  "The first chunk of an artifact has \"append\".");
    if (arrival == Arrival::Appended && held.hasEnded)
        m_output.checker().report(rules::a2aAppendAfterLastChunk,
                                  "The artifact " + inQuotes(id) + " goes on after its last chunk.");
    // The answer of a later turn belongs below the question, whatever its id.
    if (isNew || (held.turn != m_turn && arrival == Arrival::Replacing))
        held = {.name = name, .author = author.empty() ? name : author, .turn = m_turn};
    held.hasEnded = isLastChunk;

    const std::vector<Part> parts = partsOf(artifact);
    if (parts.empty() ? arrival == Arrival::InSnapshot : arrival != Arrival::Appended && parts == held.echo)
        return;
    stopGrowing();
    if (isNew && echoesLastMessage(parts)) {
        held.echo = parts;
        held.sections.front().text = repeatsLastText(parts) ? m_lastText : std::nullopt;
        m_lastProgress.clear();
    } else {
        held.echo.clear();
        arrival == Arrival::Appended ? append(held, parts) : replace(held, parts, arrival);
    }
    m_lastMessage.clear();
    if (held.turn == m_turn && std::ranges::count(parts, Part::Kind::Text, &Part::kind) > 0) {
        demote(m_earlierProgress);
        demote(m_lastProgress);
    }
    if (isLastChunk)
        close(held.sections.back());
}

bool TaskContent::repeatsLastText(const std::vector<Part> &parts) const
{
    return m_lastText && trimmed(m_speeches.textOf(*m_lastText)) == trimmed(wordsIn(parts));
}

// Python ADK sends the parts of its last status again as the artifact, and others the text that they
// streamed.
bool TaskContent::echoesLastMessage(const std::vector<Part> &parts) const
{
    const auto isText = [](const Part &part) { return part.kind == Part::Kind::Text; };
    return !m_lastMessage.empty()
        && (parts == m_lastMessage || (std::ranges::all_of(parts, isText) && repeatsLastText(parts)));
}

void TaskContent::speak(const Part &part, const std::string &author, bool beginsMessage)
{
    const std::string &words = part.value.string();
    const bool hasSameVoice = m_growing && m_speeches.voiceOf(*m_growing) == voiceFor(part.kind);
    if (hasSameVoice && m_hasGrown && m_speeches.textOf(*m_growing) == words)
        return stopGrowing();
    if (hasSameVoice
        && (!beginsMessage || m_hasGrown || isCutInMidText(m_speeches.textOf(*m_growing), words))) {
        m_hasGrown |= beginsMessage;
    } else {
        stopGrowing();
        if (beginsMessage)
            std::ranges::move(std::exchange(m_lastProgress, {}), std::back_inserter(m_earlierProgress));
        m_growing = m_lastProgress.emplace_back(m_speeches.add(voiceFor(part.kind), author));
    }
    m_speeches.append(*m_growing, words);
    if (part.kind == Part::Kind::Text)
        m_lastText = m_growing;
}

void TaskContent::stopGrowing()
{
    if (const auto growing = std::exchange(m_growing, std::nullopt))
        m_speeches.close(*growing);
    m_hasGrown = false;
}

void TaskContent::append(Artifact &artifact, const std::vector<Part> &parts)
{
    for (const Part &part : parts) {
        if (part.isSpoken()) {
            m_speeches.append(speechIn(artifact, artifact.sections.back(), part.kind), part.value.string());
        } else {
            close(artifact.sections.back());
            show(artifact.sections.emplace_back(Section{part}), artifact.name);
        }
    }
}

void TaskContent::replace(Artifact &artifact, const std::vector<Part> &parts, Arrival arrival)
{
    size_t index = 0;
    for (auto part = parts.begin();; ++part) {
        std::string thought;
        std::string text;
        for (; part != parts.end() && part->isSpoken(); ++part)
            appendText(part->kind == Part::Kind::Text ? text : thought, part->value.string());
        replaceSpeech(artifact, artifact.sections[index], Part::Kind::Thought, thought, arrival);
        replaceSpeech(artifact, artifact.sections[index], Part::Kind::Text, text, arrival);
        if (part == parts.end())
            break;
        close(artifact.sections[index]);
        if (++index == artifact.sections.size())
            artifact.sections.emplace_back();
        if (Section &section = artifact.sections[index]; section.part != *part) {
            section.part = *part;
            show(section, artifact.name);
        }
    }
    for (; arrival == Arrival::Replacing && artifact.sections.size() > index + 1;
         artifact.sections.pop_back())
        replaceSpeech(artifact, artifact.sections.back(), Part::Kind::Text, {}, arrival);
}

void TaskContent::replaceSpeech(Artifact &artifact, Section &section, Part::Kind kind,
                                const std::string &words, Arrival arrival)
{
    std::optional<Speeches::Id> &speech = section.speechOf(kind);
    if (speech && arrival == Arrival::InSnapshot && m_speeches.textOf(*speech).starts_with(words))
        return;
    // Nothing takes a row back, so a draft that is withdrawn stays as something said on the way.
    if (speech && words.empty())
        m_speeches.demote(*std::exchange(speech, std::nullopt));
    if (speech && artifact.turn != m_turn && !words.starts_with(m_speeches.textOf(*speech)))
        speech.reset();
    if (!words.empty())
        m_speeches.replace(speechIn(artifact, section, kind), words);
}

Speeches::Id TaskContent::speechIn(const Artifact &artifact, Section &section, Part::Kind kind)
{
    std::optional<Speeches::Id> &speech = section.speechOf(kind);
    if (!speech)
        speech = m_speeches.add(voiceFor(kind), artifact.author);
    if (kind == Part::Kind::Text)
        m_lastText = speech;
    return *speech;
}

void TaskContent::show(Section &section, const std::string &name)
{
    const Part &part = *section.part;
    stopGrowing();
    switch (part.kind) {
    case Part::Kind::Call:
        m_speeches.closeAll();
        return m_calls.takeCall(part);
    case Part::Kind::Result:
        return m_calls.takeResult(part.value);
    case Part::Kind::File:
        return m_output.say(mediaOf(part));
    case Part::Kind::Unknown:
        m_output.checker().report(rules::a2aPartUnknown, "A part has no text, file or data: "
                                                             + abbreviated(part.value.serialize(), 120));
        break;
    default:
        break;
    }
    if (section.activityId.empty())
        section.activityId = m_prefix + "-data-" + std::to_string(++m_activityCount);
    const Json envelopes = a2ui::envelopesInData(part.value, part.mediaType);
    const Json content = envelopes.exists()    ? Json::object({{"a2ui_operations", envelopes}})
                       : part.value.isObject() ? part.value
                                               : Json::object({{"value", part.value}});
    m_output.send(EventType::ActivitySnapshot, {{"messageId", section.activityId},
                                                {"activityType", envelopes.exists() ? "a2ui-surface"
                                                                 : name.empty()     ? "Data"
                                                                                    : name},
                                                {"content", content}});
}

void TaskContent::close(const Section &section)
{
    for (const auto &speech : {section.thought, section.text}) {
        if (speech)
            m_speeches.close(*speech);
    }
}

void TaskContent::demote(std::vector<Speeches::Id> &texts)
{
    for (const Speeches::Id id : std::exchange(texts, {}))
        m_speeches.demote(id);
}

} // namespace sightglass::a2a
