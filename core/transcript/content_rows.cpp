#include "core/transcript/content_rows.h"

namespace sightglass {
namespace {

/// A result keeps its images when a snapshot gives it another id.
const std::string &keyOf(const Json &message)
{
    return message[message["role"].is("tool") ? "toolCallId" : "id"].string();
}

std::vector<Row> rowsOf(const Json &message)
{
    const std::string &id = message["id"].string();
    if (message["role"].is("activity"))
        return {{.kind = ActivityRow{message["activityType"].string(), message["content"]}, .messageId = id}};

    std::vector<Row> rows;
    for (const Json &part : message["content"].items()) {
        const Json &source = part["source"];
        if (!source.exists())
            continue;
        MediaRow media{source["mimeType"].exists() ? source["mimeType"].string() : part["type"].string()};
        (source["type"].is("data") ? media.base64 : media.location) = source["value"].string();
        rows.push_back({.kind = std::move(media),
                        .speaker = message["role"].is("user") ? Speaker::User : Speaker::Assistant,
                        .text = part["metadata"]["filename"].string(),
                        .messageId = id});
    }
    return rows;
}

} // namespace

void ContentRows::show(const Json &message, RowId before)
{
    std::vector<Row> wanted = rowsOf(message);
    if (wanted.empty())
        return drop(message);
    std::vector<RowId> &ids = m_rows[keyOf(message)];
    for (; ids.size() > wanted.size(); ids.pop_back())
        m_writer.rows().remove(ids.back());
    for (size_t index = 0; index < wanted.size(); ++index) {
        if (index == ids.size()) {
            ids.push_back(m_writer.insert(std::move(wanted[index]), before));
        } else if (m_writer.rows().find(ids[index])->kind != wanted[index].kind) {
            Row &row = m_writer.rows().edit(ids[index]);
            row.kind = std::move(wanted[index].kind);
            if (!wanted[index].text.empty())
                row.text = wanted[index].text;
        }
    }
}

void ContentRows::showLive(const Json &activity)
{
    if (m_rows.contains(keyOf(activity)))
        show(activity, 0);
    else
        m_rows[keyOf(activity)] = {
            m_writer.begin(rowsOf(activity).front(), activity["subagentRunId"].string())};
}

void ContentRows::releaseContent(const Json &activity)
{
    const auto *ids = lookUp(m_rows, keyOf(activity));
    if (ids && m_writer.rows().find(ids->front())->as<ActivityRow>())
        m_writer.rows().edit(ids->front()).kind.edit<ActivityRow>().content = {};
}

void ContentRows::showMedia(extension::Media media, const std::string &owner)
{
    m_writer.begin(
        {.kind = MediaRow{media.mimeType, std::move(media.base64).value_or(""), media.location.value_or("")},
         .speaker = media.role == extension::Role::User ? Speaker::User : Speaker::Assistant,
         .text = media.name},
        owner);
}

void ContentRows::drop(const Json &message)
{
    const auto found = m_rows.find(keyOf(message));
    if (found == m_rows.end())
        return;
    for (const RowId id : found->second)
        m_writer.rows().remove(id);
    m_rows.erase(found);
}

void ContentRows::rename(const Json &from, const Json &to)
{
    auto node = m_rows.extract(keyOf(from));
    if (node.empty())
        return;
    drop(to);
    m_rows[keyOf(to)] = std::move(node.mapped());
}

std::pair<RowId, RowId> ContentRows::extentOf(const Json &message) const
{
    const auto *ids = message["role"].is("tool") ? nullptr : lookUp(m_rows, keyOf(message));
    return ids ? std::pair(ids->front(), ids->back()) : std::pair<RowId, RowId>();
}

} // namespace sightglass
