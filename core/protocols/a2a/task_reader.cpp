#include "core/protocols/a2a/task_reader.h"

#include "core/json/text.h"
#include "core/protocols/a2a/rules.h"

#include <algorithm>
#include <utility>

namespace sightglass::a2a {
namespace {

/// ADK has put its metadata on the event, and on what the event holds.
const Json &adkMetadataOf(const Json &event)
{
    for (const Json *holder : {&event["artifact"], &event["status"]["message"]}) {
        if ((*holder)["metadata"]["adk_author"].exists())
            return (*holder)["metadata"];
    }
    return event["metadata"];
}

std::string keyOf(const Json &message)
{
    return idOfMessage(message).empty() ? message["parts"].serialize() : idOfMessage(message);
}

/// Whether the snapshot's history goes on after the question in its status.
bool isAnswered(const Json &task)
{
    const auto history = task["history"].items();
    const std::string &question = idOfMessage(task["status"]["message"]);
    return isPause(stateOf(task["status"])) && !question.empty()
        && std::ranges::count(history, question, idOfMessage) > 0 && isFromUser(history.back());
}

} // namespace

TaskReader::TaskReader(Output &output, Speeches &speeches, StringSet &messageIds, const std::string &prefix)
    : m_output(output)
    , m_messageIds(messageIds)
    , m_content(output, speeches, prefix)
    , m_prefix(prefix)
{
}

void TaskReader::take(const Update &update, const std::string &requestId, bool isStale)
{
    using Arrival = TaskContent::Arrival;
    const Json &value = update.value;
    const Json &metadata = adkMetadataOf(value);
    const std::string &author = metadata["adk_author"].string();
    if (update.kind == Update::Kind::Task) {
        takeHistory(value, requestId);
        for (const Json &artifact : value["artifacts"].items())
            m_content.takeArtifact(artifact, {}, Arrival::InSnapshot, false);
        if (!isStale && !isAnswered(value))
            takeStatus(value["status"], {});
        return;
    }
    if (update.kind == Update::Kind::Status) {
        takeStatus(value["status"], author);
    } else if (update.kind == Update::Kind::Artifact) {
        m_content.takeArtifact(value["artifact"], author,
                               value["append"].isTrue() ? Arrival::Appended : Arrival::Replacing,
                               memberOf(value, "lastChunk").isTrue());
    } else if (isNew(value)) {
        m_content.takeMessage(partsOf(value), author, TaskContent::Purpose::Answer);
    }
    noteUsage(metadata);
}

std::string TaskReader::takeClosingWords()
{
    return std::exchange(m_closingWords, {});
}

void TaskReader::showClosingWords()
{
    if (!m_closingWords.empty())
        m_content.takeMessage({{Part::Kind::Text, takeClosingWords()}}, {}, TaskContent::Purpose::Answer);
}

Json TaskReader::takeUsage()
{
    return m_usage.take();
}

void TaskReader::takeHistory(const Json &task, const std::string &requestId)
{
    const auto history = task["history"].items();
    const auto request = std::ranges::find(history, requestId, idOfMessage);
    const std::string keyOfStatus = isAnswered(task) ? "" : keyOf(task["status"]["message"]);
    for (auto message = requestId.empty() || request == history.end() ? history.begin() : request;
         message != history.end(); ++message) {
        const std::string key = keyOf(*message);
        if (key == keyOfStatus || m_messageIds.contains(key) || !isNew(*message))
            continue;
        if (!isFromUser(*message))
            m_content.takeMessage(partsOf(*message), {}, TaskContent::Purpose::Progress);
        else if (requestId.empty())
            takeUsersMessage(*message);
    }
}

void TaskReader::takeStatus(const Json &status, const std::string &author)
{
    const State state = stateOf(status);
    if (state == State::Unknown)
        m_output.checker().report(rules::a2aStateUnknown,
                                  "A task has the state " + inQuotes(status["state"].toText()) + ".");
    const State before = stateOf(std::exchange(m_status, status));
    const Json &message = status["message"];
    const bool holdsWords = isPause(state) || state == State::Failed || state == State::Rejected;
    // Python ADK begins with a status that repeats the user's message.
    const bool speaks = message.isObject() && !isFromUser(message);
    const bool isFresh = speaks && isNew(message);
    if (isFresh ? !isEnd(before) : isPause(before) && state != before)
        showClosingWords();
    if (!speaks)
        return;

    std::vector<Part> parts = partsOf(message);
    // It also reports a model's error as progress first, and then again as the reason for the failure.
    if (holdsWords || message["metadata"]["adk_error_code"].exists()) {
        m_closingWords = wordsIn(parts);
        std::erase_if(parts, [](const Part &part) { return part.kind == Part::Kind::Text; });
    }
    if (isFresh && !parts.empty())
        m_content.takeMessage(parts, author,
                              state > State::Working ? TaskContent::Purpose::Answer
                                                     : TaskContent::Purpose::Progress);
}

void TaskReader::takeUsersMessage(const Json &message)
{
    m_content.beginTurn();
    std::string words;
    for (const Part &part : partsOf(message)) {
        if (part.kind == Part::Kind::Result) {
            m_content.calls().takeAnswer(part.value);
        } else if (part.kind == Part::Kind::File) {
            extension::Media media = mediaOf(part);
            media.role = extension::Role::User;
            m_output.say(std::move(media));
        } else {
            words += part.value.toText();
        }
    }
    if (words.empty())
        return;
    const std::string id = "user-" + std::to_string(m_messageIds.size());
    m_output.send(EventType::TextMessageStart, {{"messageId", id}, {"role", "user"}});
    m_output.send(EventType::TextMessageContent, {{"messageId", id}, {"delta", words}});
    m_output.send(EventType::TextMessageEnd, {{"messageId", id}});
}

bool TaskReader::isNew(const Json &message)
{
    if (idOfMessage(message).empty())
        m_output.checker().report(rules::a2aIdMissing, "A message has no messageId.");
    const std::string key = keyOf(message);
    std::vector<Part> parts = partsOf(message);
    m_messageIds.insert(key);
    const auto [entry, isFirst] = m_messages.try_emplace(key);
    if (!isFirst && entry->second == parts)
        return false;
    if (!isFirst)
        m_output.checker().report(rules::a2aMessageIdReused,
                                  "Two messages have the id " + inQuotes(key) + ".");
    entry->second = std::move(parts);
    return true;
}

void TaskReader::noteUsage(const Json &metadata)
{
    if (!metadata["adk_usage_metadata"].isObject() || metadata["adk_partial"].isTrue())
        return;
    if (auto call =
            m_usage.note({.lane = metadata["adk_author"].string() + '/' + metadata["adk_branch"].string(),
                          .counts = metadata["adk_usage_metadata"],
                          .newId = m_prefix + "-model-" + std::to_string(++m_reportCount)}))
        m_output.say(std::move(*call));
}

} // namespace sightglass::a2a
