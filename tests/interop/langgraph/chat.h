#pragma once

#include "tests/support/conversation/conversation.h"

namespace sightglass::test {

inline constexpr int patience = 60'000;

/// The body of a server's reply, however long it streams.
std::string fetch(const QUrl &server, const std::vector<std::string> &route, const Json &body = {});

/// A base, so that it is there before the conversation and goes after it.
struct OwnWorkspace {
    Workspace workspace;
};

/// A conversation with a LangGraph server.
class Chat : private OwnWorkspace, public Conversation
{
public:
    explicit Chat(const Connection &connection);

    QString texts() const;
    RowId textRow(size_t index) const { return rowsOf<TextRow>().at(index).id; }
    /// How our recording differs from the server's state, and what @ag-ui/client objects to in its events.
    QString disagreement() const;

private:
    QUrl m_server;
};

} // namespace sightglass::test
