#pragma once

#include "core/protocols/mngr/session_reader.h"

namespace sightglass::mngr {

/// Reads the watched files of an agent's state directory.
class FolderReader
{
public:
    FolderReader(ObservedStream &out, AgentView &view)
        : m_out(out)
        , m_view(view)
    {
    }

    bool follows(int64_t id) const { return m_files.contains(id); }
    void begin(int64_t id, const Entry::Request &request);
    /// The status is 200 while the file is there, and 404 while it is not.
    void respond(int64_t id, const Entry::Response &response);
    void read(int64_t id, std::string_view bytes);
    void reset(int64_t id);
    void end(int64_t id, const Entry::End &how);
    /// One line of a session.
    void takeLine(const Json &line);
    void finish();
    /// How many bytes of each session file have been read, by path.
    Json bookmark() const { return m_sizes; }

private:
    enum class Role { Agent, Session, Buffer, Subagent, StartMarker, PermissionMarker, Other };
    struct File {
        std::string path;
        Role role = Role::Other;
        std::string content; ///< Unless it is a session.
        int64_t size = 0;
        std::unique_ptr<Framer> framer = makeJsonFramer();
    };

    Role roleOf(const HeardLink &link);
    void takeContent(const File &file);
    void updateActivity();

    ObservedStream &m_out;
    AgentView &m_view;
    SessionReader m_session{m_out, m_view};
    std::map<int64_t, File> m_files;
    Json m_sizes;
    int64_t m_processStart = 0;
    const Framer::Handler m_takeLine = [this](const Frame &frame) {
        m_out.read(frame, [this](const Json &line) { takeLine(line); });
    };
};

} // namespace sightglass::mngr
