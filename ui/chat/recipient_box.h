#pragma once

#include <QComboBox>

namespace sightglass {

class ThreadSession;

/// Chooses whom the next message goes to. It shows only in a thread that has such a choice.
class RecipientBox : public QComboBox
{
    Q_OBJECT

public:
    explicit RecipientBox(const ThreadSession &thread);

private:
    void refresh();

    const ThreadSession &m_thread;
    std::vector<std::string> m_offered;
};

} // namespace sightglass
