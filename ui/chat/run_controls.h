#pragma once

#include "core/clients/server_discovery.h"

#include <QWidget>

namespace sightglass {

class Composer;
class Label;
class ObjectForm;
class ThreadSession;
struct Setting;
struct UserMessage;

/// The composer's buttons for what a run is given besides a message, or in place of one: the thread's
/// configuration, and an input. Their forms open inside the composer.
class RunControls : public QWidget
{
    Q_OBJECT

public:
    explicit RunControls(const ThreadSession &thread);

    void attachTo(Composer &composer);
    /// What is to be sent for what the composer holds. It applies a configuration that is being edited.
    Result<UserMessage> complete(const UserMessage &message);

signals:
    /// All of Connection::settings, as they should be for this thread.
    void settingsEdited(const sightglass::Json &settings);
    void ignoresMessagesChanged(bool ignores);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void refresh();
    void askForSchemas();
    void noteIgnoresMessages();
    void showConfiguration(bool shows);
    Result<> applyConfiguration();
    void showInput(bool shows);
    QList<Json> lastInputs() const;
    void offerLastInputs();

    const ThreadSession &m_thread;
    Composer *m_composer = nullptr;
    const Setting *m_setting; ///< The one that is the configuration; null if the protocol has none.
    QAction *m_configure;
    QAction *m_giveInput;
    QAction *m_recall;
    ObjectForm *m_configuration = nullptr;
    ObjectForm *m_input = nullptr;
    Label *m_note = nullptr;
    std::string m_describedAgent; ///< With its server's address.
    std::unique_ptr<QObject> m_request;
    bool m_hasInput = false;
    bool m_ignoresMessages = false;
    bool m_hasWarned = false;
};

} // namespace sightglass
