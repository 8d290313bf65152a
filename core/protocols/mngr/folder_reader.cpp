#include "core/protocols/mngr/folder_reader.h"

#include "core/events/rules.h"
#include "core/json/text.h"
#include "core/protocols/mngr/mngr_transformer.h"

#include <algorithm>

namespace sightglass::mngr {
namespace {

constexpr int statusThere = 200;
constexpr std::string_view metaSuffix = ".meta.json";

std::string fileNameOf(const std::string &path)
{
    return path.substr(path.rfind('/') + 1);
}

} // namespace

void FolderReader::begin(int64_t id, const Entry::Request &request)
{
    File &file = m_files[id] = {request.url, roleOf({request})};
    file.size = Json::parseOrAbsent(headerValue(request.headers, offsetHeader)).toInteger().value_or(0);
    if (file.role == Role::Agent || file.role == Role::Session || file.role == Role::Buffer)
        m_out.goLive();
    if (file.role != Role::Other)
        updateActivity();
}

void FolderReader::respond(int64_t id, const Entry::Response &response)
{
    const Role role = m_files[id].role;
    if (role == Role::PermissionMarker) {
        m_view.setCondition(response.status == statusThere ? "Needs a permission" : "");
    } else if (role == Role::StartMarker) {
        m_processStart = timeOf(headerValue(response.headers, modifiedHeader));
        updateActivity();
    }
}

void FolderReader::read(int64_t id, std::string_view bytes)
{
    File &file = m_files[id];
    if (file.role == Role::Session) {
        m_sizes.set(file.path, file.size += std::ssize(bytes));
        file.framer->feed(bytes, m_takeLine);
    } else if (file.role == Role::Buffer || file.role == Role::Subagent) {
        file.content += bytes;
        takeContent(file);
    }
}

void FolderReader::reset(int64_t id)
{
    File &file = m_files[id];
    if (file.role == Role::Session && file.size > 0) {
        const std::string sentence = "The session file " + inQuotes(fileNameOf(file.path)) + " has shrunk.";
        m_out.report(rules::fileShrank, sentence);
        m_out.say(extension::Notice{sentence + " It is read again, and what was shown stays."});
        m_sizes.set(file.path, 0);
    }
    file = {file.path, file.role};
    takeContent(file);
}

void FolderReader::end(int64_t id, const Entry::End &how)
{
    const File file = std::move(m_files.extract(id).mapped());
    file.framer->finish(m_takeLine);
    if (file.role == Role::Buffer) {
        m_view.setPreview({});
        // The transcript goes on without it.
        if (how.how == Entry::End::How::Lost && !m_files.empty())
            m_out.goLive(how.reason);
    } else if (file.role == Role::Agent || (file.role == Role::Session && how.how == Entry::End::How::Lost)) {
        m_out.endLink(how, "The agent's folder is gone.");
    }
}

void FolderReader::takeLine(const Json &line)
{
    m_session.takeLine(line);
    if (m_view.translator().hasBegun())
        updateActivity();
}

void FolderReader::finish()
{
    for (auto &[id, file] : m_files)
        file.framer->finish(m_takeLine);
    m_session.finish();
}

FolderReader::Role FolderReader::roleOf(const HeardLink &link)
{
    const std::vector<std::string> path = link.segments();
    const std::string &name = path.back();
    const std::string parent = path.size() > 1 ? path[path.size() - 2] : "";
    if (name == "data.json") {
        const std::string subagent(headerValue(link.request.headers, subagentHeader));
        return m_view.isAbout(parent, subagent) ? Role::Agent : Role::Other;
    }
    if (name.ends_with(".jsonl")) {
        const std::string subagent = parent == "subagents" ? name.substr(0, name.rfind('.')) : "";
        return m_view.isAbout({}, subagent) ? Role::Session : Role::Other;
    }
    if (name.ends_with(metaSuffix))
        return Role::Subagent;
    if (name == "stream_buffer")
        return Role::Buffer;
    if (name == "claude_process_started")
        return Role::StartMarker;
    return name == "permissions_waiting" ? Role::PermissionMarker : Role::Other;
}

void FolderReader::takeContent(const File &file)
{
    if (file.role == Role::Buffer) {
        // The first line is the id of the last complete message.
        const size_t lineEnd = file.content.find('\n');
        m_view.setPreview(lineEnd == std::string::npos ? "" : toValidUtf8(file.content.substr(lineEnd + 1)));
    } else if (const Json meta = Json::parseOrAbsent(file.content); meta["toolUseId"].isString()) {
        const std::string name = fileNameOf(file.path);
        m_view.linkSubagent(meta["toolUseId"].string(), name.substr(0, name.size() - metaSuffix.size()));
    }
}

void FolderReader::updateActivity()
{
    // What a process owed is not owed by the next.
    const EventTranslator &translator = m_view.translator();
    m_view.setAtWork(translator.isAtWork() && translator.lastTime() >= m_processStart, "transcript");
}

} // namespace sightglass::mngr
