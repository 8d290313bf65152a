#pragma once

#include "core/links/http_request.h"
#include "core/links/known_secrets.h"

// A journal is saved and passed around, so credentials are removed before anything enters it.
namespace sightglass {

/// `url` without its user name and password, and without query values that may be secrets.
std::string maskedUrl(const QUrl &url);
/// `response` without the values of headers that may be credentials.
Entry::Response maskedResponse(Entry::Response response);

/// Makes journal entries of what was really sent and received over one link. Clients, taps, upgrades and
/// exports all mask with this.
class Masker
{
public:
    /// The credentials of the link's request are added to `secrets`, which may be null.
    explicit Masker(std::shared_ptr<KnownSecrets> secrets = {});

    /// As a rule, one entry. Data that could end in the start of a secret comes in part, and the rest later.
    std::vector<Entry> take(Entry entry);
    /// What is left of a link that has no end.
    std::optional<Entry::Data> finish();

private:
    void mask(Entry::Request &request);
    void mask(Entry::Response &response);
    void mask(Entry::Data &data);
    void mask(std::string &text, KnownSecrets::Context context = KnownSecrets::Context::Ordinary) const;

    std::shared_ptr<KnownSecrets> m_secrets;
    KnownSecrets::Context m_context = KnownSecrets::Context::Ordinary;
    std::string m_held;
    bool m_isSocket = false; ///< Each piece of data is a whole message.
};

} // namespace sightglass
