#pragma once

#include <QListView>

namespace sightglass {

class PairDelegate;
class PairModel;

/// The two sides of a comparison in two columns. What is the same takes one line until it is opened.
class PairList : public QListView
{
    Q_OBJECT

public:
    explicit PairList(PairModel &model);

    /// Moves to the next difference, or with -1 to the one before.
    void step(int direction);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    PairModel &m_model;
    PairDelegate *m_delegate;
};

} // namespace sightglass
