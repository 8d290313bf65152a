#pragma once

#include <QWidget>

namespace sightglass {

class Label;
struct Summary;

/// The last run as a table: its ids, when it started, how it ended and what it used.
class RunFacts : public QWidget
{
    Q_OBJECT

public:
    RunFacts();

    void present(const Summary &summary);

private:
    QList<Label *> m_values;
};

} // namespace sightglass
