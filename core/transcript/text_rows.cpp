#include "core/transcript/text_rows.h"

#include "core/events/message.h"

#include <array>
#include <utility>

namespace sightglass {
namespace {

/// `source` is a message or a start event, which both have a role and may have a name.
Row rowFor(const Json &source, const std::string &id)
{
    const Json &role = source["role"];
    Row row{.speaker = role.is("user") ? Speaker::User : Speaker::Assistant,
            .messageId = id,
            .author = source["name"].string()};
    if (role.is("reasoning"))
        row.kind = ReasoningRow{source["encryptedValue"].exists()};
    if (row.author.empty() && (role.is("system") || role.is("developer")))
        row.author = role.string();
    return row;
}

/// An incomplete answer has failed, unless its run was stopped on purpose. Only then is it `Stopped`.
Progress progressOfCut(const Row &row, bool isOnPurpose = false)
{
    const bool isAnswer = row.as<TextRow>() && row.speaker == Speaker::Assistant;
    return isAnswer && !isOnPurpose ? Progress::Failed : Progress::Stopped;
}

} // namespace

void TextRows::start(const Event &event)
{
    Message &message = m_messages[event.messageId()];
    // A reasoning message and a text message that share an id are still different things to read.
    const bool sameKind = message.start && (*message.start)["type"] == event["type"];
    message.continues &= sameKind && !message.rows.empty() && m_writer.isOfThisRun(message.rows.back());
    if (!sameKind)
        message.start = &essenceOf(event);
    message.open = true;
    message.brokenOff = false;
    if (!message.continues || !m_writer.rows().find(message.rows.back()))
        return;
    const RowId row = message.rows.back();
    m_writer.rows().edit(row).progress = Progress::Active;
    if (std::none_of(m_unsettled.rbegin(), m_unsettled.rend(),
                     [&](const Unsettled &each) { return each.row == row; }))
        noteUnsettled(row, event.owner());
}

void TextRows::append(const std::string &id, std::string_view delta)
{
    Message *message = delta.empty() ? nullptr : lookUp(m_messages, id);
    if (!message)
        return;
    if (!message->continues)
        beginRow(*message, id);
    m_writer.rows().appendText(message->rows.back(), delta);
}

void TextRows::endRow(const std::string &id)
{
    Message *message = lookUp(m_messages, id);
    if (message && std::exchange(message->continues, false) && message->open)
        m_writer.end(message->rows.back(), Progress::Done);
}

void TextRows::end(const Event &event)
{
    Message *message = lookUp(m_messages, event.messageId());
    if (!message)
        return;
    message->open = false;
    message->brokenOff = event.repaired;
    if (message->continues)
        m_writer.end(message->rows.back(), Progress::Done);
}

void TextRows::markEncrypted(const Json &message)
{
    if (!message["role"].is("reasoning"))
        return;
    const std::string &id = message["id"].string();
    Message &held = m_messages[id];
    if (held.rows.empty() && held.open)
        beginRow(held, id);
    if (held.rows.empty())
        show(message, 0);
    else
        m_writer.rows().edit(held.rows.back()).kind = ReasoningRow{true};
}

void TextRows::noteCall(const Event &callStart, const std::string &parentId)
{
    std::vector<size_t> &places = m_beforeCall[callStart.owner()];
    size_t passed = 0;
    for (size_t index = 0; index < places.size(); ++index) {
        Unsettled &each = m_unsettled[places[index]];
        const Row *row = m_writer.rows().find(each.row);
        Message *message = row ? lookUp(m_messages, row->messageId) : nullptr;
        if (!message) {
            passed += index == passed ? 1 : 0;
            continue;
        }
        // A message that streams on beside another's call comes from a parallel task.
        const bool isParent = row->messageId == parentId;
        if (message->open && !isParent && (callStart["parentMessageId"].exists() || row->as<ReasoningRow>()))
            continue;
        if (each.inModelStep || isParent)
            setStanding(each.row, Standing::Intermediate);
        if (message->continues && message->rows.back() == each.row) {
            message->continues = false;
            if (row->progress == Progress::Active)
                m_writer.end(each.row, Progress::Done);
        }
        each.inModelStep = false;
        passed += index == passed ? 1 : 0;
    }
    places.erase(places.begin(), places.begin() + std::ptrdiff_t(passed));
}

void TextRows::declare(const std::string &id, Standing standing)
{
    Message *message = lookUp(m_messages, id);
    if (!message)
        return;
    message->declared = standing == Standing::Undecided ? Standing::Final : standing;
    for (const RowId each : message->rows) {
        const Row *shown = m_writer.rows().find(each);
        if (!shown || !shown->as<TextRow>())
            continue;
        Row &row = m_writer.rows().edit(each);
        row.kind = TextRow{message->declared};
        if (!message->open)
            row.progress = message->declared == Standing::Incomplete ? progressOfCut(row) : Progress::Done;
    }
}

void TextRows::endModelStep(RowId step)
{
    for (auto each = m_unsettled.rbegin(); each != m_unsettled.rend() && each->row > step; ++each) {
        if (const Row *row = m_writer.rows().find(each->row); row && row->step == step)
            each->inModelStep = false;
    }
}

void TextRows::settle(const Run &run)
{
    const bool isOnPurpose = run.stoppedByUser || run.outcome == Outcome::Cancelled;
    for (const Unsettled &each : std::exchange(m_unsettled, {})) {
        const Row *row = m_writer.rows().find(each.row);
        const Message *message = row ? lookUp(m_messages, row->messageId) : nullptr;
        if (!message)
            continue;
        const bool isLast = message->rows.back() == each.row;
        const bool cutShort =
            run.brokeOff() && (row->progress == Progress::Active || (isLast && message->brokenOff));
        setStanding(each.row, cutShort ? Standing::Incomplete : Standing::Final);
        if (row->progress == Progress::Active || cutShort)
            m_writer.end(each.row, cutShort ? progressOfCut(*row, isOnPurpose) : Progress::Done);
        else if (isOnPurpose && message->declared == Standing::Incomplete)
            m_writer.rows().edit(each.row).progress = Progress::Stopped;
    }
    m_beforeCall.clear();
}

void TextRows::show(const Json &message, RowId before)
{
    const std::string &id = message["id"].string();
    const std::string text = textOf(message["content"]);
    const bool isEmpty =
        text.empty() && !(message["role"].is("reasoning") && message["encryptedValue"].exists());
    if (isEmpty && !m_messages.contains(id))
        return;
    Message &held = m_messages[id];
    const Standing standing = message["toolCalls"].size() > 0 ? Standing::Intermediate : Standing::Final;

    if (held.rows.empty() && !isEmpty) {
        Row row = rowFor(message, id);
        row.text = text;
        if (row.as<TextRow>())
            row.kind = TextRow{standing};
        held.rows.push_back(m_writer.insert(std::move(row), before));
        held.continues = held.open;
        return;
    }
    // Some model adapters save a message without the text that they streamed for it.
    if (isEmpty && !held.streamed)
        return drop(id, [](const Row &) { return false; });
    if (!isEmpty)
        correct(held, text);
    if (standing == Standing::Intermediate && held.rows.size() == 1)
        setStanding(held.rows.front(), standing);
}

RowId TextRows::breakAt(const std::string &id, size_t offset)
{
    Message &message = m_messages[id];
    for (auto each = message.rows.begin(); each != message.rows.end(); ++each) {
        Row rest = *m_writer.rows().find(*each);
        if (offset == 0)
            return *each;
        if (offset >= rest.text.size()) {
            offset -= rest.text.size();
            continue;
        }
        m_writer.rows().edit(*each).text = rest.text.slice(0, offset);
        rest.text = rest.text.slice(offset);
        m_writer.rows().edit(*each).progress = Progress::Done;
        const Row *behind = m_writer.rows().next(*each);
        while (behind && behind->as<SurfaceRow>() && behind->messageId == id)
            behind = m_writer.rows().next(behind->id);
        const RowId added = m_writer.insert(std::move(rest), behind ? behind->id : 0);
        message.rows.insert(each + 1, added);
        if (message.open)
            noteUnsettled(added, {});
        return added;
    }
    endRow(id);
    return 0;
}

void TextRows::rename(const std::string &from, const std::string &to)
{
    auto node = m_messages.extract(from);
    if (node.empty())
        return;
    for (const RowId id : node.mapped().rows)
        m_writer.rows().edit(id).messageId = to;
    drop(to, [](const Row &) { return false; });
    m_messages[to] = std::move(node.mapped());
}

void TextRows::drop(const std::string &id, const std::function<bool(const Row &)> &keeps)
{
    Message *message = lookUp(m_messages, id);
    const Row *last =
        message && !message->rows.empty() ? m_writer.rows().find(message->rows.back()) : nullptr;
    if (!message || message->open || (last && (message->brokenOff || keeps(*last))))
        return;
    for (const RowId row : message->rows)
        m_writer.rows().remove(row);
    m_messages.erase(id);
}

std::pair<RowId, RowId> TextRows::extentOf(std::string_view id) const
{
    const Message *message = lookUp(m_messages, id);
    if (!message || message->rows.empty())
        return {};
    return {message->rows.front(), message->rows.back()};
}

/// What a row takes from a start event. Many messages start alike, and share it.
const Json &TextRows::essenceOf(const Event &start)
{
    constexpr auto keys = std::to_array<std::string_view>({"type", "role", "name", "subagentRunId"});
    std::string values;
    for (const std::string_view key : keys)
        values.append(start[key].string()).push_back('\0');
    const auto [found, isNew] = m_starts.try_emplace(std::move(values));
    for (const std::string_view key : isNew ? keys : std::span<const std::string_view>())
        found->second.set(key, start[key]);
    return found->second;
}

void TextRows::noteUnsettled(RowId row, const std::string &owner)
{
    m_beforeCall[owner].push_back(m_unsettled.size());
    m_unsettled.push_back({row});
}

void TextRows::beginRow(Message &message, const std::string &id)
{
    const Json start = message.start ? *message.start : Json();
    const std::string &owner = start["subagentRunId"].string();
    Row row = rowFor(start, id);
    row.progress = Progress::Active;
    if (row.as<TextRow>())
        row.kind = TextRow{message.declared};
    message.rows.push_back(m_writer.begin(std::move(row), owner));
    message.streamed = message.continues = true;
    noteUnsettled(message.rows.back(), owner);
}

void TextRows::correct(Message &message, std::string_view text)
{
    // Rows that still begin the text stay as they are; the first that does not takes the rest.
    size_t kept = 0;
    for (; kept + 1 < message.rows.size(); ++kept) {
        const PagedText &shown = m_writer.rows().find(message.rows[kept])->text;
        if (text.size() <= shown.size() || shown != text.substr(0, shown.size()))
            break;
        text.remove_prefix(shown.size());
    }
    for (; message.rows.size() > kept + 1; message.rows.pop_back())
        m_writer.rows().remove(message.rows.back());
    if (m_writer.rows().find(message.rows.back())->text != text)
        m_writer.rows().edit(message.rows.back()).text = text;
}

void TextRows::setStanding(RowId id, Standing standing)
{
    const Row *row = m_writer.rows().find(id);
    const TextRow *text = row->as<TextRow>();
    if (text && text->standing == Standing::Undecided)
        m_writer.rows().edit(id).kind = TextRow{row->speaker == Speaker::User ? Standing::Final : standing};
}

} // namespace sightglass
