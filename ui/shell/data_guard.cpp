#include "ui/shell/data_guard.h"

#include "core/store/store.h"
#include "core/workspace/rescue.h"
#include "core/workspace/workspace.h"
#include "ui/theme/wording.h"
#include "ui/widgets/confirmation.h"
#include "ui/widgets/file_choice.h"

#include <QWidget>

namespace sightglass {

DataGuard::DataGuard(Workspace &workspace, QWidget *window)
    : QObject(window)
    , m_workspace(workspace)
    , m_window(window)
{
    connect(&workspace.connections(), &Connections::secretsLeftInClear, this,
            &DataGuard::askAboutSecretsInClear);
}

bool DataGuard::allowsClosing()
{
    if (m_hasAgreedToClose)
        return true;
    const UnsavedThreads unsaved = m_workspace.store().unsavedThreads();
    if (!unsaved.keys.isEmpty())
        askAboutUnsavedThreads(unsaved.keys.size(), unsaved.cause);
    return unsaved.keys.isEmpty();
}

void DataGuard::askAboutUnsavedThreads(qsizetype count, const QString &cause)
{
    confirmDestruction(
        m_window,
        {.question = tr("Close with unsaved turns in %1?").arg(countText(count, Noun::Thread)),
         .consequence = tr("%1 Closing loses those turns, unless you save the threads as recordings "
                           "in another folder.")
                            .arg(cause),
         .verb = tr("Close anyway"),
         .alternative = tr("Save elsewhere…"),
         .chooseAlternative = [this] { saveElsewhere(); }},
        [this](bool) { closeAnyway(); });
}

void DataGuard::saveElsewhere()
{
    chooseFolder(m_window, tr("Save the threads in"), [this](const QString &folder) {
        const QList<ThreadKey> keys = m_workspace.store().unsavedThreads().keys;
        rescueThreads(m_workspace, keys, folder, [guard = QPointer(this), keys](const Result<> &saved) {
            if (guard && saved)
                guard->closeAnyway();
            else if (guard)
                guard->askAboutUnsavedThreads(keys.size(), QString::fromStdString(saved.error().message));
        });
    });
}

void DataGuard::closeAnyway()
{
    m_hasAgreedToClose = true;
    m_window->close();
}

void DataGuard::askAboutSecretsInClear(const QStringList &connectionNames)
{
    confirmDestruction(
        m_window,
        {.question = tr("Erase the secrets that are stored in clear?"),
         .consequence = tr("The settings of %1 hold secrets, and no keychain would take them. Once "
                           "erased they last for this run only. To keep them, edit the connection "
                           "first: it shows them, and takes ${NAME} for an environment variable.")
                            .arg(connectionNames.join(", ")),
         .verb = tr("Erase"),
         .refusal = tr("Ask me next time")},
        [this](bool) { m_workspace.connections().eraseSecretsInClear(); });
}

} // namespace sightglass
