#pragma once

#include "core/store/store.h"

#include <QTemporaryDir>

namespace sightglass::test {

/// A store in a folder of its own, with calls that wait for their answers.
class ScratchStore
{
public:
    Store *operator->() { return &open(); }
    Store &open();
    void close() { m_store.reset(); }
    QString folder() const { return m_parent.filePath("data"); }
    QString file() const { return folder() + '/' + Store::fileName; }

    ThreadKey addThread(const std::vector<Row> &rows = {});
    void settle();
    /// The lines of a recording, and then the error if there was one.
    std::string journal(ThreadKey thread);
    Store::Preview preview(ThreadKey thread);
    QList<SearchHit> search(const QString &query);
    QVariant value(const QString &sql);
    /// Every byte in the folder.
    QByteArray bytes() const;

private:
    QTemporaryDir m_parent;
    std::optional<Store> m_store;
    ThreadKey m_lastKey = 0;
};

Row rowSaying(RowId id, const std::string &text);

} // namespace sightglass::test
