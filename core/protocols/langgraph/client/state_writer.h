#pragma once

#include "core/protocols/langgraph/client/server.h"
#include "core/protocols/langgraph/client/state_edit.h"

namespace sightglass::langgraph {

/// Saves an edit of the state as a new checkpoint, and sees that it has the effect that was meant.
///
/// The server takes a write as the work of one node, and follows that node's edges again. That is how changed
/// arguments reach a tool. But it forgets a step that was due for another reason, such as a `Command` or a
/// parallel branch; then the edit goes with the run instead.
class StateWriter : public QObject
{
    Q_OBJECT

public:
    explicit StateWriter(Server &server)
        : m_server(server)
    {
    }

    /// `state` is the server's at the checkpoint that is edited, and `head` the thread's last checkpoint. One
    /// of the signals follows, unless the server's questions are dropped.
    void write(const Json &state, const Json &patch, const std::string &head);

signals:
    /// A run can start from `checkpoint`, and must bring `update` if that exists.
    void written(const std::string &checkpoint, const sightglass::Json &update);
    void failed(const std::string &reason);

private:
    using Handler = std::function<void(const Json &state)>;

    void findLastNode(const Json &state);
    void tryUpdate();
    void checkRoute(const Json &edited);
    void save(const std::string &checkpoint, const Json &values, const Json &node, const Handler &handle);
    void read(const std::string &checkpoint, const Handler &handle);
    void fail(const std::string &reason);

    Server &m_server;
    Json m_state;
    StateEdit m_edit;
    Json m_node; ///< Absent leaves it to the server.
    std::string m_head;
    bool m_hasMovedHead = false;
    bool m_trustsRoute = false;
};

} // namespace sightglass::langgraph
