#include "core/regression/user_actions.h"

#include "core/events/session_events.h"

#include <algorithm>

namespace sightglass {
namespace {

Json changedMembers(const Json &before, const Json &after)
{
    Json changed;
    for (const auto &[key, value] : after.members()) {
        if (value != before[key])
            changed.set(key, value);
    }
    return changed;
}

Json instructionsIn(const Json &messages)
{
    Json instructions;
    for (const Json &message : messages.items()) {
        if (message["role"].is("system") || message["role"].is("developer"))
            instructions.append(message);
    }
    return instructions;
}

} // namespace

UserActions::UserActions(const Recording &recording)
    : m_protocol(protocolNamed(recording.protocol))
    , m_journal(recording.journal)
    , m_replay(recording.protocol, {.observer = this, .journal = recording.journal})
{
}

Result<> UserActions::read(size_t lastRun)
{
    if (const Result<> all = m_journal->forEach([this](const Entry &entry) { take(entry); }); !all)
        return all;
    noteWhatIsShown();
    m_replay.finish();
    if (const Result<> shown = lastRun > 0 ? m_replay.showRunNumbered(lastRun) : m_replay.soundness(); !shown)
        return shown;
    m_replay.takeChanges().applyTo(m_rows);
    return {};
}

UserActions::Request UserActions::requestOf(size_t run) const
{
    const auto found = m_requests.find(run);
    return found == m_requests.end() ? Request() : found->second;
}

std::vector<Subject> UserActions::subjectsAt(const Row &approvalRow) const
{
    const auto found = m_subjects.find(approvalRow.id);
    return found == m_subjects.end() ? subjectsOf(approvalRow.as<ApprovalRow>()->question, {})
                                     : found->second;
}

void UserActions::eventReduced(const Event &event, const Run &run, const Json &state, bool)
{
    if (event.type == EventType::RunRequested)
        noteRequest(event, run);
    else if (run.outcome != Outcome::Running)
        m_statesAfter[run.number] = state;
    if (const auto listed = extension::read<extension::Settings>(event))
        noteSettings(listed->settings, run.number == 0 || run.outcome != Outcome::Running);
}

void UserActions::take(const Entry &entry)
{
    const auto *request = std::get_if<Entry::Request>(&entry.content);
    const auto *intent = std::get_if<Entry::Intent>(&entry.content);
    m_hasIntents |= intent && !intent->input["loads"].isTrue();
    if (request || intent || std::holds_alternative<Entry::Sent>(entry.content))
        noteWhatIsShown();
    m_replay.push(entry);
    if (const Protocol *successor = protocolTakingOver(entry))
        m_protocol = successor;
    if (const auto *edit = std::get_if<Entry::Edit>(&entry.content))
        m_edits.emplace_back(m_replay.runs().size(), *edit);
    if (!request || !request->body || !m_protocol->setupIn)
        return;
    if (std::optional<RunSetup> setup = m_protocol->setupIn(*request, Json::parseOrAbsent(*request->body)))
        m_requests[m_replay.runs().size()].setup = std::move(*setup);
}

void UserActions::noteWhatIsShown()
{
    m_replay.takeChanges().applyTo(m_rows);
    for (const Row &row : m_rows) {
        if (const auto *surface = row.as<SurfaceRow>())
            m_next.surfaces[surface->surfaceId] = contentOf(*surface);
    }
    for (auto row = m_rows.rbegin(); row != m_rows.rend() && row->speaker != Speaker::User; ++row) {
        if (const auto *approval = row->as<ApprovalRow>(); approval && row->progress == Progress::Active)
            m_subjects[row->id] = subjectsOf(approval->question, m_rows);
    }
}

void UserActions::noteRequest(const Event &event, const Run &run)
{
    Request &request = m_requests[run.number] = std::exchange(m_next, {});
    request.input = event.json;
    request.appInput =
        Json::object({{"context", event["context"].size() > 0 ? event["context"] : Json()},
                      {"state", changedMembers(m_statesAfter[run.parentNumber], request.input.take("state"))},
                      {"instructions", instructionsIn(request.input.take("messages"))}});
}

void UserActions::noteSettings(const Json &settings, bool isUsersDoing)
{
    for (const auto &setting : extension::listFrom<extension::Setting>(settings)) {
        const std::string before = std::exchange(m_sessionSettings[setting.id], setting.current);
        if (!isUsersDoing || before.empty() || before == setting.current)
            continue;
        const auto choices = extension::listFrom<extension::SettingChoice>(setting.choices);
        const auto chosen = std::ranges::find(choices, setting.current, &extension::SettingChoice::id);
        if (chosen != choices.end() && chosen->skipsApprovals)
            m_next.unsafeChoices.push_back(chosen->label);
        else if (chosen != choices.end())
            m_next.choices.emplace_back(setting.id, setting.current);
    }
}

} // namespace sightglass
