#include "core/store/keychain.h"

#include <qt6keychain/keychain.h>

namespace sightglass {
namespace {

const QString service = "Sightglass";

Result<> outcomeOf(const QKeychain::Job &job)
{
    if (job.error() == QKeychain::NoError || job.error() == QKeychain::EntryNotFound)
        return {};
    return Error{job.errorString().toStdString()};
}

// Jobs delete themselves. QtKeychain's fallback to a plain settings file stays off.
class SystemKeychain : public Keychain
{
public:
    void read(const QString &key, std::function<void(const Result<QString> &)> take) override
    {
        auto *job = new QKeychain::ReadPasswordJob(service);
        start(job, key, [job, take = std::move(take)](const Result<> &outcome) {
            outcome ? take(job->textData()) : take(outcome.error());
        });
    }

    void write(const QString &key, const QString &text, std::function<void(const Result<> &)> done) override
    {
        if (text.isEmpty()) {
            start(new QKeychain::DeletePasswordJob(service), key, std::move(done));
            return;
        }
        auto *job = new QKeychain::WritePasswordJob(service);
        job->setTextData(text);
        start(job, key, std::move(done));
    }

private:
    void start(QKeychain::Job *job, const QString &key, std::function<void(const Result<> &)> done)
    {
        job->setKey(key);
        connect(job, &QKeychain::Job::finished, this,
                [job, done = std::move(done)] { done(outcomeOf(*job)); });
        job->start();
    }
};

} // namespace

std::unique_ptr<Keychain> systemKeychain()
{
    return std::make_unique<SystemKeychain>();
}

} // namespace sightglass
